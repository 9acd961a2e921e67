/**
 * What a card would do on each cell. The server is asked once for each position, when a card is tried or has been
 * picked for a moment: not about those that are only leafed through.
 */

import { pause, Refusal } from "../lib/api.js";
import { redraw } from "../lib/redraw.js";

/** @typedef {Record<string, import("api").LayEffect>} Lays */

const [LINGER, ASK_AGAIN] = [150, 2000];

export class Previews {
  #position = "";
  /** By card; null until the answer has come. @type {Map<string, Lays | null>} */
  #cards = new Map();
  /** The card that will be asked about if it stays picked. */
  #due = { card: "", timer: 0 };

  /** @param {import("./types.js").Table} table @param {() => void} onArrival */
  constructor(table, onArrival) {
    this.table = table;
    this.onArrival = onArrival;
  }

  /** Null while they are on their way. @param {string} card @param {boolean} tried Whether it is on the table. */
  of(card, tried) {
    const { scene } = this.table.view;
    if (scene.lays) return scene.lays; // A lesson's or a puzzle's town is small, and its view lists them all.
    if (this.#now !== this.#position) [this.#position, this.#cards, this.#due.card] = [this.#now, new Map(), ""];
    const cards = this.#cards;
    if (card !== this.#due.card) {
      const position = this.#position;
      clearTimeout(this.#due.timer);
      this.#due = { card, timer: setTimeout(() => position === this.#now && this.#ask(card, cards), LINGER) };
    }
    if (tried) this.#ask(card, cards);
    return cards.get(card) ?? null;
  }

  get #now() {
    const { corrections, moves } = this.table.view;
    return `${corrections} ${moves.length}`;
  }

  /** @param {string} card @param {Map<string, Lays | null>} cards Those of this position, which may be gone by the answer. */
  async #ask(card, cards) {
    if (cards.has(card)) return;
    cards.set(card, null);
    try {
      cards.set(card, await this.table.pick(card));
      this.onArrival();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await pause(Math.max(ASK_AGAIN, 1000 * error.seconds));
      cards.delete(card);
      this.#due.card = "";
    }
    redraw();
  }
}
