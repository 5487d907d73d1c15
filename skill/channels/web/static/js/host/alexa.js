// Trying the Alexa skill without a speaker, as in the developer console's Test tab.

/** @import { Table } from "../core/table.js" */
/** @import { AlexaConversation, AlexaTurn } from "../types.js" */

import { hostKey } from "../core/access.js";
import { command, newId } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { explain } from "../core/problem.js";
import { openDialog } from "../core/widgets.js";
import { t } from "../core/words.js";
import { typingView } from "../game/typing.js";
import { jsonView, spoken, turnView } from "./alexa-turn.js";

const KEPT_AS = "alexa-conversation";

/** @param {Table} table */
export function openAlexa(table) {
  let talk = kept() ?? begin(false);
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  const turns = h("ol", {}, ...talk.turns.map(turnView));
  const log = h("div", { class: "log", role: "log", tabindex: 0, "aria-label": t("alexa.conversation") }, turns);
  const hint = h("p", { class: "note" }, t("alexa.hint"));
  const session = h("div", { class: "session" });
  const problem = h("p", { class: "result", role: "alert" });
  const side = h("section", { class: "beside", tabindex: 0, "aria-label": t("alexa.session") }, session);

  const draw = () => {
    hint.hidden = talk.turns.length > 0;
    fill(session, ...sessionView(talk, () => send(null, null)));
    // A long turn is shown from its top, where the intent is.
    const last = turns.lastElementChild;
    if (last instanceof HTMLElement) log.scrollTop = last.offsetTop;
  };
  /** @type {(text: string | null, player: string | null) => Promise<void>} */
  const exchange = async (text, player) => {
    const { name, new_user, turns: before } = talk;
    const open = openSession(before.at(-1));
    if (text === null && !open) return;
    const line = { text, player, conversation: name, number: before.length + 1, session: open, new_user };
    const answer = await command("/harness/alexa", hostKey(), line);
    if (name !== talk.name) return;
    const typed = player ? `${table.name(player)}: ${text}` : text;
    const turn = { ...answer, typed };
    talk.turns.push(turn);
    turns.append(turnView(turn, line.number - 1, talk.turns));
    keep(talk);
    draw();
  };
  /**
   * Sends each line after the one before is answered, since that decides its session.
   * @type {typeof exchange}
   */
  const send = (text, player) => {
    problem.textContent = "";
    const sent = queue.then(() => exchange(text, player));
    // The page's own strip for problems is behind the dialog.
    queue = sent.catch((error) => fill(problem, explain(error)));
    return sent;
  };
  /** @type {(label: string, asNewUser: boolean) => HTMLElement} */
  const restart = (label, asNewUser) => {
    const onclick = () => {
      talk = begin(asNewUser);
      keep(talk);
      fill(turns);
      draw();
    };
    return h("button", { type: "button", onclick }, label);
  };

  log.prepend(hint);
  side.append(
    h("h3", {}, t("alexa.start_again")),
    h("div", { class: "list" }, restart(t("alexa.at_this_table"), false), restart(t("alexa.as_new_user"), true)),
  );
  const typing = typingView(table, send);
  const chat = h("div", { class: "chat" }, log, problem, typing);
  openDialog(t("alexa.title"), () => [h("div", { class: "console" }, chat, side)]).classList.add("broad");
  draw();
  typing.querySelector("input")?.focus();
}

/**
 * @param {AlexaConversation} talk
 * @param {() => Promise<void>} sayNothing
 */
function sessionView({ turns, new_user }, sayNothing) {
  const last = turns.at(-1);
  const isOpen = openSession(last) !== null;
  const { reprompt, shouldEndSession } = last?.response.response ?? {};
  const closed = last ? t("alexa.ended") : t("alexa.not_opened");
  const open = shouldEndSession === false ? t("alexa.listening") : t("alexa.open");
  const folder = turns.findLast((turn) => turn.folder)?.folder;
  const lapse = () => sayNothing().catch(() => {}); // `send` has shown the problem
  /** @type {(term: string, ...value: (Node | string)[]) => HTMLElement} */
  const fact = (term, ...value) => h("div", {}, h("dt", {}, term), h("dd", {}, ...value));
  return [
    h("h3", {}, t("alexa.session")),
    h("p", { class: isOpen ? "status open" : "status" }, isOpen ? open : closed),
    h(
      "dl",
      {},
      reprompt && fact(t("alexa.reprompt"), ...spoken(reprompt.outputSpeech.ssml)),
      fact(t("alexa.table"), new_user ? t("alexa.own_table") : t("alexa.this_table")),
      folder && fact(t("alexa.saved"), h("code", {}, `banker replay "${folder}"`)),
    ),
    last?.game && h("details", {}, h("summary", {}, t("alexa.game")), jsonView(last.game)),
    isOpen && h("button", { type: "button", "data-key": "lapse", onclick: lapse }, t("alexa.say_nothing")),
  ];
}

/**
 * The id of the session that a turn left open, if it did.
 * @param {AlexaTurn | undefined} turn
 */
function openSession(turn) {
  if (!turn || turn.request.request.type === "SessionEndedRequest") return null;
  return turn.response.response.shouldEndSession ? null : turn.request.session.sessionId;
}

/**
 * @param {boolean} new_user
 * @returns {AlexaConversation}
 */
function begin(new_user) {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  const time = local.slice(0, 19).replace("T", "-").replaceAll(":", "");
  return { name: `${time}-${newId().slice(0, 4)}`, new_user, turns: [] };
}

/** @returns {AlexaConversation | null} */
function kept() {
  return JSON.parse(sessionStorage.getItem(KEPT_AS) ?? "null");
}

/** @param {AlexaConversation} talk */
function keep(talk) {
  try {
    sessionStorage.setItem(KEPT_AS, JSON.stringify(talk));
  } catch {
    sessionStorage.removeItem(KEPT_AS); // it no longer fits, and an older copy would overwrite saved requests
  }
}
