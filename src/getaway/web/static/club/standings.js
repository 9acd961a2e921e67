/** The club's standings, for a month or for all time, and their export. */

import { GAMES } from "../games.js";
import { lost, request, respondTo } from "../lib/api.js";
import { choice, dropdown } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { saveFile } from "../lib/files.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/overlays.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { dayText } from "../today/days.js";
import { fetched } from "./fetched.js";
import { folded } from "./folded.js";
import { place } from "./place.js";

/** @typedef {import("api").GameStandings} GameStandings */
/** @typedef {import("api").Standing} Standing */

const SHOWN_AT_FIRST = 10;

/** @param {string} club */
export function createStandings(club) {
  /** Empty for all time. */
  let month = "";
  /** @type {string | null} */
  let chosenGame = recall("standings", null);
  const query = () => (month ? `month=${month}` : "");
  const standings = fetched(() => request("GET", `clubs/${club}/standings?${query()}`));

  /** @param {string} name */
  async function download(name) {
    const path = `clubs/${club}/standings.csv?language=${document.documentElement.lang}&${query()}`;
    const file = await (await respondTo("GET", path)).blob().catch(lost);
    saveFile(`${name} ${month || t("club.standings.all_time")}.csv`, file);
  }

  /** @param {import("api").Standings} shown @param {import("./live.js").Visit} visit */
  function content({ months, games }, { state, you }) {
    const mostPlayed = Object.keys(GAMES).sort((one, other) => games[other].games - games[one].games)[0];
    const game = chosenGame && chosenGame in GAMES ? chosenGame : mostPlayed;
    const { rows, rated, left_out } = games[game];
    const isMine = (/** @type {Standing} */ row) => row.member === you.id;
    const periods = months.map((each) => [each, dayText(`${each}-01`, { month: "long", year: "numeric" })]);
    const notes = [
      rows.length > 0 && t(rated ? "club.standings.rating.text" : "club.standings.wins.text"),
      rows.some((row) => row.provisional) && t("club.standings.provisional.text"),
      left_out > 0 && t("club.standings.left_out", { count: left_out }),
    ].filter(Boolean);
    return [
      h(
        "div.row",
        null,
        h("h2.grow", null, t("club.standings")),
        dropdown(
          t("club.standings.period"),
          /** @type {[string, string][]} */ ([["", t("club.standings.all_time")], ...periods]),
          month,
          (value) => {
            month = value;
            standings.now();
          },
        ),
      ),
      choice(
        t("club.standings.game"),
        Object.keys(GAMES).map((name) => [name, t(name)]),
        game,
        (name) => {
          chosenGame = name;
          remember("standings", name);
        },
      ),
      rows.length
        ? folded("standings", rows, SHOWN_AT_FIRST, (some) => table(game, games[game], some, isMine), isMine)
        : h("p.muted", null, t("club.standings.none", { game: t(game) })),
      notes.length > 0 && h("p.muted.small-print", null, notes.join(" ")),
      Object.values(games).some((part) => part.rows.length) &&
        h(
          "button.chip",
          { key: "export", onclick: () => download(state.club.name).catch(complain) },
          icon("download"),
          t("club.standings.export"),
        ),
    ];
  }

  return {
    changed: standings.soon,
    stop: standings.stop,
    /** @param {import("./live.js").Visit} visit */
    render: (visit) =>
      h(
        "section.panel.standings",
        { key: "standings" },
        standings.value
          ? content(standings.value, visit)
          : [
              h("h2", null, t("club.standings")),
              h("p.muted", null, standings.problem ?? t("loading")),
              standings.problem && h("button.chip", { onclick: standings.now }, t("try_again")),
            ],
      ),
  };
}

/** @param {string} game @param {GameStandings} part @param {Standing[]} rows @param {(row: Standing) => boolean} isMine */
function table(game, part, rows, isMine) {
  /** @typedef {[string, (row: Standing) => import("../types.js").Child]} Column */
  const rating = (/** @type {Standing} */ row) => [
    h("b", null, row.rating),
    h(
      "span.doubt",
      row.provisional ? { role: "img", "aria-label": t("club.standings.provisional") } : null,
      row.provisional && "?",
    ),
  ];
  const won = part.levels.filter((level) => part.rows.some((row) => row.wins[level]));
  const levelName = (/** @type {string} */ level) =>
    level === "own_set" ? t("club.own_sets") : t(`difficulty.${level}`);
  /** @type {Column[]} */
  const merits = part.rated
    ? [
        [t("club.standings.rating"), rating],
        [t("club.standings.won"), (row) => row.won],
      ]
    : won.map((level) => [levelName(level), (row) => (row.wins[level] ? h("b", null, row.wins[level]) : "–")]);
  /** @type {Column[]} */
  const columns = [...merits, [t("club.standings.games"), (row) => row.games]];
  const heading = (/** @type {import("../types.js").Child} */ text) => h("th", { scope: "col" }, text);
  return h(
    "div.scrolls",
    { tabindex: 0, role: "region", "aria-label": `${t("club.standings")}: ${t(game)}` },
    h(
      "table",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          heading(h("span.unseen", null, t("club.standings.place"))),
          heading(t("club.standings.name")),
          columns.map(([title]) => heading(title)),
        ),
      ),
      h(
        "tbody",
        null,
        rows.map((row) =>
          h(
            "tr",
            { key: row.member, class: { mine: isMine(row) } },
            h("td", null, place(row.place, row.won > 0)),
            h("th", { scope: "row" }, h("bdi", null, row.name)),
            columns.map(([, cell]) => h("td", null, cell(row))),
          ),
        ),
      ),
    ),
  );
}
