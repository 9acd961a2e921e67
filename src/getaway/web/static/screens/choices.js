/** The choices that make a table, for the setup dialog and the waiting room alike. */

import { savedSets } from "../editor/shelf.js";
import { server } from "../lib/api.js";
import { choice, dropdown, onOrOff } from "../lib/controls.js";
import { h, range } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { botLabel } from "../table/seats.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Choices & {players?: number}} Change */
/** Null shows the choices without offering them. @typedef {((change: Change) => unknown) | null} OnChange */

/** @param {Game} game @returns {[string, string][]} */
export const botOptions = (game) => server.games[game.name].bots.map((level) => [level, botLabel(level)]);

/** @template T @param {keyof Change} key @param {[T, string][]} options @param {T} value @param {OnChange} change */
function row(key, options, value, change) {
  return (
    options.length > 0 && choice(t(`setup.${key}`), options, value, change && ((option) => change({ [key]: option })))
  );
}

/** @param {number[]} numbers @returns {[number, string][]} */
const plainly = (numbers) => numbers.map((number) => [number, String(number)]);

/** @param {Game} game @param {number} players @param {OnChange} change */
export function playersChoice(game, players, change) {
  const [fewest, most] = server.games[game.name].players;
  return row("players", plainly(range(most + 1).slice(fewest)), players, change);
}

/** @param {Game} game @param {string | null} name That of the chosen set; null for the standard one. @param {OnChange} change */
function setChoice(game, name, change) {
  const sets = change ? savedSets(game.name) : [];
  const chosen = sets.find((set) => set.name === name)?.id ?? (name === null ? "" : "other");
  /** @type {[string, string][]} */
  const options = [
    ["", t("setup.set.standard")],
    ...sets.map((set) => /** @type {[string, string]} */ ([set.id, set.name])),
  ];
  if (name !== null && chosen === "other") options.push([chosen, name]);
  // A difficulty changes values of the standard set, and would overrule those of another.
  const pick = (/** @type {string} */ id) =>
    change?.({ set: sets.find((set) => set.id === id)?.data ?? null, difficulty: null });
  const picker = change ? dropdown(t("setup.set"), options, chosen, pick) : h("b", null, name);
  return options.length > 1 && h("div.row.set-choice", null, h("span.muted", null, t("setup.set")), picker);
}

/**
 * @param {Game} game
 * @param {import("../types.js").Choices & {players: number, setName: string | null}} chosen
 * @param {OnChange} change
 */
export function gameChoices(game, { players, difficulty, rounds, hints, real_dice, setName }, change) {
  const info = server.games[game.name];
  const lengths = game.matchLengths(players);
  const levels = setName === null ? info.difficulties : [];
  const level = difficulty ?? "standard";
  const dice = info.real_dice ? [false, true] : [];
  return [
    setChoice(game, setName, change),
    row(
      "difficulty",
      levels.map((name) => [name, t(`difficulty.${name}`)]),
      level,
      change,
    ),
    levels.length > 0 && h("p.muted.note", null, t(`difficulty.${level}.text`)),
    row("rounds", plainly(lengths), rounds ?? lengths[0], change),
    h(
      "details",
      null,
      h("summary", null, t("setup.more")),
      h(
        "div.stack",
        null,
        row("hints", onOrOff(), hints, change),
        row(
          "real_dice",
          dice.map((real) => [real, t(`setup.real_dice.${real}`)]),
          Boolean(real_dice),
          change,
        ),
      ),
    ),
  ];
}
