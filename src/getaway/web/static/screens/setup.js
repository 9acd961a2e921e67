/** The ways to start a table. */

import { nextRung, progressKnown, setupOf } from "../ladder/progress.js";
import { goToTable, Refusal, server } from "../lib/api.js";
import { dropdown, foldSections, nameInput, submitting } from "../lib/controls.js";
import { h, range } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { complain, openDialog } from "../lib/overlays.js";
import { preferences } from "../lib/preferences.js";
import { redraw } from "../lib/redraw.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { introduce, peopleChips, rememberPeople, sameName } from "../me/people.js";
import { cast, characterName, face } from "../table/faces.js";
import { isolated } from "../table/seats.js";
import { bringsSet, houseRules, rememberRules, rulesIn, usualRules } from "../variations/rules.js";
import { botOptions, gameChoices, playersChoice, realDiceNote, seatNote } from "./choices.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Setup} Setup */

/** @param {Game} game @param {Setup} setup */
function startTable(game, setup, refused = complain) {
  return goToTable("tables", { game: game.name, ...setup, pace: preferences.pace }).catch(refused);
}

/** Stands in place of the last game that one person set up, once they have gone back to the ladder. */
const ON_THE_LADDER = { ladder: true };

/** The rung that "Play now" starts, unless the player has chosen their own bots or rules. @param {Game} game */
export function quickRung({ name }) {
  const alone = recall(`alone.${name}`, /** @type {object | null} */ (null));
  const { preset, house_rules } = usualRules(name);
  const ownRules = bringsSet(name, preset) || Object.keys(house_rules ?? {}).length > 0;
  return (alone ? "ladder" in alone : !ownRules) ? nextRung(name) : undefined;
}

/** What "Play now" starts: the next rung, or the last game that one person set up. @param {Game} game @returns {Setup} */
export function quickSetup(game) {
  const rung = quickRung(game);
  return rung ? setupOf(rung) : { ...recall(`alone.${game.name}`, game.quickSetup), ...usualRules(game.name) };
}

/** For a game that is no rung, such as one on a set of one's own. @param {Game} game */
export const usualSeats = (game) => recall(`alone.${game.name}`, game.quickSetup).seats ?? game.quickSetup.seats;

/** From then on, "Play now" follows the ladder again. @param {Game} game @param {import("api").Rung} rung */
export function playRung(game, rung) {
  if (!quickRung(game)) remember(`alone.${game.name}`, ON_THE_LADDER);
  return startTable(game, setupOf(rung));
}

/** @param {Game} game */
export function playNow(game) {
  // What was remembered from different games may not go together.
  const refused = (/** @type {unknown} */ error) =>
    error instanceof Refusal && error.code === "house_rule" ? showSetup(game, quickSetup(game)) : complain(error);
  const ready = quickRung(game) ? progressKnown() : Promise.resolve();
  return ready.then(() => startTable(game, quickSetup(game), refused), complain);
}

/** @param {Game} game @returns {Setup} */
export const sharedSetup = (game) => ({
  ...recall(`shared.${game.name}`, { ...game.quickSetup, seats: ["human", "human"] }),
  ...usualRules(game.name),
});

/** The usual people, on the printed rules. @param {Game} game */
export function showRealDice(game) {
  const { seats, names } = sharedSetup(game);
  showSetup(game, { seats, names, difficulty: "standard", real_dice: true });
}

/** @param {Game} game @param {Setup} setup Of its seats, only the number counts. */
export function inviteFriends(game, setup = { ...game.quickSetup, ...usualRules(game.name), seats: [] }) {
  const seats = ["human", "open", ...setup.seats.slice(2).map(() => "open")];
  const rounds = seats.length === setup.seats.length ? setup.rounds : null;
  const onsubmit = submitting((name) => {
    introduce(name);
    return startTable(game, { ...setup, seats, rounds, names: [name], head_starts: [], hints_for: [] });
  });
  openDialog(
    () => t("home.invite"),
    () => nameForm(onsubmit, t("setup.open_table")),
  );
}

/** @param {ReturnType<typeof submitting>} onsubmit @param {string} action */
export function nameForm(onsubmit, action, name = preferences.name) {
  const input = nameInput(t("setup.your_name"), name, {
    placeholder: t("setup.your_name"),
    required: true,
    autofocus: true,
  });
  return h(
    "form.stack",
    { onsubmit },
    h("p", null, t("setup.name_prompt")),
    input,
    peopleChips((picked, form) => Object.assign(form.querySelector("input") ?? {}, { value: picked })),
    h("button.button.primary", null, action),
  );
}

/** Any seat a person or a bot, all on this device. @param {Game} game @param {Setup} initial */
export function showSetup(game, initial) {
  const setup = { ...initial, seats: [...initial.seats], names: [...(initial.names ?? [])] };

  /** What each seat's person gets that the others do not. */
  const helps = range(Math.max(...server.games[game.name].players)).map((index) => ({
    head_start: initial.head_starts?.[index] ?? 0,
    hints: initial.hints_for?.includes(index + 1) ?? false,
  }));
  /** The same of those who have got up, by name. @type {Map<string, typeof helps[0]>} */
  const helpsAside = new Map();
  let rulesChanged = false;

  const people = () => setup.seats.filter((kind) => kind === "human").length;

  const characters = () => cast(setup.seats.map((kind) => (kind === "human" ? null : kind)));

  /** @param {import("./choices.js").Change} change */
  function apply({ players, rule, ...rest }) {
    if (rule) rest.house_rules = { ...setup.house_rules, ...rule };
    Object.assign(setup, rest);
    rulesChanged ||= "preset" in rest || "house_rules" in rest;
    if (!players) return;
    setup.seats = range(players).map(
      (index) => setup.seats[index] ?? (initial.seats.length > 1 ? initial.seats.at(-1) : "normal"),
    );
    setup.rounds = undefined;
  }

  const humanSeats = () => range(setup.seats.length).filter((index) => setup.seats[index] === "human");
  /** @param {string} name */
  const seatOf = (name) => humanSeats().find((index) => sameName(setup.names[index], name));

  /** Someone who sits gets up. Anyone else takes the first seat without a name, or else the last. @param {string} name */
  function pick(name) {
    const own = seatOf(name);
    const seat = own ?? humanSeats().find((index) => !setup.names[index]?.trim()) ?? humanSeats().at(-1);
    if (seat === undefined) return;
    const leaving = setup.names[seat]?.trim().toLowerCase();
    if (leaving) helpsAside.set(leaving, helps[seat]);
    setup.names[seat] = own === undefined ? name : null;
    const brought = own === undefined ? helpsAside.get(name.toLowerCase()) : undefined;
    if (leaving || brought) helps[seat] = brought ?? { head_start: 0, hints: false };
    redraw();
  }

  /** @type {import("../variations/choices.js").OnHelp} */
  function help(seat, given) {
    Object.assign(helps[seat - 1], given);
    // They are meant for that person alone.
    if (given.hints) setup.hints = null;
  }

  /** @returns {import("./choices.js").Chosen} */
  function chosen() {
    const seats = setup.seats.map((kind, index) => {
      const [seat, person] = [index + 1, kind === "human"];
      const character = characters()[index];
      const name = character ? characterName(character) : isolated(setup.names[index]?.trim() || t("player", { seat }));
      const { head_start, hints } = helps[index];
      return {
        seat,
        name,
        person,
        bot: !person,
        head_start: person ? head_start : 0,
        hints: person && people() > 1 && hints,
      };
    });
    const values = { ...setup.set, ...setup.house_rules };
    for (const { key, type } of houseRules(game.name))
      if (type === "seats")
        values[key] = helps.map((_, index) => seats[index]?.head_start || (values[key]?.[index] ?? 0));
    const hints = setup.hints ?? ((game.cooperative || people() < 2) && !seats.some((seat) => seat.hints));
    return { ...setup, seats, hints, rules: rulesIn(game.name, values) };
  }

  /** @param {string} kind @param {number} index */
  function seatRow(kind, index) {
    const label = t("player", { seat: index + 1 });
    const character = characters()[index];
    const oninput = (/** @type {{target: HTMLInputElement}} */ event) => {
      setup.names[index] = event.target.value;
      redraw();
    };
    return h(
      "li",
      null,
      h(`span.avatar.seat-${index + 1}`, { "aria-hidden": true }, character ? face(character) : index + 1),
      h(
        "div.grow",
        null,
        character
          ? h("b", null, characterName(character))
          : nameInput(t("setup.name_of", { name: label }), setup.names[index] ?? "", { placeholder: label, oninput }),
        h("small", null, seatNote(game, index + 1, setup.seats.length)),
      ),
      dropdown(label, [["human", t("setup.person")], ...botOptions(game, kind)], kind, (value) =>
        setup.seats.splice(index, 1, value),
      ),
    );
  }

  const onsubmit = submitting(() => {
    const { seats } = chosen();
    const table = {
      ...setup,
      names: setup.seats.map((kind, index) => (kind === "human" && setup.names[index]?.trim()) || null),
      head_starts: seats.map((seat) => seat.head_start),
      hints_for: seats.filter((seat) => seat.hints).map(({ seat }) => seat),
    };
    const { preset, house_rules, ...company } = table;
    // A set or real dice are for this game only, so that "Play now" never surprises.
    if (people() && !setup.set && !setup.real_dice)
      remember(`${people() > 1 ? "shared" : "alone"}.${game.name}`, company);
    if (rulesChanged && !initial.set && !initial.real_dice) rememberRules(game.name, { preset, house_rules });
    const started = startTable(game, table);
    if (people() > 1) rememberPeople(table.names).catch(complain);
    return started;
  });

  const invite = h(
    "button.button",
    { type: "button", onclick: () => inviteFriends(game, setup) },
    icon("phone"),
    t("home.invite"),
  );
  foldSections();
  openDialog(
    () => t(initial.real_dice ? "home.real_dice" : game.name),
    () =>
      h(
        "form.stack",
        { onsubmit },
        initial.real_dice && setup.real_dice && realDiceNote(game),
        playersChoice(game, setup.seats.length, apply),
        people() > 0 && peopleChips(pick, (name) => seatOf(name) !== undefined),
        h("ul.seat-list", null, setup.seats.map(seatRow)),
        gameChoices(game, chosen(), apply, help),
        !initial.real_dice && setup.real_dice && realDiceNote(game),
        h("div.actions.pinned", null, setup.set && invite, h("button.button.primary", null, t("setup.start"))),
      ),
  );
}
