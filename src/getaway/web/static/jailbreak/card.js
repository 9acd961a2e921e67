/** Draws a card round its centre: roads, bridges, barriers, and the houses and trees between them. */

import { h, range } from "../lib/dom.js";
import { distance, polyline, scatter } from "../lib/points.js";
import { listed, t } from "../lib/words.js";
import { disc, officer } from "./people.js";
import { barrierAt, clearance, HEIGHT, inward, ROAD_WIDTH, roadsOf, upright, WIDTH } from "./roads.js";
import { stamp } from "./stamp.js";

/** @typedef {import("./roads.js").Road} Road */
/** @typedef {import("../lib/points.js").Point} Point */

const BRIDGE_REACH = ROAD_WIDTH + 2;
const GROUND = h("rect.ground", { x: -WIDTH / 2, y: -HEIGHT / 2, width: WIDTH, height: HEIGHT, rx: 5 });

/** By face. Both faces of a card share one drawing. @type {Map<string, import("../lib/dom.js").VNode>} */
const cards = new Map();

/** @param {string} face @returns {import("../lib/dom.js").VNode} */
export function card(face) {
  const known = cards.get(face);
  if (known) return known;
  const drawn = upright(face);
  const drawing = drawn.upsideDown ? card(drawn.face).children : drawUpright(face);
  cards.set(face, h("g.card", { key: drawn.face, class: { "upside-down": drawn.upsideDown } }, drawing));
  return card(face);
}

/** A card by itself. @param {string} face @param {string} [key] */
export function cardPicture(face, key) {
  return h(
    "svg.card-picture",
    { key, viewBox: `${-WIDTH / 2} ${-HEIGHT / 2} ${WIDTH} ${HEIGHT}`, "aria-hidden": true },
    card(face),
  );
}

/** Tells the cards of a hand apart, so that the rest keep their drawings when one is laid. @param {readonly string[][]} hand */
export const cardKeys = (hand) =>
  hand.map(([face], place) => `${face} ${hand.slice(0, place).filter(([other]) => other === face).length}`);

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
  const post = officersPost(roads);
  return stamp(
    "g",
    GROUND,
    scenery(face, roads, post),
    layers.map((road, index) => drawRoad(road, layers.slice(0, index))),
    roads.filter((road) => road.stop).map((road) => barrier(road, roads)),
    post && h("g", { transform: `translate(${post})` }, h("g.on-duty", null, officer("halt"))),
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
      h("path.pole-edge", { d: "M0-18v36" }),
      h("path.pole", { d: "M0-18v36" }),
      h("path.stripes", { d: "M0-18v36" }),
    ),
    h(
      "g",
      { transform: `translate(${x} ${y})` },
      h("path.stop-sign", { d: "M-4.5-11h9L11-4.5v9L4.5 11h-9L-11 4.5v-9z" }),
      h("path.stop-bar", { d: "M-6 0H6" }),
    ),
  );
}

/** Where something could stand beside the roads, and how much room it has there. @param {Road[]} roads */
function plotsBeside(roads) {
  return range(63).map((index) => {
    /** @type {Point} */
    const point = [((index % 7) - 3) * 12, (Math.floor(index / 7) - 4) * 13.5];
    const hubs = roads.filter((road) => road.ends.length !== 2).map((road) => distance(point, road.hub) - 8);
    return { point, room: Math.min(clearance(point, roads), ...hubs) };
  });
}

/** A card with a barrier has an officer beside it, if he hides no road there. @param {Road[]} roads */
function officersPost(roads) {
  const closed = roads.find((road) => road.stop);
  if (!closed) return null;
  const gap = (/** @type {Point} */ point) => distance(point, closed.lines[0][barrierAt(closed, roads)]);
  const free = plotsBeside(roads).filter(({ point, room }) => room >= 21 && gap(point) > 28 && Math.abs(point[1]) < 50);
  return free.sort((a, b) => gap(a.point) - gap(b.point))[0]?.point ?? null;
}

/** Quiet in colour, so that red always means a stop. @param {string} face @param {Road[]} roads @param {Point | null} post */
function scenery(face, roads, post) {
  const seed = [...face].reduce((sum, sign, index) => sum + sign.charCodeAt(0) * (index + 1), 0);
  const plots = plotsBeside(roads)
    .map((plot, index) => ({ ...plot, luck: scatter(seed + index) }))
    .sort((a, b) => b.room + b.luck * 9 - a.room - a.luck * 9);
  const taken = post ? [post] : [];
  const paths = { bush: "", roof: "", slope: "", skylight: "" };
  for (const { point, room, luck } of plots) {
    if (room < 17 || taken.length >= 5 || taken.some((other) => distance(point, other) < 29)) continue;
    taken.push(point);
    const [x, y] = point;
    if (room < 22 || luck < 0.3) paths.bush += disc(x, y, 6.5);
    else {
      paths.roof += `M${x - 10} ${y - 8}h20v16h-20z`;
      paths.slope += `M${x - 10} ${y + 8}l6-8h8l6-8v16z`;
      paths.skylight += `M${x - 3} ${y - 6}h5v3.5h-5z`;
    }
  }
  return Object.entries(paths).map(([name, d]) => d && h(`path.${name}`, { d }));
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
