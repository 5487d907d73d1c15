// Choosing the box, the way to play and the house rules. Each choice holds at once.

/** @import { Table } from "../core/table.js" */
/** @import { Choices } from "../types.js" */

import { hostKey } from "../core/access.js";
import { command } from "../core/api.js";
import { badge, h, icon } from "../core/dom.js";
import { isEdited } from "../core/edits.js";
import { explain, showProblem } from "../core/problem.js";
import { redraw } from "../core/widgets.js";
import { t } from "../core/words.js";
import { fetchChoices } from "../host/choices.js";
import { languagesView } from "../host/languages.js";

/**
 * Sends a change of box, way to play or house rules. It also ends any game in progress.
 * @param {Table} table
 * @param {{ edition?: string, guided?: boolean, rules?: string[] | null }} changes
 */
export async function arrange(table, changes) {
  const { edition, guided, rules } = table.state;
  await command("/harness/setup", hostKey(), { edition, guided, rules, ...changes });
  await table.refresh();
}

/** @param {Table} table */
export function setupView(table) {
  const boxes = h("fieldset", { class: "boxes" });
  const ways = h("fieldset", { class: "ways" });
  const summary = h("summary", {});
  const rules = h("div", { class: "rules" });
  const result = h("p", { class: "result", "aria-live": "polite" });
  let [queue, waiting] = [Promise.resolve(), 0];

  /** @param {Choices} choices */
  const connect = (choices) => {
    // The controls are left alone while a choice is on its way, and drawn afresh if one was refused.
    let refusals = 0;
    const draw = () => {
      if (waiting) return;
      const { edition, guided, rules: chosen } = table.state;
      redraw(boxes, [edition, refusals], () => boxOptions(choices, edition));
      redraw(ways, [guided, refusals], () => wayOptions(guided));
      if (!isTyping(rules)) redraw(rules, [edition, chosen, refusals], () => ruleOptions(choices, edition, chosen));
      summary.textContent = chosen.length ? t("setup.rules_on", { count: chosen.length }) : t("setup.rules");
    };
    form.addEventListener("change", (event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      if (input.type === "number") input.defaultValue = input.value;
      if (!input.validity.valid) {
        const rule = choices.rules[ruleOf(input.name)];
        const [least, most] = [rule.least, rule.most].map((amount) => amount.toLocaleString(table.board.language));
        result.textContent = t("setup.bad_amount", { rule: rule.name, least, most });
        refusals += 1;
        draw();
        return;
      }
      const changes = changeOf(input, choices);
      waiting += 1;
      queue = queue.then(async () => {
        result.textContent = await arrange(table, changes(table.state.rules)).then(() => "", explain);
        refusals += result.textContent ? 1 : 0;
        waiting -= 1;
        draw();
      });
    });
    table.watch(draw);
  };
  const onsubmit = (/** @type {Event} */ event) => event.preventDefault();
  const form = h("form", { onsubmit }, boxes, ways, h("details", {}, summary, rules), result);
  fetchChoices().then(connect, showProblem);
  const print = h("a", { href: "/static/print.html", target: "_blank" }, icon("print"), t("setup.no_box"));
  return h("section", { class: "sheet" }, h("h2", {}, t("setup.title")), languagesView(table), form, print);
}

/**
 * Whether an amount in it is half typed.
 * @param {Element} rules
 */
function isTyping(rules) {
  const input = document.activeElement;
  return input instanceof HTMLInputElement && input.type === "number" && rules.contains(input) && isEdited(input);
}

/**
 * Reads what one control asks for. It gives a function of the rules in force, which may change before it is sent.
 * @param {HTMLInputElement} input
 * @param {Choices} choices
 * @returns {(inForce: string[]) => Parameters<typeof arrange>[1]}
 */
function changeOf({ name, value, form }, choices) {
  // A sum that suits one box would ruin another, so each keeps the rules that it last had.
  if (name === "box") return () => ({ edition: value, rules: null });
  if (name === "way") return () => ({ guided: value === "guided" });
  const [data, rule] = [new FormData(form ?? undefined), ruleOf(name)];
  const amount = data.get(`${rule}-amount`);
  const isOn = choices.rules[rule].amount && choices.rules[rule].default === null ? amount : data.has(rule);
  const wanted = isOn ? [amount ? `${rule}=${Number(amount)}` : rule] : [];
  return (inForce) => ({ rules: [...inForce.filter((each) => each.split("=")[0] !== rule), ...wanted] });
}

/** @param {string} name of a rule's tick or of its amount */
function ruleOf(name) {
  return name.replace(/-amount$/, "");
}

/**
 * @param {string} name
 * @param {string} value
 * @param {boolean} checked
 * @param {(Node | string)[]} content
 */
function radio(name, value, checked, ...content) {
  return h(
    "label",
    { class: "option" },
    h("input", { type: "radio", name, value, checked, "data-key": value }),
    ...content,
  );
}

/**
 * @param {Choices} choices
 * @param {string} edition
 */
function boxOptions(choices, edition) {
  const options = Object.entries(choices.boxes).map(([id, box]) =>
    radio("box", id, id === edition, h("b", {}, box.name), h("span", { class: "sample" }, ...box.tokens.map(badge))),
  );
  return [h("legend", {}, t("setup.box")), ...options];
}

/** @param {boolean} guided */
function wayOptions(guided) {
  /** @type {(name: string, says: string) => HTMLElement} */
  const text = (name, says) => h("span", {}, h("b", {}, name), h("small", {}, says));
  return [
    h("legend", {}, t("setup.way")),
    radio("way", "banker", !guided, text(t("setup.banker"), t("setup.banker_says"))),
    radio("way", "guided", guided, text(t("setup.guided"), t("setup.guided_says"))),
  ];
}

/**
 * @param {Choices} choices
 * @param {string} edition
 * @param {string[]} inForce
 */
function ruleOptions(choices, edition, inForce) {
  const chosen = new Map(
    inForce.map((rule) => /** @type {[string, string?]} */ (rule.split("="))).map(([id, amount]) => [id, amount]),
  );
  return choices.boxes[edition].allows.map((id) => {
    const rule = choices.rules[id];
    const name = `${id}-amount`;
    const attributes = {
      type: "number",
      min: rule.least,
      max: rule.most,
      name,
      "data-key": name,
      value: chosen.get(id) ?? rule.default,
    };
    if (rule.amount && rule.default === null) {
      return h(
        "label",
        { class: "rule" },
        h("b", {}, rule.name),
        h("input", { ...attributes, placeholder: t("setup.usual") }),
      );
    }
    const tick = h("input", { type: "checkbox", name: id, "data-key": id, checked: chosen.has(id) });
    const amount =
      rule.amount &&
      chosen.has(id) &&
      h("input", { ...attributes, "aria-label": t("setup.amount", { rule: rule.name }) });
    return h(
      "div",
      { class: "rule" },
      h("label", {}, tick, h("span", {}, h("b", {}, rule.name), h("small", {}, rule.says))),
      amount,
    );
  });
}
