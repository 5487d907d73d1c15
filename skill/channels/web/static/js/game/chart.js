// Everyone's worth over the game.

/** @import { Board, State, Worths } from "../types.js" */

import { badge, h, svg } from "../core/dom.js";
import { money, nameOf, t } from "../core/words.js";

const DASHES = ["none", "9 7", "0.1 6", "14 6 0.1 6", "4 6", "22 7", "12 6 0.1 6 0.1 6", "0.1 5 0.1 12"];
const MOST_STEPS = 5;
// As a share of the plot's height, unless the players are too many. chart.css keeps each label within its share.
const TALLEST_LABEL = 17;

/**
 * Draws the chart. The lines are in an SVG that stretches, and the labels lie over it so that they keep their shape.
 * @param {Board} board
 * @param {State} state
 * @param {Worths} worths
 */
export function chart(board, state, worths) {
  const lines = Object.entries(worths)
    .map(([token, points]) => ({ token, points, known: points.filter((point) => point !== null) }))
    .filter(({ known }) => known.length > 0)
    .map((line) => ({ ...line, last: line.known[line.known.length - 1] }))
    .sort((a, b) => b.last - a.last)
    .map((line, rank) => ({ ...line, dash: DASHES[rank % DASHES.length] }));
  const ticks = roundTicks(lines.flatMap(({ known }) => known));
  const [bottom, top] = [ticks[0], ticks[ticks.length - 1]];
  const moves = Math.max(...lines.map(({ points }) => points.length)) - 1;
  const x = (/** @type {number} */ move) => (moves ? (100 * move) / moves : 100);
  const y = (/** @type {number} */ worth) => (100 * (top - worth)) / (top - bottom);
  const labelHeight = Math.min(TALLEST_LABEL, 100 / lines.length);
  const ends = lines.map(({ last }) => y(last));
  const heights = spread(ends, labelHeight);

  const axis = ticks.map((tick) => at(y(tick), h("span", {}, money(board, tick))));
  const plot = stretched(
    ...ticks.map((tick) => svg("path", { class: tick ? "chart-rule" : "chart-zero", d: `M0 ${y(tick)}H100` })),
    ...lines.toReversed().map(({ token, points, last, dash }) => {
      const end = `M${x(points.findLastIndex((point) => point !== null))} ${y(last)}`;
      return svg(
        "g",
        { "data-token": token },
        svg("path", { class: "chart-line", d: trace(points, x, y), "stroke-dasharray": dash }),
        svg("path", { class: "chart-leader", d: `${end}H100` }),
        svg("path", { class: "chart-end", d: `${end}h0.01` }),
      );
    }),
  );
  const leaders = lines.map(({ token, last }, rank) =>
    svg("path", { class: "chart-leader", "data-token": token, d: `M0 ${y(last)}L100 ${heights[rank]}` }),
  );
  const labels = lines.map(({ token, last }, rank) => {
    const name = h("span", { class: "chart-name" }, h("span", {}, nameOf(board, state, token)));
    const label = h("div", { "data-token": token }, badge(token), name, h("b", {}, money(board, last)));
    label.style.setProperty("--label-height", String(labelHeight));
    return at(heights[rank], label);
  });
  const readings = lines.map(({ token, known, last }) =>
    t("chart.reading", {
      player: nameOf(board, state, token),
      first: money(board, known[0]),
      lowest: money(board, Math.min(...known)),
      highest: money(board, Math.max(...known)),
      last: money(board, last),
    }),
  );

  return h(
    "figure",
    { class: "chart" },
    h("figcaption", {}, t("chart.title")),
    h(
      "div",
      { class: "chart-drawing", "aria-hidden": "true" },
      h("div", { class: "chart-axis" }, ...axis),
      plot,
      stretched(...leaders),
      h("div", { class: "chart-labels" }, ...labels),
      h("div", { class: "chart-time" }, h("span", {}, t("chart.start")), h("span", {}, t("chart.end"))),
    ),
    h("ul", { class: "unseen" }, ...readings.map((reading) => h("li", {}, reading))),
  );
}

/**
 * Rising multiples of 1, 2 or 5 times a power of ten, which take in every value, and zero if all are equal.
 * @param {number[]} values
 */
function roundTicks(values) {
  const shown = new Set(values).size > 1 ? values : [0, 1, ...values];
  const [low, high] = [Math.min(...shown), Math.max(...shown)];
  const least = Math.max(1, (high - low) / MOST_STEPS);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * Moves rising heights apart until their labels clear each other, within the plot.
 * @param {number[]} wanted
 * @param {number} gap
 */
function spread(wanted, gap) {
  const heights = [...wanted];
  for (let i = 1; i < heights.length; i++) heights[i] = Math.max(heights[i], heights[i - 1] + gap);
  for (let i = heights.length - 1; i >= 0; i--) {
    heights[i] = Math.min(heights[i], i + 1 < heights.length ? heights[i + 1] - gap : 100);
  }
  return heights;
}

/**
 * The path of one player's worth, with gaps where they were not at the table.
 * @param {(number | null)[]} points
 * @param {(move: number) => number} x
 * @param {(worth: number) => number} y
 */
function trace(points, x, y) {
  const steps = points.map((worth, move) => {
    if (worth === null) return "";
    const point = `${x(move).toFixed(2)} ${y(worth).toFixed(2)}`;
    return (points[move - 1] ?? null) === null ? `M${point}h0` : `L${point}`;
  });
  return steps.join("");
}

/** @param {SVGElement[]} children */
function stretched(...children) {
  return h(
    "div",
    { class: "chart-plot" },
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...children),
  );
}

/**
 * @param {number} height
 * @param {HTMLElement} element
 */
function at(height, element) {
  element.style.setProperty("--at", String(height));
  return element;
}
