/** Anything that changes what the page shows calls `redraw`. */

let paint = () => {};
let queued = false;

/** @param {() => void} painter */
export function paintWith(painter) {
  paint = painter;
}

export function redraw() {
  if (queued) return;
  queued = true;
  queueMicrotask(() => {
    queued = false;
    paint();
  });
}

/** Runs once the changes made so far are in the document. @param {() => void} action */
export function afterRedraw(action) {
  redraw();
  queueMicrotask(action);
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
