/** The game's picture on the home page. */

import { h } from "../lib/dom.js";
import { die, HOUSE, night, PURSUER } from "./art.js";
import { runner } from "./figures.js";

export function cover() {
  /** @param {number} x @param {number} y @param {number} size */
  const at = (x, y, size, turn = 0) => ({ transform: `translate(${x} ${y}) scale(${size}) rotate(${turn})` });
  const tossed = (/** @type {string} */ name, /** @type {ReturnType<typeof at>} */ place) => {
    const drawing = die(name);
    return h("g", place, { ...drawing, props: { ...drawing.props, width: 40, height: 42 } });
  };
  return h(
    "svg.night",
    { viewBox: "0 0 520 250", preserveAspectRatio: "xMidYMid slice", "aria-hidden": true },
    h("circle.moon-glow", { cx: 86, cy: 98, r: 68 }),
    h("circle.moon", { cx: 86, cy: 98, r: 52 }),
    night(520, 250),
    h("path.lane", { d: "M-10 196C90 200 120 160 210 165s130 26 170 6 50-22 70-22" }),
    h(
      "g.looming",
      at(86, 104, 3.6),
      h("path", { d: "M-6.8-1h13.6v6.5L10 4 9 10q6 1.5 7 6l2 26h-36l2-26q1-4.5 7-6l-1-6 3.2 1.5z" }),
      PURSUER,
    ),
    h("g", at(225, 168, 1.7), runner({ seat: 1, initial: "" }, "scared")),
    h("g", at(292, 178, 1.8), runner({ seat: 3, initial: "" }, "running")),
    h("g", at(452, 142, 1.7), HOUSE),
    tossed("R4", at(218, 44, 0.95, -14)),
    tossed("Y5", at(282, 26, 0.95, 12)),
    tossed("B3", at(328, 58, 0.95, -6)),
  );
}
