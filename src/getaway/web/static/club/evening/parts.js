/** What the club's page and the board both show of an evening: its ranking, its tables and how it stands. */

import { GAMES } from "../../games.js";
import { server } from "../../lib/api.js";
import { h, range } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { decimal, listed, t } from "../../lib/words.js";
import { isolated } from "../../table/seats.js";
import { place } from "../place.js";

/** @typedef {import("api").EveningBoard} Evening */
/** @typedef {import("../live.js").ClubState} ClubState */

/** The last ones, beside the total. More would leave no room for the names. */
const ROUNDS_SHOWN = 6;
const WINNERS_NAMED = 4;

/** @param {Evening} evening */
export const endedRounds = ({ round, stage }) => round - Number(stage === "playing");

/** @param {import("api").EveningSummary} evening */
export const gameOf = ({ game, preset, difficulty }) =>
  [t(game), preset && t(`${game}.preset.${preset}`), difficulty && t(`difficulty.${difficulty}`)]
    .filter(Boolean)
    .join(" · ");

/** @param {ClubState} state @returns {(member: string | null) => string} */
export function namesIn(state) {
  const names = new Map(state.club.members.map(({ id, name }) => [id, isolated(name)]));
  return (member) => (member ? (names.get(member) ?? t("evening.former")) : t("evening.bot"));
}

/** How it stands, in a line. @param {ClubState} state @param {Evening} evening */
export function headline(state, evening) {
  const { stage, round, rounds, tables, standings } = evening;
  if (stage === "waiting") return t("evening.waiting", { round: round + 1, rounds });
  if (stage === "playing") {
    const ended = tables.filter((table) => table.ended).length;
    return t("evening.playing", { round, rounds, ended, count: tables.length });
  }
  const winners = standings.filter(({ rank }) => rank === 1).map(({ member }) => namesIn(state)(member));
  if (winners.length > WINNERS_NAMED) return t("evening.shared", { count: winners.length });
  return winners.length ? t("evening.won", { names: listed(winners), count: winners.length }) : t("evening.cancelled");
}

/** @param {ClubState} state @param {Evening} evening @param {Evening["standings"]} shown @param {string} [mine] */
export function ranking(state, evening, shown, mine) {
  const name = namesIn(state);
  const rounds = endedRounds(evening) > 1 ? range(endedRounds(evening)).slice(-ROUNDS_SHOWN) : [];
  const head = (/** @type {string} */ short, /** @type {string} */ whole) =>
    h("th", { scope: "col" }, h("span", { "aria-hidden": true }, short), h("span.unseen", null, whole));
  const rows = shown.map(({ member, rank, total, points }) =>
    h(
      "tr",
      { key: member, class: { mine: member === mine, first: rank === 1 } },
      h("td.evening-rank", null, place(rank)),
      h("th", { scope: "row" }, name(member)),
      rounds.map((round) => h("td.round", null, String(points[round] ?? "–"))),
      h("td.total", null, String(total)),
    ),
  );
  return h(
    "table.evening-ranking",
    null,
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        head("", t("evening.rank")),
        head("", t("evening.name")),
        rounds.map((round) =>
          head(t("evening.round.short", { round: round + 1 }), t("evening.round", { round: round + 1 })),
        ),
        h("th", { scope: "col" }, t("evening.points")),
      ),
    ),
    h("tbody", null, rows),
  );
}

/**
 * Who sits at a table and, once its round has ended, what each has earned.
 * @param {ClubState} state @param {Evening} evening @param {import("api").EveningTable} table @param {number} number
 */
export function tableCard(state, { game, players }, { seats, ended, margins, points }, number) {
  const name = namesIn(state);
  const { roles } = server.games[game].tables[players];
  const seat = (/** @type {string | null} */ member, /** @type {number} */ index) =>
    h(
      "span.sitter",
      { title: GAMES[game].roleNote(roles[index]) },
      h(`span.avatar.seat-${index + 1}`, { "aria-hidden": true }, index + 1),
      h("span.grow", { class: { muted: !member } }, name(member)),
      points.length > 0 && [
        h(
          "small.muted",
          null,
          h("span.unseen", null, t("evening.margin")),
          decimal(margins[index], 0, margins[index] !== 0),
        ),
        h("b", null, String(points[index]), h("span.unseen", null, t("evening.points"))),
      ],
    );
  const status = ended ? [icon("check"), t("evening.table.ended")] : t("evening.table.playing");
  return [
    h(
      "span.head",
      null,
      h("b.grow", null, t("evening.table", { number })),
      points.length === 0 && h("small", { class: { ended } }, status),
    ),
    seats.map(seat),
  ];
}
