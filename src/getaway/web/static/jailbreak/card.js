/** Draws a card round its centre: roads, bridges, barriers, and the houses and trees between them. */

import { h, range } from "../lib/dom.js";
import { distance, polyline, scatter } from "../lib/points.js";
import { listed, t } from "../lib/words.js";
import { barrierAt, clearance, HEIGHT, inward, ROAD_WIDTH, roadsOf, upright, WIDTH } from "./roads.js";

/** @typedef {import("./roads.js").Road} Road */
/** @typedef {import("../lib/points.js").Point} Point */

const BRIDGE_REACH = ROAD_WIDTH + 2;
const GROUND = h("rect.ground", { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 5 });

/** @type {Map<string, import("../lib/dom.js").VNode>} */
const drawings = new Map();

/** @param {string} face */
export function card(face) {
  const drawn = upright(face);
  const drawing = drawings.get(drawn.face) ?? drawUpright(drawn.face);
  drawings.set(drawn.face, drawing);
  return h("g.card", { key: drawn.face, class: { "upside-down": drawn.upsideDown } }, drawing);
}

/** A card by itself. @param {string} face */
export function cardPicture(face) {
  return h(
    "svg.card-picture",
    { viewBox: `${-WIDTH / 2} ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}`, "aria-hidden": true },
    card(face),
  );
}

/** A card in words. @param {string} face */
export function cardLabel(face) {
  const roads = face.split("-").map((road) => {
    const ends = [...road.replace("s", "")].map((end) => t(`jailbreak.side.${end}`));
    const kind = ["dead_end", "road"][ends.length - 1] ?? "junction";
    return t(`jailbreak.card.${kind}`, { from: ends[0], to: ends[1], ends: listed(ends), stop: road.endsWith("s") });
  });
  return roads.join("; ");
}

/** @param {string} face */
function drawUpright(face) {
  const roads = roadsOf(face);
  // Junctions lie on the ground, so that whatever crosses them is plainly a bridge.
  const layers = [...roads].sort((a, b) => Number(a.ends.length === 2) - Number(b.ends.length === 2));
  return h(
    "g",
    null,
    GROUND,
    scenery(face, roads),
    layers.map((road, index) => drawRoad(road, layers.slice(0, index))),
    roads.filter((road) => road.stop).map((road) => barrier(road, roads)),
  );
}

/** @param {Road} road @param {Road[]} below */
function drawRoad(road, below) {
  const d = road.lines.map(polyline).join("");
  const bridges = road.lines
    .flatMap((line) => spansOver(line, below))
    .map(polyline)
    .join("");
  const [cx, cy] = road.hub;
  const junction = road.ends.length > 2;
  return h(
    "g",
    { class: { closed: road.stop } },
    h("path.kerb", { d }),
    junction && h("circle.kerb-ring", { cx, cy, r: 15.5 }),
    bridges && [
      h("path.bridge-shadow", { d: bridges }),
      h("path.parapet-edge", { d: bridges }),
      h("path.parapet", { d: bridges }),
    ],
    h("path.asphalt", { d }),
    h("path.centre-line", { d }),
    junction && [h("circle.roundabout", { cx, cy, r: 13.5 }), h("circle.island", { cx, cy, r: 5 })],
    road.ends.length === 1 &&
      h(
        "g.dead-end",
        { transform: acrossRoad(road.lines[0], road.lines[0].length - 1) },
        h("rect", { x: -2, y: -14, width: 9, height: 28, rx: 1.5 }),
        h("path", { d: "M2.5-14v28M-2-7h4.5M-2 2h4.5M-2 9h4.5M2.5-10H7M2.5-2H7M2.5 6H7" }),
      ),
  );
}

/** The stretches of a line that cross other roads. @param {Point[]} line @param {Road[]} below */
function spansOver(line, below) {
  const gaps = line.map((point) => clearance(point, below));
  /** @type {number[][]} */
  const spans = [[]];
  gaps.forEach((gap, index) => {
    if (gap < BRIDGE_REACH) spans[spans.length - 1].push(index);
    else spans.push([]);
  });
  return spans
    .filter((span) => span.some((index) => gaps[index] < ROAD_WIDTH / 2))
    .map((span) => span.map((index) => line[index]));
}

/** Places something on a line, with its x axis along it. @param {Point[]} line @param {number} index */
function acrossRoad(line, index) {
  const [[x, y], [fromX, fromY]] = [line[index], line[index - 1]];
  return `translate(${x} ${y}) rotate(${(Math.atan2(y - fromY, x - fromX) * 180) / Math.PI})`;
}

/** @param {Road} road @param {Road[]} roads */
function barrier(road, roads) {
  const index = barrierAt(road, roads);
  const [x, y] = road.lines[0][index];
  return h(
    "g.barrier",
    null,
    h(
      "g",
      { transform: acrossRoad(road.lines[0], index) },
      h("path.pole", { d: "M0-16v32" }),
      h("path.stripes", { d: "M0-16v32" }),
    ),
    h(
      "g",
      { transform: `translate(${x} ${y})` },
      h("path.stop-sign", { d: "M-3.7-9h7.4L9-3.7v7.4L3.7 9h-7.4L-9 3.7v-7.4z" }),
      h("path.stop-bar", { d: "M-5 0H5" }),
    ),
  );
}

/** @param {string} face @param {Road[]} roads */
function scenery(face, roads) {
  const seed = [...face].reduce((sum, sign, index) => sum + sign.charCodeAt(0) * (index + 1), 0);
  const plots = range(63).map((index) => {
    /** @type {Point} */
    const point = [((index % 7) - 3) * 12, (Math.floor(index / 7) - 4) * 13.5];
    const hubs = roads.filter((road) => road.ends.length !== 2).map((road) => distance(point, road.hub) - 8);
    return { point, room: Math.min(clearance(point, roads), ...hubs), luck: scatter(seed + index) };
  });
  /** @type {Point[]} */
  const taken = [];
  return plots
    .sort((a, b) => b.room + b.luck * 9 - a.room - a.luck * 9)
    .map(({ point, room, luck }) => {
      if (room < 17 || taken.length >= 6 || taken.some((other) => distance(point, other) < 25)) return null;
      taken.push(point);
      const transform = `translate(${point}) rotate(${luck > 0.7 ? 90 : 0})`;
      if (room < 22 || luck < 0.3)
        return h("g.tree", { transform }, h("circle", { r: 6.5 }), h("circle", { cx: -1.5, cy: -1.5, r: 3.8 }));
      return h(
        `g.roof.roof-${Math.floor(luck * 100) % 3}`,
        { transform },
        h("rect", { x: -10, y: -8, width: 20, height: 16, rx: 1 }),
        h("path", { d: "M-10 8l6-8h8l6 8z" }),
        h("path.gable", { d: "M-10-8l6 8-6 8zM10-8L4 0l6 8z" }),
      );
    });
}

export const JAIL = h(
  "g.jail",
  null,
  GROUND,
  h("path.kerb", { d: doorways(22) }),
  h("rect.yard", { x: -37, y: -54, width: 74, height: 108, rx: 3 }),
  h("path.asphalt", { d: doorways(19) }),
  [
    [-37, -54],
    [37, -54],
    [-37, 54],
    [37, 54],
  ].map(([cx, cy]) => [h("circle.tower", { cx, cy, r: 8.5 }), h("circle.lamp", { cx, cy, r: 3 })]),
  h("rect.block", { x: -23, y: -36, width: 46, height: 72, rx: 3 }),
  h("rect.window", { x: -15, y: -19, width: 30, height: 38, rx: 3 }),
  h("path.bars", { d: "M-7.5-19v38M0-19v38M7.5-19v38M-15-9h30M-15 9h30" }),
);

/** @param {number} depth */
function doorways(depth) {
  return range(6)
    .map((index) => polyline([inward(index + 1, 0), inward(index + 1, depth)]))
    .join("");
}
