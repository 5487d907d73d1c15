// A button for something that the banker offers.

/** @import { Child } from "../core/dom.js" */
/** @import { Table } from "../core/table.js" */
/** @import { Offer } from "../types.js" */

import { h, icon } from "../core/dom.js";

/** @type {Record<string, string>} by intent */
const ICONS = {
  PassGo: "go",
  Chance: "chance",
  CommunityChest: "chest",
  TrainRide: "train",
  DrawAgain: "chance",
  RollForMe: "dice",
  RolledDouble: "dice",
  SnakeEyes: "dice",
  AuctionOff: "gavel",
  Bid: "gavel",
  CloseAuction: "gavel",
  PayFine: "jail",
  UseJailCard: "key",
  Trade: "trade",
  Undo: "undo",
  Computer: "computer",
  BuildHouse: "house",
  BuildHotel: "hotel",
  Yes: "check",
  Accept: "check",
};
const MAIN_MENUS = ["now", "land", "build", "lift"];
const SECONDARY = ["No", "Reject", "Pass", "AuctionOff", "Dunno", "Waiting", "CloseAuction", "Computer", "Bankrupt"];

/**
 * @param {Table} table
 * @param {Offer} offer
 * @param {() => unknown} action
 */
export function offerButton(table, offer, action) {
  const drawing = ICONS[offer.intent];
  // A bid is a sum that is named, and not yet paid, so it has no sign.
  const bid = offer.intent === "Bid" && offer.cash;
  const sum = bid ? h("span", { class: "price" }, table.money(-bid)) : price(table, offer.cash);
  const label = h("span", {}, offer.label, " ", sum);
  return commandButton(offer, action, drawing && icon(drawing), label);
}

/**
 * A button with any face. It does nothing while `block` holds it.
 * @param {Offer} offer
 * @param {() => unknown} action
 * @param {Child[]} face
 */
export function commandButton(offer, action, ...face) {
  const isMain = MAIN_MENUS.includes(offer.menu) && !SECONDARY.includes(offer.intent) && !offer.fields.length;
  /** @type {HTMLButtonElement} */
  const button = h(
    "button",
    {
      type: "button",
      class: isMain && "primary",
      "data-command": offer.intent,
      "data-key": [offer.intent, offer.space, offer.label].join(),
      onclick: () => button.getAttribute("aria-disabled") === "true" || action(),
    },
    ...face,
  );
  return button;
}

/**
 * @param {Table} table
 * @param {number | null} cash
 */
export function price(table, cash) {
  return cash !== null && h("span", { class: "price" }, cash > 0 ? `+${table.money(cash)}` : table.money(cash));
}
