// A space drawn as a card: for a street its owner and its rents, with the one in force marked.

/** @import { Table } from "../core/table.js" */
/** @import { Space } from "../types.js" */
/** @import { Line } from "./deed-lines.js" */

import { badge, h, icon } from "../core/dom.js";
import { pictureOf } from "../core/pictures.js";
import { redraw } from "../core/widgets.js";
import { t } from "../core/words.js";
import { costLines, rentLines } from "./deed-lines.js";
import { ownerOf } from "./holdings.js";
import { noteOf } from "./ring.js";

const MOST_LINES_WITH_A_PICTURE = 4;

/**
 * @param {HTMLElement} place
 * @param {Table} table
 * @param {Space} space
 * @param {number} [earned] in rent, if that is known
 */
export function drawCard(place, table, space, earned) {
  const { board, state, panel } = table;
  const owner = ownerOf(state, space.id);
  const shown = [board.key, space.id, owner, owner && table.name(owner), panel.rents[space.id], earned, state.pot];
  redraw(place, shown, () => {
    const picture = pictureOf(board, space);
    const rents = space.kind === "Street" ? rentLines(board, space) : [];
    const note =
      space.kind === "Pot" && state.pot ? t("play.pot", { cash: table.money(state.pot) }) : noteOf(board, space);
    return [
      h(
        "div",
        { class: "card", "data-colour": space.colour, "data-kind": space.kind },
        h("h2", {}, space.name),
        space.kind === "Street" && holder(table, space, owner, earned),
        picture && rents.length <= MOST_LINES_WITH_A_PICTURE && h("div", { class: "card-picture" }, icon(picture)),
        space.kind === "Street"
          ? amounts(
              "rents",
              rents,
              rents.findLast((line) => line.amount === panel.rents[space.id]),
            )
          : note && h("p", { class: "card-note" }, note),
        space.kind === "Street" && amounts("costs", costLines(board, space)),
      ),
    ];
  });
}

/**
 * @param {Table} table
 * @param {Space} space
 * @param {string | undefined} owner
 * @param {number} [earned]
 */
function holder(table, space, owner, earned) {
  const notes = [
    owner && table.state.players[owner].properties[space.id].mortgaged && t("play.mortgaged"),
    earned !== undefined && (owner || earned > 0) && t("deed.earned", { cash: table.money(earned) }),
  ];
  return h(
    "p",
    { class: "card-owner" },
    owner && badge(owner),
    owner && h("span", { class: "unseen" }, t("deed.owner")),
    h("b", {}, owner ? table.name(owner) : t("deed.for_sale")),
    h("span", { class: "card-earned" }, notes.filter(Boolean).join(" · ")),
  );
}

/**
 * @param {string} kind
 * @param {Line[]} lines
 * @param {Line} [inForce]
 */
function amounts(kind, lines, inForce) {
  const rows = lines.map((line) =>
    h("div", { "aria-current": line === inForce && "true" }, h("dt", {}, line.label), h("dd", {}, line.text)),
  );
  return h("dl", { class: `card-${kind}` }, ...rows);
}
