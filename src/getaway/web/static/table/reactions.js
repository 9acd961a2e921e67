/**
 * What the bots say. It goes by the events that everyone sees, so it cannot give a card away. A screen reader hears
 * those events already, and is spared the remarks.
 */

import { GAMES } from "../games.js";
import { h } from "../lib/dom.js";
import { scatter } from "../lib/points.js";
import { preferences } from "../lib/preferences.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { avatar, characterAt } from "./seats.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {import("../types.js").Feeling & {seat: number, move: number}} Reaction */

/** In milliseconds. The board first shows what has happened. */
const DELAY = 700;
const SHOWN = 2400;
const SILENCE = 12_000;
/** More moves at once are a page that catches up. */
const MOST_MOVES = 8;

/** When each table's bots may speak again. @type {WeakMap<Table, number>} */
const quietUntil = new WeakMap();

/** @param {Table} table */
const bots = ({ view: { seats } }) => seats.map(({ seat }) => seat).filter((seat) => characterAt(seats, seat));

/** Lets one bot react to new moves, unless one has just done so. @param {Table} table @param {import("api").LogEntry[]} entries */
export function react(table, entries) {
  const { game, over, moves } = table.view;
  if (!preferences.reactions || over || entries.length > MOST_MOVES) return;
  if (Date.now() < (quietUntil.get(table) ?? 0)) return;
  const events = entries.flatMap((entry) => /** @type {unknown[]} */ (entry.events));
  const reactions = bots(table).flatMap((seat) => {
    const feeling = GAMES[game].feeling?.(events, seat, table);
    return feeling ? [{ ...feeling, seat, move: moves.length }] : [];
  });
  if (reactions.length === 0) return;
  quietUntil.set(table, Date.now() + SILENCE);
  const show = (/** @type {Reaction | null} */ reaction) => {
    table.reaction = reaction;
    redraw();
  };
  setTimeout(show, DELAY, oneOf(reactions, moves.length + 1));
  setTimeout(show, DELAY + SHOWN, null);
}

/** The same on every device at the table. @template T @param {T[]} items @param {number} move */
const oneOf = (items, move) => items[Math.floor(scatter(move) * items.length)];

/** @param {string} key A text with one remark a line. @param {number} move */
const bubble = (key, move) => h("q.bubble", null, oneOf(t(key).split("\n"), move));

/** For the top bar. @param {Table} table */
export function remark({ reaction, view }) {
  if (!reaction || view.over) return null;
  const { seat, mood, says, move } = reaction;
  return h("span.remark", { key: move, "aria-hidden": true }, avatar(view.seats, seat, mood), bubble(says, move));
}

/** The bots' faces at the end of a game, and the last word of one of them. @param {Table} table */
export function lastWord(table) {
  const { seats, winners, over, moves } = table.view;
  const all = bots(table);
  if (!over || all.length === 0 || table.mySeats.length === 0) return null;
  const itWon = winners.includes(all[all.length - 1]);
  const iWon = table.mySeats.some((seat) => winners.includes(seat));
  const says = `remark.${itWon ? "won" : "lost"}.${itWon === iWon ? "together" : "alone"}`;
  return h(
    "div.remark",
    { "aria-hidden": true },
    all.map((seat) => avatar(seats, seat, table.mood(seat))),
    preferences.reactions && bubble(says, moves.length),
  );
}
