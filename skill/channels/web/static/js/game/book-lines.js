// The lines of the books that a view has fetched, kept in step with the game. What is undone drops out.

/** @import { Table } from "../core/table.js" */
/** @import { BooksPage, BooksRow } from "../types.js" */

import { call } from "../core/api.js";
import { insist, showProblem } from "../core/problem.js";

export class BookLines {
  /** @type {BooksRow[]} the newest first */
  rows = [];
  /** @type {number | null} where earlier moves go on from, if there are any */
  older = null;
  /** @type {number | null} the table's version as of the rows, once there are any to show */
  version = null;
  #table;
  #player;
  #draw;
  #queue = Promise.resolve();

  /**
   * @param {Table} table
   * @param {string} player whose statement it is, or empty for the whole game
   * @param {() => void} draw
   * @param {BooksPage | null} first if it is at hand
   */
  constructor(table, player, draw, first = null) {
    this.#table = table;
    this.#player = player;
    this.#draw = draw;
    if (first) [this.rows, this.older, this.version] = [first.rows, first.older, table.reply.version];
  }

  /**
   * Whether a later move has taken this line back.
   * @param {BooksRow} row
   */
  isTakenBack({ move, line }) {
    return this.rows.some(({ reverses }) => reverses?.[0] === move && reverses[1] === line);
  }

  /** Fetches what has changed since the newest move that it has, which may itself have grown or gone. */
  catchUp() {
    return this.#inTurn(async () => {
      const { version } = this.#table.reply;
      if (version === this.version) return;
      const isRestored = version < (this.version ?? 0); // from an older copy
      const since = isRestored ? 0 : (this.rows[0]?.move ?? 0);
      const page = await this.#fetch(`since=${since}`);
      const last = page.rows.at(-1)?.move ?? Infinity;
      if (!isRestored && this.rows.some(({ move }) => move === last)) {
        this.rows = [...page.rows, ...this.rows.filter(({ move }) => move < last)];
      } else {
        const { rows, older } = last <= since ? await this.#fetch("") : page;
        [this.rows, this.older] = [rows, older];
      }
      this.version = version;
      this.#draw();
    });
  }

  fetchOlder() {
    return this.#inTurn(async () => {
      if (this.older === null) return;
      const { rows, older } = await this.#fetch(`before=${this.older}`);
      [this.rows, this.older] = [[...this.rows, ...rows], older];
      this.#draw();
    });
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    this.#queue = this.#queue.then(work).catch(showProblem);
    return this.#queue;
  }

  /**
   * @param {string} query
   * @returns {Promise<BooksPage>}
   */
  #fetch(query) {
    return insist(() => call(this.#table.access, `books?player=${this.#player}&${query}`));
  }
}
