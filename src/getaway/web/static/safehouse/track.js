/** The chase seen from the side: numbered stones from the pursuer on, the runners, and far off the house. */

import { h, range } from "../lib/dom.js";
import { prefersStillness } from "../lib/redraw.js";
import { HOUSE, night } from "./art.js";
import { dreadOf } from "./dread.js";
import { glow, runner, STALKER } from "./figures.js";

/** @typedef {import("../lib/points.js").Point} Point */
/** @typedef {import("./figures.js").Likeness & {position: number}} Runner */

/** The picture stands on y = 0. Whatever holds it cuts off as much of the sky as it must. */
const HEIGHT = 260;
const [LEFT, RIGHT] = [28, 34];
const STONE = 19;
const WIDEST_PITCH = 30;
const [ELBOW_ROOM, ARMS_LENGTH] = [15, 27];

/**
 * Where each field lies. Those from the pursuer to just past `front` are large enough to read, in a zigzag if they
 * must be. Any that do not fit beside them dwindle up a hill to the house.
 * @param {number} width @param {number} pursuer @param {number} front @param {number} goal
 */
function road(width, pursuer, front, goal) {
  const room = width - LEFT - RIGHT;
  const nearRoom = room - Math.min(room / 4, 14 + 4 * (goal - front));
  const nearPitch = Math.min(WIDEST_PITCH - 4, nearRoom / (front + 1 - pursuer));
  const evenPitch = Math.min(WIDEST_PITCH, room / (goal - pursuer));
  const even = evenPitch >= Math.min(nearPitch, width > 500 ? 13 : STONE + 1);
  const pitch = even ? evenPitch : nearPitch;
  const last = even ? goal : pursuer + Math.floor(nearRoom / pitch + 0.01);
  const lastX = even ? width - RIGHT : LEFT + (last - pursuer) * pitch;
  const size = Math.min(1, pitch / 9.5);
  const zigzag = Math.min(15, Math.sqrt(Math.max(0, (STONE * size) ** 2 - pitch ** 2)));
  const verge = -24 - zigzag;
  const hill = Math.min(6, (goal - last) / 2);
  /** @param {number} field @returns {{point: Point, size: number}} */
  function place(field) {
    if (field <= last) return { point: [lastX - (last - field) * pitch, -13 - (field % 2) * zigzag], size };
    const way = 1 - (1 - (field - last) / (goal - last)) ** 1.5;
    const x =
      lastX + 14 + way * (width - RIGHT - lastX - 14) + Math.min(14, (goal - last) * 0.6) * Math.sin(way * Math.PI * 2);
    return { point: [x, -9 + way * (verge - hill + 12)], size: 0.42 - 0.24 * way };
  }
  return {
    place,
    verge,
    door: /** @type {Point} */ ([width - RIGHT, verge - hill]),
    even,
    houseSize: 0.95 - hill * 0.065,
  };
}

/** @type {Map<number, import("../types.js").Child>} */
const backdrops = new Map();

/** @param {number} width */
function backdrop(width) {
  if (!backdrops.has(width))
    backdrops.set(width, [
      h("defs", null, glow("menace", "#ff3b47"), glow("beam", "#fff1b8", 0), glow("mist", "#8fa3ec")),
      h("g", { transform: "translate(0 -150)" }, night(width, 135)),
      h("ellipse", { cx: width / 2, cy: -30, rx: width * 0.8, ry: 44, fill: "url(#mist)", opacity: 0.45 }),
    ]);
  return backdrops.get(width);
}

/** Where the runners outside stand: at their fields, as far as that lets each be seen. @param {Runner[]} outside @param {(field: number) => number} xOf */
function lineUp(outside, xOf) {
  let x = -Infinity;
  return [...outside]
    .sort((a, b) => a.position - b.position || b.seat - a.seat)
    .map((one) => {
      const beside = outside.filter((other) => other.position === one.position).length - 1;
      x = Math.max(x + ELBOW_ROOM, xOf(one.position) - (beside * ELBOW_ROOM) / 2);
      return { seat: one.seat, x };
    });
}

/**
 * @param {Pick<import("api").SafehouseScene, "pursuer" | "goal" | "caught">} scene
 * @param {Runner[]} runners
 * @param {{label: string, width?: number}} look
 */
export function track({ pursuer, goal, caught }, runners, { label, width = 360 }) {
  const outside = runners.filter(({ position }) => position < goal);
  const positions = outside.map(({ position }) => position);
  const { place, verge, door, even, houseSize } = road(width, pursuer, Math.max(pursuer, ...positions), goal);
  const xOf = (/** @type {number} */ field) => place(field).point[0];
  const dread = dreadOf(Math.min(...positions) - pursuer);
  const line = lineUp(outside, xOf);
  // In a zoomed page Safari would zoom a length in pixels twice.
  const translate = (/** @type {Point} */ [x, y]) =>
    `translate(${((100 * x) / width).toFixed(2)}%, ${((100 * y) / HEIGHT).toFixed(2)}%)`;

  const stones = range(goal - 1).map((index) => {
    const field = index + 1;
    const { point, size } = place(field);
    const holder = outside.find(({ position }) => position === field);
    return h(
      "g.stone",
      {
        style: { transform: `${translate(point)} scale(${size.toFixed(2)})` },
        class: { passed: field < pursuer, his: field === pursuer, held: holder, [`seat-${holder?.seat}`]: holder },
      },
      h("circle", { r: 9 }),
      field < pursuer ? h("path", { d: "M-4-4l8 8m0-8l-8 8" }) : size > 0.7 && h("text", null, field),
    );
  });
  const figures = runners.map((who) => {
    const { seat, position } = who;
    const safe = runners.filter((other) => other.position === goal).map((other) => other.seat);
    const x = line.find((one) => one.seat === seat)?.x;
    const fear = dreadOf(position - pursuer) > 0.6 ? "scared" : "running";
    const mood = x === undefined ? "cheering" : caught.includes(seat) ? "caught" : fear;
    const atHome = translate([door[0] + 4 + (safe.indexOf(seat) - (safe.length - 1) / 2) * 13, door[1] + 4]);
    const transform = x === undefined ? `${atHome} scale(.62)` : `${translate([x, verge + 2])} scale(.95)`;
    return walker(position, transform, runner(who, mood));
  });
  const stalking = translate([Math.min(xOf(pursuer), (line[0]?.x ?? Infinity) - ARMS_LENGTH), verge + 2]);
  return h(
    "svg.track",
    {
      key: width,
      viewBox: `0 ${-HEIGHT} ${width} ${HEIGHT}`,
      style: { "aspect-ratio": `${width} / ${HEIGHT}`, "--dread": dread },
      role: "img",
      "aria-label": label,
    },
    backdrop(width),
    h("path.slope", { d: "M-80 16Q-40 0-20 0H60V60H-80z", style: { transform: translate(door) } }),
    h("rect.footpath", { width, height: 60, style: { transform: translate([0, verge]) } }),
    h("g.refuge", { style: { transform: `${translate([door[0], door[1] - 3])} scale(${houseSize})` } }, HOUSE),
    stones,
    h(
      "g.goal",
      { style: { transform: translate([door[0], even ? place(goal).point[1] : door[1] + 11]) } },
      h("circle", { r: 9 }),
      h("text", null, goal),
    ),
    walker(pursuer, `${stalking} scale(${0.85 + dread * 0.25})`, [
      h("circle.aura", { cy: -22, r: 52, fill: "url(#menace)" }),
      h("path.beam", { d: "M20-25L150-52V6L20-20z", fill: "url(#beam)" }),
      STALKER,
    ]),
    figures,
  );
}

/** Someone who uses their legs to get to a new field. @param {number} field @param {string} transform @param {import("../types.js").Child} body */
function walker(field, transform, body) {
  /** @param {SVGElement} element */
  function after(element) {
    const moved = field > Number(element.dataset.field ?? field);
    element.dataset.field = String(field);
    if (!moved || prefersStillness()) return;
    element.querySelectorAll(".leg").forEach((leg, index) => {
      const swing = [0, index ? 65 : -65, 0].map((angle) => `rotate(${angle}deg)`);
      leg.animate({ transform: swing }, { duration: 200, iterations: 3 });
    });
  }
  return h("g.walker", { style: { transform }, after }, body);
}
