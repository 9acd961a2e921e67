/**
 * The rule for a device that several people share: while the match runs, nothing of a hand is on show until its owner
 * has asked for it, and it is covered again by their move. The board knows hands only through `Curtain.scene`.
 * A table that has chosen open hands has no curtain.
 */

import { forgetSecrets } from "../lib/announcer.js";
import { closeDialog, hush } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";

/** @typedef {import("./types.js").Table} Table */

/** Whether this browser holds hands that its people must keep from each other. @param {Table} table */
export const hasSecrets = ({ mySeats, view }) =>
  mySeats.length > 1 && view.status === "playing" && !view.settings.open_hands;

export class Curtain {
  /** Who has asked to see their cards, and in which position. @type {{seat: number, position: string} | null} */
  #asked = null;
  /** Whether a move is on its way. The device may already be changing hands. */
  sending = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  get #position() {
    const { view, acting } = this.table;
    return `${view.corrections} ${view.moves.length} ${acting}`;
  }

  /** The seat whose cards are face up, if any. */
  get seat() {
    const { mySeats, live, view, acting } = this.table;
    if (hasSecrets(this.table)) return this.#asked?.position === this.#position ? this.#asked.seat : null;
    if (!live) return [...view.to_move, ...mySeats].find((seat) => seat in view.scene.hands) ?? null;
    if (mySeats.length === 1) return mySeats[0];
    return (view.settings.open_hands && (acting[0] ?? view.to_move[0])) || null;
  }

  /** Whether the person to move has yet to ask for their cards. */
  get down() {
    return this.table.acting.length > 0 && this.seat === null && !this.sending;
  }

  /** The table's scene, without what only a covered hand could tell. @returns {import("api").JailbreakScene} */
  get scene() {
    const { scene } = this.table.view;
    const { seat } = this;
    if (this.table.view.settings.open_hands) return scene;
    return seat === null ? { ...scene, hands: {}, lays: {} } : { ...scene, hands: { [seat]: scene.hands[seat] } };
  }

  lift() {
    this.#asked = { seat: this.table.acting[0], position: this.#position };
    redraw();
  }

  /** Sends a move, and covers the hand without waiting for the answer. @param {string} move */
  async send(move) {
    if (!hasSecrets(this.table)) return this.table.send([move]);
    if (this.sending) return false;
    this.#drop();
    this.sending = true;
    const landed = await this.table.send([move]);
    this.sending = false;
    redraw();
    return landed;
  }

  /** To be called with each new view. @param {boolean} moved */
  refresh(moved) {
    if (moved) this.sending = false;
    if (!this.#asked || this.#asked.position === this.#position) return;
    this.#drop();
    // The game has changed under an open hand, which a dialog may be describing.
    closeDialog();
  }

  #drop() {
    this.#asked = null;
    forgetSecrets();
    hush();
  }
}
