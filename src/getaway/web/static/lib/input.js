/** How the whole page treats double taps, held keys and the focus. */

import { moveByArrow, pressShortcut } from "./keys.js";
import { redraw } from "./redraw.js";
import { dropSlip, forgetPress } from "./slips.js";

/** The screen and the table's step when the page was last drawn, and whether anything has been pressed on that screen. */
const seen = { screen: "", step: "", untouched: true };
/** Whether the focus should go to the control marked `data-start` as soon as there is one. */
let startDue = false;
/** @type {Element | null} */
let lastFocused = null;

export const usingKeyboard = () => "keyboard" in document.documentElement.dataset;

export function watchInput() {
  const root = document.documentElement;
  addEventListener("click", (event) => dropSlip(event, usingKeyboard()), true);
  addEventListener("input", forgetPress);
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
  const presses = ["Enter", " "].includes(event.key);
  // A shape that works as a button gets no click from a key.
  if (presses && target.matches("[role=button]") && dropSlip(event, true)) return;
  // A held key would go on to press whatever the focus moves to.
  if (event.repeat && presses && target.closest(".stage, .dock:has([data-start])")) {
    event.preventDefault();
    event.stopPropagation();
  } else if (moveByArrow(event)) startDue = false;
  else if (pressShortcut(event) || (event.key.startsWith("Arrow") && target === document.body && seen.step)) {
    startDue = true;
    redraw();
  }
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
