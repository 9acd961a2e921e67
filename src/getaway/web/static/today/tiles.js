/** Today's game on the home page. */

import { GAMES } from "../games.js";
import { server } from "../lib/api.js";
import { tile } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { dayText } from "./days.js";

/** @param {"daily" | "puzzles"} trait */
export const gamesWith = (trait) => Object.keys(GAMES).filter((name) => server.games[name][trait]);

/** @param {Record<string, import("api").Today>} todays By game, as far as they have arrived. */
export const todayTiles = (todays) => gamesWith("daily").map((name) => todayTile(name, todays[name]));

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
    ended ? icon("check") : (leaf ?? icon("dice")),
    t("today.title"),
    t(text, { game: t(game), count: today?.streak }),
  );
}
