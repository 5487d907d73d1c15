// The board as the controls, for the shared screen and for a phone.

/** @import { Table } from "../core/table.js" */
/** @import { Mark } from "./board.js" */

import { fill, h } from "../core/dom.js";
import { BoardView } from "./board.js";
import { Desk } from "./desk.js";
import { showPayments } from "./money.js";
import { spacesAskedFor } from "./moves.js";

export class Tabletop {
  element = h("div", { class: "board-place" });
  #table;
  #isNarrow;
  /** @type {{ key: string, view: BoardView } | undefined} */
  #board;

  /**
   * @param {Table} table
   * @param {() => boolean} isNarrow
   */
  constructor(table, isNarrow) {
    this.#table = table;
    this.#isNarrow = isNarrow;
    this.desk = new Desk(table, () => this.draw());
    showPayments(table, this.element);
  }

  /** Brings the board up to date, and gives it. */
  draw() {
    const { board, state } = this.#table;
    const key = `${board.key} ${this.#isNarrow()}`;
    if (this.#board?.key !== key) {
      const view = new BoardView(board, this.#isNarrow(), (space, button) => this.desk.touch(space, button));
      this.#board = { key, view };
      fill(this.element, view.element);
    }
    this.#board.view.update(state, this.desk.marks(this.#usualMarks()));
    return this.#board.view;
  }

  #usualMarks() {
    /** @type {Map<string, Mark>} */
    const marks = new Map();
    for (const { menu, space } of this.#table.panel.offers) if (menu === "build" && space) marks.set(space, "site");
    for (const space of spacesAskedFor(this.#table)) marks.set(space, "lit");
    for (const space of this.#table.panel.offered) marks.set(space, "offered");
    return marks;
  }
}
