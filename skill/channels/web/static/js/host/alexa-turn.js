// One exchange with the Alexa skill: the words, the intent and slots, the reply, and on demand the JSON.

/** @import { AlexaSlot, AlexaTurn } from "../types.js" */

import { h } from "../core/dom.js";
import { t } from "../core/words.js";

const MUSIC = "/table-music.mp3";

/**
 * @param {AlexaTurn} turn
 * @param {number} index
 * @param {AlexaTurn[]} turns
 */
export function turnView({ typed, request, response, notes }, index, turns) {
  const { type, intent } = request.request;
  const slots = Object.values(intent?.slots ?? {}).filter((slot) => slot.value !== undefined);
  const speech = response.response.outputSpeech?.ssml;
  const noted = {
    catch_all: t("alexa.catch_all"),
    no_speaker: t("alexa.no_speaker"),
    not_saved: t("alexa.not_saved"),
  };
  const knowsCatchAll = turns.slice(0, index).some((turn) => turn.notes.includes("catch_all"));
  const news = notes.filter((note) => note !== "catch_all" || !knowsCatchAll);
  const save = () => {
    const href = URL.createObjectURL(new Blob([JSON.stringify(request, null, 2)], { type: "application/json" }));
    h("a", { href, download: `${String(index + 1).padStart(4, "0")}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  /** @type {(title: string, value: object) => HTMLElement} */
  const part = (title, value) => h("div", {}, h("b", {}, title), jsonView(value));
  return h(
    "li",
    {},
    request.session.new && h("p", { class: "boundary" }, t("alexa.new_session")),
    h("p", { class: "typed" }, typed ?? h("i", {}, t("alexa.silence"))),
    h("p", { class: "intent" }, h("code", { class: "name" }, intent?.name ?? type), ...slots.map(slotView)),
    ...news.map((note) => h("p", { class: "note" }, noted[note])),
    speech && h("p", { class: "reply" }, ...spoken(speech)),
    h(
      "details",
      { ontoggle: ({ target }) => target.open && target.closest("li").scrollIntoView({ block: "nearest" }) },
      h("summary", {}, t("alexa.json")),
      h("div", { class: "exchange" }, part(t("alexa.request"), request), part(t("alexa.response"), response)),
      h("button", { type: "button", onclick: save }, t("alexa.download")),
    ),
  );
}

/** @param {object} value */
export function jsonView(value) {
  return h("pre", { tabindex: 0 }, JSON.stringify(value, null, 2));
}

/**
 * The words of some SSML, with a mark for a sound, and a label where the table music plays.
 * @param {string} ssml
 */
export function spoken(ssml) {
  const parts = Array.from(new DOMParser().parseFromString(ssml, "text/xml").documentElement.childNodes);
  /** @type {(part: Node | undefined) => boolean} */
  const isMusic = (part) => part instanceof Element && Boolean(part.getAttribute("src")?.endsWith(MUSIC));
  const label = t("alexa.clip");
  return parts.map((part, at) => {
    if (isMusic(part)) return isMusic(parts[at - 1]) ? "" : h("span", { class: "music" }, t("alexa.music"));
    if (part.nodeName !== "audio") return part.textContent ?? "";
    return h("span", { class: "clip", role: "img", "aria-label": label, title: label }, "♪");
  });
}

/**
 * A slot's words, and the ids that they were resolved to.
 * @param {AlexaSlot} slot
 */
function slotView({ name, value, resolutions }) {
  const matches = resolutions?.resolutionsPerAuthority.flatMap((authority) => authority.values ?? []);
  const ids = matches && ` → ${matches.map((match) => match.value.id).join(", ") || t("alexa.no_match")}`;
  return h("code", {}, h("b", {}, name), ` “${value}”`, ids);
}
