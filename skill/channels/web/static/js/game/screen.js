// The shared screen: the set-up before a game, and then the board, the balances and the history.

/** @import { Table } from "../core/table.js" */

import { badge, fill, h } from "../core/dom.js";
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
import { BoardView } from "./board.js";
import { booksButton } from "./books.js";
import { clockView } from "./clock.js";
import { endingView } from "./ending.js";
import { historyView } from "./history.js";
import { auctionView, newsView } from "./news.js";
import { offersView } from "./offers.js";
import { playersView } from "./players.js";
import { takeoverButton } from "./takeover.js";
import { typingView } from "./typing.js";

// The two layouts of screen.css in which the whole board is in sight.
const ROOMY = matchMedia("(min-width: 60.01rem), (min-width: 40.01rem) and (orientation: portrait)");
const NARROW = matchMedia("(max-width: 40rem)");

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
  const pot = h("p", { class: "pot" });
  const stage = h(
    "div",
    { class: "stage" },
    handsFreeSign(table, handsFree),
    auctionView(table),
    biddersView(table),
    endingView(table),
    heardView(table, listener, () => table.heard),
    newsView(table),
    clockView(table),
    takeoverButton(table),
    pot,
    tokenButtonsView(table, listener),
  );
  const [above, boardPlace] = [h("div", { class: "above" }), h("div", { class: "board-place" })];
  const offers = offersView(table);
  const lobby = lobbyView(table);
  const side = h(
    "div",
    { class: "side" },
    playersView(table),
    h("div", { class: "acting" }, actingView(table), offers),
  );
  const talking = h("div", { class: "talking" }, talkButton(table, listener), handsFreeSwitch(table, handsFree));
  const past = h("div", { class: "past" }, historyView(table), talking, typingView(table));
  const element = h("div", { class: "screen" }, top, above, lobby.element, side, boardPlace, past);

  /** @type {{ key: string, view: BoardView } | undefined} */
  let board;
  const draw = () => {
    const { started } = table.state;
    const key = `${table.board.key} ${NARROW.matches}`;
    if (board?.key !== key) {
      board = { key, view: new BoardView(table.board, NARROW.matches) };
      fill(boardPlace, board.view.element);
    }
    board.view.update(table.state);
    pot.textContent = table.state.pot ? t("play.pot", { cash: table.money(table.state.pot) }) : "";
    element.classList.toggle("before-start", !started);
    boardPlace.hidden = side.hidden = books.hidden = !started;
    lobby.element.hidden = started;
    place(stage, started && ROOMY.matches ? board.view.centre : above);
    place(offers, started ? /** @type {Element} */ (side.lastChild) : lobby.start);
  };
  table.watch(draw);
  for (const layout of [ROOMY, NARROW]) layout.addEventListener("change", draw);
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
    const forAll = table.panel.offers.some((offer) => offer.menu === "now");
    const hint = table.state.over ? t("play.over") : forAll ? t("play.for_all") : t("play.pick_player");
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
        return h("button", { type: "button", onclick: () => table.press(token) }, badge(token), label);
      }),
    );
  });
  return element;
}
