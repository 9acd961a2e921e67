/** How the whole page treats double clicks, held keys and the focus. */

import { moveByArrow, pressShortcut } from "./keys.js";
import { redraw } from "./redraw.js";

const SAME_PLACE = 12;

let lastClick = { x: 0, y: 0 };
/** The screen and the table's step when the page was last drawn, and whether anything has been pressed on that screen. */
const seen = { screen: "", step: "", untouched: true };
/** Whether the focus should go to the control marked `data-start` as soon as there is one. */
let startDue = false;
/** @type {Element | null} */
let lastFocused = null;

export const usingKeyboard = () => "keyboard" in document.documentElement.dataset;

export function watchInput() {
  const root = document.documentElement;
  addEventListener("click", dropSecondClick, true);
  addEventListener("focusin", ({ target }) => {
    lastFocused = /** @type {Element} */ (target);
  });
  addEventListener("pointerdown", ({ target }) => {
    seen.untouched = startDue = false;
    // The keyboard's own buttons would vanish before the click.
    if (!(/** @type {Element} */ (target).closest(".aids"))) root.toggleAttribute("data-keyboard", false);
  });
  addEventListener("keydown", onKey, true);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  const typing = target.matches("input, select, textarea");
  seen.untouched = false;
  // A phone's keys on the screen are no sign of a keyboard.
  if (!typing || ["Tab", "Enter"].includes(event.key)) document.documentElement.toggleAttribute("data-keyboard", true);
  if (event.key === "Tab") startDue = false;
  if (typing || event.altKey || event.ctrlKey || event.metaKey) return;
  // A held key would go on to press whatever the focus moves to.
  if (event.repeat && ["Enter", " "].includes(event.key) && target.closest(".stage, .dock:has([data-start])")) {
    event.preventDefault();
    event.stopPropagation();
  } else if (moveByArrow(event)) startDue = false;
  else if (pressShortcut(event) || (event.key.startsWith("Arrow") && target === document.body && seen.step)) {
    startDue = true;
    redraw();
  }
}

/** The second half of a double click would hit whatever the first put in its place. @param {MouseEvent} event */
function dropSecondClick(event) {
  const repeated = event.detail > 1 && Math.hypot(event.x - lastClick.x, event.y - lastClick.y) < SAME_PLACE;
  lastClick = { x: event.x, y: event.y };
  if (!repeated || /** @type {Element} */ (event.target).closest("[data-repeat], input")) return;
  event.stopPropagation();
  event.preventDefault();
}

/** @param {string} selector @returns {HTMLElement | null} */
const find = (selector) => document.querySelector(selector);

/**
 * Puts the focus on the control marked `data-start` when the focused one has gone, or when a table has moved on to its
 * next `data-step`. Without such a control, a new screen begins at its heading and an old one at its `data-fallback`.
 */
export function rescueFocus() {
  const active = document.activeElement ?? document.body;
  const step = find("[data-step]")?.dataset.step ?? "";
  if (location.hash !== seen.screen) Object.assign(seen, { screen: location.hash, untouched: true });
  if (step !== seen.step && active.closest(".stage, .dock") && !active.closest(".hint")) startDue = true;
  seen.step = step;
  if (find("dialog[open]")) return;
  const gone = active === document.body || active.matches(":disabled");
  // A screen reader often presses buttons as a pointer does, and must not lose its place either.
  const wanted = usingKeyboard()
    ? gone || startDue || active.matches("h1")
    : gone && lastFocused?.isConnected === false && step !== "";
  if (!wanted) return;
  const start = find("[data-start]:not(:disabled)");
  const next = start ?? (gone ? find(seen.untouched ? "h1" : "[data-fallback]") : null);
  if (start) startDue = false;
  if (next?.matches("h1")) next.tabIndex = -1;
  next?.focus(/** @type {FocusOptions} */ ({ preventScroll: !usingKeyboard(), focusVisible: usingKeyboard() }));
}
