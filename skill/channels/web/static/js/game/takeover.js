// Taking over a paper game on one form: each player's cash and place, and each deed's owner, buildings and mortgage.

/** @import { Table } from "../core/table.js" */
/** @import { Space } from "../types.js" */

import { badge, h } from "../core/dom.js";
import { actionForm, labelledButton, openDialog } from "../core/widgets.js";
import { t } from "../core/words.js";

const IN_JAIL = "jailed"; // among the places, beside each space's index

/**
 * The button that opens the form, shown while a game is being taken over.
 * @param {Table} table
 */
export function takeoverButton(table) {
  const button = labelledButton("deed", t("takeover.open"), () => openTakeover(table));
  button.className = "primary";
  table.watch(() => {
    button.hidden = !table.panel.taking_over;
  });
  return button;
}

/**
 * The lobby's way in, once there are players to take over for.
 * @param {Table} table
 */
export function beginTakeoverButton(table) {
  const offer = () => table.panel.offers.find((each) => each.intent === "TakeOver");
  const button = labelledButton("deed", t("takeover.title"), async () => {
    const begin = offer();
    if (!begin || (await table.tap(begin))?.outcome !== "done") return;
    await table.refresh();
    openTakeover(table);
  });
  table.watch(() => {
    button.hidden = !offer() || Object.keys(table.state.players).length < 2;
  });
  return button;
}

/**
 * It starts from what has been said aloud so far.
 * @param {Table} table
 */
function openTakeover(table) {
  const { players, guided, turn, pot } = table.state;
  const { spaces, options } = table.board;
  const tokens = Object.keys(players);
  const streets = spaces.filter((space) => space.kind === "Street");
  const hasPot = options.fees_to_pot || spaces.some((space) => space.to_pot);
  /** @type {Parameters<typeof openDialog>[1]} */
  const content = (close, closed) => {
    const send = async () => {
      const reply = await table.enter(read(new FormData(form), table, tokens, streets));
      if (reply.outcome === "refused") return reply.speech;
      close();
    };
    const form = actionForm(
      send,
      ...tokens.map((token) => playerRow(table, token)),
      h(
        "div",
        { class: "takeover-row" },
        guided && h("label", {}, t("takeover.turn"), select("turn", named(table, tokens), turn ?? tokens[0])),
        hasPot && h("label", {}, t("takeover.pot"), amount("pot", pot)),
      ),
      h("div", { class: "takeover-deeds" }, ...streets.map((street) => deedRow(table, street, tokens))),
    );
    form.className = "takeover";
    const result = /** @type {Element} */ (form.lastElementChild);
    form.append(h("div", { class: "takeover-end" }, result, h("button", { class: "primary" }, t("takeover.send"))));
    table.watch(() => table.panel.taking_over || close(), closed);
    return [h("p", { class: "note" }, t("takeover.says")), form];
  };
  openDialog(t("takeover.title"), content, { longForm: true }).classList.add("broad");
}

/**
 * @param {Table} table
 * @param {string} token
 */
function playerRow(table, token) {
  const { cash, position, in_jail: inJail, jail_cards: cards } = table.state.players[token];
  const { spaces, options } = table.board;
  const hasJail = spaces.some((space) => space.kind === "Jail");
  /** @type {[string, string][]} */
  const places = table.state.guided
    ? spaces.map((space, index) => [String(index), `${index + 1}. ${space.name}`])
    : [["0", t("takeover.free")]];
  if (hasJail && (table.state.guided || options.tracks_jail)) places.push([IN_JAIL, t("takeover.in_jail")]);
  const place = select(`place-${token}`, places, inJail ? IN_JAIL : String(position ?? 0));
  return h(
    "div",
    { class: "takeover-row", role: "group", "aria-label": table.name(token) },
    h("b", {}, badge(token), table.name(token)),
    h("label", {}, t("takeover.cash"), amount(`cash-${token}`, cash)),
    places.length > 1 && h("label", {}, t("takeover.place"), place),
    hasJail && h("label", {}, t("takeover.jail_cards"), select(`cards-${token}`, counted(2), String(cards))),
  );
}

/**
 * @param {Table} table
 * @param {Space} street
 * @param {string[]} tokens
 */
function deedRow(table, { id, name, colour, house_cost: houseCost }, tokens) {
  const { houses_per_street: most, mortgages } = table.board.options;
  const owner = tokens.find((token) => id in table.state.players[token].properties);
  const deed = owner ? table.state.players[owner].properties[id] : undefined;
  const owners = select(`owner-${id}`, [["", t("takeover.bank")], ...named(table, tokens)], owner ?? "");
  /** @type {[string, string][]} */
  const levels = counted(most).map(([count]) => [count, t("takeover.houses", { count })]);
  levels.push([String(most + 1), t("takeover.hotel")]);
  const built = select(`level-${id}`, levels, String(deed?.hotel ? most + 1 : (deed?.houses ?? 0)));
  const mortgaged = h("input", { type: "checkbox", name: `mortgaged-${id}`, checked: deed?.mortgaged });
  owners.setAttribute("aria-label", t("takeover.owner"));
  built.setAttribute("aria-label", t("takeover.buildings"));
  const onchange = () => {
    built.disabled = mortgaged.disabled = owners.value === "";
  };
  onchange();
  return h(
    "div",
    { class: "takeover-deed", role: "group", "aria-label": name, "data-colour": colour, onchange },
    h("b", {}, name),
    owners,
    houseCost ? built : h("span"),
    mortgages && h("label", {}, mortgaged, t("takeover.mortgaged")),
  );
}

/**
 * @param {FormData} data
 * @param {Table} table
 * @param {string[]} tokens
 * @param {Space[]} streets
 */
function read(data, table, tokens, streets) {
  const players = tokens.map((token) => {
    const inJail = data.get(`place-${token}`) === IN_JAIL;
    const [cash, place, cards] = ["cash", "place", "cards"].map((field) => Number(data.get(`${field}-${token}`)));
    return [token, { cash, position: inJail ? 0 : place, in_jail: inJail, jail_cards: cards }];
  });
  const deeds = streets
    .filter(({ id }) => data.get(`owner-${id}`))
    .map(({ id }) => [
      id,
      {
        owner: data.get(`owner-${id}`),
        level: Number(data.get(`level-${id}`)),
        mortgaged: data.has(`mortgaged-${id}`),
      },
    ]);
  return {
    players: Object.fromEntries(players),
    deeds: Object.fromEntries(deeds),
    pot: Number(data.get("pot") ?? table.state.pot),
    turn: data.get("turn"),
  };
}

/**
 * @param {Table} table
 * @param {string[]} tokens
 * @returns {[string, string][]}
 */
function named(table, tokens) {
  return tokens.map((token) => [token, table.name(token)]);
}

/**
 * The options from 0 to `most`.
 * @param {number} most
 * @returns {[string, string][]}
 */
function counted(most) {
  return Array.from({ length: most + 1 }, (_, count) => [String(count), String(count)]);
}

/**
 * @param {string} name
 * @param {[string, string][]} options each value, with its text
 * @param {string} chosen
 */
function select(name, options, chosen) {
  return h(
    "select",
    { name },
    ...options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
}

/**
 * @param {string} name
 * @param {number} value
 */
function amount(name, value) {
  return h("input", { name, value, type: "number", inputmode: "numeric", min: 0, required: true });
}
