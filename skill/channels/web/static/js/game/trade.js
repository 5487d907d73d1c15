// Putting a trade together by touching deeds. The banker's offers say which may go on each side.

/** @import { Table } from "../core/table.js" */
/** @import { Field, Offer, Panel, Space } from "../types.js" */
/** @import { Mark } from "./board.js" */

import { badge, fill, h } from "../core/dom.js";
import { actionForm, block, redraw } from "../core/widgets.js";
import { t } from "../core/words.js";
import { amountInput, typedAmount } from "./form.js";

/** Each side's slots: for its deeds, and for its cash. */
const SIDES = [
  ["property", "amount"],
  ["wanted", "amount_two"],
];

export class Trade {
  #table;
  #player;
  #offer;
  #onchange;
  /** @type {Offer[]} one for each partner */
  #offers;
  /** @type {string[]} */
  #picked = [];
  /** @type {Map<string, HTMLInputElement | HTMLSelectElement>} by slot. They outlast a change of partner. */
  #inputs = new Map();
  #partner = h("select", { "aria-label": t("trade.partner") });
  #send = h("button", { class: "primary", "data-command": true });
  #headings = SIDES.map(() => h("p", {}));
  #deeds = SIDES.map(() => h("div", { class: "trade-deeds" }));
  #note = h("p", { class: "note", "aria-live": "polite" });

  /**
   * @param {Table} table
   * @param {string} player who makes the offer
   * @param {Offer} offer
   * @param {{ onchange: () => void, done: () => void, closed: AbortSignal }} desk
   */
  constructor(table, player, offer, { onchange, done, closed }) {
    this.#table = table;
    this.#player = player;
    this.#offer = offer;
    this.#offers = [offer];
    this.#onchange = onchange;
    this.#partner.onchange = () => this.#use(this.#offers[this.#partner.selectedIndex]);
    const terms = offer.fields.filter(({ slots }) => !SIDES.flat().includes(slots[0]));
    this.element = actionForm(
      () => this.#submit(done),
      this.#side(0),
      this.#side(1),
      h("div", { class: "trade-terms" }, ...terms.map((field) => h("label", {}, field.label, this.#input(field)))),
      this.#note,
      this.#send,
    );
    this.element.classList.add("trade");
    table.keepFetching(`panel?player=${player}`, closed, (/** @type {Panel} */ { offers }) => {
      this.#offers = offers.filter(({ intent, menu }) => intent === "Trade" && menu === offer.menu);
      this.#note.textContent = this.#offers.length ? "" : t("trade.not_now");
      this.#use(this.#offers.find(({ partner }) => partner === this.#offer.partner) ?? this.#offers[0] ?? this.#offer);
    });
    table.watch(() => this.#draw(), closed);
  }

  /**
   * Whether starting that trade would only start this one again.
   * @param {string} player
   * @param {Offer} offer
   */
  isLike(player, offer) {
    return player === this.#player && offer.menu === this.#offer.menu;
  }

  get marks() {
    /** @type {Map<string, Mark>} */
    const marks = new Map();
    for (const { id } of this.#table.board.spaces) {
      if (this.#offers.some((offer) => fieldFor(offer, id)))
        marks.set(id, this.#picked.includes(id) ? "picked" : "lit");
    }
    return marks;
  }

  /**
   * Puts a deed in, or takes it out. Another player's deed makes them the partner.
   * @param {Pick<Space, "id" | "name">} space
   */
  touch({ id, name }) {
    const offer = [this.#offer, ...this.#offers].find((each) => fieldFor(each, id));
    const field = offer && fieldFor(offer, id);
    if (!offer || !field) return fill(this.#note, t("trade.cannot", { name }));
    const side = this.#pickedIn(field);
    if (side.includes(id)) this.#picked = this.#picked.filter((each) => each !== id);
    else if (side.length < field.slots.length) this.#picked.push(id);
    else if (side.length === 1) this.#picked[this.#picked.indexOf(side[0])] = id;
    else return fill(this.#note, t("trade.most", { count: side.length }));
    fill(this.#note);
    this.#use(offer);
  }

  /** @param {Offer} offer */
  #use(offer) {
    this.#offer = offer;
    this.#picked = this.#picked.filter((id) => fieldFor(offer, id));
    this.#draw();
    this.#onchange();
  }

  /** @param {number} side */
  #side(side) {
    const cash = this.#offer.fields.find(({ slots }) => slots[0] === SIDES[side][1]);
    const heading = h("div", { class: "trade-who" }, this.#headings[side], side === 1 && this.#partner);
    return h("div", { class: "trade-side" }, heading, this.#deeds[side], cash && this.#input(cash));
  }

  /** @param {Field} field */
  #input({ slots, label, options }) {
    const choices = Object.entries(options).map(([value, text]) => h("option", { value }, text));
    const input = choices.length
      ? h("select", {}, ...choices)
      : amountInput(this.#table, { "aria-label": label, placeholder: t("trade.cash") });
    this.#inputs.set(slots[0], input);
    return input;
  }

  #draw() {
    const [table, offer] = [this.#table, this.#offer];
    const names = this.#offers.map(({ partner }) => table.name(partner ?? this.#player));
    redraw(this.#partner, names, () => names.map((name) => h("option", {}, name)));
    this.#partner.selectedIndex = this.#offers.indexOf(offer);
    this.#partner.hidden = names.length < 2;
    const label = offer.cash ? t("play.send_for", { cash: table.money(-offer.cash) }) : t("play.send_offer");
    redraw(this.#send, label, () => [label]);
    block(this.element, table.blocked || this.#offers.length === 0);
    SIDES.forEach(([slot], side) => {
      // A forced swap has no partner: it takes from anyone.
      const giver = side === 0 ? this.#player : offer.partner;
      const player = table.name(giver ?? this.#player);
      const title = giver ? t("trade.gives", { player }) : t("trade.gets", { player });
      redraw(this.#headings[side], title, () => [badge(giver ?? this.#player), title]);
      const options = offer.fields.find(({ slots }) => slots[0] === slot)?.options ?? {};
      // A Jail card is not on the board, so it is always listed.
      const listed = Object.entries(options).filter(([id]) => this.#picked.includes(id) || !table.space(id));
      const hint = Object.keys(options).length ? t("trade.touch") : t("play.no_deeds");
      redraw(this.#deeds[side], [listed, this.#picked, hint], () =>
        listed.length ? listed.map(([id, name]) => this.#chip(id, name)) : [h("small", {}, hint)],
      );
    });
  }

  /**
   * @param {string} id
   * @param {string} name
   */
  #chip(id, name) {
    const attributes = {
      type: "button",
      "data-key": id,
      "data-colour": this.#table.space(id)?.colour ?? "",
      "aria-pressed": String(this.#picked.includes(id)),
      onclick: () => this.touch({ id, name }),
    };
    return h("button", attributes, name);
  }

  /** @param {Field} field */
  #pickedIn(field) {
    return this.#picked.filter((id) => id in field.options);
  }

  /** @param {() => void} done */
  async #submit(done) {
    const offer = this.#offer;
    const entered = offer.fields.map((field) => {
      const input = this.#inputs.get(field.slots[0]);
      if (!input) return this.#pickedIn(field);
      return input instanceof HTMLSelectElement ? [input.value] : typedAmount(input.value);
    });
    const lacks = offer.fields.some(({ required }, at) => required && entered[at].length === 0);
    if (lacks || entered.flat().length === 0) return t("trade.incomplete");
    if (this.#offers.length === 0) return;
    const reply = await this.#table.tap(offer, entered, this.#player);
    if (reply?.outcome === "refused") return reply.speech;
    if (reply) done();
  }
}

/**
 * The side of an offer on which a deed may go.
 * @param {Offer} offer
 * @param {string} id
 */
function fieldFor(offer, id) {
  return offer.fields.find(({ options }) => id in options);
}
