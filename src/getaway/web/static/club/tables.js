/** The club's tables: to open, to join and to watch. */

import { GAMES, hasBoard } from "../games.js";
import { goToTable, requestId } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/overlays.js";
import { preferences } from "../lib/preferences.js";
import { listed, t } from "../lib/words.js";
import { botLabel, isolated } from "../table/seats.js";
import { folded } from "./folded.js";
import { memberOf } from "./live.js";

/** @typedef {import("api").ClubTable} ClubTable */
/** @typedef {import("./live.js").ClubState} ClubState */

const SHOWN_AT_FIRST = 5;
/** What I can do at a table, most pressing first. */
const ROLES = ["yours", "join", "watch"];

/** @param {ClubTable} table @param {string} you */
function roleAt({ seats }, you) {
  if (seats.some((seat) => !seat.open && seat.member === you)) return "yours";
  return seats.some((seat) => seat.open && !seat.member) ? "join" : "watch";
}

/** @param {string} club @param {string} game */
function openTable(club, game) {
  const body = { ...GAMES[game].quickSetup, game, club, seats: ["human", "open"], pace: preferences.pace };
  return goToTable("tables", { ...body, id: requestId() }).catch(complain);
}

/** @param {import("./live.js").Visit} visit */
export function tablesPanel({ state, you }) {
  const rank = (/** @type {ClubTable} */ table) => ROLES.indexOf(roleAt(table, you.id));
  // A challenge to me has its banner. There is nothing to see at other people's, or at a game that rests.
  const isShown = (/** @type {ClubTable} */ table) =>
    roleAt(table, you.id) === "yours" || !(table.challenge || table.resting);
  const tables = state.tables
    .filter((table) => hasBoard(table.game) && isShown(table))
    .sort((one, other) => rank(one) - rank(other));
  const opener = (/** @type {string} */ game) =>
    h(
      "button.button",
      { onclick: () => openTable(state.club.id, game), "aria-label": t("club.tables.open", { game: t(game) }) },
      icon("plus"),
      t(game),
    );
  return h(
    "section.panel",
    { key: "tables" },
    h("h2", null, t("club.tables")),
    tables.length
      ? folded("tables", tables, SHOWN_AT_FIRST, (shown) =>
          h(
            "ul.entries",
            null,
            shown.map((table) => row(state, table)),
          ),
        )
      : h("p.muted", null, t(state.evening?.stage === "playing" ? "club.tables.no_other" : "club.tables.none")),
    h("div.actions", null, Object.keys(GAMES).map(opener)),
  );
}

/** @param {ClubState} state @param {ClubTable} table */
function row(state, table) {
  const { id, game, seats, difficulty, unrated, challenge } = table;
  const role = roleAt(table, state.you);
  const free = seats.filter((seat) => seat.open && !seat.member).length;
  const names = seats
    .filter((seat) => !seat.open || seat.member)
    .map(({ name, bot, member }, index) =>
      isolated(name ?? memberOf(state, member)?.name ?? (bot ? botLabel(bot) : t("player", { seat: index + 1 }))),
    );
  const facts = [
    t(game),
    difficulty && t(`difficulty.${difficulty}`),
    challenge && t("club.tables.challenge"),
    free > 0 && t("club.tables.free", { count: free }),
    unrated.length > 0 && t("club.tables.unrated"),
  ];
  return h(
    "li",
    { key: id },
    h(
      "a",
      { href: `#/t/${id}` },
      h("span.grow", null, h("b", null, listed(names) || t(game)), h("small", null, facts.filter(Boolean).join(" · "))),
      h("span.tag", { class: { urgent: role !== "watch" } }, t(`club.tables.${role}`)),
    ),
  );
}
