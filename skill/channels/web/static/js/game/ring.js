// The ring of spaces before anyone plays, for the screen and for paper.

/** @import { Board, Space } from "../types.js" */

import { h, icon } from "../core/dom.js";
import { isPlainStreet, pictureOf } from "../core/pictures.js";
import { money, t } from "../core/words.js";

/** Selects the text that `fitText` sizes. The other notes are short, and change during the game. */
export const LETTERING = ".space-title, .space:not([data-kind=Street], [data-kind=Pot], [data-kind=Jail]) .space-note";

const SIDES = ["bottom", "left", "top", "right"];

export class SpaceView {
  /**
   * @param {Board} board
   * @param {Space} space
   * @param {number} index
   * @param {boolean} narrow whether the ring is cut into four columns
   */
  constructor(board, space, index, narrow = false) {
    const { side, corner, row, column } = (narrow ? locateInColumns : locate)(board, index);
    const picture = pictureOf(board, space);
    const banded = space.kind === "Street";
    const inBand = banded && !isPlainStreet(space);
    this.space = space;
    this.row = row;
    this.column = column;
    this.title = h("div", { class: "space-title" }, h("span", {}, space.name));
    this.band = h("div", { class: "space-band" }, inBand && picture && icon(picture));
    this.note = h("div", { class: "space-note" }, h("span", {}, noteOf(board, space)));
    this.picture = h("div", { class: "space-picture" }, !inBand && picture && icon(picture));
    this.element = h(
      "li",
      {
        class: "space",
        "data-space": space.id,
        "data-kind": space.kind,
        "data-side": corner ? "corner" : side,
        "data-colour": space.colour,
      },
      banded && this.band,
      h("div", { class: "space-face" }, this.title, !inBand && picture && this.picture, this.note),
    );
    this.element.style.setProperty("grid-area", `${row} / ${column}`);
  }
}

/**
 * @param {Board} board
 * @param {SpaceView[]} spaces
 */
export function ring(board, spaces) {
  // Without its markers, Safari no longer calls it a list.
  const list = h("ol", { class: "ring", role: "list", "aria-label": t("board.spaces") });
  list.append(...spaces.map((space) => space.element));
  list.style.setProperty("--between", String(stepsPerSide(board) - 1));
  return list;
}

/**
 * The steps from one corner to the next.
 * @param {Board} board
 */
export function stepsPerSide(board) {
  return Math.ceil(board.spaces.length / SIDES.length);
}

/**
 * What is written under a space's name.
 * @param {Board} board
 * @param {Space} space
 */
export function noteOf(board, space) {
  if (space.price !== undefined) return money(board, space.price);
  if (space.id === board.options.tithe) {
    const amount = money(board, space.amount ?? 0);
    return board.options.tithe_is_capped ? t("board.pay_tithe_or", { amount }) : t("board.pay_tithe");
  }
  if (space.amount) return t("board.pay", { amount: money(board, space.amount) });
  if (space.kind === "Go") return t("board.collect", { amount: money(board, board.options.salary) });
  if (space.kind === "Jail") return t("board.just_visiting");
  return space.kind === "RollAgain" ? t("board.roll_again") : "";
}

/**
 * Places a space on the grid, clockwise from the bottom right.
 * @param {Board} board
 * @param {number} index
 */
function locate(board, index) {
  const steps = stepsPerSide(board);
  const [side, along, last] = [Math.floor(index / steps), index % steps, steps + 1];
  const [row, column] = [
    [last, last - along],
    [last - along, 1],
    [1, 1 + along],
    [1 + along, last],
  ][side];
  return { side: SIDES[side], corner: along === 0, row, column };
}

/**
 * Places a space in the narrow layout, where each side of the board is a column under its corner.
 * @param {Board} board
 * @param {number} index
 */
function locateInColumns(board, index) {
  const steps = stepsPerSide(board);
  return { side: "column", corner: false, row: (index % steps) + 1, column: Math.floor(index / steps) + 1 };
}
