/** Today's game in the club: who has played it and, once I have, how well. */

import { GAMES } from "../games.js";
import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { listed, t } from "../lib/words.js";
import { isolated } from "../table/seats.js";
import { dayText } from "../today/days.js";
import { gamesWith } from "../today/tiles.js";
import { fetched } from "./fetched.js";
import { folded } from "./folded.js";
import { memberOf } from "./live.js";
import { place } from "./place.js";

/** @typedef {import("./live.js").Visit} Visit */

const SHOWN_AT_FIRST = 8;
const NAMED = 4;

/** @param {string} club */
export function createToday(club) {
  const games = gamesWith("daily");
  const days = fetched(() => Promise.all(games.map((game) => request("GET", `clubs/${club}/today/${game}`))));
  return {
    changed: days.soon,
    stop: days.stop,
    /** @param {Visit} visit */
    render: (visit) =>
      games.map((game, index) => {
        const day = days.value?.[index];
        return h(
          "section.panel.day",
          { key: game },
          h("div.row", null, h("h2.grow", null, t("today.title")), day && h("span.muted", null, dayText(day.day))),
          day
            ? day.ranking
              ? ranking(visit, game, day.ranking)
              : invitation(visit, game, day.finished)
            : h("p.muted", null, days.problem ?? t("loading")),
        );
      }),
  };
}

/** @param {Visit} visit @param {string} game @param {string[]} finished */
function invitation({ state }, game, finished) {
  const names = finished.flatMap((id) => memberOf(state, id)?.name ?? []).map(isolated);
  const who = names.length > NAMED ? t("clubs.members", { count: names.length }) : names.length > 0 && listed(names);
  return [
    h("p.muted", null, who ? t("club.today.others", { who, count: names.length }) : t("club.today.nobody")),
    h("a.button", { href: `#/today/${game}` }, icon("play"), t("club.today.play", { game: t(game) })),
  ];
}

/** @param {Visit} visit @param {string} game @param {import("api").RankedTry[]} tries */
function ranking({ state, you }, game, tries) {
  const isMine = (/** @type {import("api").RankedTry} */ { member }) => member === you.id;
  const row = (/** @type {import("api").RankedTry} */ entry) =>
    h(
      "li",
      { key: entry.member, class: { mine: isMine(entry) } },
      h(
        "a",
        { href: `#/t/${entry.outcome.table}/replay` },
        place(entry.place),
        h(
          "span.grow",
          null,
          h("b", null, isolated(memberOf(state, entry.member)?.name ?? entry.name)),
          h("small", null, GAMES[game].daily?.share(entry.outcome).text),
        ),
        h("span.unseen", null, t("end.replay")),
        icon("play"),
      ),
    );
  if (tries.length === 0) return h("p.muted", null, t("club.today.unfinished"));
  return folded(`today ${game}`, tries, SHOWN_AT_FIRST, (shown) => h("ol.entries", null, shown.map(row)), isMine);
}
