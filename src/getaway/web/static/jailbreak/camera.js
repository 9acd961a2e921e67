/** Fits the town to its frame until the player pans or zooms. */

import { redraw } from "../lib/redraw.js";

/** @typedef {import("./town.js").Box} Box */

const ZOOM = { least: 0.2, most: 2.4, fitted: 1.25 };
const DRAG_FROM = 8;
const MARGINS = { top: 38, side: 4, bottom: 28 };

export class Camera {
  constructor() {
    /** @type {Element | null} */
    this.frame = null;
    this.size = { width: 0, height: 0 };
    this.view = { x: 0, y: 0, scale: 1 };
    this.following = true;
    /** Whether the gesture that is ending was a drag, and so no tap. */
    this.dragged = false;
    /** @type {Map<number, {x: number, y: number}>} */
    this.pointers = new Map();
  }

  /** @param {Box} box What should be in view. */
  transform(box) {
    if (this.following && this.size.width) {
      const [width, height] = [this.size.width - 2 * MARGINS.side, this.size.height - MARGINS.top - MARGINS.bottom];
      const scale = Math.max(0.05, Math.min(ZOOM.fitted, width / box.width, height / box.height));
      this.view = {
        scale,
        x: MARGINS.side + width / 2 - (box.x + box.width / 2) * scale,
        y: MARGINS.top + height / 2 - (box.y + box.height / 2) * scale,
      };
    }
    const { x, y, scale } = this.view;
    return `translate(${x}px, ${y}px) scale(${scale})`;
  }

  fit() {
    this.following = true;
    redraw();
  }

  /** Pans just far enough to show a box of the town. @param {Box} box */
  reveal(box) {
    const { x, y, scale } = this.view;
    /** @param {number} offset @param {number} from @param {number} length @param {number} room */
    const within = (offset, from, length, room) =>
      Math.max(-from * scale, Math.min(offset, room - (from + length) * scale));
    if (this.following) return;
    this.view = {
      scale,
      x: within(x, box.x, box.width, this.size.width),
      y: within(y, box.y, box.height, this.size.height),
    };
  }

  /** @param {number} factor */
  zoom(factor, x = this.size.width / 2, y = this.size.height / 2) {
    const scale = Math.min(ZOOM.most, Math.max(ZOOM.least, this.view.scale * factor));
    const change = scale / this.view.scale;
    this.view = { scale, x: x - (x - this.view.x) * change, y: y - (y - this.view.y) * change };
    this.following = false;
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
      this.following = false;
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
