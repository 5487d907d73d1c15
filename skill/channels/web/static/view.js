// Drawing the table. Everything goes in as text, never as HTML: players choose their own names.

const EMOJI = {
  "t-rex": "🦖", racecar: "🏎️", cat: "🐈", dog: "🐕", battleship: "🚢", "top-hat": "🎩", penguin: "🐧",
  "rubber-ducky": "🦆", car: "🚗", ship: "⛵", red: "🔴", blue: "🔵", green: "🟢", yellow: "🟡",
};
const HOUSES = ["", "house", "2 houses", "3 houses", "4 houses"];
const LONGEST_LOG = 200;

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export class View {
  constructor(table) {
    this.table = table;
    this.version = -1;
    byId("tokens").replaceChildren();
    for (const token of Object.keys(table.tokens)) {
      const button = element("button", { type: "button" }, element("span", { ariaHidden: "true" }, EMOJI[token] ?? "●"), "");
      button.dataset.button = token;
      byId("tokens").append(button);
    }
  }

  announce(speech, outcome, heard) {
    byId("speech").textContent = speech;
    byId("speech").dataset.outcome = outcome ?? "";
    byId("log").prepend(element("li", {}, heard ? element("q", {}, heard) : "", speech));
    byId("log").children[LONGEST_LOG]?.remove();
  }

  // A slow poll may arrive after a newer reply.
  draw({ version, state, floor }) {
    if (version < this.version) return;
    this.state = state;
    const news = [this.describe(state.pending) || (state.turn && `${this.name(state.turn)}'s turn`), state.pot && `Pot ${this.money(state.pot)}`];
    byId("pending").textContent = news.filter(Boolean).join(" · ");
    byId("line").placeholder = state.guided ? "I rolled five" : `I landed on ${Object.values(this.table.streets)[1].name}`;
    for (const button of byId("tokens").children) {
      const token = button.dataset.button;
      button.lastChild.data = this.name(token);
      button.ariaLabel = this.title(token);
      button.classList.toggle("seated", token in state.players);
      button.ariaPressed = String(token === floor);
    }
    if (version === this.version) return;
    this.version = version;
    byId("players").replaceChildren(...Object.keys(state.players).map((token) => this.player(token)));
    const owned = Object.values(state.players).flatMap((player) => Object.keys(player.properties));
    const unsold = Object.entries(this.table.streets).filter(([id]) => !owned.includes(id));
    byId("for-sale").replaceChildren(...unsold.map(([id, street]) => this.deed(id, this.money(street.price))));
  }

  name(token) {
    return this.state.players[token]?.name ?? this.table.tokens[token];
  }

  title(token) {
    const name = this.state.players[token]?.name;
    return name ? `${name} (${this.table.tokens[token]})` : this.table.tokens[token];
  }

  money(amount) {
    return this.table.money.replace("{}", () => amount.toLocaleString(this.table.language));
  }

  describe(pending) {
    if (!pending) return "";
    const left = pending.ends_in === null ? "" : ` · ${Math.ceil(pending.ends_in)} s`;
    if (pending.kind === "debt") return `${this.name(pending.player)} owes ${this.money(pending.amount)}`;
    if (pending.kind !== "auction") return `Waiting for ${pending.player ? this.name(pending.player) : "an answer"}${left}`;
    const bid = pending.player ? `${this.name(pending.player)} leads at ${this.money(pending.amount)}` : "no bids yet";
    return `Auction of ${this.table.streets[pending.property]?.name ?? "a building"}: ${bid}${left}`;
  }

  player(token) {
    const player = this.state.players[token];
    const winner = this.state.winners.includes(token);
    const deeds = Object.entries(player.properties).map(([id, deed]) =>
      this.deed(id, deed.hotel ? "hotel" : deed.mortgaged ? "mortgaged" : HOUSES[deed.houses]),
    );
    const notes = [
      winner && "Winner!",
      player.bankrupt ? "Bankrupt" : player.in_jail ? "In Jail" : player.position !== null && `On ${this.table.spaces[player.position]}`,
      player.computer && "Played by the computer",
      player.jail_cards && "Get Out of Jail Free",
    ];
    const card = element(
      "li",
      { className: winner ? "winner" : token === this.state.turn ? "turn" : "" },
      element("h2", {}, this.title(token)),
      element("p", { className: "cash" }, this.money(player.cash)),
      element("ul", { className: "deeds" }, ...deeds),
      ...notes.filter(Boolean).map((note) => element("p", { className: "note" }, note)),
    );
    card.dataset.player = token;
    return card;
  }

  deed(id, detail) {
    const street = this.table.streets[id];
    const item = element("li", {}, street.name, element("span", {}, detail));
    item.dataset.colour = street.colour;
    return item;
  }
}
