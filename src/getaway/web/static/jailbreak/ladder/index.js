/** The pictures of the levels: each bot's face, and the outskirts of the town behind them. */

import { h, range } from "../../lib/dom.js";
import { scatter } from "../../lib/points.js";
import { characterOf, face } from "../../table/faces.js";

/** @param {import("api").Rung} rung */
export const emblem = ({ seats }) => face(characterOf(seats[1]));

const ROOFS = ["#c8573f", "#b06a3c", "#66758f"];

/** @param {number} index */
const house = (index) => [
  h("path", { d: "M-13 12V-3h26v15z", fill: "#f6ecd4" }),
  h("path", { d: "M-17-2L0-17 17-2z", fill: ROOFS[index % ROOFS.length] }),
  h("path", { d: "M-8 2h6v5h-6zM3 2h6v10H3z", fill: "#6b5a4a" }),
];

const tree = () => [
  h("path", { d: "M-2 2h4v11h-4z", fill: "#75563a" }),
  h("circle", { cy: -5, r: 12, fill: "#4c8a4f" }),
  h("circle", { cx: -3, cy: -8, r: 6, fill: "#63a05e" }),
];

export const scenery = () =>
  h(
    "svg",
    { viewBox: "0 0 600 600", preserveAspectRatio: "xMidYMid slice", "aria-hidden": true, opacity: 0.6 },
    range(49).map((index) => {
      const x = 86 * ((index % 7) + 0.2 + 0.6 * scatter(index));
      const y = 86 * (Math.floor(index / 7) + 0.2 + 0.6 * scatter(index + 50));
      return h("g", { transform: `translate(${x} ${y})` }, scatter(index + 120) > 0.6 ? house(index) : tree());
    }),
  );
