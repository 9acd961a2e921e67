/** The choices that make a table, for the setup dialog and the waiting room alike. */

import { playAlike, tableSet } from "../editor/played.js";
import { savedSets, shelf } from "../editor/shelf.js";
import { server } from "../lib/api.js";
import { choice, dropdown, onOrOff, section } from "../lib/controls.js";
import { h, range } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { duration } from "../table/countdown.js";
import { botLabel, isolated } from "../table/seats.js";
import { childChoices, houseRuleChoices, misfits, presetChoice } from "../variations/choices.js";
import { bringsSet, rulesIn } from "../variations/rules.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").SetData} SetData */
/** @typedef {import("../types.js").Choices & {players?: number, rule?: import("api").Listing["house_rules"]}} Change `rule` changes one house rule, and leaves the others. */
/** All that has been chosen. Without a `set`, it is the standard one or the preset's. @typedef {import("../types.js").Choices & import("../variations/words.js").Ways} Chosen */
/** Null shows the choices without offering them. @typedef {((change: Change) => unknown) | null} OnChange */

const MOVE_TIMES = [60, 120, 300, 900, 3600, 4 * 3600, 12 * 3600, 86_400, 2 * 86_400, 3 * 86_400, 7 * 86_400];

/** The levels. `random` is for programs, and shows only where it sits. @param {Game} game @param {string | null} seated @returns {[string, string][]} */
export function botOptions(game, seated) {
  const { bots } = server.games[game.name];
  return bots.filter((level) => level !== "random" || level === seated).map((level) => [level, botLabel(level)]);
}

/** What a seat starts as. @param {Game} game @param {number} seat @param {number} players */
export const seatNote = (game, seat, players) => game.roleNote(server.games[game.name].tables[players].roles[seat - 1]);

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

/** @param {number | null} chosen In seconds. @param {OnChange} change */
export function moveTimeChoice(chosen, change) {
  const label = t("setup.move_time");
  /** @type {[string, string][]} */
  const options = [...new Set([0, ...MOVE_TIMES, chosen ?? 0])].map((seconds) => [
    String(seconds),
    seconds ? duration(seconds) : t("setup.move_time.none"),
  ]);
  const control = change
    ? dropdown(label, options, String(chosen ?? 0), (seconds) => change({ move_time: Number(seconds) || null }))
    : chosen && h("b", null, duration(chosen));
  return [
    control && h("div.row.set-choice", { key: "move_time" }, h("span.muted", null, label), control),
    chosen && h("p.muted.note", { key: "move_time" }, t("setup.move_time.text")),
  ];
}

/**
 * The set that a waiting room has chosen, or null for the standard one. Until the server has said, it is only a name.
 * @param {import("api").View} view @returns {SetData | null}
 */
export function ownSetAt(view) {
  const { set_name: name, difficulty, preset } = view.settings;
  if (bringsSet(view.game, preset)) return null;
  // The host's copy of the standard set stays theirs, so that they hear of it when they change it.
  const isCopy =
    view.you?.host &&
    !["standard", difficulty].includes(name) &&
    shelf(view.game).some(({ data }) => data.name === name);
  return view.standard_set && !isCopy ? null : (tableSet(view).answer?.chosen ?? { name });
}

/** @param {Game} game @param {Chosen} chosen @param {OnChange} change */
function setChoice(game, { set, preset, house_rules }, change) {
  /** @param {import("../types.js").Child} shown */
  const line = (shown) => h("div.row.set-choice", null, h("span.muted", null, t("setup.set")), shown);
  const name = isolated(set?.name ?? "");
  if (!change) return set && line(h("b", null, t("setup.set.own", { name })));

  const sets = savedSets(game.name);
  const alike = sets.filter(({ data }) => set && playAlike(data, set));
  const saved = alike.find((other) => other.name.trim() === set?.name.trim()) ?? alike[0];
  const changed = set?.game && !saved && shelf(game.name).find(({ data }) => data.name.trim() === set.name.trim());
  /** @type {[string, string][]} */
  const options = [
    ["", bringsSet(game.name, preset) ? t(`${game.name}.preset.${preset}`) : t("setup.set.standard")],
    ...sets.map((other) => /** @type {[string, string]} */ ([other.id, other.name])),
  ];
  if (set && !saved) options.push(["other", changed ? t("setup.set.old", { name }) : name]);
  // A difficulty changes values of the standard set, and would overrule those of another.
  const pick = (/** @type {string} */ id) => {
    const picked = sets.find((other) => other.id === id)?.data ?? null;
    // A switch that was turned off must not overrule the set's own house rules.
    const switchedOn = rulesIn(game.name, house_rules ?? {});
    if (id !== "other") change({ set: picked, difficulty: null, preset: null, house_rules: switchedOn });
    redraw();
  };
  return [
    options.length > 1 && line(dropdown(t("setup.set"), options, set ? (saved?.id ?? "other") : "", pick)),
    changed &&
      h(
        "p.banner",
        { role: "status" },
        t("setup.set.changed", { name }),
        changed.valid && h("button.chip", { type: "button", onclick: () => pick(changed.id) }, t("setup.set.renew")),
      ),
  ];
}

/** @param {Game} game @param {Chosen} chosen @param {OnChange} change */
function difficultyChoice({ name }, { set, preset, difficulty, rules }, change) {
  const levels = set ? [] : server.games[name].difficulties;
  const level = difficulty ?? "standard";
  // The notes count the standard set's fields, and call its usual level "the printed rules".
  const noteHolds = !bringsSet(name, preset) && (level !== "standard" || Object.keys(rules).length === 0);
  return [
    row(
      "difficulty",
      levels.map((each) => [each, t(`difficulty.${each}`)]),
      level,
      change,
    ),
    levels.length > 0 && noteHolds && h("p.muted.note", null, t(`difficulty.${level}.text`)),
  ];
}

/** What someone with the boxed game needs to know. @param {Game} game */
export const realDiceNote = ({ name }) =>
  h(
    "div.warning.real-dice",
    null,
    h("p", null, t("setup.real_dice.how")),
    h("p", null, t("setup.real_dice.sheets")),
    h("a.chip", { href: `#/sets/${name}` }, icon("pencil"), t("setup.real_dice.enter")),
  );

/** @param {Game} game @param {Chosen} chosen @param {OnChange} change @param {import("../variations/choices.js").OnHelp} help */
export function gameChoices(game, chosen, change, help) {
  const { rounds, hints, real_dice, seats } = chosen;
  const info = server.games[game.name];
  const lengths = info.tables[seats.length].rounds;
  const dice = info.real_dice ? [false, true] : [];
  const more = () => [
    row("hints", onOrOff(), hints, change),
    row(
      "real_dice",
      dice.map((real) => [real, t(`setup.real_dice.${real}`)]),
      Boolean(real_dice),
      change,
    ),
  ];
  return [
    change && presetChoice(game.name, chosen, change),
    setChoice(game, chosen, change),
    difficultyChoice(game, chosen, change),
    row("rounds", plainly(lengths), rounds ?? lengths[0], change),
    change && [
      misfits(game.name, chosen),
      houseRuleChoices(game.name, chosen, change),
      childChoices(game.name, chosen, change, help),
    ],
    section(t("setup.more"), more, real_dice ? t("setup.real_dice.true") : ""),
  ];
}
