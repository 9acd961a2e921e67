/**
 * Where the roads of a face run on its card. Any face can occur in a set, so they are laid out by a small search
 * that keeps roads apart, and makes those that must cross do so steeply and in separate places.
 */

import { range } from "../lib/dom.js";
import { distance } from "../lib/points.js";

/** @typedef {import("../lib/points.js").Point} Point */
/** @typedef {{ends: number[], stop: boolean, hub: Point, lines: Point[][]}} Road A plain road has one line; any other has one from each end to its hub. */

export const WIDTH = 100;
export const HEIGHT = 136;
export const ROAD_WIDTH = 14;

const SAMPLES = 24;
const NUDGE_COST = 0.04;
const CLEARANCE = 25;
const NUDGES = [0, -10, 10, -20, 20, -30, 30].flatMap((x) =>
  [0, -12, 12, -23, 23].map((y) => /** @type {Point} */ ([x, y])),
);

/** Each end's place, from the card's centre, and the direction into the card. @type {Record<number, [Point, Point]>} */
export const ENDS = {
  1: [
    [0, -HEIGHT / 2],
    [0, 1],
  ],
  2: [
    [WIDTH / 2, -27],
    [-1, 0],
  ],
  3: [
    [WIDTH / 2, 27],
    [-1, 0],
  ],
  4: [
    [0, HEIGHT / 2],
    [0, -1],
  ],
  5: [
    [-WIDTH / 2, 27],
    [1, 0],
  ],
  6: [
    [-WIDTH / 2, -27],
    [1, 0],
  ],
};

/** @param {number} end @param {number} depth @returns {Point} */
export function inward(end, depth) {
  const [[x, y], [dx, dy]] = ENDS[end];
  return [x + dx * depth, y + dy * depth];
}

/** @param {Point[]} controls @param {number} share @returns {Point} */
function bezier(controls, share) {
  const xs = controls.map((point) => point[0]);
  const ys = controls.map((point) => point[1]);
  for (let left = controls.length - 1; left > 0; left--) {
    for (let index = 0; index < left; index++) {
      xs[index] += (xs[index + 1] - xs[index]) * share;
      ys[index] += (ys[index + 1] - ys[index]) * share;
    }
  }
  return [xs[0], ys[0]];
}

/** @param {Point[]} controls @param {Point} nudge Moves the middle, and leaves both ends and their directions. @returns {Point[]} */
function curve(controls, nudge = [0, 0], samples = SAMPLES) {
  return range(samples + 1).map((step) => {
    const [x, y] = bezier(controls, step / samples);
    const bulge = Math.sin((Math.PI / 2) * Math.sin((Math.PI * step) / samples) ** 1.3) ** 2;
    return [x + nudge[0] * bulge, y + nudge[1] * bulge];
  });
}

/** @param {number[]} ends @param {boolean} stop @param {Point} nudge @returns {Road} */
function shapeRoad(ends, stop, nudge) {
  if (ends.length === 2) {
    const [from, to] = ends;
    const reach = Math.max(32, distance(ENDS[from][0], ENDS[to][0]) * 0.3);
    const line = curve([inward(from, 0), inward(from, reach), inward(to, reach), inward(to, 0)], nudge);
    return { ends, stop, hub: line[SAMPLES / 2], lines: [line] };
  }
  const depth = ends.length === 1 ? 19 : 42;
  const middle = (/** @type {number} */ axis) =>
    ends.reduce((sum, end) => sum + inward(end, depth)[axis], 0) / ends.length;
  /** @type {Point} */
  const hub = ends.length === 1 ? inward(ends[0], depth) : [middle(0) + nudge[0], middle(1) + nudge[1]];
  const lines = ends.map((end) =>
    curve(
      [inward(end, 0), inward(end, distance(ENDS[end][0], hub) * 0.5), hub],
      [0, 0],
      ends.length === 1 ? 4 : SAMPLES / 2,
    ),
  );
  return { ends, stop, hub, lines };
}

/** Most roads are on many cards. @type {Map<string, Road>} */
const shapes = new Map();

/** @type {typeof shapeRoad} */
function shaped(ends, stop, nudge) {
  const key = `${ends} ${stop} ${nudge}`;
  const road = shapes.get(key) ?? shapeRoad(ends, stop, nudge);
  shapes.set(key, road);
  return road;
}

/** How far a point is from the nearest of some roads. @param {Point} point @param {Road[]} roads */
export function clearance(point, roads) {
  let least = Number.POSITIVE_INFINITY;
  for (const road of roads) {
    for (const line of road.lines) {
      for (const other of line) least = Math.min(least, (other[0] - point[0]) ** 2 + (other[1] - point[1]) ** 2);
    }
  }
  return Math.sqrt(least);
}

/** @param {Road} road @param {Road[]} others @param {Point} nudge @param {number} enough It need not count past this. */
function crowding(road, others, nudge, enough) {
  const closeness = (/** @type {Point} */ point, /** @type {Road} */ other) =>
    Math.max(0, 1 - clearance(point, [other]) / CLEARANCE);
  let cost = Math.hypot(...nudge) * NUDGE_COST;
  for (const line of road.lines) {
    for (let index = 1; index < line.length && cost < enough; index++) {
      const point = line[index];
      let first = 0;
      let second = 0;
      for (const other of others) {
        const overlap = closeness(point, other);
        second = Math.max(second, Math.min(first, overlap));
        first = Math.max(first, overlap);
      }
      const alongEdge =
        Math.abs(point[0]) > WIDTH / 2 - 12 &&
        Math.min(distance(point, line[0]), distance(point, line[line.length - 1])) > 20;
      // Two roads may cross; a third in the same place cannot be followed.
      cost += ((first ** 2 + 8 * first * second + Number(alongEdge)) * distance(point, line[index - 1])) / 5;
    }
  }
  for (const other of others) {
    if (road.ends.length > 2) cost += 24 * closeness(road.hub, other);
    if (other.ends.length > 2) cost += 24 * closeness(other.hub, road);
  }
  return cost;
}

/** @param {string} face @returns {Road[]} */
function search(face) {
  const roads = face
    .split("-")
    .map((text) => shaped([...text.replace("s", "")].map(Number), text.endsWith("s"), [0, 0]));
  const plainFirst = [...roads.keys()].sort(
    (a, b) => Number(roads[a].ends.length > 2) - Number(roads[b].ends.length > 2),
  );
  for (const index of [...plainFirst, ...plainFirst]) {
    const { ends, stop } = roads[index];
    const others = roads.filter((_, other) => other !== index);
    let least = Number.POSITIVE_INFINITY;
    for (const nudge of ends.length === 1 ? NUDGES.slice(0, 1) : NUDGES) {
      // A nudge costs this much by itself, so many need not even be shaped.
      if (Math.hypot(...nudge) * NUDGE_COST >= least) continue;
      const road = shaped(ends, stop, nudge);
      const cost = crowding(road, others, nudge, least);
      if (cost >= least - 1e-6) continue;
      least = cost;
      roads[index] = road;
    }
  }
  return roads;
}

/** @param {number} end */
const across = (end) => ((end + 2) % 6) + 1;

/** A card is drawn once, and for its other face upside down. @param {string} face */
export function upright(face) {
  const turned = face
    .split("-")
    .map((road) =>
      [...road]
        .map((sign) => (sign === "s" ? sign : across(Number(sign))))
        .sort()
        .join(""),
    )
    .sort()
    .join("-");
  return turned < face ? { face: turned, upsideDown: true } : { face, upsideDown: false };
}

/** @type {Map<string, Road[]>} */
const laidOut = new Map();

/** The roads of an upright face. @param {string} face */
export function roadsOf(face) {
  const roads = laidOut.get(face) ?? search(face);
  laidOut.set(face, roads);
  return roads;
}

/** Where the barrier of a road with a stop stands: the index in its first line with most room round it. @param {Road} road @param {Road[]} roads */
export function barrierAt(road, roads) {
  const [line] = road.lines;
  if (road.ends.length !== 2) return line.length - 1;
  const others = roads.filter((other) => other !== road);
  const room = (/** @type {number} */ index) =>
    Math.min(26, clearance(line[index], others)) - Math.abs(index - SAMPLES / 2) * 0.3;
  return range(SAMPLES - 5)
    .map((index) => index + 3)
    .reduce((best, index) => (room(index) > room(best) ? index : best));
}

/**
 * The way over a card from one end, from the card's centre.
 * @param {string} face @param {number} entry @param {number | null} exit Null for a run that ends on this card.
 * @returns {Point[]}
 */
export function wayOver(face, entry, exit) {
  const drawn = upright(face);
  if (drawn.upsideDown) return wayOver(drawn.face, across(entry), exit && across(exit)).map(([x, y]) => [-x, -y]);
  const roads = roadsOf(face);
  const road = /** @type {Road} */ (roads.find(({ ends }) => ends.includes(entry)));
  const lineFrom = (/** @type {number} */ end) => road.lines[road.ends.indexOf(end)];
  if (road.ends.length !== 2) return [...lineFrom(entry), ...(exit ? [...lineFrom(exit)].reverse() : [])];
  const [line] = road.lines;
  const barrier = barrierAt(road, roads);
  if (road.ends[0] === entry) return exit ? line : line.slice(0, barrier + 1);
  return line.slice(exit ? 0 : barrier).reverse();
}
