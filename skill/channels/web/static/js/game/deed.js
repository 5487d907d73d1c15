// A space that was touched: its card, and the moves that the banker offers there.

/** @import { Table } from "../core/table.js" */
/** @import { SeatsOffer, Space, SpaceMoves } from "../types.js" */
/** @import { Desk } from "./desk.js" */

import { badge, h } from "../core/dom.js";
import { block, redraw } from "../core/widgets.js";
import { t } from "../core/words.js";
import { drawCard } from "./deed-card.js";
import { commandButton, offerButton, price } from "./offer-button.js";
import { asksForTotal, totalsView } from "./roll.js";

const SETTLE_MS = 400; // the second half of a double tap must not hit a button that the first has brought up
const MOST_NAMED = 4; // players in a row

/**
 * @param {Table} table
 * @param {Space} space
 * @param {Desk} desk
 * @param {AbortSignal} closed
 */
export function deedView(table, space, desk, closed) {
  const card = h("div", { class: "card-place" });
  const buttons = h("div", { class: "deed-moves", role: "group", "aria-label": t("play.moves") });
  /** @type {SpaceMoves | null} */
  let found = null;
  /** @type {SeatsOffer | undefined} a rent that waits for its roll */
  let rolling;
  let settling = 0;

  /** @type {(move: SeatsOffer, entered?: string[][]) => void} */
  const act = (move, entered) => {
    const { player, offer } = move;
    if (offer.intent === "Trade") return desk.openTrade(player, offer, space);
    if (asksForTotal(offer) && !entered) {
      rolling = move;
      draw();
      return buttons.querySelector("button")?.focus();
    }
    desk.close();
    table.tap(offer, entered, player);
  };
  const draw = () => {
    if (closed.aborted) return;
    drawCard(card, table, space, found?.earned);
    const moves = found?.moves ?? [];
    rolling = moves.find((move) => move.offer.id === rolling?.offer.id);
    redraw(buttons, [found && moves, rolling], () => {
      clearTimeout(settling);
      settling = setTimeout(() => {
        settling = 0;
        draw();
      }, SETTLE_MS);
      if (rolling) return [totals(table, rolling, act)];
      if (found && moves.length === 0) return [h("p", { class: "note" }, t("deed.no_moves"))];
      return alike(moves).map((group) => groupView(table, group, act));
    });
    block(buttons, table.blocked || settling !== 0);
  };
  table.keepFetching(`deed?space=${space.id}&player=${table.acting ?? ""}`, closed, (answer) => {
    found = answer;
    draw();
  });
  table.watch(draw, closed);
  return h("div", { class: "deed-view" }, card, buttons);
}

/**
 * Puts the same move of several players together. What landing there calls for comes first.
 * @param {SeatsOffer[]} moves
 */
function alike(moves) {
  /** @type {Map<string, SeatsOffer[]>} */
  const groups = new Map();
  const order = ["now", "land", "card", "build", "lift", "raise", "trade"];
  const rank = (/** @type {SeatsOffer} */ { offer }) =>
    2 * order.indexOf(offer.menu) + Number(offer.intent === "AuctionOff");
  for (const move of [...moves].sort((one, other) => rank(one) - rank(other))) {
    const key = [move.offer.intent, move.offer.label].join();
    groups.set(key, [...(groups.get(key) ?? []), move]);
  }
  return [...groups.values()];
}

/**
 * One button, or where several players could make the move, one for each of them.
 * @param {Table} table
 * @param {SeatsOffer[]} moves
 * @param {(move: SeatsOffer, entered?: string[][]) => void} act
 */
function groupView(table, moves, act) {
  const [first] = moves;
  if (moves.length === 1) {
    if (asksForTotal(first.offer) && first.offer.menu !== "card") return totals(table, first, act);
    const label = first.offer.partner && first.offer.intent === "Trade" ? t("play.menu.trade") : first.offer.label;
    const button = offerButton(table, { ...first.offer, label }, () => act(first));
    if (first.offer.intent !== "AuctionOff") button.prepend(...whose(table, first));
    return button;
  }
  const onePrice = moves.every(({ offer }) => offer.cash === first.offer.cash);
  const seats = moves.map((move) => {
    const name = h("span", { class: moves.length > MOST_NAMED && "unseen" }, table.name(move.player));
    const own = !onePrice && price(table, move.offer.cash);
    const button = commandButton(move.offer, () => act(move), badge(move.player), name, " ", own);
    button.dataset.key += move.player;
    button.title = table.name(move.player);
    return button;
  });
  const heading = h("p", {}, first.offer.label, " ", onePrice && price(table, first.offer.cash));
  const attributes = { class: "for-whom", role: "group", "aria-label": heading.textContent };
  heading.append(h("small", {}, t("deed.who")));
  return h("div", attributes, heading, h("div", {}, ...seats));
}

/**
 * @param {Table} table
 * @param {SeatsOffer} move
 * @param {(move: SeatsOffer, entered: string[][]) => void} act
 */
function totals(table, move, act) {
  const heading = h("p", {}, ...whose(table, move), move.offer.label, " · ", move.offer.fields[0].label);
  return h(
    "div",
    { class: "for-whom" },
    heading,
    totalsView(move.offer, (entered) => act(move, entered)),
  );
}

/**
 * On a shared screen, whose move it is.
 * @param {Table} table
 * @param {SeatsOffer} move
 */
function whose(table, { player }) {
  if (table.panel.role === "phone") return [];
  return [badge(player), h("span", { class: "unseen" }, `${table.name(player)}: `)];
}
