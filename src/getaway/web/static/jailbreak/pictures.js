/** The cover and the pictures on the rules page, made of the board's own parts. */

import { example } from "../coach/example.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { cardPicture } from "./card.js";
import { land } from "./land.js";
import { boxOf, endMark, figureLayer, laidCards, trail } from "./town.js";

/** @typedef {import("api").TownData} Town */
/** @typedef {import("api").Spot} Spot */

/** @param {string} text @returns {Spot} */
const spot = (text) => /** @type {Spot} */ (text.split(/[,:]/).map(Number));

/**
 * @param {import("api").Extent} extent What is in view.
 * @param {object} parts In the moves' notation.
 * @param {string[]} parts.cards
 * @param {string} parts.figures The spots of figures 1 to 6, with "-" for one that is not there.
 * @param {string[]} [parts.runs] Each a figure, an ending and the spots of its path.
 * @param {import("../types.js").Child} [parts.ground]
 * @param {string} [fit]
 */
function scene(extent, { cards, figures, runs = [], ground }, fit = "meet") {
  /** @type {Town["cards"]} */
  const laid = cards.map((text) => text.split(" ")).map(([face, cell]) => [spot(cell)[0], spot(cell)[1], face]);
  const routes = runs
    .map((text) => text.split(" "))
    .map(([figure, ending, ...path]) => ({
      figure: Number(figure),
      ending: /** @type {import("api").Ending} */ (ending),
      path: path.map(spot),
      met: null,
    }));
  const { x, y, width, height } = boxOf(extent);
  return h(
    "svg.town-picture",
    { viewBox: `${x} ${y} ${width} ${height}`, preserveAspectRatio: `xMidYMid ${fit}`, "aria-hidden": true },
    ground,
    laidCards(laid),
    routes.map((route) => trail(route, laid, "certain")),
    figureLayer(figures.split(" ").map((text) => (text === "-" ? "escaped" : spot(text)))),
    routes.map((route) => endMark(route, laid, "certain")),
  );
}

const COVER_CARDS = [
  ["12-36-45", "14-26-35", "15-26-34", "14-25-36", "16-25-34", "126-345", "14-23-56"],
  ["13-25-46", "14-26s-35", "12-35-46", "", "14-25-36", "1246-35", "15-24-36"],
  ["14-26-35", "1245-36", "16-25-34", "14-26-35", "1-26-35-4", "12-36-45", "14-26-35"],
].flatMap((row, y) => row.flatMap((face, x) => (face ? [`${face} ${x - 3},${y - 1}`] : [])));

export const cover = () =>
  scene([-2.6, -0.85, 2.6, 0.75], { cards: COVER_CARDS, figures: "0,-1:4 2,0:5 2,0:6 - -2,0:3 -1,0:2" }, "slice");

/** @param {string} face @param {string} key */
const specimen = (face, key) =>
  h("figure.specimen", null, cardPicture(face), h("figcaption", null, t(`jailbreak.specimen.${key}`)));

export const rulePictures = {
  goal: () => scene([-1.2, -0.35, 1.2, 0.35], { cards: [], figures: "0,-1:4 1,0:6 1,0:5 0,1:1 -1,0:3 -1,0:2" }),
  lay: () =>
    scene([0, -0.15, 2.6, 0.15], {
      cards: ["14-26-35 1,0", "14-25-36 2,0"],
      figures: "- 1,0:6 - - - -",
      runs: ["2 stands 1,0:6 2,0:6 3,0:5"],
    }),
  stop: () => [specimen("14s-26s-35s", "stop"), specimen("14-2-35-6", "dead_end"), specimen("14-23-56", "turn_back")],
  junction: () => [specimen("126-345", "junction"), specimen("14-26-35", "bridge")],
  escape: () =>
    scene([3, -0.15, 5.6, 0.15], {
      ground: land({ cards: [], figures: [], extent: [-3, -1, 4, 1], reach: [-3, -5, 4, 5], size: [8, 7] }),
      cards: ["14-26-35 3,0", "14-25-36 4,0"],
      figures: "- - 4,0:5 - - -",
      runs: ["3 escape 4,0:5 5,0:6"],
    }),
  score: () =>
    h(
      "div.sides",
      null,
      h("b.convicts", null, t("jailbreak.convicts")),
      "⇄",
      h("b.police", null, t("jailbreak.police")),
    ),
};

/**
 * Convict 2 on his way to the border, which lies beyond column 4.
 * @param {boolean} good @param {number} column The one that he faces. @param {string} card @param {string[]} runs
 */
const approach = (good, column, card, ...runs) =>
  example(
    good,
    scene([2.2, -0.2, 5.2, 0.05], {
      ground: land({ cards: [], figures: [], extent: [-3, -1, 4, 1], reach: [-3, -5, 4, 5], size: [8, 7] }),
      cards: [...[1, 2, 3].filter((x) => x < column).map((x) => `14-26-35 ${x},0`), card],
      figures: `- ${column},0:6 - - - -`,
      runs: runs.map((run) => `2 ${run}`),
    }),
  );
/** @param {boolean} good */
const onward = (good) => approach(good, 3, "14-26-35 3,0", "stands 3,0:6 4,0:6");
/** @param {boolean} good */
const aside = (good) => approach(good, 3, "16-25-34 3,0", "stands 3,0:6 3,-1:4");

/** @type {import("./types.js").Coaching["principles"]} */
export const principlePictures = {
  border: () => approach(true, 4, "14-26s-35 4,0", "stop 4,0:6"),
  save_stops: () => [
    approach(true, 3, "14-26s-35 3,0", "stop 3,0:6"),
    approach(false, 3, "14s-26-35 3,0", "stands 3,0:6 4,0:6"),
  ],
  junctions: () => approach(false, 3, "126-345 3,0", "stands 3,0:6 4,0:6", "stands 3,0:6 3,-1:4"),
  hold_back: () => [aside(true), onward(false)],
  advance: () => [onward(true), aside(false)],
};
