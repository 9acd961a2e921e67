/** The layers of the town, in its own coordinates: the jail's centre is the origin. */

import { h } from "../lib/dom.js";
import { polyline, translate } from "../lib/points.js";
import { card, JAIL } from "./card.js";
import { ENDS, HEIGHT, inward, WIDTH, wayOver } from "./roads.js";

/** @typedef {import("../lib/points.js").Point} Point */
/** @typedef {import("api").TownData} Town */
/** @typedef {import("api").RouteData} Route */
/** @typedef {import("api").Spot} Spot */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** How far into the cell that it faces a figure stands. */
const STANDS_IN = 8;
/** The end by which a figure has left a card, by the end at which it arrives. @type {Record<number, number>} */
const LEFT_BY = { 4: 1, 6: 2, 5: 3, 1: 4, 3: 5, 2: 6 };
/** @type {Record<string, string>} */
const SIGNS = { stopped: "M-5-5l10 10M5-5L-5 5", escaped: "M-5 5L5-5M-3-5h8v8" };

/** @param {number[]} cell @param {Point} offset @returns {Point} */
export const inCell = ([x, y], offset = [0, 0]) => [x * WIDTH + offset[0], y * HEIGHT + offset[1]];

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

/** @param {Route} route */
export const fateOf = ({ ending }) => (ending === "escape" ? "escaped" : ending === "stands" ? "stands" : "stopped");

/** The line along which a figure runs. @param {Route} route @param {Town["cards"]} cards @returns {Point[]} */
export function routePoints({ path, ending }, cards) {
  /** @param {Spot} spot @param {number | null} exit */
  const over = (spot, exit) => {
    const [, , face] = /** @type {Town["cards"][0]} */ (cards.find(([x, y]) => x === spot[0] && y === spot[1]));
    return wayOver(face, spot[2], exit).map((point) => inCell(spot, point));
  };
  const last = path[path.length - 1];
  const passed = path.slice(1).flatMap((next, index) => over(path[index], LEFT_BY[next[2]]));
  const depth = { escape: 30, jail: 16, meeting: 0, dead_end: STANDS_IN, stop: STANDS_IN, stands: STANDS_IN }[ending];
  return [
    spotPoint(path[0], 0),
    ...passed,
    ...(ending === "stop" || ending === "dead_end" ? over(last, null) : [spotPoint(last, depth)]),
  ];
}

/** Open land as far as a card could still lie. Where no room is left, its edge is a fence. @param {Town} town */
export function land({ reach, extent, size }) {
  const { x, y, width, height } = boxOf(reach);
  const full = [extent[2] - extent[0] + 1 === size[0], extent[3] - extent[1] + 1 === size[1]];
  const sides = [`M${x} ${y}v${height}M${x + width} ${y}v${height}`, `M${x} ${y}h${width}M${x} ${y + height}h${width}`];
  const lines = [];
  for (let column = reach[0]; column < reach[2]; column++) lines.push(`M${(column + 0.5) * WIDTH} ${y}v${height}`);
  for (let row = reach[1]; row < reach[3]; row++) lines.push(`M${x} ${(row + 0.5) * HEIGHT}h${width}`);
  return [
    h("rect.land", { x, y, width, height }),
    h("path.plots", { d: lines.join("") }),
    sides.map((d, axis) =>
      full[axis] ? h("g.border", null, h("path", { d }), h("path", { d })) : h("path.far-limit", { d }),
    ),
  ];
}

/** @param {Town["cards"]} cards */
export function laidCards(cards) {
  const laid = cards.map(([x, y, face]) =>
    h(
      "g",
      { key: `${x},${y} ${face}`, style: { transform: translate(inCell([x, y])) } },
      h("g.laid", null, card(face)),
    ),
  );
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

/** A convict in stripes, with a nose that points the way. @param {number} number @param {Point | null} heading */
export function figureBody(number, heading) {
  const angle = heading && (Math.atan2(heading[1], heading[0]) * 180) / Math.PI;
  return h(
    "g.upright",
    null,
    heading && h("path.nose", { d: "M12-10L25 0 12 10z", transform: `rotate(${angle})` }),
    h("circle.suit", { r: 16 }),
    h("path.suit-stripes", { d: "M-10-11h20M-10 11h20M-15.5-4h6M9.5-4h6M-15.5 4h6M9.5 4h6" }),
    h("circle.outline", { r: 16 }),
    h("text", null, number),
  );
}

/** All six are always in the document, so that one can be seen running to its end. @param {Town["figures"]} figures @param {number[]} waiting */
export function figureLayer(figures, waiting = []) {
  return figures.map((spot, index) => {
    const here = typeof spot !== "string";
    return h(
      "g.figure",
      {
        key: index,
        "data-figure": index + 1,
        class: { gone: !here, waiting: waiting.includes(index + 1) },
        style: { transform: here ? translate(spotPoint(spot)) : null },
      },
      figureBody(index + 1, here ? ENDS[spot[2]][1] : null),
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
export function endMark(route, cards, look, props) {
  const fate = fateOf(route);
  const point = /** @type {Point} */ (routePoints(route, cards).at(-1));
  return h(
    `g.end-mark.${look}.${fate}`,
    { key: `${route.figure} ${route.path}`, style: { transform: translate(point) }, ...props },
    h(
      "g.upright",
      null,
      props && h("circle.reach", { r: props.role ? 27 : 21 }),
      h("circle.disc", { r: 13 }),
      fate === "stands" ? h("text", null, route.figure) : h("path", { d: SIGNS[fate] }),
    ),
  );
}
