/** How a game of the day is told in Safehouse: by the lead over the pursuer, or the fields short of the goal. */

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { race, raceLegend } from "./race.js";

const SQUARES = 8;

/** @type {import("../today/types.js").Daily<import("api").SafehouseOutcome>} */
export const daily = {
  won: ({ won }) => won,
  score: ({ margin }) => margin,
  legend: raceLegend,

  behind: (yours, expert) =>
    expert.won === yours.won
      ? t("safehouse.daily.behind", { fields: expert.margin - yours.margin })
      : t("safehouse.daily.only_expert"),

  account(outcome, all) {
    const { won, margin, turns } = outcome;
    return [
      h(
        "p",
        null,
        t(won ? "safehouse.daily.won.text" : "safehouse.daily.lost.text", { fields: Math.abs(margin), turns }),
      ),
      race(outcome, Math.max(...all.map((each) => each.turns))),
    ];
  },

  share({ won, margin, turns, goal, course }) {
    const way = goal - course[0][0];
    const covered = won ? SQUARES : Math.floor(((way + margin) / way) * SQUARES);
    const track = "🟩".repeat(covered) + (won ? "" : `🕵️${"⬜".repeat(SQUARES - covered - 1)}`);
    return {
      emblem: `${track}🏠`,
      text: t(won ? "safehouse.daily.share.won" : "safehouse.daily.share.lost", { fields: Math.abs(margin), turns }),
    };
  },
};
