/** My clubs, with the challenges that wait for me there. */

import { GAMES, hasBoard } from "../games.js";
import { request, server } from "../lib/api.js";
import { tile } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { say } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { isolated } from "../table/seats.js";

const LOOK_EVERY = 30_000;

/** @type {import("api").MyClub[]} */
export let clubs = [];
/** The tables of the challenges that I have been told of. */
export const told = new Set();
let lastAsked = 0;

/** @param {string | null | undefined} name @param {string} game */
export const challengeText = (name, game) =>
  t("clubs.challenged", { name: isolated(name ?? "?"), game: t(game), team: GAMES[game].cooperative });

export async function loadClubs() {
  const asked = ++lastAsked;
  const answer = server.knows_you ? (await request("GET", "clubs")).clubs : [];
  if (asked !== lastAsked) return;
  clubs = answer;
  redraw();
}

/** Tells of a challenge on any screen. The club's own page hears of it at once. */
export function watchClubs() {
  async function look() {
    if (document.hidden) return;
    await loadClubs().catch(() => {});
    for (const { table, name, game } of clubs.flatMap((club) => club.challenges)) {
      if (!told.has(table) && hasBoard(game) && !location.hash.endsWith(table)) say(challengeText(name, game));
      told.add(table);
    }
  }
  setInterval(() => clubs.length && look(), LOOK_EVERY);
  document.addEventListener("visibilitychange", () => clubs.length && look());
  if (!lastAsked) loadClubs().catch(() => {});
}

/** @param {import("api").MyClub} club */
function clubTile({ id, name, members, challenges }) {
  const text = challenges.length
    ? h("span.tag.urgent", null, t("clubs.challenges", { count: challenges.length }))
    : t("clubs.members", { count: members });
  return tile(`#/c/${id}`, icon("people"), isolated(name), text);
}

/** For the top of the home page. */
export function challengedClubs() {
  const some = clubs.filter((club) => club.challenges.length > 0);
  return some.length > 0 && h("div.tiles", { key: "challenges" }, some.map(clubTile));
}

/** My other clubs, or the way to a first one. */
export const clubTiles = () =>
  clubs.length
    ? clubs.filter((club) => club.challenges.length === 0).map(clubTile)
    : tile("#/c", icon("people"), t("clubs.found"), t("clubs.found.text"));
