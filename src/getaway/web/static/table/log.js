/** The game so far, in words. */

import { GAMES } from "../games.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { wasLate } from "./countdown.js";

/** @typedef {import("./table.js").Table} Table */

/** @param {Table} table @param {import("api").LogEntry[]} entries */
function lines(table, entries, aloud = false) {
  const { tell } = GAMES[table.view.game];
  return entries.flatMap((entry) => [
    ...lateness(table, entry),
    ...entry.events.flatMap((event, index) => {
      const text = tell(event, table, aloud, entry.events);
      return text ? [{ key: `${entry.n}.${index}`, text, event }] : [];
    }),
  ]);
}

/** A line before the moves that a bot has made because someone's time was up. @param {Table} table @param {import("api").LogEntry} entry */
function lateness(table, entry) {
  const { n, stand_in: seat } = entry;
  if (!seat || !wasLate(table.view, entry) || table.log[n - 2]?.stand_in === seat) return [];
  return [{ key: `${n}.late`, text: t("log.late", table.who(seat)), event: { type: "late", seat } }];
}

/** @param {Table} table @param {import("api").LogEntry[]} entries */
export const told = (table, entries, aloud = false) =>
  lines(table, entries, aloud)
    .map((line) => line.text)
    .join(" ");

/** What the last move that is worth telling did. @param {Table} table */
export function latest(table) {
  const asides = table.live ? GAMES[table.view.game].asides : [];
  const moves = table.log.slice(-8).filter(({ events }) => !events.every(({ type }) => asides.includes(type)));
  const texts = moves.map((entry) => told(table, [entry]));
  return texts.filter(Boolean).pop() ?? t("log.empty");
}

/**
 * Panning redraws the page many times a second, so a log is put into words only when something in it changes.
 * @type {WeakMap<object, {wording: string, list: import("../types.js").Child}>}
 */
const lists = new WeakMap();

/** @param {Table} table */
export function logList(table) {
  const wording = JSON.stringify([document.documentElement.lang, table.view.seats]);
  if (lists.get(table.log)?.wording !== wording) lists.set(table.log, { wording, list: buildList(table) });
  return lists.get(table.log)?.list;
}

/** The list is drawn upside down, which keeps it scrolled to the newest line. @param {Table} table */
function buildList(table) {
  const items = lines(table, table.log).map(({ key, text, event }) =>
    h(`li.log-${event.type}`, { key, class: { ...("seat" in event && { [`seat-${event.seat}`]: true }) } }, text),
  );
  return h("div.lines", { tabindex: 0, role: "group", "aria-label": t("log") }, h("ol", null, items));
}
