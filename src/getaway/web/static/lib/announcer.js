/** What only a screen reader says. Each line is a node of its own, so that none is lost and a repeated one is heard. */

import { h } from "./dom.js";
import { redraw } from "./redraw.js";

const KEPT = 20;

/** @type {{id: number, text: string, secret: boolean}[]} */
let lines = [];
let serial = 0;

/** @param {string} text @param {boolean} [secret] Whether it tells of a hand, and must go when that is covered. */
export function announce(text, secret = false) {
  if (!text) return;
  announceWhileDrawing(text, secret);
  redraw();
}

/** A screen is described before the announcements are, so what it says then needs no second drawing. @param {string} text */
export function announceWhileDrawing(text, secret = false) {
  if (text) lines = [...lines, { id: ++serial, text, secret }].slice(-KEPT);
}

export function announcements() {
  return h(
    "div.unseen",
    { role: "log" },
    lines.map(({ id, text }) => h("p", { key: id }, text)),
  );
}

export function forgetSecrets() {
  lines = lines.filter(({ secret }) => !secret);
}

/** Moving the lines into a dialog, or out of it, must not have them read again. */
export function forgetAnnouncements() {
  lines = [];
}
