/** The ways to start a table. */

import { enter } from "../lib/api.js";
import { dropdown, nameInput, submitting } from "../lib/controls.js";
import { h, range } from "../lib/dom.js";
import { complain, openDialog } from "../lib/overlays.js";
import { preferences } from "../lib/preferences.js";
import { redraw } from "../lib/redraw.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { introduce, peopleChips, rememberPeople, sameName } from "../me/people.js";
import { botOptions, gameChoices, playersChoice, seatNote } from "./choices.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Setup} Setup */

/** @param {Game} game @param {Setup} setup */
function startTable(game, setup) {
  enter("tables", { game: game.name, ...setup, pace: preferences.pace }).then(
    (id) => location.assign(`#/t/${id}`),
    complain,
  );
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
    introduce(name);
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
    peopleChips((picked, form) => Object.assign(form.querySelector("input") ?? {}, { value: picked })),
    h("button.button.primary", null, action),
  );
}

/** Any seat a person or a bot, all on this device. @param {Game} game @param {Setup} initial */
export function showSetup(game, initial) {
  const setup = { ...initial, seats: [...initial.seats], names: [...(initial.names ?? [])] };

  const people = () => setup.seats.filter((kind) => kind === "human").length;

  /** @param {import("./choices.js").Change} change */
  function apply({ players, ...rest }) {
    Object.assign(setup, rest);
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
    if (seat !== undefined) setup.names[seat] = own === undefined ? name : null;
    redraw();
  }

  /** @param {string} kind @param {number} index */
  function seatRow(kind, index) {
    const label = t("player", { seat: index + 1 });
    const oninput = (/** @type {{target: HTMLInputElement}} */ event) => {
      setup.names[index] = event.target.value;
      redraw();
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
        h("small", null, seatNote(game, index + 1, setup.seats.length)),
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
    // A set or real dice are for this game only, so that "Play now" never surprises.
    if (people() && !setup.set && !setup.real_dice)
      remember(`${people() > 1 ? "shared" : "alone"}.${game.name}`, chosen);
    startTable(game, chosen);
    if (people() > 1) rememberPeople(chosen.names).catch(complain);
  });

  openDialog(
    () => t(game.name),
    () => {
      const players = setup.seats.length;
      const hints = setup.hints ?? (game.cooperative || people() < 2);
      return h(
        "form.stack",
        { onsubmit },
        playersChoice(game, players, apply),
        people() > 0 && peopleChips(pick, (name) => seatOf(name) !== undefined),
        h("ul.seat-list", null, setup.seats.map(seatRow)),
        gameChoices(game, { ...setup, players, hints }, apply),
        h("button.button.primary", null, t("setup.start")),
      );
    },
  );
}
