/** What the server says of a game's house rules and presets, and those that the player keeps from game to game. */

import { rulesAllowed } from "../editor/played.js";
import { server } from "../lib/api.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {import("../types.js").Choices} Choices */
/** @typedef {import("api").HouseRule} HouseRule */
/** @typedef {import("api").Listing["house_rules"]} Values */

/** With the ranges of the standard set. @param {string} game */
export const houseRules = (game) => server.games[game].house_rules;

/** With the ranges that these choices allow, once the server has said. @param {string} game @param {Choices} choices */
export function rangesFor(game, { set, preset, difficulty }) {
  // Of a waiting room's set, only the name is known at first.
  const choice = { set: set?.game ? set : null, preset, difficulty };
  if (!Object.values(choice).some(Boolean)) return houseRules(game);
  return rulesAllowed(game, choice).answer?.house_rules ?? houseRules(game);
}

/** @param {HouseRule} rule @param {Record<string, any>} values */
export const isOn = ({ key, default: usual }, values) => String(values[key] ?? usual) !== String(usual);

/** The house rules that are on among these keys, such as a set's. @param {string} game @param {Record<string, any>} values @returns {Values} */
export const rulesIn = (game, values) =>
  Object.fromEntries(houseRules(game).flatMap((rule) => (isOn(rule, values) ? [[rule.key, values[rule.key]]] : [])));

/** Whether a preset brings its own sheets or deck. @param {string} game @param {string | null | undefined} preset */
export const bringsSet = (game, preset) => Boolean(server.games[game].presets[preset ?? ""]?.own_set);

/** Whether the coach's figures are less exact at a table. @param {import("api").Listing} table */
export const hasRoughOdds = ({ game, house_rules }) =>
  houseRules(game).some((rule) => rule.rough && rule.key in house_rules);

/** Every way to start a game begins with these. @param {string} game @returns {Choices} */
export const usualRules = (game) => recall(`rules.${game}`, {});

/** @param {string} game @param {Choices} choices */
export function rememberRules(game, { preset, house_rules }) {
  const on = rulesIn(game, house_rules ?? {});
  // What only a larger set allows would keep "Play now" from starting.
  for (const { key, type, high } of houseRules(game)) if (type === "seats" || Number(on[key]) > high) delete on[key];
  remember(`rules.${game}`, { preset: preset ?? null, house_rules: on });
}
