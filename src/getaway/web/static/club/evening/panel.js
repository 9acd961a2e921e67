/** The evening on the club's page. */

import { GAMES, hasBoard } from "../../games.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { confirmFirst } from "../../lib/overlays.js";
import { listed, t } from "../../lib/words.js";
import { cover } from "../../screens/cover.js";
import { folded } from "../folded.js";
import { results, showEarlier } from "./archive.js";
import { gameOf, headline, namesIn, tableCard } from "./parts.js";
import { showPlan } from "./plan.js";
import { attend, isIn, roundButton, showRunning } from "./running.js";
import { myTable } from "./usher.js";

/** @typedef {import("./parts.js").Evening} Evening */
/** @typedef {import("../live.js").Visit} Visit */

/** For so long after it was opened, an evening that is over keeps its place. */
const FRESH = 24 * 3600_000;
const NAMES_AT_MOST = 12;
const TABLES_AT_FIRST = 4;

/** @param {Visit} visit */
export function eveningPanel(visit) {
  const { state, you } = visit;
  const { evening } = state;
  if (evening === undefined) return null;
  const isPast = evening?.stage === "over" && (!evening.round || Date.now() - Date.parse(evening.opened) > FRESH);
  const plan = you.organiser && chip("plus", t("evening.plan"), () => showPlan(state.club.id));
  const earlier =
    evening && (isPast || evening.number > 1) && chip("list", t("evening.earlier"), () => showEarlier(state));
  if (!evening || isPast || !hasBoard(evening.game))
    return (plan || earlier) && h("div.evening-chips", { key: "no evening" }, plan, earlier);

  const { stage } = evening;
  return h(
    "section.panel.evening",
    { key: "evening", class: { on: stage !== "over" } },
    h(
      "div.stack",
      null,
      h(
        `div.cover.${evening.game}`,
        null,
        cover(GAMES[evening.game]),
        h("h2", null, t("evening.title", { game: gameOf(evening) })),
      ),
      h("p.headline", { role: "status", class: { final: stage === "over" } }, headline(state, evening)),
      stage === "waiting" && coming(visit, evening),
      stage !== "over" && h("div.actions", null, myPart(visit, evening), you.organiser && roundButton(state, evening)),
      stage === "playing" && tables(visit, evening),
      h(
        "div.evening-chips",
        null,
        you.organiser && chip("settings", t("evening.run"), () => showRunning(state)),
        h("a.chip", { href: `#/c/${state.club.id}/board` }, icon("screen"), t("evening.board")),
        stage !== "over" && isIn(evening, you.id) && chip("leave", t("evening.leave"), () => leave(visit, evening)),
        stage === "over" && [plan, earlier],
      ),
    ),
    results(state, evening),
  );
}

/** @param {Parameters<typeof icon>[0]} sign @param {string} label @param {() => unknown} onclick */
const chip = (sign, label, onclick) => h("button.chip", { key: label, onclick }, icon(sign), label);

/** @param {Visit} visit @param {Evening} evening */
function coming({ state }, { coming }) {
  const names = coming.slice(0, NAMES_AT_MOST).map(namesIn(state));
  if (coming.length > names.length) names.push(t("evening.more", { count: coming.length - names.length }));
  return names.length > 0 && h("p.muted", null, t("evening.coming", { names: listed(names) }));
}

/** @param {Visit} visit @param {Evening} evening */
function myPart({ state, you }, evening) {
  const table = myTable(state);
  const running = evening.stage === "playing";
  const note = (/** @type {string} */ text) => h("p.banner", { key: "note" }, text);
  if (table && !table.ended)
    return h(
      "a.button.primary",
      { href: `#/t/${table.id}` },
      t("evening.go", { number: evening.tables.indexOf(table) + 1 }),
    );
  if (running && evening.round === evening.rounds) return table && note(t("evening.you.wait"));
  if (evening.signed_in.includes(you.id))
    return (
      !(you.organiser && !running) &&
      note(t(table ? "evening.you.wait" : running ? "evening.you.next" : "evening.you.in"))
    );
  const props = { key: "join", class: { primary: !you.organiser }, onclick: () => attend(state, evening, true) };
  if (evening.coming.includes(you.id))
    return h("button.button", props, h("span", null, t("evening.stay"), h("small", null, t("evening.stay.text"))));
  return h("button.button", props, t(running ? "evening.join.next" : "evening.join"));
}

/** @param {Visit} visit @param {Evening} evening */
function leave({ state }, evening) {
  const go = () => attend(state, evening, false);
  if (myTable(state)?.ended !== false) go();
  else confirmFirst(t("evening.leave"), t("evening.leave.sure"), t("evening.leave"), go, t("play_on"));
}

/** Those that still play come first. @param {Visit} visit @param {Evening} evening */
function tables({ state }, evening) {
  const sorted = [...evening.tables].sort((one, other) => Number(one.ended) - Number(other.ended));
  const card = (/** @type {import("api").EveningTable} */ table) =>
    h("li.evening-table", { key: table.id }, tableCard(state, evening, table, evening.tables.indexOf(table) + 1));
  return folded("evening tables", sorted, TABLES_AT_FIRST, (shown) => h("ul.evening-tables", null, shown.map(card)));
}
