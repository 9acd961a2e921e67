/** What takes the dock's place once a game is over. */

import { backToEvening, eveningNote } from "../club/evening/at-table.js";
import { GAMES } from "../games.js";
import { leadsOn, rungResult } from "../ladder/at-table.js";
import { goToTable } from "../lib/api.js";
import { h, range } from "../lib/dom.js";
import { complain } from "../lib/overlays.js";
import { scatter } from "../lib/points.js";
import { t } from "../lib/words.js";
import { lastWord } from "./reactions.js";

/** @typedef {import("./live.js").LiveTable} LiveTable */

/** @param {LiveTable} table */
export const iWon = (table) => table.view.winners.some((seat) => table.mySeats.includes(seat));

/** @param {LiveTable} table */
export function ending(table) {
  const { id, game, you, rematch, day, evening } = table.view;
  const { headline, reason } = result(table);
  const playAgain = () => goToTable(`${table.path}/rematch`, {}).catch(complain);
  const compare = day && you && { key: "compare", href: `#/today/${game}/${id}` };
  return {
    status: headline,
    pieces: h(
      "div.result",
      // The focus lands on no button, so that an Enter meant for the last move cannot skip the result.
      { role: "group", "aria-label": headline, tabindex: -1, "data-start": true },
      h("p", null, reason),
      lastWord(table),
      rematch && table.view.online && h("p", null, h("b", null, t("end.rematch_waits"))),
      evening && eveningNote(table.view),
      rungResult(table.view),
      iWon(table) && confetti(),
    ),
    actions: [
      h("a.button", { href: `#/t/${id}/replay` }, t("end.replay")),
      !evening?.sealed && h("a.button", { href: `#/t/${id}/review` }, t("coach.review")),
      compare && h("a.button.primary", compare, t("end.compare")),
      day && !you && h("a.button.primary", { href: `#/today/${game}` }, t("today.title")),
      evening && backToEvening(table.view),
      !day &&
        !evening &&
        you &&
        h(
          "button.button",
          { key: "rematch", class: { primary: !leadsOn(table.view) }, onclick: playAgain },
          t("end.rematch"),
        ),
      !day && !evening && !you && rematch && h("a.button.primary", { href: `#/t/${rematch}` }, t("end.watch_rematch")),
    ],
  };
}

/** How a game has ended. @param {import("./table.js").Table} table */
export function result(table) {
  const { game, over, day, seats, winners } = table.view;
  if (!over) return { headline: t("end.abandoned"), reason: "" };
  // A game's own words speak to its player, but whoever looks at the expert's game of the day has not played it.
  if (day && seats[0].bot)
    return {
      headline: t(`${game}.daily.${winners.length ? "won" : "lost"}`),
      reason: t("end.experts", { name: table.name(1) }),
    };
  return GAMES[game].result(table);
}

export function confetti() {
  const scraps = range(36).map((index) =>
    h(`i.seat-${(index % 4) + 1}`, {
      style: {
        left: `${scatter(index) * 100}%`,
        "animation-delay": `${scatter(index + 50)}s`,
        "--spin": `${scatter(index + 99) * 900}deg`,
      },
    }),
  );
  return h("div.confetti", { "aria-hidden": true }, scraps);
}
