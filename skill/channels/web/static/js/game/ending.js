// The end of a game: who won, and how everyone's worth went.

/** @import { Table } from "../core/table.js" */

import { call } from "../core/api.js";
import { badge, fill, h, icon } from "../core/dom.js";
import { fitText } from "../core/fit-text.js";
import { showProblem } from "../core/problem.js";
import { t } from "../core/words.js";
import { chart } from "./chart.js";

/**
 * The winner and the chart, hidden until the game is over. The news and its buttons go between them.
 * @param {Table} table
 */
export function endingViews(table) {
  const [winner, place] = [h("h2", { class: "winner" }), h("div", { class: "chart-place" })];
  const fit = () => fitText(place.querySelectorAll(".chart-name"));
  new ResizeObserver(fit).observe(place);
  let shown = -1;
  table.watch(async () => {
    const { state, board, reply } = table;
    winner.hidden = place.hidden = !state.over;
    if (!state.over || shown === reply.version) return;
    shown = reply.version;
    const players = new Intl.ListFormat(board.language).format(state.winners.map((token) => table.name(token)));
    fill(winner, icon("crown"), ...state.winners.map(badge), t("play.wins", { players, count: state.winners.length }));
    fill(place);
    try {
      fill(place, chart(board, state, await call(table.access, "worths")));
      fit();
    } catch (error) {
      showProblem(error);
    }
  });
  return [winner, place];
}
