// The amounts on a deed, for the screen and for paper.

/** @import { Board, Space } from "../types.js" */

import { money, t } from "../core/words.js";

/** @typedef {{ label: string, text: string, amount: number }} Line */

/**
 * @param {Board} board
 * @param {Space} street
 * @returns {Line[]}
 */
export function rentLines(board, { rents = [], rent_by }) {
  if (rent_by === "count" || rent_by === "dice") {
    return rents.map((rent, others) => {
      const owning = line(board, t("deed.rent_owning", { count: others + 1 }), rent);
      return rent_by === "dice" ? { ...owning, text: t("deed.times_roll", { amount: owning.text }) } : owning;
    });
  }
  const [bare, ...built] = rents;
  const lines = [line(board, t("deed.rent"), bare)];
  if (board.options.set_doubles_rent) lines.push(line(board, t("deed.with_set"), 2 * bare));
  built.forEach((rent, fewer) => {
    const houses = fewer < board.options.houses_per_street;
    lines.push(line(board, houses ? t("deed.with_houses", { count: fewer + 1 }) : t("deed.with_hotel"), rent));
  });
  return lines;
}

/**
 * @param {Board} board
 * @param {Space} street
 */
export function costLines(board, { price = 0, house_cost }) {
  const lines = [line(board, t("deed.price"), price)];
  if (house_cost) lines.push(line(board, t("deed.building_cost"), house_cost));
  if (board.options.mortgages) lines.push(line(board, t("deed.mortgage"), Math.floor(price / 2)));
  return lines;
}

/**
 * @param {Board} board
 * @param {string} label
 * @param {number} amount
 * @returns {Line}
 */
function line(board, label, amount) {
  return { label, text: money(board, amount), amount };
}
