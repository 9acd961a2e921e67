/** What a review found: how the game went for its reader, and the decisions that mattered most. */

import { GAMES } from "../games.js";
import { goToTable, request } from "../lib/api.js";
import { choice } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { inMyLanguage, percent, t } from "../lib/words.js";
import { ledger } from "./ledger.js";
import { principleButton } from "./principles.js";
import { deciderOf, likelyReader } from "./reader.js";

/** @typedef {import("api").Review} Review */
/** @typedef {import("api").Step} Step */

export class Verdict {
  /** @param {import("../table/playback.js").Playback} playback */
  constructor(playback) {
    this.playback = playback;
    this.table = playback.table;
    this.game = this.table.view.game;
    this.coaching = GAMES[this.game].coaching;
    /** The seat for which the review speaks. */
    this.reader = likelyReader(this.table);
    /** The scene before each step that has been asked for. @type {Map<number, unknown>} */
    this.scenes = new Map();
    /** The steps whose better move has been uncovered. @type {Set<number>} */
    this.uncovered = new Set();
    /** The first move of the decision that "Go there" has put on the board. @type {number | null} */
    this.visited = null;
  }

  /** The step that the board shows: the last one made, or the one that was asked for and is still to come. @param {Review} review */
  stepOnShow({ steps }) {
    const { playback } = this;
    const { stop } = playback;
    if (this.visited && playback.stopAt(this.visited - 1) !== stop) this.visited = null;
    if (this.visited) return steps.find((step) => step.first === this.visited);
    const reached = steps.filter((step) => playback.stopAt(step.last) <= stop);
    const here = reached.filter((step) => playback.stopAt(step.last) === stop);
    return stop > 0 ? (here.find((step) => step.mistake) ?? here[0] ?? reached.at(-1)) : undefined;
  }

  /** @param {Step} step */
  visit(step) {
    this.playback.jump(this.playback.stopAt(step.first - 1));
    this.visited = step.first;
  }

  /** One line on the step that the board shows. @param {Step | undefined} step */
  remark(step) {
    if (!step) return t("coach.scrub");
    const { change, value } = this.coaching;
    const ahead = step.first === this.visited;
    const made = step.seat === null ? "luck" : step.mistake ? "mistake" : step.hinted ? "hinted" : "fine";
    const decider = deciderOf(step);
    const who = decider ? this.table.who(decider) : {};
    const values = { ...who, luck: change(step.luck ?? 0, true), cost: change(step.cost ?? 0, false) };
    const judgement = t(`coach.step.${ahead ? "ahead" : made}`, values);
    const odds = `${this.coaching.meaning(step.favours.includes(this.reader))}: ${value(ahead ? step.before : step.value)}.`;
    // An abbreviated unit brings its own full stop.
    return `${judgement} ${odds}`.replace("..", ".");
  }

  /** How it went for the reader, in a few words. @param {import("api").FinishedReview} review */
  opening({ summaries }) {
    const { verdict, accuracy, luck, advice, principle } = summaries[this.reader - 1];
    /** @param {string} label @param {string} text */
    const tile = (label, text) => h("div", null, h("dt", null, t(label)), h("dd", null, text));
    return [
      h("h2.verdict", null, inMyLanguage(verdict)),
      h(
        "dl.grades",
        null,
        tile("coach.accuracy", accuracy === null ? "–" : percent(accuracy)),
        tile("coach.fortune", inMyLanguage(luck)),
      ),
      h(
        "div.advice",
        null,
        h("small.muted", null, t("coach.next_time")),
        principleButton(this.game, principle) ?? h("p", null, inMyLanguage(advice)),
      ),
    ];
  }

  readerChoice() {
    const options = this.table.view.seats.map(
      (_, index) => /** @type {[number, string]} */ ([index + 1, this.table.name(index + 1)]),
    );
    const choose = (/** @type {number} */ reader) => Object.assign(this, { reader });
    return options.length > 1 && choice(t("coach.reader"), options, this.reader, choose);
  }

  /** @param {Step} step */
  sceneBefore({ first }) {
    if (!this.scenes.has(first)) {
      this.scenes.set(first, null);
      request("GET", `tables/${this.table.view.id}?at=${first - 1}&log_from=${first}`).then(({ scene }) => {
        this.scenes.set(first, scene);
        redraw();
      }, complain);
    }
    return this.scenes.get(first);
  }

  /** The played move beside the better one, which stays covered for whoever wants to find it alone. @param {Step} step @param {number | null} rank */
  decision(step, rank) {
    const { seat, played, better, first, cost } = step;
    const scene = this.sceneBefore(step);
    if (!seat || !played || !better || !scene) return null;
    const { picture, value, change } = this.coaching;
    const decider = deciderOf(step) ?? seat;
    // The values are the reader's, for whom an opponent's better move would have the lower one.
    const ownSide = step.favours.includes(seat) === step.favours.includes(this.reader);
    const uncovered = this.uncovered.has(first);
    const uncover = () => {
      this.uncovered.add(first);
      redraw();
    };
    const retry = () => goToTable(`tables/${this.table.view.id}/retry`, { at: first - 1, seat }).catch(complain);
    /** @param {string} name @param {import("api").Option} option @param {boolean} shown */
    const side = (name, option, shown) =>
      h(
        `figure.${name}`,
        null,
        h("figcaption", null, t(`coach.${name}`), ownSide && h("b", null, value(option.value))),
        shown
          ? h("div.option-picture", { inert: true }, picture(option, scene))
          : h("button.option-picture.covered", { onclick: uncover }, icon("eye"), t("coach.uncover")),
      );
    return h(
      "article.decision",
      { key: first },
      h(
        "header",
        null,
        rank && h("span.rank", null, rank),
        this.table.nameplate(decider),
        h("b", null, t("coach.cost", { cost: change(cost ?? 0, false) })),
      ),
      h("div.beside-each-other", null, side("played", played, true), side("better", better, uncovered)),
      principleButton(this.game, step.principle),
      played.drawback && h("p", null, inMyLanguage(played.drawback)),
      uncovered && h("p", null, inMyLanguage(better.reason)),
      h(
        "div.actions",
        null,
        h("button.chip", { onclick: () => this.visit(step) }, t("coach.show")),
        h("button.chip", { onclick: retry }, icon("turn"), t("coach.retry")),
      ),
    );
  }

  /** @param {Review} review @param {Step | undefined} current */
  render(review, current) {
    if (!review.done)
      return [
        h("h2", null, t(review.compiling ? "coach.compiling" : "coach.reviewing")),
        review.compiling && h("p", { role: "status" }, t("coach.compiling.text")),
        // Without a value, the bar shows that something is going on.
        h("progress", { key: review.share > 0, value: review.share || null, "aria-label": t("coach.reviewing") }),
      ];
    const key = review.key.map((index) => review.steps[index]);
    const href = `#/t/${this.table.view.id}/mistakes/${this.reader}`;
    return [
      this.opening(review),
      key.length > 0 &&
        !this.table.view.seats[this.reader - 1].bot &&
        h("a.button.primary", { href }, icon("bulb"), t("coach.practise")),
      this.readerChoice(),
      ledger(this.table, review, this.reader),
      current?.mistake &&
        !key.includes(current) && [h("h2", null, t("coach.this_decision")), this.decision(current, null)],
      key.length > 0 && [h("h2", null, t("coach.key")), key.map((step, index) => this.decision(step, index + 1))],
    ];
  }
}
