/** Says in which ways a table plays differently. */

import { hasText, t } from "../lib/words.js";
import { nameOf } from "../table/seats.js";
import { houseRules, isOn } from "./rules.js";

/** One difference, in a few words and in a sentence. @typedef {{heading: string, text: string}} Line */
/** @typedef {{seat: number, name: string, person: boolean, bot: boolean, head_start: number, hints: boolean}} Sitter */
/** @typedef {{rules: Record<string, any>, seats: Sitter[], open_hands?: boolean}} Ways */

/** @param {string} game @param {string} key @param {unknown} value @param {string} [name] */
export function ruleText(game, key, value, name) {
  const text = `${game}.house.${key}.text`;
  return t(value === 0 && hasText(`${text}.none`) ? `${text}.none` : text, { value, name });
}

/** The house rules that hold for the whole table. @param {string} game @param {Ways["rules"]} rules @returns {Line[]} */
export const ruleLines = (game, rules) =>
  houseRules(game)
    .filter((rule) => rule.type !== "seats" && isOn(rule, rules))
    .map(({ key, type }) => ({
      heading: t(`${game}.house.${key}`) + (type === "number" ? `: ${rules[key]}` : ""),
      text: ruleText(game, key, rules[key]),
    }));

/** Head starts, hints for some, and open hands. @param {string} game @param {Ways} ways @returns {Line[]} */
export function helpLines(game, { rules, seats, open_hands }) {
  const headStarts = houseRules(game)
    .filter(({ type }) => type === "seats")
    .flatMap(({ key }) => seats.map(({ seat, name }) => ({ key, name, value: rules[key]?.[seat - 1] })))
    .filter(({ value }) => value)
    .map(({ key, name, value }) => ({ heading: `${name} +${value}`, text: ruleText(game, key, value, name) }));
  const hints = seats
    .filter((seat) => seat.hints)
    .map((seat) => ({ heading: t("variations.hints", seat), text: t("variations.hints.text", seat) }));
  const open = { heading: t("variations.open_hands"), text: t("variations.open_hands.text") };
  return [...headStarts, ...hints, ...(open_hands ? [open] : [])];
}

/** @param {import("api").Listing} table @returns {Ways} */
export function waysOf({ house_rules, seats, settings }) {
  // These sentences have no form for "you".
  const others = seats.map((seat) => ({ ...seat, mine: false }));
  return {
    rules: house_rules,
    open_hands: settings.open_hands,
    seats: seats.map(({ seat, kind, head_start, hints }) => ({
      seat,
      name: nameOf(others, seat),
      person: kind === "human",
      bot: kind === "bot",
      head_start,
      hints,
    })),
  };
}

/** @param {import("api").Listing} table */
export const linesOf = (table) => [
  ...helpLines(table.game, waysOf(table)),
  ...ruleLines(table.game, table.house_rules),
];

/** @param {Line[]} lines */
export const headings = (lines) => lines.map(({ heading }) => heading).join(" · ");

/** @param {{game: string, key: string, low: number, high: number, value: unknown}} facts */
export const misfit = (facts) => t("error.house_rule", { ...facts, rule: t(`${facts.game}.house.${facts.key}`) });
