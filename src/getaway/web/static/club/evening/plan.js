/** The dialog in which an organiser opens an evening. */

import { savedSets } from "../../editor/shelf.js";
import { GAMES } from "../../games.js";
import { request, requestId, server } from "../../lib/api.js";
import { choice, dropdown, section } from "../../lib/controls.js";
import { h, range } from "../../lib/dom.js";
import { closeDialog, complain, openDialog } from "../../lib/overlays.js";
import { t } from "../../lib/words.js";
import { duration } from "../../table/countdown.js";
import { bringsSet } from "../../variations/rules.js";

export const MAX_ROUNDS = 12;
const MOVE_TIMES = [60, 120, 300, 900, 3600];
/** Those choices that hold for one game only. `set` is the name of a preset, or the id of one of the player's own. */
const USUAL = { players: 2, difficulty: "standard", set: "" };

/** @param {string} club */
export function showPlan(club) {
  const plan = { ...USUAL, game: Object.keys(GAMES)[0], rounds: 3, move_time: 120, playing: true, id: requestId() };
  const change = (/** @type {Partial<typeof plan>} */ changes) => Object.assign(plan, changes);
  const ownSet = () => savedSets(plan.game).find(({ id }) => id === plan.set)?.data ?? null;
  const levels = () => (ownSet() ? [] : server.games[plan.game].difficulties);

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const difficulty = levels().length && plan.difficulty !== USUAL.difficulty ? plan.difficulty : null;
    const preset = bringsSet(plan.game, plan.set) ? plan.set : null;
    return request("POST", `clubs/${club}/evenings`, { ...plan, difficulty, preset, set: ownSet() }).then(
      closeDialog,
      complain,
    );
  }

  /**
   * @template {keyof typeof plan} Key
   * @param {Key} key @param {string} label @param {(typeof plan)[Key][]} values @param {(value: (typeof plan)[Key]) => string} text
   */
  const row = (key, label, values, text) =>
    values.length > 1 &&
    choice(
      label,
      values.map((value) => [value, text(value)]),
      plan[key],
      (value) => change({ ...(key === "game" && USUAL), [key]: value }),
    );

  /** @param {"rounds" | "move_time" | "set"} key @param {string} label @param {[string | number, string][]} options */
  const list = (key, label, options) =>
    options.length > 1 &&
    h(
      "div.row.set-choice",
      { key },
      h("span.muted", null, label),
      dropdown(
        label,
        options.map(([value, text]) => [String(value), text]),
        String(plan[key]),
        (value) => change({ [key]: key === "set" ? value : Number(value) }),
      ),
    );

  /** @returns {[string, string][]} */
  function sets() {
    const { game } = plan;
    const presets = Object.keys(server.games[game].presets).filter((name) => bringsSet(game, name));
    return [
      ["", t("setup.set.standard")],
      ...presets.map((name) => /** @type {[string, string]} */ ([name, t(`${game}.preset.${name}`)])),
      ...savedSets(game).map(({ id, name }) => /** @type {[string, string]} */ ([id, name])),
    ];
  }

  function more() {
    const [fewest, most] = server.games[plan.game].players;
    return [
      row("players", t("evening.plan.players"), range(most + 1).slice(fewest), String),
      row("difficulty", t("setup.difficulty"), levels(), (level) => t(`difficulty.${level}`)),
      list(
        "move_time",
        t("setup.move_time"),
        MOVE_TIMES.map((seconds) => [seconds, duration(seconds)]),
      ),
    ];
  }

  const form = () =>
    h(
      "form.stack",
      { onsubmit },
      h("p", { id: "dialog-text" }, t("evening.pitch")),
      row("game", t("evening.plan.game"), Object.keys(GAMES), (game) => t(game)),
      list("set", t("setup.set"), sets()),
      list(
        "rounds",
        t("evening.plan.rounds"),
        range(MAX_ROUNDS).map((index) => [index + 1, String(index + 1)]),
      ),
      row("playing", t("evening.plan.playing"), [true, false], (yes) =>
        t(yes ? "evening.plan.playing.yes" : "evening.plan.playing.no"),
      ),
      section(t("setup.more"), more),
      h("div.actions.pinned", null, h("button.button.primary", null, t("evening.plan.open"))),
    );
  openDialog(() => t("evening.plan"), form);
}
