// Typing a bid. The line stays in place under the countdown, and the auction waits for it.

/** @import { Table } from "../core/table.js" */
/** @import { Offer } from "../types.js" */

import { h } from "../core/dom.js";
import { block, iconButton } from "../core/widgets.js";
import { t } from "../core/words.js";
import { amountInput, typedAmount } from "./form.js";

/** @param {Offer} offer */
export const isTypedBid = (offer) => offer.intent === "Bid" && offer.fields.length > 0;

/**
 * Gives the form, and a function that shows it.
 * @param {Table} table
 */
export function bidForm(table) {
  const input = amountInput(table, { required: true });
  const [least, send] = [h("span", {}), h("button", { class: "primary", "data-command": true })];
  const offer = () => table.panel.offers.find(isTypedBid);
  const hide = () => {
    element.hidden = true;
  };
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const bid = offer();
    if (bid && (await table.tap(bid, [typedAmount(input.value)]))?.outcome === "done") hide();
  };
  const cancel = iconButton("close", t("page.close"), hide);
  const element = h("form", { class: "bid-form", hidden: true, onsubmit }, h("label", {}, least, input), send, cancel);
  table.watch(() => {
    const bid = offer();
    if (!bid) return hide();
    [least.textContent, send.textContent] = [bid.fields[0].label, bid.label];
    block(element, table.blocked);
  });
  const show = () => {
    [element.hidden, input.value] = [false, ""];
    input.focus();
  };
  return { element, show };
}
