/** The layers of the town, in its own coordinates: the jail's centre is the origin. */

import { h } from "../lib/dom.js";
import { at, polyline } from "../lib/points.js";
import { reuse } from "../lib/reuse.js";
import { card, JAIL } from "./card.js";
import { convict } from "./people.js";
import { ENDS, HEIGHT, inward, WIDTH, wayOver } from "./roads.js";

/** @typedef {import("../lib/points.js").Point} Point */
/** @typedef {import("api").TownData} Town */
/** @typedef {import("api").RouteData} Route */
/** @typedef {import("api").Spot} Spot */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** How far into the cell that it faces a figure stands. */
const STANDS_IN = 15;
/** The end by which a figure has left a card, by the end at which it arrives. @type {Record<number, number>} */
const LEFT_BY = { 4: 1, 6: 2, 5: 3, 1: 4, 3: 5, 2: 6 };
/** The other end on the same side of a card. @type {Record<number, number>} */
const BESIDE = { 2: 3, 3: 2, 5: 6, 6: 5 };
/** @type {Record<number, number>} */
const ASIDE = { 2: -25, 3: 25, 5: 25, 6: -25 };
/** Across and down: how far a figure moves on as it grows, and how far back it steps from a card. */
const [GROWS_IN, STEPS_BACK] = [
  [36, 56],
  [14, 21],
];
/** @type {Record<string, string>} */
const SIGNS = { stopped: "M-5-5l10 10M5-5L-5 5", escaped: "M-5 5L5-5M-3-5h8v8" };

/** @param {number[]} cell @param {Point} offset @returns {Point} */
export const inCell = ([x, y], offset = [0, 0]) => [x * WIDTH + offset[0], y * HEIGHT + offset[1]];

/** For the `transform` attribute. @param {Point} point */
export const placed = (point) => `translate(${point})`;

/** @param {Spot} spot */
export const spotPoint = (spot, depth = STANDS_IN) => inCell(spot, inward(spot[2], depth));

/** @param {import("api").Extent} extent @returns {Box} */
export function boxOf([left, top, right, bottom]) {
  return {
    x: (left - 0.5) * WIDTH,
    y: (top - 0.5) * HEIGHT,
    width: (right - left + 1) * WIDTH,
    height: (bottom - top + 1) * HEIGHT,
  };
}

/** The box round some others. @param {Box[]} boxes @returns {Box} */
export function union(...boxes) {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

/** @param {Route} route */
export const fateOf = ({ ending }) => (ending === "escape" ? "escaped" : ending === "stands" ? "stands" : "stopped");

/** The line along which a figure runs. @param {Route} route @param {Town["cards"]} cards */
export const routePoints = (route, cards) => reuse(route, [], () => trace(route, cards));

/** @param {Route} route @param {Town["cards"]} cards */
export const endPoint = (route, cards) => /** @type {Point} */ (routePoints(route, cards).at(-1));

/** @param {Route} route @param {Town["cards"]} cards @returns {Point[]} */
function trace({ path, ending }, cards) {
  /** @param {Spot} spot @param {number | null} exit */
  const over = (spot, exit) => {
    const [, , face] = /** @type {Town["cards"][0]} */ (cards.find(([x, y]) => x === spot[0] && y === spot[1]));
    return wayOver(face, spot[2], exit).map((point) => inCell(spot, point));
  };
  const last = path[path.length - 1];
  const passed = path.slice(1).flatMap((next, index) => over(path[index], LEFT_BY[next[2]]));
  const depth = { escape: 36, jail: 16, meeting: 0, dead_end: STANDS_IN, stop: STANDS_IN, stands: STANDS_IN }[ending];
  return [
    spotPoint(path[0], 0),
    ...passed,
    ...(ending === "stop" || ending === "dead_end" ? over(last, null) : [spotPoint(last, depth)]),
  ];
}

/** A view shares its cards with the one before, so each is described only once. @param {Town["cards"]} cards */
export function laidCards(cards) {
  const laid = cards.map((laidCard) => {
    const [x, y, face] = laidCard;
    return reuse(laidCard, [], () =>
      h("g", { key: `${x},${y} ${face}`, transform: placed(inCell([x, y])) }, h("g.laid", null, card(face))),
    );
  });
  return h("g", null, JAIL, laid);
}

/** @param {number[]} cell @param {string} selector @param {import("../lib/dom.js").Props} [props] */
export function cellOutline(cell, selector, props, inset = 4) {
  const [x, y] = inCell(cell, [inset - WIDTH / 2, inset - HEIGHT / 2]);
  return h(selector, {
    key: String(cell),
    x,
    y,
    width: WIDTH - 2 * inset,
    height: HEIGHT - 2 * inset,
    rx: 8,
    ...props,
  });
}

/** How far down a figure steps so as not to hide one on the same side of a card. @param {Spot} spot @param {number} size */
export const apart = ([, , end], size) => (ASIDE[end] ?? 0) * (size - 0.9);

/**
 * All six are always in the document, so that one can be seen running to its end. Each is scaled by itself: an inherited
 * variable would have the browser style each limb anew whenever the camera moves.
 * @param {Town["figures"]} figures @param {number[]} waiting
 * @param {number[]} [tried] The cell of a card that is being tried.
 */
export function figureLayer(figures, waiting = [], size = 1, tried = undefined) {
  return figures.map((spot, index) => {
    const who = [waiting.includes(index + 1) && h("circle.spotlight", { r: 30 }), convict(index + 1, "sly")];
    const props = { key: index, "data-figure": index + 1 };
    if (typeof spot === "string") return h("g.figure", { ...props, class: { gone: true } }, at(0, 0, 1, who));
    const [x, y, end] = spot;
    const hasNeighbour = figures.some((other) => String(other) === String([x, y, BESIDE[end]]));
    // A figure grows away from the road behind it, but steps back from a card that is tried, or from its junction.
    const forward = (/** @type {number} */ axis) =>
      String([x, y]) === String(tried) || waiting.includes(index + 1)
        ? -STANDS_IN - STEPS_BACK[axis] * size
        : GROWS_IN[axis] * (size - 1);
    const [across, down] = ENDS[end][1].map((inwards, axis) => inwards * forward(axis));
    return h(
      "g.figure",
      { ...props, transform: placed(spotPoint(spot)) },
      at(across, down + (hasNeighbour ? apart(spot, size) : 0), size, who),
    );
  });
}

/** @param {Route} route @param {Town["cards"]} cards @param {string} look */
export function trail(route, cards, look) {
  const d = polyline(routePoints(route, cards));
  return h(
    `g.trail.${look}.${fateOf(route)}`,
    { key: `${route.figure} ${route.path}` },
    h("path", { d }),
    h("path", { d }),
  );
}

/** Marks where and how a run ends. @param {Route} route @param {Town["cards"]} cards @param {string} look @param {import("../lib/dom.js").Props} [props] */
export function endMark(route, cards, look, size = 1, props = undefined) {
  const fate = fateOf(route);
  return h(
    `g.end-mark.${look}.${fate}`,
    { key: `${route.figure} ${route.path}`, transform: placed(endPoint(route, cards)), ...props },
    at(
      0,
      0,
      size,
      props && h("circle.reach", { r: props.role ? 27 : 21 }),
      h("circle.disc", { r: 13 }),
      fate === "stands" ? h("text", null, route.figure) : h("path", { d: SIGNS[fate] }),
    ),
  );
}
