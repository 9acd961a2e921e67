/** What only a screen reader says. Each line is a node of its own, so that none is lost and a repeated one is heard. */

import { h } from "./dom.js";
import { redraw } from "./redraw.js";

const KEPT = 20;

/** @type {{id: number, text: string}[]} */
let lines = [];
let serial = 0;

/** @param {string} text */
export function announce(text) {
  if (!text) return;
  lines = [...lines, { id: ++serial, text }].slice(-KEPT);
  redraw();
}

export function announcements() {
  return h(
    "div.unseen",
    { role: "log" },
    lines.map(({ id, text }) => h("p", { key: id }, text)),
  );
}

/** Moving the lines into a dialog, or out of it, must not have them read again. */
export function forgetAnnouncements() {
  lines = [];
}
