/** Arrow keys and shortcuts. Both are declared on the controls: `data-arrows`, `aria-keyshortcuts` and `data-jump`. */

import { preferences } from "./preferences.js";

const SAME_LINE = 8;
const FOCUSABLE = "button:not(:disabled), a[href], [role=button]";
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {ParentNode} parent @param {string} selector */
const allIn = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @param {Element} element */
function centre(element) {
  const box = element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** The nearest button in a direction, in the same `data-arrows` or else in one round it. @param {Element} from @param {[number, number]} direction @param {Element} [within] @returns {HTMLElement | undefined} */
function neighbour(from, [dx, dy], within = from) {
  const group = within.parentElement?.closest("[data-arrows]");
  if (!group) return undefined;
  const origin = centre(from);
  const ahead = allIn(group, FOCUSABLE).flatMap((element) => {
    const [x, y] = [centre(element).x - origin.x, centre(element).y - origin.y];
    const [along, across] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
    return along > SAME_LINE ? [{ element, distance: along + 3 * across }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.element ?? neighbour(from, [dx, dy], group);
}

/** Tells whether the key was an arrow inside `data-arrows`. @param {KeyboardEvent} event */
export function moveByArrow(event) {
  const focused = /** @type {Element} */ (event.target);
  if (!Object.hasOwn(ARROWS, event.key) || !focused.closest("[data-arrows]")) return false;
  event.preventDefault();
  neighbour(focused, ARROWS[event.key])?.focus();
  return true;
}

/** Tells whether the key has pressed a button. One that is a `data-jump` only moves the focus. @param {KeyboardEvent} event */
export function pressShortcut(event) {
  if (!preferences.shortcuts || !event.key || event.repeat || document.querySelector("dialog[open]")) return false;
  const key = CSS.escape(event.key);
  const stops = allIn(document, `[data-jump="${key}"]`);
  const buttons = allIn(document, `[aria-keyshortcuts="${key}" i]:not(:disabled)`);
  if (stops.length + buttons.length > 0) event.preventDefault();
  stops[(stops.indexOf(/** @type {HTMLElement} */ (event.target)) + 1) % stops.length]?.focus();
  // Two switches on one key take turns, which goes through all four ways to set them.
  const pressed = buttons.filter((button) => button.getAttribute("aria-pressed") === "true").length;
  buttons[pressed % buttons.length]?.click();
  return buttons.length > 0;
}
