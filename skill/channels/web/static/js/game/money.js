// Money on its way from the payer to the payee, by way of the space that it is for.

/** @import { Table } from "../core/table.js" */
/** @import { Payment, Reply } from "../types.js" */

import { h } from "../core/dom.js";
import { middle, wantsMotion } from "../core/motion.js";

const FLIGHT_MS = 1400;
const GAP_MS = 300;
const MOST_NOTES = 8;

/**
 * An element stands for a player or the bank by its `data-account`.
 * @param {Table} table
 * @param {HTMLElement} board
 */
export function showPayments(table, board) {
  table.addEventListener("speech", (event) => {
    const [, { payments = [] }] = /** @type {CustomEvent<[number, Reply]>} */ (event).detail;
    if (document.hidden || !table.state.started || !wantsMotion()) return;
    // By then the page shows the move, and the balances are where they will stay.
    requestAnimationFrame(() => {
      for (const [turn, payment] of payments.slice(0, MOST_NOTES).entries()) fly(table, board, payment, turn * GAP_MS);
    });
  });
}

/**
 * @param {Table} table
 * @param {HTMLElement} board
 * @param {Payment} payment
 * @param {number} delay
 */
function fly(table, board, { payer, payee, amount, space }, delay) {
  const [from, to] = [payer, payee].map((account) =>
    account === "pot" ? board.querySelector("[data-kind=Pot]") : document.querySelector(`[data-account="${account}"]`),
  );
  if (!from || !to || board.offsetParent === null) return;
  const [start, via, end] = [from, board.querySelector(`[data-space="${space}"]`) ?? board, to].map(middle);
  /** @type {(point: { x: number, y: number }, scale: number, offset: number) => Keyframe} */
  const at = ({ x, y }, scale, offset) => ({
    transform: `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${scale})`,
    easing: "ease-in-out",
    offset,
  });
  const note = h("span", { class: "banknote", "aria-hidden": "true" }, table.money(amount));
  board.append(note);
  const path = [
    at(start, 0, 0),
    at(start, 1, 0.1),
    at(via, 1.25, 0.45),
    at(via, 1.25, 0.55),
    at(end, 1, 0.9),
    at(end, 0, 1),
  ];
  const flight = note.animate(path, { duration: FLIGHT_MS, delay, fill: "both" });
  flight.onfinish = flight.oncancel = () => note.remove();
}
