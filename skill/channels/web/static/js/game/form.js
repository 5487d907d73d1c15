// An offer that needs more than a tap: an amount, or a choice from a list.

/** @import { Attributes } from "../core/dom.js" */
/** @import { Table } from "../core/table.js" */
/** @import { Field, Offer } from "../types.js" */

import { h } from "../core/dom.js";
import { actionForm, block, openDialog } from "../core/widgets.js";
import { t } from "../core/words.js";

const SHORT_LABEL = 10;

/**
 * @param {Table} table
 * @param {Offer} offer
 */
export function openForm(table, offer) {
  openDialog(offer.label, (close, closed) => {
    const fields = offer.fields.map((field, index) => fieldView(table, field, `field-${index}`));
    const send = async () => {
      const data = new FormData(form);
      const entered = offer.fields.map((_, index) => data.getAll(`field-${index}`).filter(Boolean).map(String));
      const tidy = entered.map((values, index) =>
        hasOptions(offer.fields[index]) ? values : values.flatMap(typedAmount),
      );
      const reply = await table.tap(offer, tidy);
      if (reply?.outcome === "refused") return reply.speech;
      if (reply) close();
    };
    const button = h("button", { class: "primary in-reach", "data-command": true }, t("play.send"));
    const form = actionForm(send, ...fields, button);
    form.querySelector("input")?.setAttribute("autofocus", "");
    table.watch(() => {
      block(form, table.blocked);
      if (!table.panel.offers.some((each) => each.id === offer.id)) close();
    }, closed);
    return [form];
  });
}

/**
 * @param {Table} table
 * @param {Attributes} attributes
 */
export function amountInput(table, attributes) {
  return h("input", { type: "number", inputmode: "numeric", min: 0, max: table.board.largest_amount, ...attributes });
}

/**
 * What an amount's field holds, as the banker takes it. A number field also takes "1e2" and "007".
 * @param {string} typed
 */
export function typedAmount(typed) {
  return typed ? [String(Number(typed))] : [];
}

/** @param {Field} field */
function hasOptions(field) {
  return Object.keys(field.options).length > 0;
}

/**
 * @param {Table} table
 * @param {Field} field
 * @param {string} name
 */
function fieldView(table, field, name) {
  const { label, required } = field;
  if (!hasOptions(field)) return h("label", {}, label, amountInput(table, { name, required }));
  const options = Object.entries(field.options);
  const checked = required && options.length === 1;
  return h(
    "fieldset",
    { class: options.every(([, text]) => text.length <= SHORT_LABEL) ? "options short" : "options" },
    h("legend", {}, label),
    ...options.map(([value, text]) => {
      const input = h("input", { type: "radio", name, value, checked, required });
      return h("label", { class: "option", "data-colour": table.space(value)?.colour }, input, text);
    }),
  );
}
