/** Shows the whole town while it is small, and follows the action once it is not, until the player pans or zooms. */

import { distance, translate } from "../lib/points.js";
import { redraw } from "../lib/redraw.js";
import { union } from "./town.js";

/** @typedef {import("./town.js").Box} Box */

/**
 * @typedef {object} Sights
 * @property {Box} all The cards and every place round them.
 * @property {Box} town The same, with only a part of the places that no convict faces.
 * @property {Box | null} focus What must be in view.
 * @property {Box[]} convicts The places that they face, of which as many as possible should be.
 */

/** At `tappable` a card is as wide as a fingertip, and at `readable` most phones have room for all eight columns. */
const ZOOM = { least: 0.2, tappable: 0.4, readable: 0.47, close: 0.62, fitted: 1.25, most: 2.4 };
const EIGHT_COLUMNS = 800;
const DRAG_FROM = 8;
/** The facts and buttons over the town take this room. */
const MARGINS = { top: 38, side: 4, bottom: 28 };
const BUTTON = { width: 130, height: 46 };

/** Moves an offset just far enough for one stretch to lie within another, or round it if it is the longer. */
function nudged(/** @type {number} */ offset, /** @type {number[]} */ [from, to], /** @type {number[]} */ [low, high]) {
  const [one, other] = [low - from, high - to];
  return Math.max(Math.min(one, other), Math.min(offset, Math.max(one, other)));
}

export class Camera {
  /** What the view was last worked out for. */
  #framed = { key: "", height: 0 };
  /** Whether the player has been shown something since. */
  #led = false;
  /** What has been asked to be shown, until the next drawing. @type {Box | null} */
  #wanted = null;

  constructor() {
    /** @type {Element | null} */
    this.frame = null;
    this.size = { width: 0, height: 0 };
    this.view = { x: 0, y: 0, scale: 1 };
    /** A pan holds until the next move, and a zoom until the player gives it up. @type {"panned" | "zoomed" | null} */
    this.byHand = null;
    /** Whether the whole town is too small to read. */
    this.crowded = false;
    /** Whether the player wants to see all of it even so. */
    this.overview = false;
    /** Whether the gesture that is ending was a drag, and so no tap. */
    this.dragged = false;
    /** @type {Map<number, {x: number, y: number}>} */
    this.pointers = new Map();
  }

  /** @param {Sights} sights */
  transform(sights) {
    const { width, height } = this.size;
    const key = JSON.stringify([sights, width]);
    // A longer line in the dock must not take the player away from where they have gone.
    const resized = height !== this.#framed.height && !this.#led && !this.byHand;
    if (width && (key !== this.#framed.key || resized)) this.#compose(sights);
    this.#framed = { key, height };
    if (this.#wanted) this.#include(this.#wanted);
    this.#led ||= this.#wanted !== null;
    this.#wanted = null;
    const { x, y, scale } = this.view;
    return `${translate([x, y])} scale(${scale})`;
  }

  /** @param {Sights} sights */
  #compose({ all, town, focus, convicts }) {
    this.crowded = this.#led = false;
    const most = focus ? this.#scaleFor(focus) : ZOOM.fitted;
    this.crowded = this.#scaleFor(town) < Math.min(ZOOM.tappable, most);
    if (this.byHand === "zoomed") return focus && this.#include(focus);
    this.byHand = null;
    if (!this.crowded) return this.#centre(town, this.#scaleFor(town));
    if (this.overview) return this.#centre(all, this.#scaleFor(all));
    const groups = (focus ? [focus] : convicts).map((first) => this.#gather(first, convicts));
    const action = union(...(groups.sort((a, b) => b.length - a.length)[0] ?? [town]));
    this.#centre(action, Math.min(ZOOM.close, this.#scaleFor(action)));
    this.#include(union(town, action));
  }

  /** A box with as many others as can be read together with it, nearest first. @param {Box} first @param {Box[]} others */
  #gather(first, others) {
    const gap = (/** @type {Box} */ { x, y }) => distance([x, y], [first.x, first.y]);
    const group = [first];
    const least = Math.max(
      ZOOM.tappable,
      Math.min(ZOOM.readable, (this.size.width - 2 * MARGINS.side) / EIGHT_COLUMNS),
    );
    for (const box of [...others].sort((a, b) => gap(a) - gap(b)))
      if (this.#scaleFor(union(...group, box)) >= least) group.push(box);
    return group;
  }

  /** The part of the frame that nothing covers, across and down. */
  get clear() {
    const { width, height } = this.size;
    const { side, top, bottom } = MARGINS;
    // The button in the corner takes its room from whichever way has more.
    const low = width > 1.7 * height;
    return [
      [side, width - (this.crowded && low ? BUTTON.width : side)],
      [top, height - (low ? side : this.crowded ? BUTTON.height : bottom)],
    ];
  }

  /** @param {Box} box */
  #scaleFor({ width, height }) {
    const [[left, right], [top, bottom]] = this.clear;
    return Math.max(0.05, Math.min(ZOOM.fitted, (right - left) / width, (bottom - top) / height));
  }

  /** @param {Box} box @param {number} scale */
  #centre({ x, y, width, height }, scale) {
    const [across, down] = this.clear.map(([from, to]) => (from + to) / 2);
    this.view = { scale, x: across - (x + width / 2) * scale, y: down - (y + height / 2) * scale };
  }

  /** Pans just far enough to show a box, or to fill the frame with it. @param {Box} box */
  #include(box) {
    const { x, y, scale } = this.view;
    const [across, down] = this.clear;
    this.view = {
      scale,
      x: nudged(x, [box.x * scale, (box.x + box.width) * scale], across),
      y: nudged(y, [box.y * scale, (box.y + box.height) * scale], down),
    };
  }

  /** Takes the view out of the player's hands. @param {boolean} overview */
  fit(overview = this.overview) {
    this.overview = overview;
    this.byHand = null;
    this.#framed.key = "";
    redraw();
  }

  /** @param {Box} box */
  reveal(box) {
    this.#wanted = box;
    redraw();
  }

  /** @param {number} factor */
  zoom(factor, x = this.size.width / 2, y = this.size.height / 2) {
    const scale = Math.min(ZOOM.most, Math.max(ZOOM.least, this.view.scale * factor));
    const change = scale / this.view.scale;
    this.view = { scale, x: x - (x - this.view.x) * change, y: y - (y - this.view.y) * change };
    this.byHand = "zoomed";
    redraw();
  }

  /** @param {MouseEvent} event */
  inFrame({ clientX, clientY }) {
    const { left, top } = this.frame?.getBoundingClientRect() ?? { left: 0, top: 0 };
    return { x: clientX - left, y: clientY - top };
  }

  /** The point of the town under a pointer, or null outside the frame. @param {MouseEvent} event */
  inTown(event) {
    const { x, y } = this.inFrame(event);
    if (x < 0 || y < 0 || x > this.size.width || y > this.size.height) return null;
    return { x: (x - this.view.x) / this.view.scale, y: (y - this.view.y) / this.view.scale };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const before = this.pointers.get(event.pointerId);
    const now = this.inFrame(event);
    if (!before || (!this.dragged && Math.hypot(now.x - before.x, now.y - before.y) < DRAG_FROM)) return;
    this.dragged = true;
    this.frame?.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, now);
    const other = [...this.pointers.values()].find((pointer) => pointer !== now);
    if (other) {
      this.zoom(
        Math.hypot(now.x - other.x, now.y - other.y) / (Math.hypot(before.x - other.x, before.y - other.y) || 1),
        other.x,
        other.y,
      );
    } else {
      this.view = { ...this.view, x: this.view.x + now.x - before.x, y: this.view.y + now.y - before.y };
      this.byHand ??= "panned";
      redraw();
    }
  }

  /** The props of the element that shows the town. */
  frameProps() {
    const release = (/** @type {PointerEvent} */ event) => void this.pointers.delete(event.pointerId);
    return {
      after: (/** @type {Element} */ element, /** @type {boolean} */ fresh) => fresh && this.#measure(element),
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        if (event.isPrimary) this.pointers.clear();
        if (event.isPrimary) this.dragged = false;
        this.pointers.set(event.pointerId, this.inFrame(event));
      },
      onpointermove: (/** @type {PointerEvent} */ event) => this.#move(event),
      onpointerup: release,
      onpointercancel: release,
      onpointerleave: release,
      onwheel: (/** @type {WheelEvent} */ event) => {
        event.preventDefault();
        const { x, y } = this.inFrame(event);
        this.zoom(Math.exp(-Math.max(-60, Math.min(60, event.deltaY)) / 400), x, y);
      },
    };
  }

  /** @param {Element} element */
  #measure(element) {
    this.frame = element;
    new ResizeObserver(([{ contentRect }]) => {
      this.size = { width: contentRect.width, height: contentRect.height };
      redraw();
    }).observe(element);
  }
}
