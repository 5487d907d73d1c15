// Where a touched space's deed, or a trade in the making, lies open. It is not modal, so the board stays in reach.

/** @import { Table } from "../core/table.js" */
/** @import { Offer, Space } from "../types.js" */
/** @import { Mark } from "./board.js" */

import { fill, h } from "../core/dom.js";
import { iconButton } from "../core/widgets.js";
import { t } from "../core/words.js";
import { deedView } from "./deed.js";
import { Trade } from "./trade.js";

export class Desk {
  element = h("dialog", { class: "desk", tabindex: -1 });
  #table;
  #onchange;
  #closing = new AbortController();
  /** @type {Space | null} whose deed is open */
  #space = null;
  /** @type {Trade | null} */
  #trade = null;
  /** @type {Element | null} gets the focus back */
  #opener = null;

  /**
   * @param {Table} table
   * @param {() => void} onchange
   */
  constructor(table, onchange) {
    this.#table = table;
    this.#onchange = onchange;
    addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector(":modal") && this.close());
    this.#giveWayToTheGame();
  }

  /**
   * @param {Space} space
   * @param {HTMLElement} button
   */
  touch(space, button) {
    if (this.#trade) return this.#trade.touch(space);
    if (space === this.#space) return this.close();
    this.#open(space.name, button, (closed) => {
      this.#space = space;
      return deedView(this.#table, space, this, closed);
    });
  }

  /**
   * @param {string} player who makes the offer
   * @param {Offer} offer
   * @param {Space} [space] to begin with
   */
  openTrade(player, offer, space) {
    if (this.#trade?.isLike(player, offer)) return this.element.focus();
    const opener = this.element.open ? this.#opener : document.activeElement;
    this.#open(t("play.menu.trade"), opener, (closed) => {
      const done = () => closed.aborted || this.close();
      this.#trade = new Trade(this.#table, player, offer, { onchange: this.#onchange, done, closed });
      if (space?.kind === "Street") this.#trade.touch(space);
      return this.#trade.element;
    });
  }

  close() {
    if (!this.element.open) return;
    const hadFocus = this.element.contains(document.activeElement);
    this.#clear();
    this.element.close();
    this.#onchange();
    if (hadFocus && this.#opener instanceof HTMLElement) this.#opener.focus({ preventScroll: true });
  }

  /**
   * How the spaces are to be marked.
   * @param {Map<string, Mark>} usual
   */
  marks(usual) {
    return this.#trade?.marks ?? (this.#space ? usual.set(this.#space.id, "open") : usual);
  }

  /**
   * @param {string} title
   * @param {Element | null} opener
   * @param {(closed: AbortSignal) => HTMLElement} content
   */
  #open(title, opener, content) {
    this.#clear();
    this.#opener = opener;
    const close = iconButton("close", t("page.close"), () => this.close());
    fill(this.element, content(this.#closing.signal), close);
    this.element.setAttribute("aria-label", title);
    this.element.open = true;
    this.element.focus({ preventScroll: true });
    this.#onchange();
  }

  #clear() {
    this.#closing.abort();
    [this.#closing, this.#space, this.#trade] = [new AbortController(), null, null];
    this.element.replaceChildren();
  }

  /** A deed makes way when the game needs this device. A trade holds someone's work, so it stays while the game lasts. */
  #giveWayToTheGame() {
    const table = this.#table;
    let [game, call] = ["", ""];
    table.watch(() => {
      const { pending, turn, started, over } = table.state;
      const seat = table.panel.role === "phone" ? table.panel.player : null;
      const awaited = pending?.player ?? turn;
      const isCalled = pending?.kind === "auction" || seat === null || awaited === seat;
      const [lastGame, lastCall] = [game, call];
      game = [table.board.key, started, over].join();
      call = isCalled ? (pending?.kind === "auction" ? "auction" : [pending?.kind, awaited].join("")) : "";
      if (!this.element.open || (game === lastGame && !(this.#space && call && call !== lastCall))) return;
      table.lockBriefly();
      this.close();
    });
  }
}
