/** The hand on show, the card picked from it, and the cell where that card is being tried. */

import { announce } from "../lib/announcer.js";
import { h, range } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { cardKeys, cardLabel, cardPicture } from "./card.js";
import { outcomeInFull } from "./position.js";
import { Previews } from "./previews.js";
import { HEIGHT, WIDTH } from "./roads.js";
import { fateOf } from "./town.js";

/** @typedef {import("./types.js").Cell} Cell */

const DRAG_FROM = 10;
const [SHORT_ROW, LONGEST_ROW] = [3, 6];
const DIGITS = 9;
/** @type {import("api").LayEffect} */
const NOTHING = { runs: [], choices: [] };

/** The figures that some runs stop, less those that escape. @param {import("api").RouteData[]} runs */
const policeGain = (runs) =>
  runs.reduce((sum, run) => sum + { stopped: run.met ? 2 : 1, stands: 0, escaped: -1 }[fateOf(run)], 0);

export class Hand {
  /** @param {import("./curtain.js").Curtain} curtain @param {import("./camera.js").Camera} camera */
  constructor(curtain, camera) {
    this.table = curtain.table;
    this.curtain = curtain;
    this.camera = camera;
    this.picked = 0;
    /** The places of the cards that have been turned. @type {Set<number>} */
    this.turned = new Set();
    /** Those of the cards that lie as the player has chosen. @type {Set<number>} */
    this.chosen = new Set();
    /** @type {Cell | null} */
    this.cell = null;
    /** @type {Cell | null} */
    this.hovered = null;
    /** @type {{x: number, y: number, moved: boolean} | null} */
    this.drag = null;
    this.held = "";
    /** Whether a screen reader has yet to be told what the picked card would do. */
    this.untold = false;
    this.previews = new Previews(this.table, () => this.untold && this.laying && this.#sayPicked());
  }

  get scene() {
    return this.curtain.scene;
  }

  get seat() {
    return this.curtain.seat;
  }

  get laying() {
    return this.seat !== null && this.table.acting.includes(this.seat) && this.scene.waiting.length === 0;
  }

  get cards() {
    return this.scene.hands[this.seat ?? 0] ?? [];
  }

  /** How many cards show their backs. */
  get #hidden() {
    const covered = this.seat === null && !this.curtain.down;
    return covered ? (this.scene.hand_sizes[this.table.view.to_move[0] - 1] ?? 0) : 0;
  }

  get isLong() {
    return this.cards.length + this.#hidden > SHORT_ROW;
  }

  /** @param {number} place */
  faceAt(place) {
    const faces = this.cards[place];
    return faces[this.turned.has(place) ? faces.length - 1 : 0];
  }

  get face() {
    return this.faceAt(this.picked);
  }

  /** Where the picked card is shown on the table. */
  get ghostCell() {
    return this.laying ? (this.cell ?? this.hovered) : null;
  }

  /** Forgets what a new position has outdated. @param {boolean} moved */
  refresh(moved) {
    if (moved) [this.cell, this.hovered, this.untold] = [null, null, false];
    const held = `${this.seat} ${this.cards}`;
    // A card that was tried is still there when the curtain lifts again after a move that did not get through.
    if (held === this.held || (this.seat === null && !moved)) return;
    this.held = held;
    this.picked = 0;
    this.turned.clear();
    this.chosen.clear();
  }

  liftCurtain() {
    this.curtain.lift();
    this.refresh(false);
  }

  turn() {
    this.chosen.add(this.picked);
    this.#flip();
  }

  #flip() {
    if (!this.turned.delete(this.picked)) this.turned.add(this.picked);
    this.#sayPicked();
  }

  /** Turns a card that the player has not, if it plainly does more for their side so. @param {Cell} cell @param {boolean} police */
  turnToSuit(cell, police) {
    const gain = (/** @type {string} */ face) => (police ? 1 : -1) * policeGain(this.effectsAt(cell, face)?.runs ?? []);
    if (!this.chosen.has(this.picked) && this.cards[this.picked].some((face) => gain(face) > gain(this.face)))
      this.#flip();
  }

  /** What the picked card would do wherever it moves someone, or null until that is known. */
  get lays() {
    return this.previews.of(this.cards[this.picked][0], this.ghostCell !== null);
  }

  /** @param {Cell} cell */
  effectsAt(cell, face = this.face) {
    const { lays } = this;
    return lays && (lays[`${face} ${cell}`] ?? NOTHING);
  }

  /** Once the card is placed, the status line says what it would do. */
  #sayPicked() {
    const effects = this.ghostCell && !this.cell ? this.effectsAt(this.ghostCell) : undefined;
    const outcome = outcomeInFull(effects ?? null);
    this.untold = effects === null;
    const held = t("jailbreak.words.held", { number: this.picked + 1, card: cardLabel(this.face) });
    announce(`${held} ${outcome}`.trim(), true);
  }

  /** @param {string} face @param {Cell} cell */
  tryOut(face, cell) {
    this.picked = this.cards.findIndex((faces) => faces.includes(face));
    this.cell = cell;
    this.chosen.add(this.picked);
    if (this.face !== face) this.#flip();
  }

  /** @param {MouseEvent} event @returns {Cell | null} */
  cellUnder(event) {
    const point = this.camera.inTown(event);
    return point && [Math.round(point.x / WIDTH), Math.round(point.y / HEIGHT)];
  }

  /** @param {PointerEvent} event @param {number} place */
  #dragTo(event, place) {
    const { drag } = this;
    if (!drag || (!drag.moved && Math.hypot(event.x - drag.x, event.y - drag.y) < DRAG_FROM)) return;
    const under = String(this.cellUnder(event));
    this.drag = { x: event.x, y: event.y, moved: true };
    this.picked = place;
    this.cell = this.scene.cells.find((cell) => String(cell) === under) ?? null;
    redraw();
  }

  /** @param {number} place */
  #cardButton(place) {
    const face = this.faceAt(place);
    const picked = place === this.picked;
    let wasDragged = false;
    const release = () => {
      wasDragged = Boolean(this.drag?.moved);
      this.drag = null;
      // The click that ends a drag must still reach this listener, so drawing waits for it.
      if (wasDragged) setTimeout(redraw);
    };
    const props = {
      key: `${this.seat} ${cardKeys(this.cards)[place]}`,
      "aria-label": cardLabel(face),
      "aria-pressed": picked,
      "aria-keyshortcuts": place < DIGITS ? String(place + 1) : null,
      "data-repeat": true,
      "data-face": face,
      onclick: () => {
        if (wasDragged) return;
        this.picked = place;
        if (picked) this.turn();
        else this.#sayPicked();
      },
      onpointerdown: (/** @type {PointerEvent & {currentTarget: Element}} */ event) => {
        if (!this.laying) return;
        this.drag = { x: event.x, y: event.y, moved: false };
        event.currentTarget.setPointerCapture(event.pointerId);
      },
      onpointermove: (/** @type {PointerEvent} */ event) => this.#dragTo(event, place),
      onpointerup: release,
      onpointercancel: release,
    };
    return h(
      "button.hand-card",
      props,
      cardPicture(face),
      picked && this.cards[place].length > 1 && h("span.turnable", null, icon("turn")),
    );
  }

  /** @param {boolean} atJunction There the main button is for the run, and the cards need not be looked at. */
  render(atJunction) {
    if (this.curtain.down) {
      const name = this.table.name(this.table.acting[0]);
      const lift = h("button.chip", { onclick: () => this.liftCurtain() }, icon("eye"), t("jailbreak.lift"));
      const asked = this.scene.waiting.length === 0;
      return h("div.hand.curtain", null, atJunction ? lift : asked && h("p", null, t("jailbreak.curtain", { name })));
    }
    const hidden = this.#hidden;
    const count = this.cards.length + hidden;
    const dragged = this.drag?.moved && !this.cell && this.laying && this.drag;
    return h(
      "div.hand",
      {
        "data-arrows": true,
        role: "group",
        "aria-label": t("jailbreak.hand"),
        class: { idle: !this.laying, long: this.isLong, "two-rows": count > LONGEST_ROW },
        style: { "--row": count > SHORT_ROW + 1 ? Math.ceil(count / 2) : count },
      },
      this.cards.map((_, place) => this.#cardButton(place)),
      range(hidden).map(() => h("span.card-back")),
      this.table.live && this.seat !== null && this.cards.length === 0 && h("p.muted", null, t("jailbreak.hand.empty")),
      dragged && h("div.dragged", { style: { left: `${dragged.x}px`, top: `${dragged.y}px` } }, cardPicture(this.face)),
    );
  }
}
