/** How far I have climbed each game's ladder. "Play now" goes by it, so the first page has this file. */

import { request, server } from "../lib/api.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";

/** @typedef {import("api").Rung} Rung */

/** As the server last told. @type {import("api").Ladders["games"]} */
let climbed = {};
/** @type {Promise<void> | null} */
let loading = null;

/** Asks anew. Someone whom the server does not know stands on the first rung. */
export function loadProgress() {
  loading = (server.knows_you ? request("GET", "ladders") : Promise.resolve({ games: {} })).then(
    ({ games }) => {
      climbed = games;
      redraw();
    },
    (error) => {
      loading = null;
      throw error;
    },
  );
  return loading;
}

export const progressKnown = () => loading ?? loadProgress();

/** Easiest first. @param {string} game */
export const rungsOf = (game) => server.games[game].ladder;

/** @param {string} game @returns {Rung | undefined} */
export const nextRung = (game) => rungsOf(game).find(({ key }) => key === climbed[game]?.next) ?? rungsOf(game)[0];

/** @param {string} game @param {Rung} rung */
export const starsOn = (game, { key }) => climbed[game]?.stars[key] ?? 0;

/** @param {string} game */
export const starCount = (game) => ({
  stars: rungsOf(game).reduce((sum, rung) => sum + starsOn(game, rung), 0),
  most: 3 * rungsOf(game).length,
});

/** "Level 3". @param {string} game @param {Rung} rung */
export const rungLabel = (game, rung) => t(`${game}.ladder.rung`, { number: rungsOf(game).indexOf(rung) + 1 });

/** @param {Rung} rung @returns {import("../types.js").Setup} */
export const setupOf = ({ seats, difficulty, preset, house_rules }) => ({
  seats,
  difficulty,
  preset,
  house_rules: /** @type {import("api").Listing["house_rules"]} */ (house_rules),
});
