/** What a card would do on each cell. The server is asked when the card is picked, once for each position. */

import { pause, Refusal } from "../lib/api.js";
import { redraw } from "../lib/redraw.js";

/** @typedef {Record<string, import("api").LayEffect>} Lays */

const ASK_AGAIN = 2000;

export class Previews {
  #position = "";
  /** By card; null until the answer has come. @type {Map<string, Lays | null>} */
  #cards = new Map();

  /** @param {import("./types.js").Table} table @param {() => void} onArrival */
  constructor(table, onArrival) {
    this.table = table;
    this.onArrival = onArrival;
  }

  /** Null while they are on their way. @param {string} card */
  of(card) {
    const { scene, corrections, moves } = this.table.view;
    if (scene.lays) return scene.lays; // A lesson's or a puzzle's town is small, and its view lists them all.
    const position = `${corrections} ${moves.length}`;
    if (position !== this.#position) [this.#position, this.#cards] = [position, new Map()];
    if (!this.#cards.has(card)) this.#ask(card, this.#cards);
    return this.#cards.get(card) ?? null;
  }

  /** @param {string} card @param {Map<string, Lays | null>} cards Those of this position, which may be gone by the answer. */
  async #ask(card, cards) {
    cards.set(card, null);
    try {
      cards.set(card, await this.table.pick(card));
      this.onArrival();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await pause(Math.max(ASK_AGAIN, 1000 * error.seconds));
      cards.delete(card);
    }
    redraw();
  }
}
