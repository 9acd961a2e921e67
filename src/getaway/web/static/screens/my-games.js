/** Lists of my tables. */

import { isMyTurn, loadTables } from "../app/turns.js";
import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { complain, confirmFirst } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { ago, listed, t } from "../lib/words.js";
import { duration, secondsLeft } from "../table/countdown.js";
import { nameOf, subject } from "../table/seats.js";
import { gamesWith } from "../today/tiles.js";
import { bringsSet } from "../variations/rules.js";

/** @typedef {import("api").Listing} TableSummary */

const SHOWN_AT_FIRST = 3;

/** Kept between visits, so that the home page does not flicker while it asks again. @type {Record<string, import("api").Today>} */
const todays = {};

/** @param {TableSummary} table */
export const isFinished = ({ status }) => status === "over" || status === "abandoned";

/** Fetches my tables and today's games for one visit to a screen. */
export function myGames() {
  /** The titles of the lists that are shown in full. */
  const unfolded = new Set();

  /** @param {string} game */
  async function loadToday(game) {
    todays[game] = await request("GET", `today/${game}`);
    redraw();
  }

  /** @param {TableSummary} table */
  function row(table) {
    // Today's try stays, since deleting it would give a second one.
    const stays = table.day && table.day >= (todays[table.game]?.day ?? "");
    const label = t("home.delete.this", { game: t(table.game), when: ago(table.updated) });
    return h(
      "li",
      { key: table.id, class: { stays } },
      tableLink(table),
      !stays && iconButton("trash", label, { onclick: () => askToDelete(table) }),
    );
  }

  /** @param {string} title @param {TableSummary[]} some */
  function list(title, some) {
    const shown = unfolded.has(title) ? some.length : SHOWN_AT_FIRST;
    const showAll = () => {
      unfolded.add(title);
      redraw();
    };
    return (
      some.length > 0 &&
      h(
        "section.my-games",
        { key: title },
        h("h2", null, t(title)),
        h("ul", null, some.slice(0, shown).map(row)),
        some.length > shown && h("button.chip", { onclick: showAll }, t("home.show_all", { count: some.length })),
      )
    );
  }

  Promise.all([loadTables(), ...gamesWith("daily").map(loadToday)]).catch(complain);
  return { todays, list };
}

/** @param {TableSummary} table */
function askToDelete(table) {
  const shared = table.seats.some((seat) => seat.kind === "human" && !seat.mine);
  const text = [
    t(isFinished(table) ? "home.delete.finished" : "home.delete.running"),
    shared && t("home.delete.shared"),
    table.club && table.status === "over" && t("clubs.keeps"),
    shared && table.status === "playing" && t("home.delete.stand_in"),
  ];
  const remove = () => request("DELETE", `tables/${table.id}/membership`).then(loadTables).catch(complain);
  confirmFirst(t("home.delete.title"), text.filter(Boolean).join(" "), t("home.delete"), remove);
}

/** @param {TableSummary} table */
function tableLink(table) {
  const { id, game, seats, updated, settings, resigned } = table;
  const myMove = isMyTurn(table);
  const left = myMove && secondsLeft(table);
  const names = seats.filter((seat) => seat.kind !== "open").map((seat) => nameOf(seats, seat.seat));
  // Hints that are merely allowed are not worth a word.
  const marks = table.variations.filter((mark) => mark !== "hints" || table.status !== "waiting");
  const givenUp = resigned.length > 0 && t("status.resigned", subject(seats, resigned));
  return h(
    "a",
    { href: `#/t/${id}` },
    h(
      "span.grow",
      null,
      h("b", null, t(game)),
      settings.origin && ` · ${t(`origin.${settings.origin}`)}`,
      bringsSet(game, settings.preset) && ` · ${t(`${game}.preset.${settings.preset}`)}`,
      marks.length > 0 && h("small.differences", null, marks.map((mark) => t(`variation.${mark}`)).join(" · ")),
      h("small", null, [listed(names), givenUp, ago(updated)].filter(Boolean).join(" · ")),
    ),
    h(
      "span.tag",
      { class: { urgent: myMove } },
      left ? t("time.left", { time: duration(left.seconds, 2) }) : myMove ? t("your_move") : standing(table),
    ),
  );
}

/** @param {TableSummary} table */
function standing({ status, seats, winners, game, resting }) {
  if (resting) return t("status.resting");
  if (status !== "over") return t(`status.${status}`);
  if (winners.length === 0) return t("status.lost");
  if (winners.length === seats.length) return t(`${game}.all_win`);
  return t(winners.length === 1 ? "status.winner" : "status.winners", subject(seats, winners));
}
