/** Anything that changes what the page shows calls `redraw`. */

/**
 * An answer from the server runs through a chain of promises, and several of its links ask for a drawing. So many
 * microtasks let it come to its end first, and still draw before any other event can meet the old document.
 */
const LONGEST_CHAIN = 40;

let paint = () => {};
let queued = false;
/** @type {(() => void)[]} */
const waiting = [];

/** @param {() => void} painter */
export function paintWith(painter) {
  paint = painter;
}

export function redraw() {
  if (queued) return;
  queued = true;
  paintAfter(LONGEST_CHAIN);
}

/** @param {number} microtasks */
function paintAfter(microtasks) {
  if (microtasks > 0) return queueMicrotask(() => paintAfter(microtasks - 1));
  queued = false;
  const actions = waiting.splice(0);
  paint();
  for (const action of actions) action();
}

/** Runs once the changes made so far are in the document. @param {() => void} action */
export function afterRedraw(action) {
  waiting.push(action);
  redraw();
}

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const prefersStillness = () => stillness.matches;
