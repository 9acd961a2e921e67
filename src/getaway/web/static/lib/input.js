/** How the whole page treats double clicks, arrow keys and lost focus. */

const SAME_PLACE = 12;
const FOCUSABLE = "button:not(:disabled), [role=button]";
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let lastClick = { x: 0, y: 0 };
let usingKeyboard = false;

export function watchInput() {
  addEventListener("click", dropSecondClick, true);
  addEventListener("pointerdown", () => {
    usingKeyboard = false;
  });
  addEventListener("keydown", (event) => {
    usingKeyboard = true;
    if (event.key in ARROWS && !event.altKey) moveFocus(event, ...ARROWS[event.key]);
  });
}

/** The second half of a double click would hit whatever the first put in its place. @param {MouseEvent} event */
function dropSecondClick(event) {
  const repeated = event.detail > 1 && Math.hypot(event.x - lastClick.x, event.y - lastClick.y) < SAME_PLACE;
  lastClick = { x: event.x, y: event.y };
  if (!repeated || /** @type {Element} */ (event.target).closest("[data-repeat], input")) return;
  event.stopPropagation();
  event.preventDefault();
}

/** Inside `data-arrows`, an arrow key goes to the nearest button in its direction. @param {KeyboardEvent} event @param {number} dx @param {number} dy */
function moveFocus(event, dx, dy) {
  const focused = /** @type {Element} */ (event.target);
  const group = focused.closest("[data-arrows]");
  if (!group) return;
  event.preventDefault();
  const origin = centre(focused);
  const ahead = [...group.querySelectorAll(FOCUSABLE)].flatMap((element) => {
    const [x, y] = [centre(element).x - origin.x, centre(element).y - origin.y];
    const along = x * dx + y * dy;
    return along > 4 ? [{ element, distance: along + 3 * Math.abs(x * dy + y * dx) }] : [];
  });
  /** @type {HTMLElement | undefined} */ (ahead.sort((a, b) => a.distance - b.distance)[0]?.element)?.focus();
}

/** @param {Element} element */
function centre(element) {
  const box = element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** When the focused control has gone, someone on a keyboard carries on at the one marked `data-start`. */
export function rescueFocus() {
  if (!usingKeyboard || document.activeElement !== document.body) return;
  /** @type {HTMLElement | null} */ (document.querySelector("[data-start]:not(:disabled)"))?.focus();
}
