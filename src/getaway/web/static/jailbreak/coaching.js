/** How the coach's values and moves are shown in Jailbreak. */

import { h } from "../lib/dom.js";
import { decimal, t } from "../lib/words.js";
import { land } from "./land.js";
import { principlePictures } from "./pictures.js";
import { boxOf, cellOutline, endMark, figureLayer, laidCards, trail } from "./town.js";

const AROUND = 0.6;

/** @type {import("./types.js").Coaching} */
export const coaching = {
  most: 6,
  value: (value) => decimal(value, 1),
  meaning: (upright) => t(upright ? "jailbreak.coach.odds" : "jailbreak.coach.odds.convicts"),
  principles: principlePictures,
  cost: (cost) => t("jailbreak.coach.figures", { figures: decimal(cost, 2) }),
  change: (change, signed) => decimal(change, 2, signed),
  picture({ events }, { town }) {
    const lay = events.find((event) => event.type === "lay");
    const runs = events.filter((event) => event.type === "run");
    /** @type {import("api").TownData["cards"]} */
    const cards = lay ? [...town.cards, [lay.cell[0], lay.cell[1], lay.face]] : town.cards;
    const places = [...(lay ? [lay.cell] : []), ...runs.flatMap((run) => run.path)];
    const [xs, ys] = [0, 1].map((axis) => places.map((place) => place[axis]));
    const box = boxOf([
      Math.min(...xs) - AROUND,
      Math.min(...ys) - AROUND,
      Math.max(...xs) + AROUND,
      Math.max(...ys) + AROUND,
    ]);
    return h(
      "svg.town-picture",
      { viewBox: `${box.x} ${box.y} ${box.width} ${box.height}`, "aria-hidden": true },
      land(town),
      laidCards(cards),
      lay && h("g.ghost-card.placed", null, cellOutline(lay.cell, "rect.rim", {}, 0)),
      runs.map((run) => trail(run, cards, "certain")),
      figureLayer(town.figures),
      runs.map((run) => endMark(run, cards, "certain")),
    );
  },
};
