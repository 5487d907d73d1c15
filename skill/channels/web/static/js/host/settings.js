// The shared screen's menu, and the question of whether to go on with the last game.

/** @import { Table } from "../core/table.js" */

import { badge, h, icon } from "../core/dom.js";
import { showProblem } from "../core/problem.js";
import { actionForm, labelledButton, openDialog } from "../core/widgets.js";
import { t } from "../core/words.js";
import { menuView } from "../game/menus.js";
import { openSeat } from "../lobby/lobby.js";
import { arrange } from "../lobby/setup.js";
import { secureButton } from "../speech/secure.js";
import { openAlexa } from "./alexa.js";
import { openDevices } from "./devices.js";
import { openLanguages } from "./languages.js";
import { openOwnBoard } from "./own-board.js";
import { openSpeechSettings } from "./speech-settings.js";

/** @param {Table} table */
export function openSettings(table) {
  const { started, over, players } = table.state;
  const isHost = table.panel.role === "host";
  const free = Object.keys(table.board.tokens).filter((token) => !(token in players));
  openDialog(t("setup.settings"), (close, closed) => {
    /** @type {(drawing: string, label: string, open: (table: Table) => void) => HTMLElement} */
    const item = (drawing, label, open) =>
      labelledButton(drawing, label, () => {
        close();
        open(table);
      });
    return [
      h(
        "div",
        { class: "list" },
        isHost && item("phone", t("devices.title"), openDevices),
        item("microphone", t("speech.title"), openSpeechSettings),
        started && !over && free.length > 0 && item("plus", t("lobby.add_player"), () => openLatecomer(table, free)),
        isHost && started && item("dice", t("setup.another"), confirmSetup),
        isHost && item("deed", t("setup.own_board"), openOwnBoard),
        h("a", { class: "button", href: "/static/print.html", target: "_blank" }, icon("print"), t("setup.print")),
        isHost && item("globe", t("setup.language"), openLanguages),
        isHost && table.board.has_alexa && item("keyboard", t("alexa.title"), openAlexa),
        secureButton(table),
      ),
      briefChoice(table, closed),
      menuView(table, "more", close, closed),
    ];
  }).classList.add("settings");
}

/**
 * The tick for shorter answers. It says to the banker what a player would.
 * @param {Table} table
 * @param {AbortSignal} closed
 */
function briefChoice(table, closed) {
  const tick = h("input", { type: "checkbox" });
  const draw = () => {
    tick.checked = table.state.brief;
  };
  tick.onchange = () =>
    table.say(tick.checked ? t("setup.brief_on") : t("setup.brief_off"), null).catch((error) => {
      draw();
      showProblem(error);
    });
  table.watch(draw, closed);
  return h("label", { class: "option" }, tick, t("setup.brief"));
}

/**
 * Asks the host whether to resume an unfinished game, once in a visit and not after a reload.
 * @param {Table} table
 */
export function offerToResume(table) {
  const { started, over, players } = table.state;
  const seen = sessionStorage.getItem("welcomed");
  sessionStorage.setItem("welcomed", "yes");
  if (seen || !started || over || table.panel.role !== "host") return;
  openDialog(t("setup.welcome_back"), (close) => [
    h("p", {}, t("setup.waiting", { box: table.board.name })),
    h(
      "ul",
      { class: "rows" },
      ...Object.entries(players).map(([token, { cash }]) =>
        h("li", {}, badge(token), h("span", {}, table.name(token)), h("b", {}, table.money(cash))),
      ),
    ),
    h("button", { type: "button", class: "primary", autofocus: true, onclick: close }, t("setup.resume")),
    h("button", { type: "button", onclick: () => confirmSetup(table, close) }, t("setup.another")),
  ]);
}

/**
 * @param {Table} table
 * @param {() => void} done
 */
function confirmSetup(table, done = () => {}) {
  openDialog(t("setup.another"), (close) => [
    h("p", {}, t("setup.put_away")),
    actionForm(() => arrange(table, {}).then(close).then(done), h("button", { class: "primary" }, t("setup.go_ahead"))),
    h("button", { type: "button", autofocus: true, onclick: close }, t("setup.keep_game")),
  ]);
}

/**
 * @param {Table} table
 * @param {string[]} free
 */
function openLatecomer(table, free) {
  openDialog(t("lobby.pick"), (close) => {
    const cards = free.map((token) => {
      const onclick = () => {
        close();
        openSeat(table, token);
      };
      return h("button", { type: "button", class: "token-card", onclick }, badge(token), h("b", {}, table.name(token)));
    });
    return [h("div", { class: "token-grid" }, ...cards)];
  });
}
