// The board: the ring, what the game has put on it, and a button over each space.

/** @import { Board, Deed, Space, State } from "../types.js" */

import { badge, fill, h, icon } from "../core/dom.js";
import { fitText } from "../core/fit-text.js";
import { isPlainStreet } from "../core/pictures.js";
import { money, nameOf, t } from "../core/words.js";
import { ownerOf } from "./holdings.js";
import { Pawns } from "./pawns.js";
import { LETTERING, noteOf, ring, SpaceView, stepsPerSide } from "./ring.js";

/** @typedef {"open" | "lit" | "site" | "picked" | "offered"} Mark */

/** @type {Record<string, [rows: number, columns: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class BoardView {
  #board;
  #spaces;
  #buttons;
  #pawns;
  #narrow;

  /**
   * @param {Board} board
   * @param {boolean} narrow for a screen where a square board's names could not be read
   * @param {(space: Space, button: HTMLElement) => void} ontouch
   */
  constructor(board, narrow, ontouch) {
    this.#board = board;
    this.#narrow = narrow;
    this.#spaces = board.spaces.map((space, index) => new SpaceView(board, space, index, narrow));
    this.#buttons = this.#spaces.map((view, index) => {
      for (const drawn of view.element.children) drawn.setAttribute("aria-hidden", "true");
      /** @type {HTMLElement} */
      const button = h("button", {
        type: "button",
        class: "touch",
        tabindex: index ? -1 : 0,
        onclick: () => ontouch(view.space, button),
        onfocus: () => this.#makeTabStop(button),
        onkeydown: (event) => this.#followArrow(event, view),
      });
      return view.element.appendChild(button);
    });
    this.#pawns = new Pawns(this.#spaces);
    this.centre = h("div", { class: "board-centre" });
    this.element = h("div", { class: "board-view" }, ring(board, this.#spaces), this.centre);
    this.element.classList.toggle("columns", narrow);
    this.element.style.setProperty("--steps", String(stepsPerSide(board)));
    new ResizeObserver(() => fitText(this.element.querySelectorAll(LETTERING))).observe(this.element);
  }

  /**
   * @param {State} state
   * @param {Map<string, Mark>} marks by space
   */
  update(state, marks) {
    const picked = t("board.picked");
    const inWords = { open: false, lit: t("board.lit"), site: t("board.site"), picked, offered: picked };
    this.element.classList.toggle("with-lane", state.guided);
    const crowds = this.#spaces.map((_, index) => this.#pawns.on(index).length);
    this.#pawns.update(state);
    // In columns, tokens take some of a name's room.
    const changed = this.#spaces.filter((_, index) => this.#narrow && this.#pawns.on(index).length !== crowds[index]);
    fitText(changed.map(({ title }) => title));
    this.#spaces.forEach((view, index) => {
      const { id, name } = view.space;
      const [pending, mark] = [state.pending?.property === id, marks.get(id)];
      const facts = [
        name,
        mark && inWords[mark],
        ...(view.space.kind === "Street" ? this.#showDeed(view, state) : [this.#showNote(view, state)]),
        pending && (state.pending?.kind === "auction" ? t("board.at_auction") : t("board.in_question")),
        ...this.#pawns.on(index).map((token) => this.#whoIsHere(view, state, token)),
      ];
      view.element.classList.toggle("pending", pending || mark === "offered");
      view.element.dataset.mark = mark ?? "";
      this.#buttons[index].setAttribute("aria-label", facts.filter(Boolean).join(t("board.separator")));
    });
  }

  /**
   * The board is one stop for Tab, at the space that had the focus last.
   * @param {HTMLElement} button
   */
  #makeTabStop(button) {
    for (const each of this.#buttons) each.tabIndex = each === button ? 0 : -1;
  }

  /**
   * Moves the focus to the nearest space in an arrow's direction.
   * @param {KeyboardEvent} event
   * @param {SpaceView} from
   */
  #followArrow(event, from) {
    if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [down, right] = ARROWS[event.key];
    for (let far = 1; far <= stepsPerSide(this.#board); far++) {
      const [row, column] = [from.row + far * down, from.column + far * right];
      const index = this.#spaces.findIndex((view) => view.row === row && view.column === column);
      if (index >= 0) return this.#buttons[index].focus();
    }
  }

  /**
   * Draws a street's owner and buildings, and returns the same in words.
   * @param {SpaceView} view
   * @param {State} state
   */
  #showDeed({ space, element, band, note }, state) {
    const board = this.#board;
    const owner = ownerOf(state, space.id);
    const deed = owner ? state.players[owner].properties[space.id] : undefined;
    const colour = board.colours[space.colour ?? ""];
    element.classList.toggle("mortgaged", Boolean(deed?.mortgaged));
    if (isPlainStreet(space)) fill(band, deed && buildings(deed));
    if (!owner || !deed) {
      element.removeAttribute("data-token");
      fill(note, noteOf(board, space));
      return [colour, t("board.for_sale", { price: noteOf(board, space) })];
    }
    element.setAttribute("data-token", owner);
    fill(note, badge(owner), deed.mortgaged && icon("mortgage"));
    return [
      colour,
      t("board.owned_by", { player: nameOf(board, state, owner) }),
      deed.hotel ? t("board.hotel") : deed.houses > 0 && t("board.houses", { count: deed.houses }),
      deed.mortgaged && t("board.mortgaged"),
    ];
  }

  /**
   * @param {SpaceView} view
   * @param {State} state
   */
  #showNote({ space, note }, state) {
    if (space.kind === "Jail") return false;
    if (space.kind !== "Pot") return noteOf(this.#board, space);
    const amount = money(this.#board, state.pot);
    fill(note, state.pot > 0 && h("span", { class: "space-pot" }, icon("coins"), amount));
    return state.pot > 0 && t("board.pot", { amount });
  }

  /**
   * @param {SpaceView} view
   * @param {State} state
   * @param {string} token
   */
  #whoIsHere({ space }, state, token) {
    const name = nameOf(this.#board, state, token);
    const player = state.turn === token ? t("board.has_turn", { player: name }) : name;
    if (space.kind !== "Jail") return t("board.is_here", { player });
    return state.players[token].in_jail ? t("board.in_jail", { player }) : t("board.visiting", { player });
  }
}

/** @param {Deed} deed */
function buildings(deed) {
  if (deed.hotel) return h("span", { class: "space-hotel" }, icon("hotel"));
  const houses = Array.from({ length: deed.houses }, () => icon("house"));
  return deed.houses > 0 && h("span", { class: "space-houses" }, ...houses);
}
