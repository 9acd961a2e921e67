/** The six convicts and the police officer. Each is about 36 wide and 56 high, and drawn round its middle. */

import { h } from "../lib/dom.js";
import { stamp } from "./stamp.js";

/** @typedef {"sly" | "caught" | "dazed" | "free"} Mood */

const INK = "#23202b";

/** @param {string} d @param {string} fill */
const shape = (d, fill) => h("path", { d, fill });
/** @param {string} d */
const line = (d, stroke = INK, width = 1.5) => h("path", { d, fill: "none", stroke, "stroke-width": width });
/** A circle as part of a path, so that many can be one element. @param {number} x @param {number} y @param {number} r */
export const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
/** The same on both sides of a face. @param {number} x @param {number} y @param {number} r */
const pair = (x, y, r) => disc(-x, y, r) + disc(x, y, r);

/** Round a head at the origin: what lies behind it, and what on it. They differ in outline and colour, to be known when small. */
const LOOKS = [
  // A black beard.
  { skin: "#f0b98d", on: shape("M-13 0q2 5 7 3.5q6-2.5 12 0q5 1.5 7-3.5q3 17-13 17t-13-17z", "#3a2f35") },
  // Red pigtails and freckles.
  {
    skin: "#ffd9b8",
    behind: shape(pair(16, 3, 5.5), "#e2541b"),
    on: [
      shape("M-13 0q0-8 3-9h20q3 1 3 9q-3-5-7-6h-12q-4 1-7 6z", "#e2541b"),
      line("M-9 4h.1M-7 5.5h.1M9 4h.1M7 5.5h.1", "#b5562a"),
    ],
  },
  // White tufts and spectacles.
  {
    skin: "#f6c9a8",
    behind: shape("M-11-8l-9-2 3 5-5 3 6 2-2 5 8-1zM11-8l9-2-3 5 5 3-6 2 2 5-8-1z", "#fff"),
    on: shape(`${pair(5.5, -0.5, 5)}`, "#d5efff"),
  },
  // A cloud of curls and gold earrings.
  {
    skin: "#a8683f",
    behind: [shape(pair(12, -7, 7) + pair(14, 1, 5), "#2b2024"), line(pair(13.5, 9, 3), "#ffcf33", 2)],
  },
  // A burglar's mask and a blond bob.
  {
    skin: "#ffd2b0",
    behind: shape("M-12-10q-7 10-5 22h34q2-12-5-22z", "#ffd23f"),
    on: [
      shape("M-13-5h26v6q-7 6-13 1q-6 5-13-1z", "#5b3a9e"),
      h("path", { d: pair(5, -0.5, 3.2), fill: "#fff", stroke: "none" }),
    ],
  },
  // Big ears and a curled moustache.
  {
    skin: "#d99a66",
    behind: shape(pair(14.5, 1, 4.8), "#d99a66"),
    on: shape("M0 3q-5-2-8 1q-3 1-4-2q-1 7 6 6q4 0 6-3q2 3 6 3q7 1 6-6q-1 3-4 2q-3-3-8-1z", "#5a3018"),
  },
];

const EYES = line("M-5-1.5v1.6M5-1.5v1.6", INK, 3.2);
/** @type {Record<Mood, import("../types.js").Child>} */
const EXPRESSIONS = {
  sly: [EYES, shape("M-4.5 7q5 1.5 9.5-1q-1 5-5 5t-4.5-4z", "#fff")],
  caught: [EYES, line("M-8-3l5-2M8-3l-5-2"), shape("M-4 10.5q4-6 8 0z", "#fff")],
  dazed: [line("M-7-3l4 4m0-4l-4 4M3-3l4 4m0-4l-4 4"), shape(disc(0, 9, 2.4), "#b8323c")],
  free: [line("M-8 .5q3-5 6 0M2 .5q3-5 6 0", INK, 2), shape("M-5.5 6h11q-.5 6.5-5.5 6.5t-5.5-6.5z", "#d8414b")],
};
/** @type {Record<Mood, string>} */
const ARMS = {
  sly: "M-10 7l-7 5 1 5M10 7l7 5-1 5",
  caught: "M-10 7l-4 11M10 7l4 11",
  dazed: "M-10 8l-10 5M10 8l10 5",
  free: "M-10 8l-11-5-3-12M10 8l11-5 3-12",
};
const CAP = [
  shape("M-12.5-7l1.5-10q11-4 22 0l1.5 10q-12.5-3-25 0z", "#fff"),
  line("M-6.5-9.5l.6-7.5M0-10v-8M6.5-9.5l-.6-7.5", INK, 3),
];

/** @type {Map<string, import("../lib/dom.js").VNode>} */
const drawings = new Map();

/** @param {string} key @param {() => import("../lib/dom.js").VNode} describe */
function once(key, describe) {
  if (!drawings.has(key)) drawings.set(key, describe());
  return drawings.get(key);
}

/** @param {number} number @param {Mood} mood */
export function convictHead(number, mood) {
  const { skin, behind, on } = LOOKS[number - 1];
  return once(`head ${number} ${mood}`, () =>
    stamp("g.person", behind, shape(disc(0, 0, 13), skin), on, EXPRESSIONS[mood], CAP),
  );
}

/** @param {string} d @param {string} colour */
const limb = (d, colour) => [line(d, INK, 7), line(d, colour, 4.2)];
/** @param {string} colour */
const legs = (colour) => [-1, 1].map((side) => h("g.leg", null, limb(`M${5 * side} 19v7h${2.5 * side}`, colour)));
const SHADOW = h("ellipse", { cy: 28, rx: 15, ry: 4, fill: "#0004", stroke: "none" });
const TRUNK = "M-12 21q-3-18 5-19h14q8 1 5 19z";

/** @param {number} number @param {Mood} mood */
export const convict = (number, mood) =>
  once(`${number} ${mood}`, () =>
    stamp(
      "g.person.convict",
      SHADOW,
      legs("#fff"),
      limb(ARMS[mood], "#fff"),
      h("path", {
        d: ARMS[mood],
        fill: "none",
        "stroke-width": 5,
        "stroke-dasharray": "2.5 3",
        "stroke-linecap": "butt",
      }),
      shape(TRUNK, "#fff"),
      line("M-11 7h22M-12 12.5h24M-12 18h24", INK, 2.4),
      h("g", { transform: "translate(0 -11)" }, convictHead(number, mood)),
      shape(disc(0, 13, 10.5), "#ffb84d"),
      h("text", { y: 13 }, number),
    ),
  );

const UNIFORM = "#2458c9";
const GOLD = "#ffd23f";

export const OFFICER_HEAD = h(
  "g.person",
  null,
  shape(disc(0, 0, 13), "#f3c197"),
  line("M-5 0v1.6M5 0v1.6", INK, 3.2),
  line("M-4 7.5q4 3 8 0"),
  shape("M-12-7l-5-7q17-13 34 0l-5 7z", UNIFORM),
  shape("M-13-8h26q1 3-1 4q-12 3-24 0q-2-1-1-4z", "#16224a"),
  h("path", { d: "M0-18.5l4 1.5q0 6-4 7.5q-4-1.5-4-7.5z", fill: GOLD, stroke: "none" }),
);

/** What the officer's arms do. */
const GESTURES = {
  halt: { arms: "M-10 7l-6 5 3 5M10 8l10-2 1-9", hands: disc(21, -6, 4) },
  collar: { arms: "M-10 7l-6 5 3 5M10 7l13-4", hands: disc(24, 2, 3.6) },
  rest: { arms: "M-10 7l-6 5 3 5M10 7l6 5-3 5", hands: pair(12, 17, 3) },
  cheer: { arms: "M-10 8l-10-4-2-10M10 8l10-4 2-10", hands: pair(22, -8, 3.6) },
};

/** @param {keyof typeof GESTURES} gesture */
export const officer = (gesture) => once(gesture, () => drawOfficer(GESTURES[gesture]));

/** @param {{arms: string, hands: string}} gesture */
function drawOfficer({ arms, hands }) {
  return stamp(
    "g.person.officer",
    SHADOW,
    legs("#16224a"),
    limb(arms, UNIFORM),
    shape(hands, "#fff"),
    shape(TRUNK, UNIFORM),
    line("M-11.5 18.5h23", INK, 3),
    h("path", {
      d: `M5.5 5l1.2 2.6 2.8.3-2.1 1.9.6 2.8-2.5-1.4-2.5 1.4.6-2.8-2.1-1.9 2.8-.3zM-2 16.5h4v4h-4z`,
      fill: GOLD,
      stroke: "none",
    }),
    h("g", { transform: "translate(0 -11)" }, OFFICER_HEAD),
  );
}

/** A head as a picture by itself. @param {import("../types.js").Child} head */
export const portrait = (head) => h("svg.portrait", { viewBox: "-20 -22 40 40", "aria-hidden": true }, head);
