// The books: the whole game's history and each player's statement, fetched a page at a time.

/** @import { Table } from "../core/table.js" */
/** @import { BooksRow, Offer } from "../types.js" */

import { badge, fill, h, icon } from "../core/dom.js";
import { block, iconButton, openDialog, redraw } from "../core/widgets.js";
import { t } from "../core/words.js";
import { BookLines } from "./book-lines.js";

/** @param {Table} table */
export function booksButton(table) {
  return iconButton("book", t("books.title"), () => openBooks(table));
}

/** @param {Table} table */
export function openBooks(table) {
  openDialog(t("books.title"), (close, closed) => {
    const tabs = h("div", { class: "books-tabs", role: "group", "aria-label": t("books.whose") });
    const [redo, place] = [h("div", { class: "offers" }), h("div")];
    let whose = table.panel.player ?? "";
    /** @type {(offer: Offer, entered?: string[][]) => void} */
    const tap = (offer, entered) => {
      if (table.blocked) return;
      close(); // the banker's question or answer is behind it
      table.tap(offer, entered);
    };
    let statement = statementView(table, whose, tap);
    /** @type {(token: string, label: string) => HTMLElement} */
    const tab = (token, label) => {
      const onclick = () => {
        [whose, statement] = [token, statementView(table, token, tap)];
        draw();
      };
      const attributes = { type: "button", "aria-pressed": String(token === whose), "data-key": label, onclick };
      return h("button", attributes, token && badge(token), label);
    };
    const draw = () => {
      const names = Object.keys(table.state.players).map((token) => [token, table.name(token)]);
      const again = table.panel.offers.find((offer) => offer.intent === "Redo");
      redraw(tabs, [names, whose], () => [
        tab("", t("books.whole_game")),
        ...names.map(([token, name]) => tab(token, name)),
      ]);
      redraw(redo, again ?? null, () => [
        again && h("button", { type: "button", "data-command": true, onclick: () => tap(again) }, again.label),
      ]);
      if (!statement.element.parentNode) fill(place, statement.element);
      statement.update();
      block(redo, table.blocked);
    };
    table.watch(draw, closed);
    return [tabs, redo, place];
  }).classList.add("ledger");
}

/**
 * The whole game or one statement. It keeps its place, and the earlier moves that it has, as the game goes on.
 * @param {Table} table
 * @param {string} player empty for the whole game
 * @param {(offer: Offer, entered: string[][]) => void} tap
 */
function statementView(table, player, tap) {
  const label = player ? table.name(player) : t("books.whole_game");
  const list = h("ul", { class: "books", tabindex: 0, "aria-label": label });
  const end = h("div", { class: "offers" });
  const reversal = () => table.panel.offers.find((offer) => offer.intent === "Reverse");

  /** @param {BooksRow} row */
  const rowView = (row) => {
    const { move, line, text, change, balance, reversible, outside_rules } = row;
    const [reverse, isTakenBack] = [reversal(), book.isTakenBack(row)];
    const mark = isTakenBack ? t("books.taken_back") : outside_rules && t("books.outside_rules");
    const button = {
      type: "button",
      class: "round",
      title: reverse?.label,
      "aria-label": `${reverse?.label}: ${text}`,
      "data-key": `${move} ${line}`,
      onclick: () => reverse && tap(reverse, [[String(move)], [String(line)]]),
    };
    return h(
      "li",
      {},
      h("p", {}, isTakenBack ? h("s", {}, text) : text, " ", mark && h("mark", {}, mark)),
      change !== null &&
        h(
          "p",
          { class: "books-sums" },
          h("b", { class: change < 0 && "out" }, `${change > 0 ? "+" : ""}${table.money(change)}`),
          h("small", {}, table.money(balance ?? 0)),
        ),
      reverse && reversible && !isTakenBack && h("button", button, icon("undo")),
    );
  };
  const earlier = async () => {
    await book.fetchOlder();
    list.focus({ preventScroll: true });
  };
  const draw = () => {
    const { rows, older, version } = book;
    if (version === null) return;
    redraw(list, [version, rows.length, reversal()?.id], () => rows.map(rowView));
    redraw(end, [older === null, rows.length > 0], () => [
      older === null
        ? h("p", { class: "note" }, rows.length ? t("books.start") : t("books.empty"))
        : h("button", { type: "button", onclick: earlier }, t("books.older")),
    ]);
  };
  const book = new BookLines(table, player, draw);
  return { element: h("div", {}, list, end), update: () => book.catchUp().then(draw) };
}
