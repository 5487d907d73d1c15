// The shared screen: the set-up before a game, and then the board, the balances and the history.

/** @import { Table } from "../core/table.js" */

import { badge, h, icon } from "../core/dom.js";
import { brand, iconButton, redraw } from "../core/widgets.js";
import { t } from "../core/words.js";
import { offerToResume, openSettings } from "../host/settings.js";
import { reportFailedInstall } from "../host/speech-settings.js";
import { lobbyView } from "../lobby/lobby.js";
import { HandsFree } from "../speech/hands-free.js";
import { handsFreeSign, handsFreeSwitch } from "../speech/hands-free-view.js";
import { Listener } from "../speech/listener.js";
import { heardView, talkButton } from "../speech/talk-button.js";
import { tokenButtonsView } from "../speech/token-buttons.js";
import { Voice } from "../speech/voice.js";
import { booksButton } from "./books.js";
import { clockView } from "./clock.js";
import { endingViews } from "./ending.js";
import { goalView } from "./goal.js";
import { historyView } from "./history.js";
import { menusView } from "./menus.js";
import { movesView } from "./moves.js";
import { auctionView, newsView } from "./news.js";
import { playersView } from "./players.js";
import { spotlightView } from "./spotlight.js";
import { Tabletop } from "./tabletop.js";
import { takeoverButton } from "./takeover.js";
import { typingView } from "./typing.js";

// The layouts of screen.css in which the board is a ring, with the stage in its centre.
const ROOMY = matchMedia(
  "(min-width: 56rem) and (min-height: 33rem), (min-width: 40.01rem) and (orientation: portrait)",
);
const MOST_NAMED = 4; // bidders

/** @param {Table} table */
export function screenView(table) {
  const books = booksButton(table);
  const [voice, listener] = [new Voice(table, true), new Listener(table)];
  const handsFree = new HandsFree(table, listener, voice);
  const top = h(
    "div",
    { class: "top" },
    brand(),
    books,
    iconButton("repeat", t("play.repeat"), () => table.press("repeat")),
    voice.button,
    iconButton("settings", t("setup.settings"), () => openSettings(table)),
  );
  const tabletop = new Tabletop(table, () => !ROOMY.matches);
  const [moves, movesPlace] = [movesView(table, tabletop.desk), h("div", { class: "moves-place" })];
  const [winner, chart] = endingViews(table);
  const play = h(
    "div",
    { class: "play" },
    handsFreeSign(table, handsFree),
    winner,
    goalView(table),
    auctionView(table),
    heardView(table, listener, () => table.heard),
    newsView(table),
    biddersView(table),
    movesPlace,
    takeoverButton(table),
    tokenButtonsView(table, listener),
    clockView(table),
  );
  const stage = h("div", { class: "stage" }, spotlightView(table), tabletop.desk.element, play, chart);
  const [above, lobby] = [h("div", { class: "above" }), lobbyView(table)];
  const acting = h("div", { class: "acting" }, actingView(table), menusView(table, tabletop.desk));
  const side = h("div", { class: "side" }, playersView(table), acting);
  const talking = h("div", { class: "talking" }, talkButton(table, listener), handsFreeSwitch(table, handsFree));
  const past = h("div", { class: "past" }, historyView(table), talking, typingView(table));
  const element = h("div", { class: "screen" }, top, above, lobby.element, side, tabletop.element, past);

  const draw = () => {
    const { started, over } = table.state;
    const { centre } = tabletop.draw();
    element.classList.toggle("before-start", !started);
    element.classList.toggle("compact", started && !ROOMY.matches);
    element.classList.toggle("over", over);
    tabletop.element.hidden = side.hidden = books.hidden = !started;
    lobby.element.hidden = started;
    place(stage, started && ROOMY.matches ? centre : above);
    place(moves, started ? movesPlace : lobby.start);
  };
  table.watch(draw);
  ROOMY.addEventListener("change", draw);
  offerToResume(table);
  reportFailedInstall(table);
  return element;
}

/**
 * @param {Element} element
 * @param {Element} parent
 */
function place(element, parent) {
  if (element.parentElement !== parent) parent.append(element);
}

/** @param {Table} table */
function actingView(table) {
  const element = h("h2", {});
  table.watch(() => {
    const player = table.acting;
    const hint = table.state.over ? t("play.over") : t("play.pick_player");
    element.textContent = player ? t("play.acting_for", { player: table.name(player) }) : hint;
  });
  return element;
}

/**
 * In an auction, a button for each player who has no phone.
 * @param {Table} table
 */
function biddersView(table) {
  const element = h("div", { class: "bidders" });
  table.watch(() => {
    const { players, pending } = table.state;
    const here = Object.keys(players).filter(
      (token) => !(players[token].bankrupt || players[token].computer || table.panel.phones.includes(token)),
    );
    const shown = pending?.kind === "auction" ? here : [];
    redraw(element, shown, () =>
      shown.map((token) => {
        const label = t("play.bids", { player: table.name(token) });
        const attributes = { type: "button", "aria-label": label, title: label, onclick: () => table.press(token) };
        const name = shown.length <= MOST_NAMED && h("span", {}, label);
        return h("button", attributes, badge(token), icon("gavel"), name);
      }),
    );
  });
  return element;
}
