/**
 * The page's one guard against double taps, by finger, mouse or key. A control that is `data-settling` takes no press.
 *
 * A control settles when it has just been pressed, unless it is `data-repeat`; when it has just come under the finger
 * or the focus that pressed another; and when it has appeared by itself, too lately to have been seen. An element
 * stands for one meaning, so a control whose meaning changes must change its `key`.
 */

/** In milliseconds: a double tap, a hesitant one, and the time that it takes to notice a change. */
const [DOUBLE_TAP, SECOND_TRY, REACTION] = [300, 750, 350];
const SAME_PLACE = 24;
const CONTROL = "button, a[href], summary, [role=button]";
/** Where a move of a bot or of someone else can change the controls. */
const CHANGING = ".dock, .lobby, .banners, dialog";

/** @type {{control: Element, x: number, y: number, time: number, byKey: boolean, drawn: boolean} | null} */
let last = null;
/** @type {WeakSet<Element>} */
const known = new WeakSet();
/** @type {Map<Element, {until: number, timer: number}>} */
const settling = new Map();

/** @param {Element} control @param {number} until */
function settle(control, until) {
  if (until <= (settling.get(control)?.until ?? 0)) return;
  release(control);
  settling.set(control, { until, timer: setTimeout(release, until - performance.now(), control) });
  control.setAttribute("data-settling", "");
}

/** @param {Element} control */
function release(control) {
  clearTimeout(settling.get(control)?.timer);
  settling.delete(control);
  control.removeAttribute("data-settling");
}

/** Whoever has gone on to something else is not tapping twice. */
export function forgetPress() {
  for (const control of settling.keys()) release(control);
  last = null;
}

/** Where a press was. One by a key or a screen reader has no place of its own. @param {Event} event @param {Element} target */
function placeOf(event, target) {
  if (event instanceof MouseEvent && (event.x || event.y)) return { x: event.x, y: event.y };
  const box = target.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Stops a press that is a slip, and tells whether it was one. @param {Event} event @param {boolean} byKey */
export function dropSlip(event, byKey) {
  const target = /** @type {Element} */ (event.target);
  const control = target.closest(CONTROL);
  const { x, y } = placeOf(event, control ?? target);
  const echo = last?.control.hasAttribute("data-settling") && Math.hypot(x - last.x, y - last.y) < SAME_PLACE;
  if (echo || target.closest("[data-settling]")) {
    event.preventDefault();
    event.stopPropagation();
    return true;
  }
  if (!control) return false;
  forgetPress();
  last = { control, x, y, time: performance.now(), byKey, drawn: false };
  if (!control.closest("[data-repeat]")) settle(control, last.time + DOUBLE_TAP);
  setTimeout(Object.assign, 0, last, { drawn: true });
  return false;
}

/** Called each time that the page has been drawn and the focus placed. */
export function noteChanges() {
  const now = performance.now();
  const areas = [...document.querySelectorAll(CHANGING)];
  const fresh = areas.flatMap((area) => [...area.querySelectorAll(CONTROL)]).filter((control) => !known.has(control));
  if (last && now < last.time + SECOND_TRY) {
    const focused = last.byKey ? fresh.find((control) => control === document.activeElement) : null;
    const beneath = document.elementFromPoint(last.x, last.y)?.closest(`${CONTROL}, label`);
    for (const control of [focused, beneath])
      if (control && !repeats(control, last.control)) settle(control, last.time + SECOND_TRY);
  }
  const askedFor = last && !last.drawn;
  for (const control of fresh) {
    if (!askedFor && known.has(control.closest(CHANGING) ?? control)) settle(control, now + REACTION);
    known.add(control);
  }
  for (const area of areas) known.add(area);
}

/** Whether pressing a control would only do again what was pressed. @param {Element} control @param {Element} pressed */
const repeats = (control, pressed) =>
  control === pressed || [control, pressed].every((one) => one.closest("[data-repeat]"));
