/** How my error rate has moved: a dot for each reviewed game, and a line for the last few together. */

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @typedef {import("api").RecentGame & {review: import("api").Errors}} Reviewed */

const WINDOW = 5;
const LISTED = { day: /** @type {const} */ ("numeric"), month: /** @type {const} */ ("short") };

/** The cost of a decision, on average. @param {Reviewed[]} games */
function rate(games) {
  const total = (/** @type {"cost" | "decisions"} */ key) => games.reduce((sum, game) => sum + game.review[key], 0);
  return total("cost") / total("decisions");
}

/** @param {Reviewed} game */
const dateOf = (game) => new Date(game.ended).toLocaleDateString(document.documentElement.lang, LISTED);

/** The least round number that is at least this one. @param {number} value */
function roundedUp(value) {
  const unit = 10 ** Math.floor(Math.log10(value));
  return Math.ceil(value / unit / 2) * 2 * unit;
}

/** @param {Reviewed[]} games Oldest first. @param {(rate: number) => string} rateText */
export function trend(games, rateText) {
  const count = Math.min(WINDOW, Math.ceil(games.length / 2));
  const [now, before] = [games.slice(-count), games.slice(-2 * count, -count)];
  return [
    h(
      "p",
      null,
      h("b.amount", null, rateText(rate(now))),
      ` ${t(count > 1 ? "results.rate.now" : "results.rate.last", { count })}`,
      before.length > 0 && h("small.before.muted", null, t("results.rate.before", { rate: rateText(rate(before)) })),
    ),
    games.length > 1 ? plot(games, rateText) : h("p.muted", null, t("results.one_more")),
    list(games, rateText),
  ];
}

/** @param {Reviewed[]} games @param {(rate: number) => string} rateText */
function plot(games, rateText) {
  const rates = games.map((game) => rate([game]));
  const top = roundedUp(Math.max(0.01, ...rates));
  const x = (/** @type {number} */ index) => (index / (games.length - 1)) * 100;
  const y = (/** @type {number} */ value) => 100 - (value / top) * 100;
  const means = games.map((_, index) => rate(games.slice(Math.max(0, index + 1 - WINDOW), index + 1)));
  const dots = games.map((game, index) =>
    h("i.dot", {
      class: { won: game.result === "won" },
      style: { left: `${x(index)}%`, top: `${y(rates[index])}%` },
      title: `${dateOf(game)}: ${rateText(rates[index])}`,
    }),
  );
  return [
    h(
      "div.trend",
      { role: "img", "aria-label": t("results.graph", { count: games.length }) },
      h(
        "div.levels",
        null,
        [top, top / 2, 0].map((level) => h("span", null, level ? rateText(level) : "0")),
      ),
      h(
        "div.field-of-dots",
        null,
        h(
          "svg",
          { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
          h("path.rule", { d: "M0 0H100M0 50H100M0 100H100" }),
          h("path.mean", { d: `M${means.map((mean, index) => `${x(index)} ${y(mean)}`).join("L")}` }),
        ),
        dots,
      ),
      h("div.dates", null, h("span", null, dateOf(games[0])), h("span", null, dateOf(games[games.length - 1]))),
    ),
    h(
      "p.legend.muted",
      { "aria-hidden": true },
      h("span", null, h("i.dot.won"), t("results.won")),
      h("span", null, h("i.dot"), t("results.not_won")),
      h("span", null, h("i.mean"), t("results.mean", { count: WINDOW })),
    ),
  ];
}

/** The same figures as text, each leading to its review. @param {Reviewed[]} games @param {(rate: number) => string} rateText */
function list(games, rateText) {
  const rows = [...games]
    .reverse()
    .map((game) =>
      h(
        "li",
        { key: game.table },
        h(
          "a",
          { href: `#/t/${game.table}/review` },
          h(
            "span.grow",
            null,
            [dateOf(game), t(`results.${game.result}`), ...game.marks.map((mark) => t(`variation.${mark}`))].join(
              " · ",
            ),
          ),
          h("small.muted", null, t("results.mistakes", { count: game.review.mistakes })),
          h("b", null, rateText(rate([game]))),
        ),
      ),
    );
  return h("details", null, h("summary", null, t("results.each_game")), h("ul.reviewed", null, rows));
}
