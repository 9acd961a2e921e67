/** Safehouse's drawings: dice, signs, handwriting and the night. */

import { h, range } from "../lib/dom.js";
import { scatter } from "../lib/points.js";

export const COLOURS = ["R", "G", "B", "Y", "W"];

/** Each colour's own shape, about 2 wide round the origin. @type {Record<string, string>} */
const SHAPES = {
  R: "M-1 0a1 1 0 102 0a1 1 0 10-2 0",
  G: "M0-1.15L1.2.95h-2.4z",
  B: "M-.9-.9h1.8v1.8h-1.8z",
  Y: "M0-1.25L1.15 0 0 1.25-1.15 0z",
  W: "M-.4-1.1h.8v.7h.7v.8h-.7v.7h-.8v-.7h-.7v-.8h.7z",
};

/** @type {Record<string, number[][]>} */
const PIPS = {
  1: [[0, 0]],
  2: [
    [-1, 1],
    [1, -1],
  ],
  3: [
    [-1, 1],
    [0, 0],
    [1, -1],
  ],
  4: [
    [-1, -1],
    [-1, 1],
    [1, -1],
    [1, 1],
  ],
  5: [
    [-1, -1],
    [-1, 1],
    [0, 0],
    [1, -1],
    [1, 1],
  ],
};

/** Pen strokes in a box of 10 by 16. */
const DIGITS = [
  "M5.5 1C1 1 .3 14.5 4.6 15S10.5 1.5 4.5 1.3",
  "M2.5 5L6.3 1 5.5 15",
  "M1.5 4.5C2-.3 9.5 0 8.3 5.2 7.5 8.5 3 12 1 15l8.3-.4",
  "M1.7 2.7C5-.7 11.5 3.5 4.3 7.4c7.2.2 4.7 10.6-3.3 6.4",
  "M5 1L.8 10.5l8.7-.3M7.3 5.5L6.8 15",
  "M8.8 1.2H3L2.2 7.2C11 4 11.5 17.5 1 14.2",
  "M7.5 1C1 3.5-.5 15 5 15s5-9-3-5.5",
  "M1 1.5l8-.3L3.8 15M3.5 8.5h5",
  "M5.3 1C0 1 1.5 6 5 7.8S10 15 4.7 15-.5 10 5.3 7.5C9 5.8 9.5 1 5.3 1",
  "M8.5 3.5C7-1.5-1 2.5 1.8 7c1.7 2.2 6 .5 6.8-3.5.4 7-1.1 13-6.6 11",
];

/** A hat, and two eyes in the dark below it, about 20 wide round the origin. */
export const PURSUER = h(
  "g",
  null,
  h("path", {
    d: "M-5.4-2.2l1.3-6.3q4.1 1.7 8.2 0l1.3 6.3q-5.4 1-10.8 0zM-10.5-.6q2-1.2 4.9-.7 5.6 1.1 11.2 0 2.9-.5 4.9.7-10.5 4.4-21 0z",
  }),
  h("path.eyes", { d: "M-6.2 3.2l5.2 2q-3.8 3.6-5.2-2zM6.2 3.2L1 5.2q3.8 3.6 5.2-2z" }),
);

export const pursuerSign = () => h("svg.sign-pursuer", { viewBox: "-11 -11 22 22", "aria-hidden": true }, PURSUER);

const CHAMELEON = h(
  "svg.chameleon",
  { viewBox: "0 0 24 18", "aria-hidden": true },
  h("path", { d: "M4 9C4 1 13 0 16.5 4L18 1.5 23.5 8c-1 2.2-4 2.5-6.5 2l1 4.5h-2.2L14 10.5h-3.5l.8 4H9L7.5 10.3z" }),
  h("path.tail", { d: "M5 8C0 11 1.5 17 5 16.3c2.3-.5 1.7-3.6-.4-3" }),
  h("circle.eye", { cx: 18.7, cy: 6.3, r: 1.3 }),
);

export const chameleon = () => CHAMELEON;

/** A description that is the same object is not compared again. @type {Record<string, import("../lib/dom.js").VNode>} */
const shapes = {};
/** @type {typeof shapes} */
const dice = {};

/** @param {string} colour */
export function shape(colour) {
  shapes[colour] ??= h(
    `svg.shape.colour-${colour}`,
    { viewBox: "-1.3 -1.3 2.6 2.6", "aria-hidden": true },
    h("path", { d: SHAPES[colour] }),
  );
  return shapes[colour];
}

/** @param {string} name A colour with its face, "R3" or "Rx", or the colour alone for a die that has not been thrown. */
export function die(name) {
  dice[name] ??= drawDie(name);
  return dice[name];
}

/** @param {string} name */
function drawDie([colour, face]) {
  const pip = (/** @type {number[]} */ [x, y], /** @type {number} */ size) =>
    h("path", { d: SHAPES[colour], transform: `translate(${x * 9.5} ${y * 9.5}) scale(${size})` });
  const showing =
    face === "x"
      ? [h("g", { transform: "scale(1.35)" }, PURSUER), pip([1.4, -1.4], 2.4)]
      : PIPS[face]?.map((spot) => pip(spot, 3.9));
  return h(
    `svg.die.colour-${colour}`,
    { viewBox: "-20 -20 40 42", "aria-hidden": true, class: { pursuer: face === "x" } },
    ["rect.edge", "rect.shade"].map((part) => h(part, { x: -19, y: -16, width: 38, height: 37.5, rx: 9 })),
    h("rect.face", { x: -19, y: -19, width: 38, height: 38, rx: 9 }),
    h("g.pips", null, showing ?? h("g.blank", null, pip([0, 0], 8))),
  );
}

/** @param {number} number */
export function handwritten(number) {
  const digits = [...String(number)];
  const strokes = digits.map((digit, index) =>
    h("path", {
      d: DIGITS[Number(digit)],
      pathLength: 1,
      transform: `translate(${12 - digits.length * 5.2 + index * 10.4} 4)`,
    }),
  );
  return h("svg.handwritten", { key: number, viewBox: "0 0 24 24", "aria-hidden": true }, strokes);
}

/** The safehouse, with its door at the origin. */
export const HOUSE = h(
  "g.house",
  null,
  h("circle.halo", { cy: -12, r: 34 }),
  h("path.wall", { d: "M-18 6v-24L0-33l18 15V6zM9-27v-8h6v13z" }),
  h("path.roof", { d: "M-23-16L0-35l23 19" }),
  h("path.light", { d: "M-5 6v-12a5 5 0 0110 0V6zM-14-13h6v7h-6zM8-13h6v7H8zM-3-24h6v6h-6z" }),
);

/** Stars, hills and pines. @param {number} width @param {number} height */
export function night(width, height) {
  const stars = range(Math.round(width / 16)).map((index) =>
    h("circle", {
      cx: scatter(index) * width,
      cy: scatter(index + 200) * height * 0.55,
      r: 0.4 + scatter(index + 400) * 0.8,
    }),
  );
  /** @param {number} base @param {number} size @param {number} seed */
  const pines = (base, size, seed) =>
    range(Math.ceil(width / size) * 2)
      .map((index) => {
        const [x, tall] = [(index + scatter(index + seed)) * size * 0.5, size * (0.9 + scatter(index + seed + 77))];
        const [half, step] = [tall * 0.3, tall / 3];
        const side = [
          [half * 0.5, step],
          [-half * 0.25, 0],
          [half * 0.5, step],
          [-half * 0.25, 0],
          [half * 0.5, step],
        ];
        const back = side.map(([dx, dy]) => [dx, -dy]).reverse();
        return `M${x} ${base - tall}l${side.join(" ")} ${-2 * half},0 ${back.join(" ")}z`;
      })
      .concat(`M0 ${base - 1}H${width}V${height}H0z`)
      .join("");
  return h(
    "g",
    null,
    h("g.starlight", null, stars),
    h("path.far-pines", { d: pines(height * 0.7, height * 0.17, 3) }),
    h("path.near-pines", { d: pines(height, height * 0.2, 40) }),
  );
}
