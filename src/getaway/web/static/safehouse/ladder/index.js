/** The pictures of the escapes: a place at night for each, and the town behind them. */

import { h, range } from "../../lib/dom.js";
import { scatter } from "../../lib/points.js";

/** On a grid of 48 by 48: the colour of the sky, the outline of what is dark, and of what shines. @type {Record<string, [string, string, string]>} */
const PLACES = {
  door: ["#5b6cb0", "M0 38h12V8h24v30h12v10H0z", "M18 15h12l0 23 8 10H16l2-10zM22 10h4v2h-4z"],
  alley: [
    "#4f7fa8",
    "M0 4h11v34h11.5V19h-3l1-8 3.5-3 3.5 3 1 8h-3v19H36V10h12v38H0z",
    "M22 12h4l.7 5.5h-5.4zM4 16h4v5H4zM40 22h4v5h-4z",
  ],
  bus: [
    "#7a63ad",
    "M12 13q0-4 4-4h16q4 0 4 4v23h-2v4h14v8H0v-8h14v-4h-2zM18 36v4h12v-4z",
    "M15 16h18v10H15zM19 11.5h10v2.5H19zM15 30h4v3h-4zM29 30h4v3h-4z",
  ],
  park: [
    "#3f8a86",
    "M0 38h16v-8C5 31 4 20 10 17 9 6 26 5 27 15c8 4 4 16-7 15v8h7v-6h12v6h9v10H0zM29 36v2h8v-2z",
    "M35 8a6 6 0 105 10 6 6 0 01-5-10z",
  ],
  subway: [
    "#a2667e",
    "M5 48V25a19 19 0 0138 0v23z",
    "M17 16h14q2 0 2 2v9H15v-9q0-2 2-2zM15 31h4v3h-4zM29 31h4v3h-4zM18 38h2l-4 10h-3zM28 38h2l5 10h-3z",
  ],
  roofs: [
    "#4a68b8",
    "M0 33l10-11 5 5v-8h4v12l3 3 11-13 5 5v-6h4v10l6 5v13H0z",
    "M21 5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zM8 31h4v5H8zM31 30h4v5h-4z",
  ],
  bridge: [
    "#3e7f9f",
    "M0 27l11-13v-3h3v3q10 17 20 0v-3h3v3l11 13v3L37 18v11h11v19H0V29h11V18L0 30zM14 18v11h20V18q-10 16-20 0zM14 33v6h20v-6z",
    "M11 7h3v3h-3zM34 7h3v3h-3zM17 41h14v1.5H17zM20 44h8v1.5h-8z",
  ],
  harbour: [
    "#b0694f",
    "M0 37h11l-5-9h8v-8h8v-9h5v9h6v8h10l-5 9h10v11H0z",
    "M16.5 22.5h3v3h-3zM22 22.5h3v3h-3zM27.5 22.5h3v3h-3zM14 41h20v1.5H14z",
  ],
  forest: [
    "#4d7d69",
    "M0 38l5-9H2l7-15 6 14 3-5h-3l9-18 9 18h-3l3 5 6-14 7 15h-3l5 9v10H0z",
    "M17 33q3-2 5 1-3 2-5-1zM31 33q-3-2-5 1 3 2 5-1z",
  ],
  train: [
    "#80569b",
    "M0 37h9v-3H7V14h14v8h9l-1-9h7l-1 9h3v9l4 6h6v11H0z",
    "M10 17h8v6h-8zM38 24l10-4v12l-10-5zM28 5a3 3 0 100 6 3 3 0 000-6zM21 4a2 2 0 100 4 2 2 0 000-4z",
  ],
  lighthouse: [
    "#56598f",
    "M0 41q6-5 12-2l6-3 2.5-18H19v-2h2v-6l3-4 3 4v6h2v2h-1.5L30 36l6 3q6-3 12 2v7H0z",
    "M22 11h4v4h-4zM28 12l20-5v13l-20-6zM20 12L0 7v13l20-6zM23 25h2v4h-2z",
  ],
  summit: [
    "#a8434f",
    "M0 40l9-12 4 3 4-7v-7h-2l9-9 9 9h-2v7l5 8 4-3 8 11v8H0z",
    "M21.5 16h5v7h-5zM23 26h2l3 6-7 5 6 11h-4l-5-11.5 7-5z",
  ],
};

/** @param {import("api").Rung} rung */
export function emblem({ key }) {
  const [sky, dark, light] = PLACES[key];
  return h(
    "svg",
    { viewBox: "0 0 48 48", "aria-hidden": true, style: { background: sky } },
    h("path", { d: dark, fill: "#10162e", "fill-rule": "evenodd" }),
    h("path", { d: light, fill: "#ffd873" }),
  );
}

/** A row of houses with a few lights on. @param {number} ground @param {string} fill */
function street(ground, fill) {
  return range(16).map((index) => {
    const [x, height] = [index * 38, 36 + 64 * scatter(index + ground)];
    const gable = index % 3 ? "h39" : "l19.5-16 19.5 16";
    const lit = range(4).filter((window) => scatter(index * 7 + window + ground) > 0.7);
    return [
      h("path", { d: `M${x} 600V${ground - height}${gable}V600z`, fill }),
      lit.map((window) =>
        h("path.lit", { d: `M${x + 9 + (window % 2) * 15} ${ground - height + 9 + (window >> 1) * 15}h6v8h-6z` }),
      ),
    ];
  });
}

export const scenery = () =>
  h(
    "svg",
    { viewBox: "0 0 600 600", preserveAspectRatio: "xMidYMax slice", "aria-hidden": true },
    range(70).map((index) =>
      h("circle", {
        cx: 600 * scatter(index),
        cy: 380 * scatter(index + 99),
        r: 0.6 + scatter(index + 7),
        fill: "#fff9",
      }),
    ),
    street(450, "#222d5a"),
    street(590, "#182046"),
  );
