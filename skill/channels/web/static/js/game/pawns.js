// The players' tokens on the board, and their walk from space to space.

/** @import { SpaceView } from "./ring.js" */
/** @import { Player, State } from "../types.js" */

import { badge, h } from "../core/dom.js";
import { middle, wantsMotion } from "../core/motion.js";

const LONGEST_WALK = 12;
const STEP_MS = 110;
const LEAP_MS = 500;

export class Pawns {
  #jail;
  #cell;
  #spots;
  /** @type {Map<string, { element: HTMLElement, index: number }>} */
  #pawns = new Map();

  /**
   * Makes a place for tokens beside each space, where they hide no name, or inside a corner.
   * @param {SpaceView[]} spaces
   */
  constructor(spaces) {
    this.#jail = spaces.findIndex((view) => view.space.kind === "Jail");
    this.#cell = spaces[this.#jail]?.picture.appendChild(h("div", { class: "pawns within behind-bars" }));
    this.#spots = spaces.map(({ element, picture, note }, index) =>
      element.dataset.side === "corner"
        ? (index === this.#jail ? note : picture).appendChild(h("div", { class: "pawns within" }))
        : element.appendChild(h("div", { class: "pawns beside", "aria-hidden": "true" })),
    );
  }

  /**
   * The tokens on a space.
   * @param {number} index
   */
  on(index) {
    return [...this.#pawns].filter(([, pawn]) => pawn.index === index).map(([token]) => token);
  }

  /** @param {State} state */
  update(state) {
    for (const [token, { element }] of this.#pawns) {
      if (this.#placeOf(state.players[token]) !== null) continue;
      element.remove();
      this.#pawns.delete(token);
    }
    for (const [token, player] of Object.entries(state.players)) {
      const index = this.#placeOf(player);
      if (index === null) continue;
      const pawn = this.#pawns.get(token) ?? { element: badge(token), index };
      const spot = (player.in_jail && this.#cell) || this.#spots[index];
      pawn.element.classList.toggle("has-turn", state.turn === token);
      if (pawn.element.parentElement !== spot) {
        this.#move(pawn.element, player.in_jail ? [] : this.#between(pawn.index, index), spot);
      }
      this.#pawns.set(token, { element: pawn.element, index });
    }
  }

  /**
   * The index of a player's space, or null. Jail is known even when the banker tracks no positions.
   * @param {Player | undefined} player
   */
  #placeOf(player) {
    if (!player || player.bankrupt) return null;
    return player.in_jail && this.#cell ? this.#jail : player.position;
  }

  /**
   * The spots that a roll passes. Anything longer, or backwards, is a leap.
   * @param {number} from
   * @param {number} to
   */
  #between(from, to) {
    const count = this.#spots.length;
    const steps = (to - from + count) % count;
    const length = steps > LONGEST_WALK ? 0 : steps - 1;
    return Array.from({ length }, (_, step) => this.#spots[(from + step + 1) % count]);
  }

  /**
   * @param {HTMLElement} pawn
   * @param {HTMLElement[]} passed
   * @param {HTMLElement} spot
   */
  #move(pawn, passed, spot) {
    const moves = pawn.isConnected && wantsMotion();
    const path = moves ? [pawn, ...passed].map(middle) : [];
    for (const earlier of pawn.getAnimations()) earlier.cancel();
    spot.append(pawn);
    if (!moves) return;
    const end = middle(pawn);
    const frames = [...path, end].map(({ x, y }) => ({ translate: `${x - end.x}px ${y - end.y}px` }));
    pawn.animate(frames, { duration: Math.max(LEAP_MS, path.length * STEP_MS), easing: "ease-in-out" });
  }
}
