/** The game so far, in words. */

import { GAMES } from "../games.js";
import { h } from "../lib/dom.js";
import { reuse } from "../lib/reuse.js";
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
  for (const entry of moves.reverse()) {
    const text = told(table, [entry]);
    if (text) return text;
  }
  return t("log.empty");
}

/**
 * The list is drawn upside down, which keeps it scrolled to the newest line. It grows long, so each entry is put into
 * words only once.
 * @param {Table} table
 */
export function logList(table) {
  const wording = [JSON.stringify(table.view.seats), table.view.settings.move_time];
  return reuse(table.log, wording, () => {
    const items = table.log.map((entry) => reuse(entry, wording, () => lines(table, [entry]).map(item)));
    const list = items.flat().length ? h("ol", null, items) : h("p.muted", null, t("log.empty"));
    return h("div.lines", { tabindex: 0, role: "group", "aria-label": t("log") }, list);
  });
}

/** @param {ReturnType<typeof lines>[number]} line */
const item = ({ key, text, event }) =>
  h(`li.log-${event.type}`, { key, class: { ...("seat" in event && { [`seat-${event.seat}`]: true }) } }, text);
