/** "Learn from my mistakes": my costliest decisions, dealt again one after another. The coach judges each try. */

import { isPrinciple, principleButton, principleTitle } from "../coach/principles.js";
import { deciderOf } from "../coach/reader.js";
import { GAMES } from "../games.js";
import { lost, pause, Refusal, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { complain, hush } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { play } from "../lib/sound.js";
import { loadStyle } from "../lib/styles.js";
import { inMyLanguage, t } from "../lib/words.js";
import { logList } from "../table/log.js";
import { ExerciseTable, unlessRefused } from "./table.js";

/** @typedef {{table: string, move: number}} Place Where a mistake was made. */
/** @typedef {import("api").Step & Record<"played" | "better", import("api").Option>} Mistake */
/** @typedef {import("../types.js").Screen} Screen */

const MOST = 8;
const ASK_AGAIN = 1000;

/** Those of one game. @param {string} table @param {number} seat @param {AbortSignal} closed @returns {Promise<Screen>} */
export async function openForTable(table, seat, closed) {
  const back = `#/t/${table}/review`;
  /** @type {import("api").Review} */
  const review = await request("GET", `tables/${table}/review`);
  const mistakes = review.done ? (review.summaries[seat - 1]?.mistakes ?? []) : [];
  const places = mistakes.map((index) => ({ table, move: review.steps[index].first }));
  return open(places, back, closed);
}

/** Those of my last reviewed games. @param {string} game @param {string | undefined} person @param {AbortSignal} closed @returns {Promise<Screen>} */
export async function openForResults(game, person, closed) {
  /** @type {import("api").Results} */
  const { games } = await (person ? request("GET", `results?person=${person}`) : request("GET", "results"));
  const recent = games[game].recent.filter(({ review }) => review?.worst.length).slice(-MOST);
  const places = recent.flatMap(({ table, review }) => review?.worst.map((mistake) => ({ table, ...mistake })) ?? []);
  return open(
    places.sort((one, other) => other.cost - one.cost),
    "#/results",
    closed,
  );
}

/** @param {Place[]} places @param {string} back @param {AbortSignal} closed */
async function open(places, back, closed) {
  if (!places.length) throw new Refusal({ code: "no_mistakes" });
  const chosen = places.slice(0, MOST);
  const exercise = await fetchExercise(chosen[0]);
  await loadStyle(`${exercise.start.game}/learn`)?.catch(lost);
  return new MistakesScreen(chosen, exercise, back, closed);
}

/** @param {Place} place */
async function fetchExercise({ table, move }) {
  /** @type {import("api").Review} */
  const { steps } = await request("GET", `tables/${table}/review`);
  const step = /** @type {Mistake} */ (steps.find(({ first }) => first === move));
  /** @param {string[]} moves */
  async function ask(moves, judge = false) {
    const body = { at: move - 1, seat: /** @type {number} */ (deciderOf(step)), moves, judge };
    /** @type {import("api").Practice} */
    const answer = await request("POST", `tables/${table}/practice?lean=true`, body, true);
    return { ...answer, view: unlessRefused(answer.view, answer.error) };
  }
  /** @param {string} piece */
  const pick = (piece) => request("POST", `tables/${table}/pick`, { piece, at: move - 1 }, true);
  return { step, ask, pick, start: (await ask([])).view };
}

/** @param {string[]} one @param {string[]} other */
const sameMoves = (one, other) => one.length === other.length && one.every((move) => other.includes(move));

class MistakesScreen {
  /** @param {Place[]} places @param {Awaited<ReturnType<typeof fetchExercise>>} exercise @param {string} back @param {AbortSignal} closed */
  constructor(places, exercise, back, closed) {
    this.places = places;
    this.exercise = exercise;
    this.back = back;
    this.closed = closed;
    this.game = exercise.start.game;
    this.index = 0;
    /** The exercises in which a good move was found without a look at the better one. @type {Set<number>} */
    this.solved = new Set();
    /** Whether the better move has been shown for this exercise, and whether it is on the board now. */
    this.seen = this.showing = false;
    /** The verdict on this try, or why there is none yet. @type {import("api").Attempt | "judging" | "compiling" | null} */
    this.attempt = null;
    this.table = this.#newTable();
  }

  #newTable() {
    const { start, ask, pick } = this.exercise;
    /** @type {ExerciseTable} */
    const table = new ExerciseTable(start, {
      ask: async (moves) => ({ views: [(await ask(moves)).view] }),
      play: (moves) => this.#play(table, moves),
      pick,
    });
    return table;
  }

  /** What the review has said already, so that it holds here too. @param {string[]} moves @returns {import("api").Attempt | null} */
  #known(moves) {
    const { played, better, cost, principle } = this.exercise.step;
    if (sameMoves(moves, better.moves)) return { played: better, cost: 0, mistake: false, principle: null };
    return sameMoves(moves, played.moves) ? { played, cost: cost ?? 0, mistake: true, principle } : null;
  }

  /** @param {ExerciseTable} table @param {string[]} moves */
  async #play(table, moves) {
    const { ask } = this.exercise;
    const isCurrent = () => table === this.table && !this.closed.aborted;
    let attempt = this.#known(moves);
    const { view } = await ask(moves);
    if (!isCurrent()) return;
    this.attempt = "judging";
    await table.show([{ ...view, acts_for: [] }]);
    try {
      while (!attempt && isCurrent()) {
        const answer = await ask(moves, true);
        ({ attempt } = answer);
        if (answer.compiling && isCurrent()) this.attempt = "compiling";
        redraw();
        if (!attempt) await pause(ASK_AGAIN);
      }
    } catch (error) {
      if (isCurrent()) this.restart();
      throw error;
    }
    if (!attempt || !isCurrent()) return;
    this.attempt = attempt;
    if (!attempt.mistake && !this.seen) this.solved.add(this.index);
    play(attempt.mistake ? "tap" : "good");
  }

  restart() {
    Object.assign(this, { attempt: null, showing: false, table: this.#newTable() });
    hush();
    redraw();
  }

  reveal() {
    this.restart();
    this.seen = this.showing = true;
    this.table.board.tryOut(this.exercise.step.better.moves);
  }

  get #isLast() {
    return this.index === this.places.length - 1;
  }

  async next() {
    if (this.#isLast) return location.assign(this.back);
    const index = this.index + 1;
    const exercise = await fetchExercise(this.places[index]).catch(complain);
    if (!exercise || index !== this.index + 1) return;
    Object.assign(this, { index, exercise, seen: false });
    this.restart();
  }

  title() {
    return `${t("coach.practise")} · Getaway`;
  }

  render() {
    const { attempt, index, places, game } = this;
    const place = t("mistakes.place", { at: index + 1, count: places.length });
    const judged = typeof attempt === "object" && attempt;
    const tools = [
      h("div.progress", { style: { "--share": (index + 1) / places.length } }, place, h("i")),
      iconButton("bulb", t("coach.uncover"), { onclick: () => this.reveal() }),
      iconButton("last", t("mistakes.skip"), { onclick: () => this.next() }),
    ];
    return this.table.render({
      note: { place: `${place}.`, ...this.#note() },
      back: this.back,
      tools,
      panel: [
        (judged || this.showing) && principleButton(game, this.exercise.step.principle),
        h("h2", null, t("log")),
        logList(this.table),
      ],
      resting: attempt && (judged ? this.#waysOn(judged) : h("div.spinner")),
    });
  }

  /** @returns {import("./table.js").Note} */
  #note() {
    const { attempt, game } = this;
    const { step } = this.exercise;
    const amount = GAMES[game].coaching.cost;
    if (attempt === "judging") return { lead: t("coach.thinking"), text: "" };
    if (attempt === "compiling") return { lead: t("coach.compiling"), text: t("coach.compiling.text") };
    if (!attempt && this.showing) return { lead: t("mistakes.better"), text: inMyLanguage(step.better.reason) };
    if (!attempt) return { lead: t("mistakes.task"), text: t("mistakes.task.text", { cost: amount(step.cost ?? 0) }) };
    if (!attempt.mistake) {
      const tally = this.#isLast ? t("mistakes.tally", { solved: this.solved.size, count: this.places.length }) : "";
      const text = `${inMyLanguage(attempt.played.reason)} ${tally}`;
      return { lead: t(this.showing ? "mistakes.shown" : "mistakes.good"), text, mood: "good" };
    }
    const same = sameMoves(attempt.played.moves, step.played.moves);
    const kind = same ? "same" : attempt.cost < (step.cost ?? 0) / 2 ? "closer" : "bad";
    const { principle } = attempt;
    const { drawback } = attempt.played;
    const habit =
      principle && isPrinciple(game, principle) && t("mistakes.remember", { habit: principleTitle(game, principle) });
    const text = [t("mistakes.cost", { cost: amount(attempt.cost) }), habit || (drawback && inMyLanguage(drawback))];
    return { lead: t(`mistakes.${kind}`), text: text.filter(Boolean).join(" "), mood: "bad" };
  }

  /** @param {import("api").Attempt} attempt */
  #waysOn({ mistake, played }) {
    const reveal = h(
      "button.button",
      { key: "reveal", onclick: () => this.reveal() },
      icon("bulb"),
      t("mistakes.reveal"),
    );
    /** @param {string} key @param {() => void} onclick @param {import("../types.js").Child} label */
    const main = (key, onclick, label) => h("button.button.primary", { key, onclick, "data-start": true }, label);
    if (mistake) return [reveal, main("again", () => this.restart(), [icon("undo"), t("puzzle.again")])];
    return [
      !sameMoves(played.moves, this.exercise.step.better.moves) && reveal,
      main("next", () => this.next(), this.#isLast ? t("mistakes.finish") : [t("mistakes.next"), icon("next")]),
    ];
  }
}
