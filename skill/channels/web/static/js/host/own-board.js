// A family's own names and amounts, typed in or from a spreadsheet.

/** @import { Table } from "../core/table.js" */
/** @import { Choices, Reply } from "../types.js" */

import { hostKey } from "../core/access.js";
import { request, respond } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { keepingEdits } from "../core/edits.js";
import { explain } from "../core/problem.js";
import { actionForm, openDialog } from "../core/widgets.js";
import { t } from "../core/words.js";
import { boardUpload } from "./board-file.js";
import { fetchChoices } from "./choices.js";

/** @param {Table} table */
export function openOwnBoard(table) {
  const grid = h("table", {});
  const result = h("p", { class: "result", "aria-live": "polite" });
  const theme = h("fieldset", { class: "fields" });
  /** @type {Choices} */
  let choices;

  /** @param {Element} [saved] the part that has just been saved. The other keeps what is typed in it */
  const load = async (saved) => {
    choices = await fetchChoices();
    /** @type {(part: Element, children: Element[]) => void} */
    const draw = (part, children) =>
      part === saved ? fill(part, ...children) : keepingEdits(part, () => fill(part, ...children));
    draw(grid, rows(table, choices));
    draw(theme, themeFields(choices));
  };
  /** @type {(route: string, body: object) => Promise<string[]>} */
  const send = async (route, body) => {
    /** @type {{ reply: Reply, warnings: string[], notes: string[] }} */
    const { reply, warnings, notes } = await request(`/harness/${route}`, hostKey(), body);
    if (reply.outcome !== "done") return [reply.speech];
    await load(route === "theme" ? theme : grid);
    return [[t("setup.saved"), ...warnings].join(" "), ...notes];
  };
  const saveTheme = async () => {
    const { currency, millions, ...tokens } = Object.fromEntries(
      [...theme.querySelectorAll("input")].map((input) => [input.name, input]),
    );
    const [outcome] = await send("theme", {
      tokens: Object.fromEntries(Object.entries(tokens).map(([token, input]) => [token, input.value])),
      currency: currency.value,
      millions: millions.checked === millions.defaultChecked ? null : millions.checked,
    });
    return outcome;
  };
  const save = async () => {
    const edited = [...grid.rows].slice(1).map((row, index) => ({
      id: choices.deeds[index].id,
      ...Object.fromEntries([...row.querySelectorAll("input")].map((input) => [input.name, input.value])),
    }));
    return (await send("deeds", { deeds: edited }))[0];
  };
  const download = async () => {
    const href = URL.createObjectURL(await (await respond("/harness/board", hostKey())).blob());
    h("a", { href, download: `${table.board.edition}.csv` }).click();
    URL.revokeObjectURL(href);
  };

  const scroller = h("div", { class: "own-deeds", tabindex: 0, role: "region", "aria-label": t("setup.deeds") }, grid);
  const content = () => [
    h("p", { class: "note" }, t("setup.own_board_says")),
    actionForm(save, scroller, h("button", { class: "primary" }, t("setup.save"))),
    h(
      "div",
      { class: "own-file" },
      actionForm(download, h("button", {}, t("setup.download"))),
      ...boardUpload(send, () => choices.columns),
    ),
    actionForm(saveTheme, theme, h("button", {}, t("setup.save_theme"))),
    result,
  ];
  openDialog(t("setup.own_board"), content, { longForm: true }).classList.add("broad");
  load().catch((error) => fill(result, explain(error)));
}

/** @param {Choices} choices */
function themeFields({ theme }) {
  return [
    h("legend", {}, t("setup.theme")),
    ...Object.entries(theme.tokens).map(([name, { usual, own }]) =>
      h("label", {}, usual, h("input", { name, "data-key": name, value: own, placeholder: usual })),
    ),
    h(
      "label",
      {},
      t("setup.currency"),
      h("input", { name: "currency", "data-key": "currency", value: theme.currency }),
    ),
    h(
      "label",
      { class: "option" },
      h("input", { type: "checkbox", name: "millions", "data-key": "millions", checked: theme.millions }),
      t("setup.millions"),
    ),
  ];
}

/**
 * @param {Table} table
 * @param {Choices} choices
 */
function rows(table, { deeds, columns: headings }) {
  const columns = [...new Set(deeds.flatMap(Object.keys))].filter((column) => column !== "id");
  const title = (/** @type {string} */ column) => headings[column].replaceAll("_", " ");
  /** @type {(deed: Record<string, string>, column: string) => HTMLElement} */
  const cell = (deed, column) =>
    h(
      "td",
      { "data-heading": title(column) },
      column in deed &&
        h("input", {
          name: column,
          "data-key": `${deed.id} ${column}`,
          value: deed[column],
          "aria-label": `${deed.name}: ${title(column)}`,
        }),
    );
  return [
    h("tr", {}, h("th", {}, t("setup.row")), ...columns.map((column) => h("th", {}, title(column)))),
    ...deeds.map((deed, index) =>
      h(
        "tr",
        { "data-colour": table.space(deed.id)?.colour },
        h("td", { "data-heading": t("setup.row") }, String(index + 1)),
        ...columns.map((column) => cell(deed, column)),
      ),
    ),
  ];
}
