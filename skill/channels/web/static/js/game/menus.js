// The offers that belong to no space and can wait: trades, deals, paper cards, and the table's own.

/** @import { Table } from "../core/table.js" */
/** @import { Menu, Offer } from "../types.js" */
/** @import { Desk } from "./desk.js" */

import { h } from "../core/dom.js";
import { block, labelledButton, openDialog, redraw } from "../core/widgets.js";
import { t } from "../core/words.js";
import { openForm } from "./form.js";
import { offerButton } from "./offer-button.js";

/** Each with its drawing and its name. */
const menus = () => ({
  build: ["house", t("play.menu.build")],
  trade: ["trade", t("play.menu.trade")],
  deal: ["coins", t("play.menu.deal")],
  card: ["deed", t("play.menu.card")],
});

/** @typedef {keyof ReturnType<typeof menus>} Opened */

/**
 * A button for each menu that has something in it.
 * @param {Table} table
 * @param {Desk} desk
 */
export function menusView(table, desk) {
  const element = h("div", { class: "menus" });
  table.watch(() => {
    const all = /** @type {Opened[]} */ (Object.keys(menus()));
    const filled = all.filter((menu) => inMenu(table, menu).length && !(menu === "card" && table.state.guided));
    redraw(element, filled, () => filled.map((menu) => menuButton(table, menu, desk)));
  });
  return element;
}

/**
 * @param {Table} table
 * @param {Opened} menu
 * @param {Desk} desk
 */
export function menuButton(table, menu, desk, className = "") {
  const [drawing, name] = menus()[menu];
  const open = () => {
    const [first] = inMenu(table, menu);
    if (menu === "trade") take(table, first, desk);
    else openMenu(table, menu, name, desk);
  };
  return Object.assign(labelledButton(drawing, name, open), { className });
}

/**
 * A menu's offers, kept up to date until `closed`.
 * @param {Table} table
 * @param {Menu} menu
 * @param {() => void} done
 * @param {AbortSignal} [closed]
 * @param {Desk} [desk] for a menu that holds a trade
 */
export function menuView(table, menu, done, closed, desk) {
  const element = h("div", { class: `offers menu-${menu}` });
  /** @param {Offer} offer */
  const button = (offer) =>
    offerButton(table, offer, () => {
      done();
      take(table, offer, desk);
    });
  table.watch(() => {
    const offers = inMenu(table, menu);
    redraw(element, offers, () => offers.map(button));
    block(element, closed ? table.blocked : table.locked);
  }, closed);
  return element;
}

/**
 * Sends an offer, or first opens whatever it needs filled in.
 * @param {Table} table
 * @param {Offer} offer
 * @param {Desk} [desk]
 */
export function take(table, offer, desk) {
  if (desk && offer.intent === "Trade") desk.openTrade(String(table.panel.player), offer);
  else if (offer.fields.length) openForm(table, offer);
  else table.tap(offer);
}

/**
 * A menu's offers, without those that are on the board.
 * @param {Table} table
 * @param {Menu} menu
 */
export function inMenu(table, menu) {
  return table.panel.offers.filter((offer) => offer.menu === menu && offer.space === null);
}

/**
 * @param {Table} table
 * @param {Menu} menu
 * @param {string} name
 * @param {Desk} desk
 */
function openMenu(table, menu, name, desk) {
  const { player } = table.panel;
  openDialog(name, (close, closed) => {
    const notes = h("div", { class: "note", "aria-live": "polite" });
    table.watch(() => {
      const seated = table.state.players[player ?? ""];
      if (!seated || player !== table.panel.player || inMenu(table, menu).length === 0) return close();
      const cash = t("play.has", { player: table.name(String(player)), cash: table.money(seated.cash) });
      const lines = [cash, ...(menu === "deal" ? table.panel.deals : [])];
      redraw(notes, lines, () => lines.map((line) => h("p", {}, line)));
    }, closed);
    return [notes, menuView(table, menu, close, closed, desk)];
  });
}
