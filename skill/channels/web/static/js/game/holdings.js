// A player's deeds by colour, and the notes beside their name.

/** @import { Table } from "../core/table.js" */
/** @import { Deed, State } from "../types.js" */

import { h, icon } from "../core/dom.js";
import { t } from "../core/words.js";

/**
 * @param {State} state
 * @param {string} street
 */
export function ownerOf(state, street) {
  return Object.keys(state.players).find((token) => street in state.players[token].properties);
}

/**
 * @param {Table} table
 * @param {string} token
 */
export function deedsByColour(table, token) {
  const { properties } = table.state.players[token];
  const sets = Object.entries(table.board.colours).flatMap(([colour, name]) => {
    const streets = table.board.spaces.filter((space) => space.colour === colour);
    const owned = streets.filter((street) => street.id in properties);
    if (owned.length === 0) return [];
    const count = t("play.of", { count: owned.length, most: streets.length });
    const items = owned.map((street) => h("li", {}, street.name, h("span", {}, ...deedStatus(properties[street.id]))));
    return [h("li", { "data-colour": colour }, h("h3", {}, name, h("span", {}, count)), h("ul", {}, ...items))];
  });
  return sets.length ? h("ul", { class: "sets" }, ...sets) : h("p", { class: "note" }, t("play.no_deeds"));
}

/**
 * @param {Table} table
 * @param {string} token
 */
export function notesOn(table, token) {
  const { state, board } = table;
  const player = state.players[token];
  if (player.bankrupt) return t("play.bankrupt");
  const owes = state.pending?.kind === "debt" && state.pending.player === token;
  const notes = [
    state.winners.includes(token) && t("play.winner"),
    owes && t("play.owes", { cash: table.money(state.pending?.amount ?? 0) }),
    player.in_jail && t("play.in_jail"),
    !player.in_jail && player.position !== null && state.started && board.spaces[player.position].name,
    player.jail_cards > 0 && t("play.jail_cards", { count: player.jail_cards }),
    player.computer && t("play.computer"),
  ];
  return notes.filter(Boolean).join(" · ");
}

/**
 * The same as drawings, where there is no room for words. The board shows where the player is.
 * @param {Table} table
 * @param {string} token
 */
export function signsOn({ state }, token) {
  const player = state.players[token];
  const owes = state.pending?.kind === "debt" && state.pending.player === token;
  const signs = [
    owes && "coins",
    player.in_jail && "jail",
    player.jail_cards > 0 && "key",
    player.computer && "computer",
  ];
  return h("span", { class: "signs" }, ...signs.map((sign) => sign && !player.bankrupt && icon(sign)));
}

/** @param {Deed} deed */
function deedStatus(deed) {
  if (deed.mortgaged) return [icon("mortgage"), t("play.mortgaged")];
  if (deed.hotel) return [icon("hotel"), t("play.hotel")];
  return deed.houses ? [icon("house"), t("play.houses", { count: deed.houses })] : [];
}
