// What the banker has just said, what it is waiting for, and the auction.

/** @import { Table } from "../core/table.js" */

import { badge, fill, h, icon } from "../core/dom.js";
import { redraw } from "../core/widgets.js";
import { t } from "../core/words.js";

const TICK_MS = 100;
const SCALES = [1, 0.88, 0.76, 0.64, 0.52];

/**
 * The last reply and this device's open question, which stands apart so that a long reply cannot hide it.
 * @param {Table} table
 */
export function newsView(table) {
  const speech = h("p", { class: "speech", role: "status" });
  const question = h("p", { class: "question" });
  const box = h("div", { class: "said", tabindex: 0, role: "group", "aria-label": t("play.banker") }, speech);
  const clock = countdown(
    () => (table.panel.question_ends_in === null ? null : table.panelAt + table.panel.question_ends_in * 1000),
    () => table.panel.question_lasts ?? 1,
  );
  const element = h(
    "div",
    { class: "news", "data-account": "bank" },
    box,
    h("div", { class: "asking" }, question, clock),
  );
  const fit = () => {
    element.classList.remove("long");
    const fits = SCALES.some((scale) => {
      element.style.setProperty("--fit", String(scale));
      return [box, element].every((each) => each.scrollHeight <= each.clientHeight + 1);
    });
    element.classList.toggle("long", !fits);
  };
  table.watch(() => {
    const { said, panel, state } = table;
    const whole = said.speech || (state.started ? "" : t("play.welcome"));
    const asked = [panel.question, said.prompt].find((each) => panel.question && each && whole.endsWith(each));
    // A screen reader gets the reply once and whole, however it is laid out.
    redraw(speech, said, () => [h("span", { class: "unseen" }, whole), h("span", { "aria-hidden": "true" })]);
    /** @type {Element} */ (speech.lastChild).textContent = asked ? whole.slice(0, -asked.length).trim() : whole;
    fill(question, panel.question, panel.obstacle && h("span", { class: "obstacle" }, ` ${panel.obstacle}`));
    clock.hidden = panel.question_ends_in === null; // at once, since the fitting below counts on it
    element.dataset.outcome = said.outcome;
    requestAnimationFrame(fit);
  });
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(element);
  return element;
}

/**
 * The lot, the top bid and the countdown, hidden unless an auction is running.
 * @param {Table} table
 */
export function auctionView(table) {
  const standing = h("div", { class: "standing" });
  const endsAt = () => {
    const seconds = table.state.pending?.ends_in;
    return seconds == null || table.state.pending?.kind !== "auction" ? null : table.replyAt + seconds * 1000;
  };
  const clock = countdown(endsAt, () => table.board.timing.auction);
  const element = h("section", { class: "auction", "aria-label": t("play.auction") }, standing, clock);
  table.watch(() => {
    const { pending } = table.state;
    element.hidden = pending?.kind !== "auction";
    if (pending?.kind !== "auction") return;
    const lot = table.space(pending.property);
    const { player, amount } = pending;
    redraw(standing, [pending.property, table.panel.lot, player, amount], () => [
      h("h2", { "data-colour": lot?.colour }, icon("gavel"), lot?.name ?? table.panel.lot),
      player && h("p", { class: "bid" }, table.money(amount ?? 0)),
      h(
        "p",
        { class: "leader" },
        player && badge(player),
        player ? t("play.leads", { player: table.name(player) }) : t("play.no_bids"),
      ),
    ]);
  });
  return element;
}

/**
 * A ring that empties, around the seconds that are left.
 * @param {() => number | null} endsAt
 * @param {() => number} seconds of a full ring
 */
export function countdown(endsAt, seconds) {
  const element = h("p", { class: "countdown", role: "timer", "aria-label": t("play.seconds_left"), hidden: true });
  setInterval(() => {
    const end = endsAt();
    element.hidden = end === null;
    if (end === null) return;
    const left = Math.max(0, end - Date.now()) / 1000;
    element.textContent = String(Math.ceil(left));
    element.style.setProperty("--left", String(Math.min(1, left / seconds())));
  }, TICK_MS);
  return element;
}

/**
 * Calls `draw` with the player who has the floor, and with null when it expires, for which no event comes.
 * @param {Table} table
 * @param {(player: string | null) => void} draw
 */
export function watchFloor(table, draw) {
  let timer = 0;
  table.watch(() => {
    const left = table.panelAt + (table.panel.floor_ends_in ?? 0) * 1000 - Date.now();
    clearTimeout(timer);
    draw(left > 0 ? table.panel.reply.floor : null);
    if (left > 0) timer = setTimeout(() => draw(null), left);
  });
}
