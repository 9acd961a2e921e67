/** A game's lesson, step by step. The server holds the script; the game's `learn` folder, the words and pointers. */

import { lost, Refusal, request, server } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { usingKeyboard } from "../lib/input.js";
import { closeDialog, complain, hush, openDialog } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { play } from "../lib/sound.js";
import { t } from "../lib/words.js";
import { showRules } from "../screens/rules.js";
import { showSettings } from "../screens/settings.js";
import { playNow } from "../screens/setup.js";
import { listAddress } from "./progress.js";
import { ExerciseTable, unlessRefused } from "./table.js";

/** @typedef {import("api").LessonStep} LessonStep */

/** @type {import("../screens/later.js").Opener} */
export async function open(game, wanted, closed) {
  const { pointer } = await import(`../${game.name}/learn/index.js`).catch(lost);
  const first = await fetchStep(game, 1, []);
  const number = first.steps[Number(wanted) - 1] ? Number(wanted) : 1;
  return new Lesson(game, pointer, closed, number, number > 1 ? await fetchStep(game, number, []) : first);
}

/** @param {import("../types.js").Game} game @param {number} number @param {string[]} moves @returns {Promise<LessonStep>} */
async function fetchStep(game, number, moves) {
  try {
    const { step, error } = await request("POST", `lessons/${game.name}/${number}`, { moves }, true);
    return unlessRefused(step, error);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "not_the_lesson")) throw error;
    const { step, why } = error.facts;
    const words = [why && t(`${game.name}.lesson.why.${why}`), t(`${game.name}.lesson.${step}.wrong`)];
    throw new Refusal({ code: error.code, facts: { words: words.filter(Boolean).join(" ") } });
  }
}

class Lesson {
  /**
   * @param {import("../types.js").Game} game
   * @param {import("./types.js").Pointer} pointer
   * @param {AbortSignal} closed
   * @param {number} number
   * @param {LessonStep} step
   */
  constructor(game, pointer, closed, number, step) {
    this.game = game;
    this.pointer = pointer;
    this.closed = closed;
    this.number = number;
    this.step = step;
    /** The step that was last asked for, which may still be on its way. */
    this.wanted = number;
    /** Whether the learner has made this step's moves. */
    this.made = false;
    this.table = this.#newTable();
    /** @type {Element[]} */
    this.pointed = [];
    /** The step that the list beside the board has last been scrolled to. @type {Element | null} */
    this.listed = null;
  }

  #newTable() {
    /** @type {ExerciseTable} */
    const table = new ExerciseTable(this.step.views[0], {
      ask: (moves) => fetchStep(this.game, this.number, moves),
      play: (moves) => this.#play(table, moves),
    });
    return table;
  }

  /** @param {ExerciseTable} table @param {string[]} moves */
  async #play(table, moves) {
    const { game, number } = this;
    const made = await fetchStep(game, number, moves);
    const next = made.goes_on ? await fetchStep(game, number + 1, []) : null;
    await table.show(next ? [...made.views.slice(0, -1), ...next.views] : made.views);
    if (table !== this.table || this.closed.aborted) return;
    if (next) {
      this.#enter(number + 1, next);
      // A choice that was made ahead, such as a way tapped with its card, would play the new step before it is read.
      if (table.board.forcedMove()) this.table = this.#newTable();
      return;
    }
    Object.assign(this, { step: made, made: true });
    if (this.finished) play("won");
  }

  /** @param {number} number @param {LessonStep} step */
  #enter(number, step) {
    Object.assign(this, { number, wanted: number, step, made: false });
    history.replaceState(null, "", `#/learn/${this.game.name}/${number}`);
    redraw();
  }

  /** @param {number} number */
  async go(number) {
    if (!this.step.steps[number - 1]) return;
    this.wanted = number;
    closeDialog();
    hush();
    try {
      const step = await fetchStep(this.game, number, []);
      if (number !== this.wanted || this.closed.aborted) return;
      this.#enter(number, step);
      this.table = this.#newTable();
    } catch (error) {
      this.wanted = this.number;
      complain(error);
    }
  }

  get key() {
    return this.step.steps[this.number - 1];
  }

  get finished() {
    return this.step.done && this.number === this.step.steps.length;
  }

  title() {
    return `${t("lesson.title", { game: t(this.game.name) })} · Getaway`;
  }

  render() {
    const { game, number, step, made } = this;
    const words = `${game.name}.lesson.${this.key}`;
    const other = this.table.view.seats.length > 1 && this.table.name(2);
    return this.table.render({
      note: {
        place: t("lesson.step", { number, count: step.steps.length }),
        lead: made ? t(this.finished ? "lesson.finished" : "lesson.well_done") : `${t(words)}.`,
        text: t(made ? `${words}.done` : `${words}.text`, { other }),
        mood: made ? "good" : "",
      },
      tools: this.#tools(),
      panel: [h("h2", null, t("lesson.steps")), this.#contents()],
      resting: step.done && (this.finished ? this.#waysOn() : this.#nextButton()),
      point: () => this.#point(),
    });
  }

  #nextButton() {
    const props = { key: "on", "data-start": true, onclick: () => this.go(this.number + 1) };
    return h("button.button.primary", props, t("lesson.next"), icon("next"));
  }

  #waysOn() {
    const { game } = this;
    return [
      h("a.button", { href: `#/rules/${game.name}` }, t("menu.rules")),
      server.games[game.name].puzzles && h("a.button", { href: listAddress(game.name) }, t("puzzle.all")),
      h(
        "button.button.primary",
        { key: "play", "data-start": true, onclick: () => playNow(game) },
        icon("play"),
        t("home.play_now"),
      ),
    ];
  }

  #tools() {
    const { number, step, table } = this;
    const count = step.steps.length;
    const showMe = () => {
      if (!table.sending) table.board.tryOut(step.solution);
      hush();
    };
    /** @param {"undo" | "last"} sign @param {string} label @param {number} by */
    const stepper = (sign, label, by) =>
      iconButton(sign, label, {
        "aria-disabled": !step.steps[number + by - 1],
        "data-repeat": true,
        onclick: () => this.go(this.wanted + by),
      });
    const showMenu = () =>
      openDialog(
        () => t("lesson.steps"),
        () => this.#contents(),
      );
    return [
      h(
        "div.progress",
        { "aria-hidden": true },
        h("span", null, `${number}/${count}`),
        h("i", { style: { "--share": (number - 1 + Number(this.made)) / count } }),
      ),
      !step.done && iconButton("bulb", t("lesson.show_me"), { key: "show", onclick: showMe, "aria-keyshortcuts": "H" }),
      stepper("undo", t("lesson.back"), -1),
      stepper("last", t("lesson.skip"), 1),
      iconButton("menu", t("menu"), { key: "menu", onclick: showMenu, class: { "narrow-only": true } }),
    ];
  }

  #contents() {
    const { game, step } = this;
    /** @param {Element} item */
    const keepInView = (item) => {
      if (item !== this.listed && item.closest(".side")) {
        this.listed = item;
        item.scrollIntoView({ block: "nearest" });
      }
    };
    const items = step.steps.map((key, index) => {
      const props = { "aria-current": index + 1 === this.number ? "step" : null, onclick: () => this.go(index + 1) };
      return h(
        "li",
        index + 1 === this.number ? { after: keepInView } : null,
        h("button", props, h("span", null, index + 1), t(`${game.name}.lesson.${key}`)),
      );
    });
    return [
      h(
        "div.chips",
        null,
        h("button.chip", { onclick: () => this.go(1) }, icon("first"), t("lesson.restart")),
        h("button.chip", { onclick: () => showRules(game) }, icon("book"), t("menu.rules")),
        h("button.chip", { onclick: () => showSettings(null) }, icon("settings"), t("menu.settings")),
      ),
      h("ol.contents", null, items),
    ];
  }

  /** Rings what comes next, and brings it into view when it is new. */
  #point() {
    const { table, step } = this;
    const wanted = this.made || table.sending ? [] : this.pointer(this.key, step.solution, table.view.scene);
    const found = wanted.flatMap((element) => element ?? []);
    const fresh = found[0] !== this.pointed[0] && found[0];
    for (const element of this.pointed) element.toggleAttribute("data-pointed", found.includes(element));
    for (const element of found) element.toggleAttribute("data-pointed", true);
    if (fresh instanceof HTMLElement) fresh.scrollIntoView({ block: "nearest" });
    // The page's own choice of the focus comes after drawing, and this one must come last.
    if (fresh && usingKeyboard()) queueMicrotask(() => lead(fresh));
    this.pointed = found;
  }
}

/** Takes the keyboard to a ring, unless it is busy outside the board. @param {Element} ringed */
function lead(ringed) {
  if (document.activeElement?.closest(".bar, .side, dialog")) return;
  /** @type {HTMLElement | null} */ (ringed.closest("button, [role=button]"))?.focus();
}
