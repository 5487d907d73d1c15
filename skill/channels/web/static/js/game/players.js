// The balances on the shared screen. A click on a player makes the screen act for that seat.

/** @import { Table } from "../core/table.js" */

import { badge, h, icon } from "../core/dom.js";
import { fitText } from "../core/fit-text.js";
import { redraw } from "../core/widgets.js";
import { t } from "../core/words.js";
import { notesOn, signsOn } from "./holdings.js";
import { watchFloor } from "./news.js";

const ROOMY = 4; // players

/** @param {Table} table */
export function playersView(table) {
  const element = h("ul", { class: "players", "aria-label": t("play.players") });
  const fit = () => fitText(element.querySelectorAll(".name, .cash"));
  watchFloor(table, (floor) => {
    const { players, turn, winners, pending } = table.state;
    const tokens = Object.keys(players);
    element.classList.toggle("crowded", tokens.length > ROOMY);
    const debt = pending?.kind === "debt" && pending;
    redraw(element, [table.board.key, players, turn, winners, debt, floor, table.acting], () => {
      queueMicrotask(fit);
      return tokens.map((token) => h("li", {}, playerButton(table, token, token === floor)));
    });
  });
  new ResizeObserver(fit).observe(element);
  followTheGame(table);
  return element;
}

/**
 * @param {Table} table
 * @param {string} token
 * @param {boolean} hasFloor
 */
function playerButton(table, token, hasFloor) {
  const { players, turn, winners } = table.state;
  const attributes = {
    type: "button",
    "data-player": token,
    "data-key": token,
    class: hasFloor && "lit",
    "aria-pressed": String(token === table.acting),
    onclick: () => table.actFor(token === table.acting ? null : token),
  };
  const sign = winners.includes(token) ? "crown" : hasFloor ? "microphone" : turn === token && "dice";
  const { cash, bankrupt } = players[token];
  return h(
    "button",
    attributes,
    badge(token),
    sign && h("span", { class: "sign" }, icon(sign)),
    h("span", { class: "name" }, h("span", {}, table.name(token))),
    turn === token && h("span", { class: "unseen" }, t("play.their_turn")),
    h("b", { class: "cash", "data-account": token }, h("span", {}, bankrupt ? t("play.bankrupt") : table.money(cash))),
    h("small", {}, !bankrupt && notesOn(table, token)),
    signsOn(table, token),
  );
}

/**
 * Makes the screen act for whoever the game now waits for, unless they have a phone, and only while it waits.
 * @param {Table} table
 */
function followTheGame(table) {
  /** @type {string | null} */
  let awaited = null;
  /** @type {string | null} Whom the screen picked by itself. A player who was picked by hand stays. */
  let followed = null;
  table.watch(() => {
    const { pending, turn, players, started, over } = table.state;
    const next = pending?.kind === "auction" ? null : (pending?.player ?? turn);
    const changed = next !== awaited;
    awaited = next;
    if (followed !== table.acting) followed = null;
    if (!started || over || (table.acting && !(table.acting in players))) table.actFor(null);
    else if (changed && next && !table.panel.phones.includes(next)) {
      if (next !== table.acting) followed = next;
      table.actFor(next);
    } else if (changed && (followed || table.state.guided)) table.actFor(null);
  });
}
