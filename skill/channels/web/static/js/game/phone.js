// One seat: the token's button, the cash, the board and the moves.

/** @import { Table } from "../core/table.js" */
/** @import { Offer } from "../types.js" */

import { badge, h } from "../core/dom.js";
import { fitText } from "../core/fit-text.js";
import { labelledButton, openDialog, redraw } from "../core/widgets.js";
import { t } from "../core/words.js";
import { openSpeechSettings, speechOffLabel } from "../host/speech-settings.js";
import { pickerView } from "../lobby/picker.js";
import { Listener } from "../speech/listener.js";
import { secureButton } from "../speech/secure.js";
import { bindTalkButton, heardView, phaseLabel } from "../speech/talk-button.js";
import { Voice } from "../speech/voice.js";
import { openBooks } from "./books.js";
import { clockView } from "./clock.js";
import { endingViews } from "./ending.js";
import { goalView } from "./goal.js";
import { deedsByColour, notesOn, signsOn } from "./holdings.js";
import { menusView, menuView } from "./menus.js";
import { movesView } from "./moves.js";
import { auctionView, newsView, watchFloor } from "./news.js";
import { Tabletop } from "./tabletop.js";
import { takeoverButton } from "./takeover.js";
import { typingView } from "./typing.js";

/** @param {Offer} offer */
const isPlainBid = (offer) => offer.intent === "Bid" && offer.fields.length === 0;

/** @param {Table} table */
export function phoneView(table) {
  const [picker, seat] = [pickerView(table), seatView(table)];
  table.watch(() => {
    seat.hidden = tokenOf(table) === null;
    picker.hidden = !seat.hidden;
  });
  return h("div", {}, picker, seat);
}

/** @param {Table} table */
function tokenOf({ panel: { player }, state }) {
  return player !== null && player in state.players ? player : null;
}

/** @param {Table} table */
function seatView(table) {
  const voice = new Voice(table, false);
  const listener = new Listener(table);
  const tabletop = new Tabletop(table, () => true);
  const [winner, chart] = endingViews(table);
  const play = h(
    "div",
    { class: "play" },
    winner,
    goalView(table),
    auctionView(table),
    heardView(table, listener, () => (table.heard === table.heardHere ? table.heard : null)),
    newsView(table),
    movesView(table, tabletop.desk),
    takeoverButton(table),
    clockView(table),
  );
  const tools = h(
    "div",
    { class: "tools" },
    menuView(table, "undo", () => {}),
    menusView(table, tabletop.desk),
    labelledButton("book", t("books.title"), () => openBooks(table)),
    labelledButton("more", t("play.more"), () => openMore(table)),
  );
  const element = h(
    "div",
    { class: "phone compact" },
    h("div", { class: "seat" }, tokenButton(table, listener), purseView(table), voice.button),
    othersView(table),
    tabletop.element,
    h("div", { class: "stage" }, tabletop.desk.element, play, chart),
    tools,
  );
  table.watch(() => {
    element.classList.toggle("over", table.state.over);
    tabletop.draw();
  });
  return element;
}

/** @param {Table} table */
function purseView(table) {
  const element = h("div", { class: "purse" });
  const fit = () => fitText(element.querySelectorAll("h1, .cash"));
  table.watch(() => {
    const token = tokenOf(table);
    if (token === null) return;
    const { players, turn } = table.state;
    const notes = notesOn(table, token);
    const standing = players[token].bankrupt ? t("play.bankrupt") : turn === token && t("play.your_turn");
    redraw(element, [table.name(token), players[token].cash, notes, standing], () => {
      queueMicrotask(fit);
      return [
        h("h1", {}, h("span", {}, table.name(token))),
        h("p", { class: "cash", "data-account": token }, h("span", {}, table.money(players[token].cash))),
        h(
          "p",
          { class: "notes" },
          standing,
          h("span", { class: "unseen" }, !players[token].bankrupt && ` ${notes}`),
          signsOn(table, token),
        ),
      ];
    });
  });
  new ResizeObserver(fit).observe(element);
  return element;
}

/** @param {Table} table */
function othersView(table) {
  const element = h("ul", { class: "others", "aria-label": t("play.others") });
  table.watch(() => {
    const { players, turn } = table.state;
    const rivals = Object.keys(players).filter((other) => other !== tokenOf(table));
    redraw(element, [rivals, players, turn], () => rivals.map((other) => h("li", {}, rivalButton(table, other))));
  });
  return element;
}

/**
 * The big button.
 * In an auction a tap bids the amount that it shows, and never more. Otherwise it listens, or where it cannot, says
 * who is about to speak.
 * @param {Table} table
 * @param {Listener} listener
 */
function tokenButton(table, listener) {
  const bid = () => table.panel.offers.find(isPlainBid);
  const inAuction = () => table.state.pending?.kind === "auction";
  const fallback = () => {
    const offer = bid();
    if (offer) table.tap(offer);
    else if (!inAuction() && table.online) table.press(String(tokenOf(table)));
  };
  const button = h("button", { type: "button", class: "token-button" });
  bindTalkButton(button, listener, { fallback, needsHold: inAuction });
  watchFloor(table, (floor) => {
    const token = tokenOf(table);
    if (token === null) return;
    const offer = bid();
    const idle = table.state.pending?.player === token ? t("play.you_lead") : t("play.too_high");
    const usual = listener.usable ? t("speech.hold") : floor === token ? t("play.speak_now") : t("play.my_button");
    const resting = offer ? t("play.bid", { cash: table.money(-(offer.cash ?? 0)) }) : inAuction() ? idle : usual;
    const label = phaseLabel(listener) ?? resting;
    redraw(button, [token, label], () => [badge(token), h("span", {}, label)]);
    button.dataset.token = token;
    button.classList.toggle("lit", (floor === token && !listener.usable) || offer !== undefined);
    button.setAttribute("aria-disabled", String(table.blocked || (inAuction() && !offer && !listener.usable)));
  });
  return button;
}

/**
 * @param {Table} table
 * @param {string} token
 */
function rivalButton(table, token) {
  const { cash, bankrupt } = table.state.players[token];
  const attributes = {
    type: "button",
    class: table.state.turn === token && "has-turn",
    "data-key": token,
    "data-account": token,
    onclick: () => openHoldings(table, token, table.name(token)),
  };
  const amount = h("b", { class: bankrupt && "unseen" }, bankrupt ? t("play.bankrupt") : table.money(cash));
  return h(
    "button",
    attributes,
    badge(token),
    h("span", { class: "unseen" }, table.name(token)),
    amount,
    signsOn(table, token),
  );
}

/**
 * @param {Table} table
 * @param {string} token
 * @param {string} title
 */
function openHoldings(table, token, title) {
  openDialog(title, () => [h("p", {}, notesOn(table, token)), deedsByColour(table, token)]);
}

/** @param {Table} table */
function openMore(table) {
  openDialog(t("play.more"), (close, closed) => {
    /** @type {Parameters<typeof typingView>[1]} */
    const send = (text, player) => table.say(text, player).then(close);
    const speech =
      !table.speechStatus.hears && labelledButton("microphone", speechOffLabel(table), () => openSpeechSettings(table));
    const deeds = labelledButton("deed", t("play.deeds"), () =>
      openHoldings(table, String(tokenOf(table)), t("play.deeds")),
    );
    const repeat = labelledButton("repeat", t("play.repeat"), () => table.press("repeat").then(close));
    const own = h("div", { class: "list" }, deeds, repeat, speech, secureButton(table));
    return [typingView(table, send), own, menuView(table, "more", close, closed)];
  });
}
