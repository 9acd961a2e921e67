/** The time that is left for a move, where a table has a limit. */

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { say } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { formatOf, t } from "../lib/words.js";
import { isYou } from "./seats.js";

/** @typedef {import("api").Listing} Listing */

const UNITS = /** @type {const} */ ([
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
]);
const HOUR = 3600;
const HURRY = 15;

/** The server sends seconds, and no moment, so that this device's clock may be wrong. @type {WeakMap<Listing, number>} */
const arrivals = new WeakMap();
let timer = 0;

/** @param {Listing} table */
export function noteArrival(table) {
  if (!arrivals.has(table)) arrivals.set(table, Date.now());
}

/** My own if it is running, and else the shortest. @param {Listing} table @returns {import("api").TimeLeft | undefined} */
export function secondsLeft(table) {
  const running = table.time_left.toSorted((one, other) => one.seconds - other.seconds);
  const shown = running.find(({ seat }) => table.seats[seat - 1].mine) ?? running[0];
  const passed = table.resting ? 0 : (Date.now() - (arrivals.get(table) ?? Date.now())) / 1000;
  return shown && { seat: shown.seat, seconds: Math.max(0, Math.ceil(shown.seconds - passed)) };
}

/** In the largest unit of which it has at least so many. @param {number} seconds */
export function duration(seconds, atLeast = 1) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= atLeast * size) ?? UNITS[2];
  const format = formatOf(Intl.NumberFormat, { style: "unit", unit, unitDisplay: "long" });
  return format.format(Math.max(1, Math.round(seconds / size)));
}

/** @param {import("./live.js").LiveTable} table */
export function countdown(table) {
  const left = secondsLeft(table.view);
  clearTimeout(timer);
  // Its place is kept, so that the board does not jump while a bot moves.
  if (!left) return table.view.settings.move_time && table.view.status === "playing" && h("p.countdown.idle");
  const { seat, seconds } = left;
  if (seconds && !table.view.resting) timer = setTimeout(redraw, seconds > HOUR + 60 ? 30_000 : 1000);
  const minutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const time = seconds > HOUR ? duration(seconds, 2) : minutes;
  const { mine } = table.view.seats[seat - 1];
  return h(
    "p.countdown",
    { key: "countdown", role: "timer", class: { mine, hurry: mine && seconds <= HURRY } },
    icon("clock"),
    isYou(table.view.seats, seat) ? t("time.left", { time }) : t("time.left.for", { time, name: table.name(seat) }),
  );
}

/** Whether a bot made this move because its person's time was up. @param {Listing} view @param {import("api").LogEntry} [entry] */
export const wasLate = ({ settings, seats }, entry) =>
  Boolean(settings.move_time && entry?.stand_in && !seats[entry.stand_in - 1].stand_in);

/** Tells me if a bot has made my last move, also when I come back later. @param {import("./live.js").LiveTable} table @param {import("api").LogEntry[]} entries */
export function tellIfLate(table, entries) {
  const { view } = table;
  const last = entries.findLast(({ n }) => table.mySeats.includes(Number.parseInt(view.moves[n - 1], 10)));
  if (last?.stand_in && wasLate(view, last) && !view.over) say(t("time.up", table.who(last.stand_in)));
}
