// The moves that the banker waits for now. They stand under its question.

/** @import { Table } from "../core/table.js" */
/** @import { Offer } from "../types.js" */
/** @import { Desk } from "./desk.js" */

import { badge, h } from "../core/dom.js";
import { block, redraw } from "../core/widgets.js";
import { t } from "../core/words.js";
import { bidForm, isTypedBid } from "./bid.js";
import { inMenu, menuButton, take } from "./menus.js";
import { offerButton } from "./offer-button.js";
import { asksForTotal, diceView, totalsView } from "./roll.js";

const MOST_BESIDE_GO = 2; // buttons, with its own
const MOST_ROWS = 2; // a choice among more spaces is made on the board

/**
 * The spaces of which the banker wants one touched: to choose it, or to raise money on it.
 * @param {Table} table
 */
export function spacesAskedFor(table) {
  const { pending } = table.state;
  const owes = pending?.kind === "debt" && pending.player === table.panel.player;
  const asked = table.panel.offers.filter(({ menu }) => menu === "now" || (owes && menu === "raise"));
  return new Set(asked.flatMap(({ space }) => space ?? []));
}

/**
 * @param {Table} table
 * @param {Desk} desk
 */
export function movesView(table, desk) {
  const [hint, buttons, bid] = [h("p", { class: "hint" }), h("div", { class: "offers" }), bidForm(table)];
  /** @param {Offer} offer */
  const control = (offer) => {
    const send = (/** @type {string[][]} */ entered) => table.tap(offer, entered);
    if (offer.intent === "Roll") return diceView(offer, send);
    if (asksForTotal(offer)) return totalsView(offer, send);
    return offerButton(table, offer, () => {
      if (offer.intent === "Waiting") bid.show();
      take(table, offer, desk);
    });
  };
  const element = h(
    "div",
    { class: "moves", role: "group", "aria-label": t("play.moves") },
    hint,
    buttons,
    bid.element,
  );
  let [layout, seat] = ["", table.panel.player];
  table.watch(() => {
    const all = table.panel.offers.filter((offer) => offer.menu === "now" && !isTypedBid(offer));
    const isOnBoard = new Set(all.flatMap(({ space }) => space ?? [])).size > MOST_ROWS;
    // GO is on the board too, so its button gives way to more pressing ones.
    const now = all.filter(({ space, intent }) =>
      space ? !isOnBoard : intent !== "PassGo" || all.length <= MOST_BESIDE_GO,
    );
    // Guided play offers the paper cards only while it waits for one.
    const readsCard = table.state.guided && inMenu(table, "card").length > 0;
    const places = JSON.stringify([now.map(({ label, space, cash }) => [label, space, cash]), readsCard]);
    if (places !== layout && seat === table.panel.player && (buttons.hasChildNodes() || !table.acting))
      table.lockBriefly();
    [layout, seat] = [places, table.panel.player];
    redraw(buttons, [now, readsCard], () => [
      ...inRows(table, now, control),
      readsCard && menuButton(table, "card", desk, "primary"),
    ]);
    const words = hintFor(table, now, readsCard);
    const acting = table.acting && (now.length > 0 || readsCard) ? table.acting : null;
    const whose = acting && t("play.acting_for", { player: table.name(acting) });
    redraw(hint, [words, whose], () => [acting && badge(acting), [whose, words].filter(Boolean).join(" · ")]);
    block(buttons, table.locked);
    const { pending } = table.state;
    const isAsked = pending !== null && pending.kind !== "debt" && pending.player === seat;
    element.classList.toggle("urgent", isAsked || pending?.kind === "auction");
  });
  return element;
}

/**
 * What to do on the board, unless the buttons say it all.
 * @param {Table} table
 * @param {Offer[]} shown
 * @param {boolean} readsCard
 */
function hintFor(table, shown, readsCard) {
  const { started, over, guided, pending } = table.state;
  if (!started || over || table.panel.taking_over) return "";
  if ([...spacesAskedFor(table)].some((space) => !shown.some((offer) => offer.space === space)))
    return pending?.kind === "debt" ? t("play.hint.debt") : t("play.hint.choose");
  if (readsCard) return t("play.hint.card");
  if (pending || shown.length > 1) return "";
  if (table.panel.offers.some(({ menu, space }) => menu === "build" && space)) return t("play.hint.build");
  return guided ? t("play.hint.deed") : t("play.hint.land");
}

/**
 * Offers about one space share a row, under its name.
 * @param {Table} table
 * @param {Offer[]} offers
 * @param {(offer: Offer) => HTMLElement} control
 */
function inRows(table, offers, control) {
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();
  for (const offer of offers) {
    const space = table.space(offer.space);
    if (space && !rows.has(space.id)) {
      const attributes = { class: "space-row", role: "group", "aria-label": space.name, "data-colour": space.colour };
      rows.set(space.id, h("div", attributes, h("span", { class: "space-name" }, space.name), h("div")));
    }
    if (space) rows.get(space.id)?.lastElementChild?.append(control(offer));
    else rows.set(offer.id, control(offer));
  }
  return [...rows.values()];
}
