// The moves that stand, the newest first, with the button that takes back the last.

/** @import { Table } from "../core/table.js" */
/** @import { BooksRow } from "../types.js" */

import { fill, h } from "../core/dom.js";
import { t } from "../core/words.js";
import { BookLines } from "./book-lines.js";
import { menuView } from "./menus.js";

const LONGEST = 200; // lines. The books have the rest

/** @param {Table} table */
export function historyView(table) {
  const list = h("ol", { tabindex: 0, reversed: true, "aria-label": t("play.history") });
  const earlier = async () => {
    await book.fetchOlder();
    list.focus({ preventScroll: true });
  };
  /** @param {BooksRow} row */
  const told = (row) => [book.isTakenBack(row) ? h("s", { title: t("books.taken_back") }, row.text) : row.text, " "];
  const draw = () => {
    const rows = book.rows.slice(0, LONGEST);
    const items = [...new Set(rows.map(({ move }) => move))].map((id) => {
      const lines = rows.filter(({ move }) => move === id).reverse();
      return h("li", {}, ...lines.flatMap(told));
    });
    const more = h("button", { type: "button", class: "link", onclick: earlier }, t("books.older"));
    fill(list, ...items, book.older !== null && rows.length < LONGEST && h("li", {}, more));
  };
  const book = new BookLines(table, "", draw, table.openingBooks);
  draw();
  table.watch(() => book.catchUp());
  const undo = menuView(table, "undo", () => {});
  return h("div", { class: "history" }, h("div", { class: "sheet-top" }, h("h2", {}, t("play.history")), undo), list);
}
