/** Looking back: the tables of each round, and the club's earlier evenings. */

import { request } from "../../lib/api.js";
import { h, range } from "../../lib/dom.js";
import { complain, openDialog } from "../../lib/overlays.js";
import { t } from "../../lib/words.js";
import { folded } from "../folded.js";
import { endedRounds, gameOf, headline, ranking, tableCard } from "./parts.js";
import { pathOf } from "./running.js";

/** @typedef {import("./parts.js").Evening} Evening */
/** @typedef {import("../live.js").ClubState} ClubState */

const SHOWN_AT_FIRST = 8;

/** @param {string} moment */
const dayOf = (moment) => new Date(moment).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });

/** The ranking, with a way to each round that has ended. @param {ClubState} state @param {Evening} evening */
export function results(state, evening) {
  const draw = (/** @type {Evening["standings"]} */ shown) =>
    h(
      "div.scrolls",
      { tabindex: 0, role: "group", "aria-label": t("evening.ranking") },
      ranking(state, evening, shown, state.you),
    );
  const rounds = range(endedRounds(evening)).map((index) =>
    h(
      "button.chip",
      { key: index, onclick: () => showRound(state, evening, index + 1) },
      t("evening.round", { round: index + 1 }),
    ),
  );
  return (
    rounds.length > 0 &&
    h(
      "div.stack.results",
      { key: "results" },
      folded("evening", evening.standings, SHOWN_AT_FIRST, draw, ({ member }) => member === state.you),
      h("div.evening-chips", null, rounds),
      h("details", null, h("summary", null, t("evening.how")), h("p", null, t("evening.how.text"))),
    )
  );
}

/** @param {ClubState} state @param {Evening} evening @param {number} round */
async function showRound(state, evening, round) {
  const answer = await request("GET", `${pathOf(state, evening)}/rounds/${round}`).catch(complain);
  if (!answer) return;
  const link = (/** @type {import("api").EveningTable} */ table, /** @type {number} */ index) =>
    h("li", null, h("a.evening-table", { href: `#/t/${table.id}` }, tableCard(state, evening, table, index + 1)));
  openDialog(
    () => t("evening.round", { round }),
    () =>
      h(
        "div.stack.evening",
        null,
        h("p.muted", { id: "dialog-text" }, t("evening.round.text")),
        h("ul.evening-tables", null, answer.tables.map(link)),
      ),
  );
}

/** @param {ClubState} state */
export async function showEarlier(state) {
  const answer = await request("GET", `clubs/${state.club.id}/evenings`).catch(complain);
  if (!answer) return;
  const played = answer.evenings.filter(({ stage, round }) => stage === "over" && round > 0);
  const entry = (/** @type {import("api").EveningSummary} */ { number, opened }, /** @type {number} */ index) =>
    h("button", { onclick: () => showEvening(state, number) }, `${dayOf(opened)} · ${gameOf(played[index])}`);
  openDialog(
    () => t("evening.earlier"),
    () => (played.length ? h("div.menu", null, played.map(entry)) : h("p", null, t("evening.earlier.none"))),
  );
}

/** @param {ClubState} state @param {number} number */
async function showEvening(state, number) {
  const evening = await request("GET", `clubs/${state.club.id}/evenings/${number}`).catch(complain);
  if (!evening) return;
  openDialog(
    () => `${dayOf(evening.opened)} · ${gameOf(evening)}`,
    () =>
      h("div.stack.club.evening", null, h("p", null, h("b", null, headline(state, evening))), results(state, evening)),
  );
}
