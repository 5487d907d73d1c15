// Beside the news in the board's centre: the deed that is in play, and otherwise who is ahead.

/** @import { Table } from "../core/table.js" */
/** @import { Reply } from "../types.js" */

import { badge, h, icon } from "../core/dom.js";
import { redraw } from "../core/widgets.js";
import { t } from "../core/words.js";
import { drawCard } from "./deed-card.js";

const LINGER_MS = 8000;

/** @param {Table} table */
export function spotlightView(table) {
  const card = h("div", { class: "card-place" });
  const race = h("section", { class: "race", "aria-label": t("play.race") });
  /** @type {string | null} */
  let paidFor = null;
  let timer = 0;
  const draw = () => {
    const space = table.space(table.state.pending?.property ?? paidFor);
    const street = space?.kind === "Street" ? space : undefined;
    [card.hidden, race.hidden] = [!street, Boolean(street)];
    if (street) drawCard(card, table, street);
    else drawRace(race, table);
  };
  /** @param {string | null} space */
  const show = (space) => {
    paidFor = space;
    draw();
  };
  table.addEventListener("speech", (event) => {
    const [, { payments = [], outcome }] = /** @type {CustomEvent<[number, Reply]>} */ (event).detail;
    if (outcome !== "done") return;
    clearTimeout(timer);
    timer = setTimeout(() => show(null), LINGER_MS);
    show(payments.findLast(({ space }) => space)?.space ?? null);
  });
  table.watch(draw);
  return h("div", { class: "spotlight" }, card, race);
}

/**
 * @param {HTMLElement} race
 * @param {Table} table
 */
function drawRace(race, table) {
  const { worths, houses, hotels } = table.panel;
  const { options } = table.board;
  const ranked = Object.entries(worths).sort(([, one], [, other]) => other - one);
  const names = ranked.map(([token]) => table.name(token));
  redraw(race, [table.board.key, ranked, names, houses, hotels], () => {
    const rows = ranked.map(([token, worth], rank) => {
      const bar = h("span", { class: "race-bar", "data-token": token });
      bar.style.setProperty("--share", String(Math.max(0, worth) / Math.max(1, options.target_worth, ranked[0][1])));
      return h(
        "li",
        {},
        badge(token),
        h("span", { class: "unseen" }, names[rank]),
        bar,
        h("b", {}, table.money(worth)),
      );
    });
    const supply = [
      h("span", {}, icon("house"), t("board.houses", { count: houses })),
      h("span", {}, icon("hotel"), t("play.hotels", { count: hotels })),
    ];
    return [
      h("h2", {}, icon("crown"), t("play.race")),
      h("ol", {}, ...rows),
      options.houses > 0 && !options.unlimited_buildings && h("p", {}, h("span", {}, t("play.in_bank")), ...supply),
    ];
  });
}
