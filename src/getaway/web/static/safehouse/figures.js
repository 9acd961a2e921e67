/** The people of the chase. Each faces right, with its feet at the origin. */

import { h } from "../lib/dom.js";
import { at } from "../lib/points.js";
import { face } from "../table/faces.js";
import { PURSUER } from "./art.js";

/** @typedef {"running" | "scared" | "caught" | "cheering"} Mood */
/** @typedef {{seat: number, initial: string, character?: import("../table/faces.js").Character | null}} Likeness A bot has a `character`. */

const STRIDE = ["M-1-9l-3 5-5-1", "M1-9l5 3.5-1 5h2.5"];
const STAND = ["M-2.5-9v8.5h-2", "M2.5-9v8.5h2"];
const GASP = "M2.2-21.6a1.5 1.8 0 103 0a1.5 1.8 0 10-3 0";

/** @type {Record<Mood, {legs: string[], arms: string, mouth: string, lean: number}>} */
const POSES = {
  running: { legs: STRIDE, arms: "M-4-17l-5 1-1 4M4-17l4 4 4-3", mouth: "M1.5-22.4q2.5 1.8 4.5-.2z", lean: 7 },
  scared: { legs: STRIDE, arms: "M-4-17l-6-1-2 3M4-17l5 1 4-4", mouth: GASP, lean: 13 },
  caught: { legs: STAND, arms: "M-5-17l-5-4v-7M5-17l6-4v-7", mouth: GASP, lean: -4 },
  cheering: { legs: STAND, arms: "M-5-17l-5-4-2-7M5-17l6-4 2-7", mouth: "M0-23.2h6.5q-3.2 6-6.5 0z", lean: 0 },
};

/** @type {Record<Mood, import("../table/faces.js").Mood>} */
const BOT_MOODS = { running: "calm", scared: "startled", caught: "sad", cheering: "glad" };

/** By seat: a bobble hat, a peaked cap, a ponytail and a hood. */
const HEADS = [
  "M-6.5-28a7.5 7.5 0 0115 0zM-3.5-36.5a2.3 2.3 0 104.6 0a2.3 2.3 0 10-4.6 0",
  "M-6.5-28a7.5 6.5 0 0114.6-2h5v2z",
  "M8.3-28.5q-6 0-9-2 0 5-5 7-1.5-2-1-5-2 6-7.5 5 3-2 3-6 1.5-3.5 6-2 9-7 13.5 3z",
  "M8.5-28.5q-11-2-10 9.5-7-1-6.5-9l-1.5-6q14-5 18 5.5z",
];

/** @param {number} seat @param {string} mouth @param {boolean} wide Whether the eyes are. */
const humanHead = (seat, mouth, wide) => [
  h("circle.skin", { cx: 1, cy: -26, r: 7.2 }),
  h("path.clothes", { d: HEADS[seat - 1] }),
  [1.4, 5.8].map((cx) => [
    wide && h("circle.white", { cx, cy: -25.7, r: 2.1 }),
    h("circle.features", { cx: wide ? cx - 0.7 : cx, cy: -25.5, r: 1 }),
  ]),
  h("path.features", { d: mouth }),
];

/** @param {Likeness} likeness @param {Mood} mood */
export function runner({ seat, initial, character }, mood) {
  const { legs, arms, mouth, lean } = POSES[mood];
  const wide = mood === "scared" || mood === "caught";
  return h(
    `g.runner.seat-${seat}`,
    { class: { [mood]: true }, "data-runner": character },
    legs.map((d) => h("path.leg", { d })),
    h(
      "g",
      { transform: `rotate(${lean} 0 -9)` },
      h("path.arms", { d: arms }),
      h("rect.clothes", { x: -6, y: -20, width: 12, height: 13, rx: 4 }),
      character
        ? at(1, -27, 0.52, face(character, BOT_MOODS[mood]).children)
        : [h("text", { y: -13 }, initial), humanHead(seat, mouth, wide)],
      wide && h("path.sweat", { d: "M12-36q-3.5 4.5 0 5 3.5-.5 0-5z" }),
    ),
  );
}

/** A long coat, a raised collar, and a hand that holds a torch or reaches out. */
export const STALKER = h(
  "g.stalker",
  null,
  ["M-3-11l-4 10h3", "M3-11l4 10h4"].map((d) => h("path.leg", { d })),
  h("path.coat", { d: "M-5-30Q-10-20-17-10q12 4 26 1L7-30z" }),
  h("path.seam", { d: "M-9.5-19.5q9 2 17.5 0M3-28l1 19" }),
  h("circle.shadow", { cx: 2, cy: -33, r: 6.6 }),
  h("path.coat", { d: "M-7-34l9 7 8-6-1.5 7L2-24l-8-2z" }),
  h("path.coat", { d: "M-1-26l7 3 8-2 1 4.5-9.5 2.5L-3-21.5z" }),
  h("path.torch", { d: "M13-24.5h4l3-1.5v6.5l-3-1.5h-4z" }),
  h("g.hat", { transform: "translate(2 -37.5) rotate(5)" }, PURSUER),
);

/** A light that fades to nothing, for a `fill` of `url(#id)`. @param {string} id @param {string} colour */
export const glow = (id, colour, from = 0.5) =>
  h(
    "radialGradient",
    { id, cx: from, r: 1 - from },
    h("stop", { "stop-color": colour }),
    h("stop", { offset: 1, "stop-color": colour, "stop-opacity": 0 }),
  );
