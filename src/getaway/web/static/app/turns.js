/** My tables, and those of them that wait for me: in the tab's title, on the app's icon, and behind "next game". */

import { hasBoard } from "../games.js";
import { request, server } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { noteArrival, secondsLeft } from "../table/countdown.js";

/** @typedef {import("api").Listing} Listing */

const LOOK_EVERY = 30_000;

/** Newest first. @type {Listing[]} */
export let tables = [];
/** The one that is being played, whose socket is ahead of the list. @type {Listing | null} */
let open = null;
let lastAsked = 0;
let badge = -1;

/** @param {Listing} table */
export const isMyTurn = ({ status, resting, waiting_for, seats }) =>
  status === "playing" && !resting && waiting_for.some((seat) => seats[seat - 1].mine && !seats[seat - 1].bot);

/** First those whose time runs out soonest, and then those at which other people wait. */
export function myTurns() {
  const urgency = (/** @type {Listing} */ table) => secondsLeft(table)?.seconds ?? (table.online ? 1e8 : 1e9);
  return tables.filter(isMyTurn).sort((one, other) => urgency(one) - urgency(other));
}

export async function loadTables() {
  const asked = ++lastAsked;
  const answer = server.knows_you ? (await request("GET", "tables")).tables : [];
  if (asked !== lastAsked) return;
  answer.forEach(noteArrival);
  tables = answer.filter(({ game }) => hasBoard(game));
  badge = -1; // A notification may have changed it.
  follow(open);
}

/** Takes in the newest view of the table on the screen; null once it is left. @param {Listing | null} table */
export function follow(table) {
  open = table;
  if (table?.you) tables = [table, ...tables.filter(({ id }) => id !== table.id)];
  const count = myTurns().length;
  if (count !== badge) navigator.setAppBadge?.(count).catch(() => {});
  badge = count;
  redraw();
}

/** Asks again only where other people can move unseen, so that a game in one sitting costs the server nothing. */
export function watchTurns() {
  const load = () => loadTables().catch(() => {});
  const mayChange = (/** @type {Listing} */ { id, online, status, settings }) =>
    id !== open?.id && (online || settings.move_time) && ["waiting", "playing"].includes(status);
  setInterval(() => tables.some(mayChange) && load(), LOOK_EVERY);
  document.addEventListener("visibilitychange", () => document.hidden || load());
  if (!lastAsked) load();
}

/** The dot that says "your move here" stays in front. @param {string} title */
export function withTurns(title) {
  const count = tables.filter(isMyTurn).length;
  return count ? title.replace(/^(● )?/, `$1(${count}) `) : title;
}

/** While this table waits for other people. @param {Listing} table */
export function nextGame(table) {
  const others = myTurns();
  const waitsForPeople = table.you && !isMyTurn(table) && table.waiting_for.some((seat) => !table.seats[seat - 1].bot);
  return (
    waitsForPeople &&
    others.length > 0 &&
    h("a.button", { key: "next", href: `#/t/${others[0].id}` }, t("next_game", { count: others.length }), icon("next"))
  );
}
