/** Presets, house rules and help for a child, as parts of a table's set-up. */

import { server } from "../lib/api.js";
import { choice, dropdown, section, toggle } from "../lib/controls.js";
import { h, range } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { bringsSet, houseRules, isOn, rangesFor } from "./rules.js";
import { headings, helpLines, misfit, ruleLines, ruleText } from "./words.js";

/** @typedef {import("../screens/choices.js").Chosen} Chosen */
/** @typedef {NonNullable<import("../screens/choices.js").OnChange>} OnChange */
/** Gives a seat's person something, or takes it away. @typedef {(seat: number, help: {head_start?: number, hints?: boolean}) => void} OnHelp */

/** @param {string} game */
const tableRules = (game) => houseRules(game).filter(({ type }) => type !== "seats");

/** The preset that these choices amount to. @param {string} game @param {Chosen} chosen */
function presetOf(game, { preset, rules, difficulty }) {
  if (bringsSet(game, preset)) return preset;
  const alike = Object.entries(server.games[game].presets).filter(
    ([, { own_set, house_rules }]) =>
      !own_set &&
      tableRules(game).every((rule) => (rules[rule.key] ?? rule.default) === (house_rules[rule.key] ?? rule.default)),
  );
  return (difficulty ?? "standard") === "standard" ? alike[0]?.[0] : undefined;
}

/** @param {string} game @param {Chosen} chosen @param {OnChange} change */
export function presetChoice(game, chosen, change) {
  const { presets, difficulties } = server.games[game];
  const present = presetOf(game, chosen);
  /** @param {string} name */
  function pick(name) {
    const { own_set, house_rules } = presets[name];
    const off = Object.fromEntries(houseRules(game).map((rule) => [rule.key, rule.default]));
    if (!own_set)
      change({
        preset: null,
        house_rules: { ...off, ...house_rules },
        ...(difficulties.length > 0 && { difficulty: "standard" }),
      });
    else if (name === present) change({ preset: null });
    // A family's own rules go along to the other set, but another preset's do not.
    else change({ preset: name, set: null, ...(present && { house_rules: null }) });
    redraw();
  }
  const chips = Object.keys(presets).map((name) =>
    h(
      "button.chip",
      { key: name, type: "button", "aria-pressed": name === present, onclick: () => pick(name) },
      t(`${game}.preset.${name}`),
    ),
  );
  const isPlain = !present || (!presets[present].own_set && Object.keys(presets[present].house_rules).length === 0);
  return [
    h("div.presets", { role: "group", "aria-label": t("variations.presets") }, chips),
    !isPlain && h("p.muted.note", { key: "preset" }, t(`${game}.preset.${present}.text`)),
  ];
}

/**
 * The control of a house rule that holds for the whole table.
 * @param {string} game @param {import("api").HouseRule} rule @param {Record<string, any>} values
 * @param {(value: boolean | number) => unknown} set
 */
export function ruleControl(game, rule, values, set) {
  const [label, value] = [t(`${game}.house.${rule.key}`), values[rule.key] ?? rule.default];
  if (rule.type === "switch")
    return toggle(label, ruleText(game, rule.key, value), isOn(rule, values), () => set(!value));
  /** @type {[number, string][]} */
  const options = [...new Set([...range(rule.high + 1).slice(rule.low), value])].map((each) => [each, String(each)]);
  const note = `${ruleText(game, rule.key, value)} ${t("variations.printed", { value: rule.default })}`;
  return h("div.stack", null, choice(label, options, value, set), h("p.muted.note", null, note));
}

/** @param {string} game @param {Chosen} chosen @param {OnChange} change */
export function houseRuleChoices(game, chosen, change) {
  const { rules } = chosen;
  /** @param {import("api").HouseRule} rule */
  const control = (rule) =>
    rule.type !== "seats" && ruleControl(game, rule, rules, (value) => change({ rule: { [rule.key]: value } }));
  const content = () => [rangesFor(game, chosen).map(control), roughNote(game, rules)];
  return tableRules(game).length > 0 && section(t("variations.rules"), content, headings(ruleLines(game, rules)));
}

/** @param {string} game @param {Record<string, any>} rules */
const roughNote = (game, rules) =>
  houseRules(game).some((rule) => rule.rough && isOn(rule, rules)) && h("p.muted.aside", null, t("variations.rough"));

/** @param {string} game @param {Chosen} chosen @param {OnChange} change @param {OnHelp} help */
export function childChoices(game, chosen, change, help) {
  const people = chosen.seats.filter(({ person }) => person);
  const { hidden_hands } = server.games[game];

  /** @param {import("api").HouseRule} rule */
  const headStarts = ({ key, high }) =>
    people.map(({ seat, name, head_start }) => {
      const label = t("variations.head_start", { name });
      // Where the set gives the seat a head start, that is what it has without one of its own.
      const given = chosen.set?.[key]?.[seat - 1] && !chosen.house_rules?.[key] ? chosen.set[key][seat - 1] : 0;
      /** @type {[string, string][]} */
      const options = [...new Set([...range(high + 1), head_start])].map((fields) => [
        String(fields),
        fields ? `+${fields}` : t(given ? "variations.head_start.of_set" : "variations.head_start.none", { given }),
      ]);
      const list = dropdown(label, options, String(head_start), (fields) => help(seat, { head_start: Number(fields) }));
      return h("label.row", { key: seat }, h("span.grow", null, label), list);
    });
  const hints = () =>
    people.map(({ seat, name, hints: has }) =>
      toggle(t("variations.hints", { name }), null, has, () => help(seat, { hints: !has })),
    );
  const content = () => [
    h("p.muted.aside", null, t("variations.child.text")),
    rangesFor(game, chosen).map((rule) => rule.type === "seats" && headStarts(rule)),
    chosen.seats.filter(({ bot }) => !bot).length > 1 && hints(),
    hidden_hands &&
      toggle(t("variations.open_hands"), t("variations.open_hands.text"), Boolean(chosen.open_hands), () =>
        change({ open_hands: !chosen.open_hands }),
      ),
  ];
  return people.length > 0 && section(t("variations.child"), content, headings(helpLines(game, chosen)));
}

/** A warning for each house rule that the set or its difficulty leaves no room for. @param {string} game @param {Chosen} chosen */
export function misfits(game, chosen) {
  if (Object.keys(chosen.rules).length === 0) return [];
  return rangesFor(game, chosen).flatMap(({ key, low, high, default: usual }) => {
    const value = Math.max(...[chosen.rules[key] ?? usual].flat().map(Number));
    return value > high ? [h("p.warning", { key, role: "alert" }, misfit({ game, key, low, high, value }))] : [];
  });
}
