/** The ways to start a table. */

import { enter, server } from "../lib/api.js";
import { choice, dropdown, nameInput, submitting } from "../lib/controls.js";
import { h, range } from "../lib/dom.js";
import { complain, openDialog } from "../lib/overlays.js";
import { prefer, preferences } from "../lib/preferences.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { botLabel } from "../table/seats.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Setup} Setup */

let starting = false;

/** @param {Game} game @param {Setup} setup */
async function startTable(game, setup) {
  if (starting) return;
  starting = true;
  await enter("tables", { game: game.name, ...setup, pace: preferences.pace }).then(
    (id) => location.assign(`#/t/${id}`),
    complain,
  );
  starting = false;
}

/** What "Play now" starts: the last game that one person set up. @param {Game} game @returns {Setup} */
export const quickSetup = (game) => recall(`alone.${game.name}`, game.quickSetup);

/** @param {Game} game */
export const playNow = (game) => startTable(game, quickSetup(game));

/** @param {Game} game @returns {Setup} */
export const sharedSetup = (game) => recall(`shared.${game.name}`, { ...game.quickSetup, seats: ["human", "human"] });

/** @param {Game} game */
export function inviteFriends(game) {
  const onsubmit = submitting((name) => {
    prefer({ name });
    startTable(game, { ...game.quickSetup, seats: ["human", "open"], names: [name, null] });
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
    h("button.button.primary", null, action),
  );
}

/**
 * The number of players, and the difficulty or length of the game.
 * @param {Game} game
 * @param {{players: number, difficulty?: string | null, rounds?: number | null}} chosen
 * @param {((change: {players?: number, difficulty?: string, rounds?: number}) => unknown) | null} change
 */
export function gameChoices(game, { players, difficulty, rounds }, change) {
  const info = server.games[game.name];
  const [fewest, most] = info.players;
  const counts = range(most - fewest + 1).map((index) => fewest + index);
  const lengths = game.matchLengths(players);
  const level = difficulty ?? "standard";
  /** @template T @param {string} key @param {T[]} values @param {(value: T) => string} text @param {T} value */
  const row = (key, values, text, value) =>
    values.length > 0 &&
    choice(
      t(`setup.${key}`),
      values.map((option) => [option, text(option)]),
      value,
      change && ((option) => change({ [key]: option })),
    );
  return [
    row("players", counts, String, players),
    row("difficulty", info.difficulties, (name) => t(`difficulty.${name}`), level),
    info.difficulties.length > 0 && h("p.muted.note", null, t(`difficulty.${level}.text`)),
    row("rounds", lengths, String, rounds ?? lengths[0]),
  ];
}

/** @param {Game} game @returns {[string, string][]} */
export const botOptions = (game) => server.games[game.name].bots.map((level) => [level, botLabel(level)]);

/** Any seat a person or a bot, all on this device. @param {Game} game @param {Setup} initial */
export function showSetup(game, initial) {
  const setup = { ...initial, seats: [...initial.seats], names: [...(initial.names ?? [])] };

  /** @param {{players?: number, difficulty?: string, rounds?: number}} change */
  function apply({ players, ...rest }) {
    Object.assign(setup, rest);
    if (!players) return;
    setup.seats = range(players).map(
      (index) => setup.seats[index] ?? (initial.seats.length > 1 ? initial.seats.at(-1) : "normal"),
    );
    setup.rounds = undefined;
  }

  /** @param {string} kind @param {number} index */
  function seatRow(kind, index) {
    const label = t("player", { seat: index + 1 });
    const oninput = (/** @type {{target: HTMLInputElement}} */ event) => {
      setup.names[index] = event.target.value;
    };
    return h(
      "li",
      null,
      h(`span.avatar.seat-${index + 1}`, { "aria-hidden": true }, index + 1),
      h(
        "div.grow",
        null,
        kind === "human"
          ? nameInput(t("setup.name_of", { name: label }), setup.names[index] ?? "", { placeholder: label, oninput })
          : h("b", null, t(`bot.name.${index + 1}`)),
        h("small", null, game.seatNote(index + 1, setup.seats.length)),
      ),
      dropdown(label, [["human", t("setup.person")], ...botOptions(game)], kind, (value) =>
        setup.seats.splice(index, 1, value),
      ),
    );
  }

  const onsubmit = submitting(() => {
    const chosen = {
      ...setup,
      names: setup.seats.map((kind, index) => (kind === "human" && setup.names[index]?.trim()) || null),
    };
    const people = setup.seats.filter((kind) => kind === "human").length;
    if (people) remember(`${people > 1 ? "shared" : "alone"}.${game.name}`, chosen);
    startTable(game, chosen);
  });

  openDialog(
    () => t(game.name),
    () => {
      const [players, ...rest] = gameChoices(game, { ...setup, players: setup.seats.length }, apply);
      return h(
        "form.stack",
        { onsubmit },
        players,
        h("ul.seat-list", null, setup.seats.map(seatRow)),
        rest,
        h("button.button.primary", null, t("setup.start")),
      );
    },
  );
}
