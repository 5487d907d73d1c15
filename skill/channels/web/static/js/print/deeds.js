// A deed on paper for each property.

/** @import { Board, Space } from "../types.js" */
/** @import { Line } from "../game/deed-lines.js" */

import { h, icon } from "../core/dom.js";
import { pictureOf } from "../core/pictures.js";
import { t } from "../core/words.js";
import { costLines, rentLines } from "../game/deed-lines.js";

const COLUMNS = 4;
const MOST_LINES_OF_A_SHORT_DEED = 5;

/** @param {Board} board */
export function deedSheets(board) {
  const streets = board.spaces.filter((space) => space.kind === "Street");
  const lines = Math.max(...streets.map((street) => rentLines(board, street).length + costLines(board, street).length));
  const tall = lines > MOST_LINES_OF_A_SHORT_DEED;
  const perSheet = COLUMNS * (tall ? 3 : 4);
  const sheets = Math.ceil(streets.length / perSheet);
  return Array.from({ length: sheets }, (_, sheet) => {
    const deeds = streets.slice(sheet * perSheet, (sheet + 1) * perSheet).map((street) => deed(board, street));
    return {
      title: t("print.deeds", { sheet: sheet + 1, count: sheets }),
      content: h("div", { class: tall ? "deeds tall" : "deeds" }, ...deeds),
    };
  });
}

/**
 * @param {Board} board
 * @param {Space} street
 */
function deed(board, street) {
  const picture = pictureOf(board, street);
  return h(
    "article",
    { class: "deed", "data-space": street.id, "data-colour": street.colour },
    h("p", { class: "deed-colour" }, board.colours[street.colour ?? ""]),
    h("h3", { class: "deed-name" }, h("span", {}, street.name)),
    picture && icon(picture),
    amounts(rentLines(board, street)),
    amounts(costLines(board, street)),
  );
}

/** @param {Line[]} lines */
function amounts(lines) {
  return h("dl", {}, ...lines.map(({ label, text }) => h("div", {}, h("dt", {}, label), h("dd", {}, text))));
}
