/** The picture at a game's end: everyone home at dawn, or hands up in the pursuer's light. */

import { h, range } from "../lib/dom.js";
import { at } from "../lib/points.js";
import { HOUSE, night } from "./art.js";
import { glow, runner, STALKER } from "./figures.js";

/** @typedef {import("./track.js").Runner} Runner */

/** The land reaches this far to each side, so that it fills a frame of any shape. */
const SIDES = 700;

const land = () => [
  at(-SIDES, -20, 1, night(2 * SIDES + 360, 160)),
  h("rect.footpath", { x: -SIDES, y: 132, width: 2 * SIDES + 360, height: 60 }),
];

/** @param {number} delay */
const firework = (delay) =>
  h(
    "g.firework",
    { style: { "animation-delay": `${delay}s` } },
    range(12).map((ray) => h("path", { d: ray % 2 ? "M0-6v-5" : "M0-9v-8", transform: `rotate(${ray * 30})` })),
  );

/** @param {Runner[]} runners */
function gotAway(runners) {
  const fence = range(5).map((post) => `M${86 + post * 9} 152v-30l3-5 3 5v30z`);
  return [
    h("circle", { cx: 170, cy: 125, r: 130, fill: "url(#dawn)" }),
    h("circle.sunrise", { cx: 150, cy: 100, r: 34 }),
    land(),
    [at(150, 34, 1.2, firework(1.1)), at(326, 30, 1, firework(1.35)), at(92, 54, 0.8, firework(1.55))],
    at(250, 124, 2.9, HOUSE),
    at(
      46,
      152,
      1.35,
      h("g", { transform: "rotate(9)" }, STALKER),
      h("path.fuming", { d: "M2-54l-2-6M9-54l1-7M15-51l5-5" }),
    ),
    h("path.fence", { d: `${fence.join("")}M83 128h48v4H83zM83 142h48v4H83z` }),
    runners.map((one, index) => at(248 + (index - (runners.length - 1) / 2) * 50, 162, 1.85, runner(one, "cheering"))),
  ];
}

/** @param {Runner[]} runners @param {number[]} caught @param {number} goal */
function wasCaught(runners, caught, goal) {
  const held = runners.filter(({ seat }) => caught.includes(seat));
  const others = runners.filter(({ seat }) => !caught.includes(seat));
  return [
    h("circle", { cx: 78, cy: 70, r: 130, fill: "url(#alarm)" }),
    h("circle.moon", { cx: 78, cy: 66, r: 54 }),
    land(),
    at(326, 124, 0.9, HOUSE),
    others.map((one, index) =>
      at(one.position === goal ? 338 - index * 15 : 296 - index * 15, 134, 0.75, runner(one, "scared")),
    ),
    h("path", { d: "M128 88L330 20V190L128 102z", fill: "url(#torch)" }),
    h("ellipse.spot", { cx: 172 + held.length * 19, cy: 160, rx: 18 + held.length * 22, ry: 7 }),
    at(68, 164, 3.05, STALKER),
    held.map((one, index) => at(190 + index * 39, 160, 1.85, runner(one, "caught"))),
  ];
}

/** @param {import("api").SafehouseScene} scene @param {Runner[]} runners */
export function finale({ phase, caught, goal }, runners) {
  return h(
    "svg.last-scene",
    { viewBox: "0 0 360 170", preserveAspectRatio: "xMidYMax", "aria-hidden": true, class: { [phase]: true } },
    h("defs", null, glow("dawn", "#fff0b3"), glow("alarm", "#ff3b47"), glow("torch", "#fff1b8", 0)),
    phase === "won" ? gotAway(runners) : wasCaught(runners, caught, goal),
  );
}
