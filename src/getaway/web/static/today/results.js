/** My games and wins, and my error rate, for one game at a time. */

import { isPrinciple, principleButton } from "../coach/principles.js";
import { GAMES } from "../games.js";
import { reasonOf, request } from "../lib/api.js";
import { choice } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { recall, remember } from "../lib/storage.js";
import { hasText, percent, t } from "../lib/words.js";
import { headToHead, whose } from "../me/results.js";
import { cover } from "../screens/cover.js";
import { playNow } from "../screens/setup.js";
import { placeholder } from "../table/frame.js";
import { botLabel } from "../table/seats.js";
import { page, pause } from "./page.js";
import { trend } from "./trend.js";

/** @typedef {import("api").GameResults} GameResults */

/** So many are reviewed at a tap, newest first, since each takes the server some seconds. */
const BATCH = 10;

/** @returns {import("../types.js").Screen} */
export function resultsScreen() {
  /** @type {Record<string, GameResults> | null} */
  let games = null;
  /** @type {string | null} */
  let problem = null;
  /** @type {{game: string, done: number, share: number, count: number, compiling: boolean} | null} */
  let reviewing = null;
  let chosen = recall("results.game", "");
  const person = whose(() => load().catch(complain));

  async function load() {
    games = (await person.results()) ?? games;
    redraw();
  }

  /** One after another, so that the graph grows and the server stays free for others. @param {string} game @param {string[]} tables */
  async function review(game, tables) {
    const job = { game, done: 0, share: 0, count: tables.length, compiling: false };
    reviewing = job;
    redraw();
    try {
      while (reviewing === job && job.done < job.count) {
        const found = await request("POST", `tables/${tables[job.done]}/review`);
        const { done, share } = found;
        job.compiling = !found.done && found.compiling;
        Object.assign(job, done ? { done: job.done + 1, share: 0 } : { share });
        redraw();
        await (done ? load() : pause(0.7));
      }
    } catch (error) {
      complain(error);
    }
    if (reviewing === job) stop();
  }

  function stop() {
    reviewing = null;
    redraw();
  }

  /** @param {string} game @param {GameResults} results */
  function errorRate(game, { recent }) {
    const reviewed = /** @type {import("./trend.js").Reviewed[]} */ (recent.filter(({ review }) => review?.decisions));
    const due = recent.flatMap(({ table, review }) => (review ? [] : [table])).reverse();
    const job = reviewing?.game === game && reviewing;
    // One button that changes, so that the keyboard's focus stays on it.
    const button = job
      ? h("button.button", { onclick: stop }, t("results.stop"))
      : h(
          "button.button",
          { class: { primary: true }, onclick: () => review(game, due.slice(0, BATCH)) },
          icon("graph"),
          t("results.review", { count: Math.min(BATCH, due.length) }),
        );
    return h(
      "section.panel.error-rate",
      null,
      h("h2", null, t("results.rate")),
      h("p.muted", null, t(`${game}.error_rate`)),
      reviewed.length > 0
        ? trend(reviewed, (rate) => GAMES[game].coaching.change(rate, false))
        : h("p", null, t(due.length ? "results.none_reviewed" : "results.none_alone")),
      job &&
        h(
          "label.reviewing",
          null,
          h(
            "span",
            { role: "status" },
            job.compiling
              ? `${t("coach.compiling")} ${t("coach.compiling.text")}`
              : t("results.reviewing", { ...job, at: Math.min(job.done + 1, job.count) }),
          ),
          h("progress", { max: job.count, value: job.done + job.share }),
        ),
      (job || due.length > 0) && button,
    );
  }

  /** @param {string} game @param {GameResults} results */
  function content(game, results) {
    const leftOut =
      results.left_out > 0 && h("p.muted.aside", null, t("results.left_out", { count: results.left_out }));
    if (results.games === 0) return [nothingYet(game), leftOut];
    return [
      totals(results),
      headToHead(game, results, person.name()),
      errorRate(game, results),
      habits(game, results, person.id()),
      h(
        "div.duel",
        null,
        groups("results.by_difficulty", results.by_difficulty, (name) =>
          hasText(`difficulty.${name}`) ? t(`difficulty.${name}`) : t(`results.group.${name}`),
        ),
        groups(GAMES[game].cooperative ? "results.by_partner" : "results.by_opponent", results.by_company, (name) =>
          hasText(`bot.${name}`) ? botLabel(name) : t(`results.group.${name}`),
        ),
        results.by_mark.length > 0 && groups("results.by_mark", results.by_mark, (name) => t(`results.mark.${name}`)),
      ),
      leftOut,
    ];
  }

  /** @param {string} game */
  function choose(game) {
    chosen = game;
    remember("results.game", game);
  }

  load().catch((error) => {
    problem = reasonOf(error);
    redraw();
  });
  return {
    render() {
      const all = games;
      if (!all) return placeholder(problem);
      const names = Object.keys(GAMES);
      const game = names.includes(chosen) ? chosen : (names.find((name) => all[name].games) ?? names[0]);
      const options = names.map((name) => /** @type {[string, string]} */ ([name, t(name)]));
      const choices = [person.choice(), choice(t("results.game"), options, game, choose)];
      return page(t("results.title"), choices, content(game, all[game]));
    },
    title: () => `${t("results.title")} · Getaway`,
    close: stop,
  };
}

/** The principles whose breaking costs me most, and the way to the exercises. @param {string} game @param {GameResults} results @param {string} [person] */
function habits(game, { recent }, person) {
  const reviews = recent.flatMap(({ review }) => review ?? []);
  if (!reviews.some(({ mistakes }) => mistakes)) return null;
  const broken = reviews
    .flatMap(({ principles }) => principles)
    .filter(({ principle }) => isPrinciple(game, principle));
  const sums = [...new Set(broken.map(({ principle }) => principle))].map((key) => {
    const own = broken.filter(({ principle }) => principle === key);
    const total = (/** @type {"cost" | "mistakes"} */ name) => own.reduce((sum, entry) => sum + entry[name], 0);
    return { key, cost: total("cost"), mistakes: total("mistakes") };
  });
  sums.sort((one, other) => other.cost - one.cost);
  const rows = sums.slice(0, 3).map(({ key, cost, mistakes }) => {
    const each = GAMES[game].coaching.cost(cost / reviews.length);
    return h(
      "li",
      null,
      principleButton(game, key),
      h("span.share-won", null, h("i", { style: { width: `${(cost / sums[0].cost) * 100}%` } })),
      h("small.muted", null, t("results.habit", { count: mistakes, each })),
    );
  });
  return h(
    "section.panel.habits",
    null,
    h("h2", null, t("results.habits")),
    rows.length ? h("ol", null, rows) : h("p.muted", null, t("results.habits.none")),
    h("a.button", { href: `#/mistakes/${game}${person ? `/${person}` : ""}` }, icon("bulb"), t("coach.practise")),
  );
}

/** @param {string} game */
function nothingYet(game) {
  return h(
    `section.game-card.${game}`,
    null,
    h("div.cover", null, cover(GAMES[game]), h("h2", null, t(game))),
    h("h3", null, t("results.empty")),
    h("p", null, t("results.empty.text", { game: t(game) })),
    h(
      "div.quick",
      null,
      h("button.button.primary", { onclick: () => playNow(GAMES[game]) }, icon("play"), t("home.play_now")),
    ),
  );
}

/** @param {import("api").GameResults} results */
function totals({ games, won, drawn }) {
  /** @param {string | number} value @param {string} label */
  const total = (value, label) => h("li", null, h("b.amount", null, value), label);
  return h(
    "ul.panel.tallies",
    null,
    total(games, t("results.games", { count: games })),
    total(won, t("results.wins", { count: won })),
    drawn > 0 && total(drawn, t("results.draws", { count: drawn })),
    total(percent(won / games), t("results.share")),
  );
}

/** @param {string} title @param {import("api").Group[]} rows @param {(name: string) => string} label */
function groups(title, rows, label) {
  // Games that were all on the standard set leave nothing to tell apart.
  if (rows.length === 1 && rows[0].name === "standard") return null;
  const row = (/** @type {import("api").Group} */ { name, games, won }) =>
    h(
      "li",
      null,
      h("b", null, label(name)),
      h("span", null, t("results.won_of", { won, games })),
      h("span.share-won", null, h("i", { style: { width: `${(won / games) * 100}%` } })),
    );
  return h("section.panel", null, h("h2", null, t(title)), h("ul.groups", null, rows.map(row)));
}
