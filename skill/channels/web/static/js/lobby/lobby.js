// Before a game: choosing what to play, and who plays.

/** @import { Table } from "../core/table.js" */

import { call } from "../core/api.js";
import { badge, h, icon } from "../core/dom.js";
import { actionForm, labelledButton, openDialog, redraw } from "../core/widgets.js";
import { t } from "../core/words.js";
import { countdown } from "../game/news.js";
import { beginTakeoverButton } from "../game/takeover.js";
import { invitationView, openHandover } from "../host/devices.js";
import { speechSettingsView } from "../host/speech-settings.js";
import { nameInput } from "./picker.js";
import { setupView } from "./setup.js";

const COUNTDOWN_SECONDS = 10;

/**
 * Builds the lobby. The `start` that it returns is the place for the buttons that start the game.
 * @param {Table} table
 */
export function lobbyView(table) {
  const isHost = table.panel.role === "host";
  const tokens = h("div", { class: "token-grid" });
  const hint = h("p", { class: "note" });
  const startsAt = () => (table.panel.starts_in === null ? null : table.panelAt + table.panel.starts_in * 1000);
  const clock = countdown(startsAt, () => COUNTDOWN_SECONDS);
  const start = h("div", { class: "start" }, clock, hint);
  table.watch(() => {
    const { players } = table.state;
    hint.textContent = Object.keys(players).length < 2 ? t("lobby.needs_two") : "";
    redraw(tokens, [table.board.tokens, players, table.panel.phones], () =>
      Object.keys(table.board.tokens).map((token) => tokenCard(table, token)),
    );
  });
  const who = h(
    "section",
    { class: "sheet who" },
    h("h2", {}, t("lobby.who")),
    isHost && invitationView(table),
    h("p", {}, t("lobby.without_phone")),
    tokens,
    start,
    beginTakeoverButton(table),
  );
  const speech =
    isHost &&
    table.board.at_home &&
    h("section", { class: "sheet" }, h("h2", {}, t("speech.title")), speechSettingsView(table));
  return { element: h("div", { class: "lobby" }, isHost && setupView(table), who, speech), start };
}

/**
 * @param {Table} table
 * @param {string} token
 */
function tokenCard(table, token) {
  const player = table.state.players[token];
  const sign = !player ? "plus" : player.computer ? "computer" : table.panel.phones.includes(token) ? "phone" : "check";
  return h(
    "button",
    {
      type: "button",
      class: player ? "token-card seated" : "token-card",
      "data-key": token,
      onclick: () => openSeat(table, token),
    },
    badge(token),
    h("b", {}, table.name(token)),
    h("small", {}, icon(sign), player ? t("lobby.playing") : t("lobby.add")),
  );
}

/**
 * Adds a player, or renames or removes one.
 * @param {Table} table
 * @param {string} token
 */
export function openSeat(table, token) {
  const player = table.state.players[token];
  openDialog(table.board.tokens[token], (close) => {
    const name = nameInput();
    name.defaultValue = player?.name ?? "";
    name.autofocus = true;
    const save = async () => {
      const reply = player && name.value.trim() === (player.name ?? "") ? null : await table.sit(token, name.value);
      if (reply && reply.outcome !== "done") return reply.speech;
      close();
    };
    const remove = async () => {
      /** @type {import("../types.js").Panel} */
      const { offers } = await call(table.access, `panel?player=${token}`);
      const leave = offers.find((offer) => offer.intent === "Leave");
      if (leave) await table.tap(leave, [], token);
      close();
    };
    const label = player ? t("lobby.save") : t("lobby.add_player");
    return [
      actionForm(save, h("label", {}, t("lobby.name"), name), h("button", { class: "primary" }, label)),
      player &&
        table.panel.role === "host" &&
        labelledButton("phone", t("devices.hand_over"), () => openHandover(table, token)),
      player && actionForm(remove, h("button", {}, icon("close"), t("lobby.remove"))),
    ];
  });
}
