/** What a review found: luck against error, and the decisions that mattered most. */

import { GAMES } from "../games.js";
import { enter, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { inMyLanguage, t } from "../lib/words.js";

/** @typedef {import("api").Review} Review */
/** @typedef {import("api").Step} Step */

export class Verdict {
  /** @param {import("../table/playback.js").Playback} playback */
  constructor(playback) {
    this.playback = playback;
    this.table = playback.table;
    this.game = this.table.view.game;
    this.coaching = GAMES[this.game].coaching;
    /** The scene before each step that has been asked for. @type {Map<number, unknown>} */
    this.scenes = new Map();
    /** The steps whose better move has been uncovered. @type {Set<number>} */
    this.uncovered = new Set();
    /** The decision that "Go there" has put on the board. @type {Step | null} */
    this.visited = null;
  }

  /** The step that the board shows: the last one made, or the one that was asked for and is still to come. @param {Review} review */
  stepOnShow({ steps }) {
    const { playback } = this;
    const { stop } = playback;
    if (this.visited && playback.stopAt(this.visited.first - 1) !== stop) this.visited = null;
    if (this.visited) return this.visited;
    const reached = steps.filter((step) => playback.stopAt(step.last) <= stop);
    const here = reached.filter((step) => playback.stopAt(step.last) === stop);
    return stop > 0 ? (here.find((step) => step.mistake) ?? here[0] ?? reached.at(-1)) : undefined;
  }

  /** @param {Step} step */
  visit(step) {
    this.playback.jump(this.playback.stopAt(step.first - 1));
    this.visited = step;
  }

  /** One line on the step that the board shows. @param {Step | undefined} step */
  remark(step) {
    if (!step) return t("coach.scrub");
    const { change, value } = this.coaching;
    const ahead = step === this.visited;
    const made = step.seat === null ? "luck" : step.mistake ? "mistake" : step.hinted ? "hinted" : "fine";
    const who = step.seat ? this.table.who(step.seat) : {};
    const values = { ...who, luck: change(step.luck ?? 0, true), cost: change(step.cost ?? 0, false) };
    const judgement = t(`coach.step.${ahead ? "ahead" : made}`, values);
    const odds = `${t(`${this.game}.coach.odds`)}: ${value(ahead ? step.before : step.value)}.`;
    // An abbreviated unit brings its own full stop.
    return `${judgement} ${odds}`.replace("..", ".");
  }

  /** @param {import("api").FinishedReview} review */
  totals({ start, luck, error, drift, result, seats }) {
    const { change, value } = this.coaching;
    const { cooperative } = GAMES[this.game];
    // Between opponents the ends are leads, which need a sign and as many digits as the tiles between them.
    const total = (/** @type {number} */ amount) => (cooperative ? value(amount) : change(amount, true));
    const tiles = {
      start: total(start),
      luck: change(luck, true),
      error: change(drift - error, true),
      drift: change(-drift, true),
      result: total(result),
    };
    const rows = seats.map((own) =>
      h(
        "tr",
        null,
        h("th", { scope: "row" }, this.table.nameplate(own.seat)),
        !cooperative && h("td", null, change(own.luck, true)),
        h("td", null, change(own.error, false)),
      ),
    );
    const heads = ["setup.players", ...(cooperative ? [] : ["coach.luck"]), "coach.error"].map((key) =>
      h("th", { scope: "col" }, t(key)),
    );
    return [
      h("p.muted", null, t(`${this.game}.coach.totals`, { name: this.table.name(1) })),
      h(
        "dl.totals",
        null,
        Object.entries(tiles).map(([name, text]) =>
          h("div", null, h("dt", null, t(`coach.${name}`)), h("dd", null, text)),
        ),
      ),
      h("small.muted", null, t("coach.drift.text")),
      rows.length > 1 && h("table.by-seat", null, h("thead", null, h("tr", null, heads)), h("tbody", null, rows)),
    ];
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
    const uncovered = this.uncovered.has(first);
    const uncover = () => {
      this.uncovered.add(first);
      redraw();
    };
    const retry = () =>
      enter(`tables/${this.table.view.id}/retry`, { at: first - 1, seat }).then(
        (id) => location.assign(`#/t/${id}`),
        complain,
      );
    /** @param {string} name @param {import("api").Option} option @param {boolean} shown */
    const side = (name, option, shown) =>
      h(
        `figure.${name}`,
        null,
        h("figcaption", null, t(`coach.${name}`), h("b", null, value(option.value))),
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
        this.table.nameplate(seat),
        h("b", null, t("coach.cost", { cost: change(cost ?? 0, false) })),
      ),
      h("div.beside-each-other", null, side("played", played, true), side("better", better, uncovered)),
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
        h("h2", null, t("coach.reviewing")),
        h("progress", { value: review.share, "aria-label": t("coach.reviewing") }),
      ];
    const key = review.key.map((index) => review.steps[index]);
    return [
      h("h2", null, t("coach.luck_and_skill")),
      this.totals(review),
      current?.mistake &&
        !key.includes(current) && [h("h2", null, t("coach.this_decision")), this.decision(current, null)],
      h("h2", null, t("coach.key")),
      key.length ? key.map((step, index) => this.decision(step, index + 1)) : h("p", null, t("coach.flawless")),
    ];
  }
}
