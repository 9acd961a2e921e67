/** What a rung is called, and what it is played with. */

import { GAMES } from "../games.js";
import { hasText, listed, t } from "../lib/words.js";
import { cast, characterName, characterOf } from "../table/faces.js";
import { botLabel } from "../table/seats.js";
import { bringsSet } from "../variations/rules.js";
import { ruleLines } from "../variations/words.js";

/** @typedef {import("api").Rung} Rung */

/** Its own name, or else its bot's. @param {string} game @param {Rung} rung */
export function rungName(game, { key, seats }) {
  const own = `${game}.ladder.name.${key}`;
  return hasText(own) ? t(own) : characterName(characterOf(seats[1]));
}

/** Bots, difficulty, sheets and house rules. @param {string} game @param {Rung} rung */
export function settingsOf(game, { seats, difficulty, preset, house_rules }) {
  const levels = seats.slice(1);
  const names = cast(levels).flatMap((character) => (character ? [characterName(character)] : []));
  const partners = levels.length ? t("ladder.partners", { names: listed(names) }) : t("home.solo");
  return [
    GAMES[game].cooperative ? partners : listed(levels.map(botLabel)),
    difficulty && t(`difficulty.${difficulty}`),
    bringsSet(game, preset) && t(`${game}.preset.${preset}`),
    ...ruleLines(game, house_rules).map(({ heading }) => heading),
  ].filter(Boolean);
}
