/** The picture at the end of a round and of the match: who is back behind bars, who got away, and who has won. */

import { h, range } from "../lib/dom.js";
import { at, scatter } from "../lib/points.js";
import { face } from "../table/faces.js";
import { characterAt, initialOf } from "../table/seats.js";
import { convict, convictHead, disc, officer } from "./people.js";

/** @typedef {import("api").TownData["figures"]} Figures */
/** @typedef {import("../types.js").Child} Child */

/** The ground's height, in a picture of 390 by 130 whose background goes on to either side. */
const GROUND = 118;
const STEP = 46;

/** @param {number} beat When it joins in. @param {...Child} who */
const hopping = (beat, ...who) => h("g.hopping", { style: { "--beat": beat } }, who);

const BACKDROP = [
  h("path.far-stars", {
    d: range(60)
      .map((n) => `M${Math.round(scatter(n) * 1400 - 500)} ${Math.round(scatter(n + 70) * 60)}h.1`)
      .join(""),
  }),
  h("path.sun", { d: disc(335, 62, 34) }),
  h("path.skyline", {
    d: `M-600 ${GROUND}${range(34)
      .map((n) => `V${Math.round(62 + scatter(n + 9) * 26)}h${n % 3 ? 25 : "4l9-9 9 9h3"}`)
      .join("")}V${GROUND}z`,
  }),
  h("path.hill", { d: `M215 ${GROUND}Q290 74 400 78T1000 70V${GROUND}z` }),
  h("path.street", { d: `M-600 ${GROUND}H1000v40H-600z` }),
];

/** Each convict has a cell, whose bars are bent if they have got away. @param {Figures} figures */
function jail(figures) {
  const cells = figures.map((fate, index) => {
    const home = fate === "stopped";
    return at(
      28 + (index % 3) * 38,
      53 + Math.floor(index / 3) * 40,
      1,
      h("rect.cell-window", { x: -16, y: -17, width: 32, height: 34, rx: 3, class: { lit: home } }),
      home && at(0, 3, 0.82, convictHead(index + 1, "caught")),
      h("path.cell-bars", { d: home ? "M-8.5-17v34M8.5-17v34" : "M-6-17q-12 17 0 34M6-17q12 17 0 34" }),
      h("circle.plate", { cx: 13, cy: 14, r: 6.5 }),
      h("text.small", { x: 13, y: 14 }, index + 1),
    );
  });
  return [
    h("path.walls", { d: `M4 ${GROUND}V20h14v8h13.5v-8h14v8H59v-8h14v8h13.5v-8h14v8H114v-8h14V${GROUND}z` }),
    cells,
  ];
}

/** Those who were not stopped dance on the hill. @param {Figures} figures */
function hill(figures) {
  const free = figures.flatMap((fate, index) => (fate === "stopped" ? [] : [index + 1]));
  const rows = free.length > 3 ? [free.slice(0, -3), free.slice(-3)] : [[], free];
  return rows.map((row, near) =>
    row.map((number, place) =>
      at(
        (near ? 327 : 324) + (place - (row.length - 1) / 2) * 38,
        near ? 97 : 55,
        near ? 0.84 : 0.76,
        hopping(number % 3, convict(number, figures[number - 1] === "escaped" ? "free" : "sly")),
      ),
    ),
  );
}

const CUP = h("path.cup", { d: "M-9-10h18q0 13-7 15v4h5v4H-7V9h5V5q-7-2-7-15zM-9-7q-8 0-5 6t8 3M9-7q8 0 5 6t-8 3" });

/** @param {import("api").Seat[]} seats @param {number} seat @param {boolean} [won] */
function likeness(seats, seat, won) {
  const character = characterAt(seats, seat);
  if (!character) return h("text.small.initial", null, initialOf(seats, seat));
  return h("svg", { x: -8, y: -8, width: 16, height: 16 }, face(character, won ? "glad" : "calm"));
}

/**
 * @param {import("api").Seat[]} seats
 * @param {{police: readonly number[], score: number, height: number, won?: boolean, happy: boolean}[]} steps
 */
function podium(seats, steps) {
  return steps.map(({ police, score, height, won, happy }, place) => {
    const badges = police.map((seat, index) =>
      at(
        (index - (police.length - 1) / 2) * 17,
        1,
        1,
        h(`circle.badge.seat-${seat}`, { r: 8 }),
        likeness(seats, seat, won),
      ),
    );
    const person = officer(happy ? "cheer" : "rest");
    return at(
      201 + (place - (steps.length - 1) / 2) * STEP,
      GROUND,
      1,
      h("rect.step", { x: -STEP / 2, y: -height, width: STEP, height: height + 10, rx: 2, class: { won } }),
      h("text", { y: 11 - height }, score),
      badges,
      at(0, -height - 24, 0.85, happy ? hopping(place, person, won && at(21, -22, 0.9, CUP)) : person),
    );
  });
}

/** @param {string} key @param {Figures} figures @param {Child} middle */
const picture = (key, figures, middle) =>
  h(
    "div.finale",
    { key, "aria-hidden": true },
    h("svg", { viewBox: "0 0 390 130" }, BACKDROP, jail(figures), hill(figures), middle),
  );

/** @param {import("./types.js").Table} table @param {import("api").RoundEvent} end */
export function roundFinale({ view }, { police, stopped, town }) {
  const step = { police, score: stopped, height: 30, happy: 2 * stopped >= town.figures.length };
  return picture("round", town.figures, podium(view.seats, [step]));
}

/** @param {import("./types.js").Table} table */
export function matchFinale({ view: { scene, seats, scores, winners } }) {
  const teams = new Map(scene.rounds.map(({ police }) => [Math.min(...police), police]));
  const steps = [...teams]
    .sort(([a], [b]) => a - b)
    .map(([seat, police]) => {
      const won = winners.includes(seat);
      return { police, score: scores[seat - 1], height: won ? 46 : 28, won, happy: won };
    });
  return picture("match", scene.town.figures, podium(seats, steps));
}
