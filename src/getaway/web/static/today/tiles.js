/** The home page's row of reasons to come back. */

import { GAMES } from "../games.js";
import { server } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { dayText } from "./days.js";

/** @param {"daily" | "puzzles"} trait */
export const gamesWith = (trait) => Object.keys(GAMES).filter((name) => server.games[name][trait]);

/** @param {Record<string, import("api").Today>} todays By game, as far as they have arrived. */
export function tiles(todays) {
  return h(
    "nav.tiles",
    { "aria-label": t("home.more") },
    gamesWith("daily").map((name) => todayTile(name, todays[name])),
    gamesWith("puzzles").map((name) =>
      tile(`#/puzzles/${name}`, icon("cards"), t("home.puzzles"), t("home.puzzles.text", { game: t(name) })),
    ),
    tile("#/results", icon("graph"), t("results.title"), t("home.results.text")),
    tile("#/c", icon("people"), t("clubs.found"), t("clubs.found.text")),
  );
}

/** @param {string} game @param {import("api").Today | undefined} today */
function todayTile(game, today) {
  const ended = today?.status && today.status !== "playing";
  const state = ended ? "ended" : today?.status ? "playing" : "new";
  const leaf =
    today &&
    h("span.leaf", null, h("small", null, dayText(today.day, { month: "short" })), Number(today.day.slice(-2)));
  const text = today && today.streak > 1 && state !== "playing" ? `home.today.${state}.streak` : `home.today.${state}`;
  return tile(
    `#/today/${game}`,
    ended ? icon("check") : leaf,
    t("today.title"),
    t(text, { game: t(game), count: today?.streak }),
  );
}

/** @param {string} href @param {import("../types.js").Child} sign @param {string} title @param {string} text */
function tile(href, sign, title, text) {
  return h(
    "a.tile",
    { href },
    h("span.emblem", { "aria-hidden": true }, sign),
    h("span.grow", null, h("b", null, title), h("small", null, text)),
    icon("next"),
  );
}
