// The worth that wins a game which has a target.

/** @import { Table } from "../core/table.js" */

import { h } from "../core/dom.js";
import { t } from "../core/words.js";

/**
 * A phone shows nobody's worth elsewhere, so it gets its player's here.
 * @param {Table} table
 */
export function goalView(table) {
  const element = h("p", { class: "goal" });
  table.watch(() => {
    const { state, board, panel } = table;
    element.hidden = !board.options.target_worth || !state.started || state.over;
    const target = table.money(board.options.target_worth);
    const worth = panel.role === "phone" && panel.player ? panel.worths[panel.player] : undefined;
    element.textContent =
      worth === undefined ? t("play.goal", { target }) : t("play.own_goal", { worth: table.money(worth), target });
  });
  return element;
}
