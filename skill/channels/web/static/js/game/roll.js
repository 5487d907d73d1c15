// Telling the banker a roll: a tap on each die, or on the total where only that matters.

/** @import { Offer } from "../types.js" */

import { h, svg } from "../core/dom.js";
import { commandButton } from "./offer-button.js";

/** For each face, its pips among nine places. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {Offer} offer */
export function asksForTotal(offer) {
  return offer.fields[0]?.slots[0] === "roll";
}

/**
 * A row of faces for each die. The roll is sent once each row has one.
 * @param {Offer} offer
 * @param {(entered: string[][]) => unknown} send
 */
export function diceView(offer, send) {
  /** @type {string[][]} */
  let entered = offer.fields.map(() => []);
  const show = () =>
    rows.forEach((row, die) => {
      for (const each of row.querySelectorAll("button"))
        each.setAttribute("aria-pressed", String(each.value === entered[die][0]));
    });
  /** @type {(die: number, face: string) => void} */
  const pick = (die, face) => {
    entered[die] = [face];
    if (entered.every((faces) => faces.length)) {
      send(entered);
      entered = offer.fields.map(() => []);
    }
    show();
  };
  const rows = offer.fields.map((field, die) => {
    const faces = Object.keys(field.options).map((face) => {
      const button = commandButton(offer, () => pick(die, face), drawn(Number(face)));
      button.setAttribute("aria-label", face);
      button.dataset.key += `${die}${face}`;
      button.value = face;
      return button;
    });
    return h("div", { role: "group", "aria-label": field.label }, ...faces);
  });
  show();
  return h("div", { class: "dice", role: "group", "aria-label": offer.label }, ...rows);
}

/**
 * A button for each total, with the rent that it comes to.
 * @param {Offer} offer
 * @param {(entered: string[][]) => unknown} send
 */
export function totalsView(offer, send) {
  const [{ label, options }] = offer.fields;
  const buttons = Object.entries(options).map(([total, text]) => {
    const rent = h("small", {}, text.slice(text.indexOf(" ")));
    const button = commandButton(offer, () => send([[total]]), h("b", {}, total), rent);
    button.dataset.key += total;
    return button;
  });
  return h("div", { class: "totals", role: "group", "aria-label": label }, ...buttons);
}

/** @param {number} face */
function drawn(face) {
  const pips = PIPS[face - 1].map((at) =>
    svg("circle", { cx: 3 + 3 * (at % 3), cy: 3 + 3 * Math.floor(at / 3), r: 1.2 }),
  );
  return svg("svg", { viewBox: "0 0 12 12", "aria-hidden": "true" }, ...pips);
}
