/** The country in which the town grows: meadows as far as a card could still lie, and woods beyond. */

import { h } from "../lib/dom.js";
import { scatter } from "../lib/points.js";
import { disc } from "./people.js";
import { HEIGHT, WIDTH } from "./roads.js";
import { boxOf } from "./town.js";

/** How many columns and rows of wood are drawn round the meadows. It thins out with the distance. */
const WOOD = [6, 3];

/** @typedef {(x: number, y: number) => Record<string, string>} Sight Pieces of paths, by their class. */

/** @type {Sight} */
const tree = (x, y) => ({ shade: disc(x + 4, y + 5, 15), crown: disc(x, y, 15), sunlit: disc(x - 4, y - 4, 8) });
/** @type {Sight} */
const grass = (x, y) => ({ grass: `M${x} ${y}l-4-7m4 7v-9m0 9l4-7m14 22l-3-6m3 6l3-6` });
/** @type {Sight} */
const flowers = (x, y) => ({ flowers: `M${x} ${y}h.1m11 7h.1m-18 6h.1m22-19h.1` });
/** @type {Sight} */
const sheep = (x, y) => ({
  wool: disc(x - 4, y, 6) + disc(x + 3, y, 6),
  muzzle: `M${x + 9} ${y - 2}h1.5M${x - 5} ${y + 7}h.1m8 0h.1`,
});
/** @type {Sight} */
const pond = (x, y) => ({
  water: `M${x - 30} ${y}c-4-22 24-24 32-16s30-2 28 16-22 20-32 17-25 1-28-17z`,
  ripples: `M${x - 14} ${y - 4}h12m4 9h12`,
});
/** @type {Sight} */
const field = (x, y) => ({
  crop: `M${x - 28} ${y - 30}l54-5 4 64-56 4z`,
  furrows: [0, 1, 2, 3, 4].map((row) => `M${x - 22} ${y - 22 + row * 11.5}l45-4`).join(""),
});
/** @type {Sight} */
const woodTree = (x, y) => ({ wood: disc(x, y, 27), treetops: disc(x - 6, y - 7, 15) });

const SMALL = [grass, grass, grass, grass, flowers, flowers, tree, tree, sheep];
const LAYERS = "crop furrows water ripples grass flowers wool muzzle shade crown sunlit wood treetops".split(" ");

/** What stands in a cell is always the same. @param {number} column @param {number} row @param {number} depth How far into the wood. */
function sightsIn(column, row, depth) {
  const luck = (/** @type {number} */ draw) => scatter(column * 131 + row * 17 + draw * 0.37);
  /** @param {Sight} sight @param {number} x @param {number} y @param {number} draw */
  const near = (sight, x, y, draw, spread = 16) =>
    sight(
      Math.round(column * WIDTH + x + (luck(draw) - 0.5) * spread),
      Math.round(row * HEIGHT + y + (luck(draw + 1) - 0.5) * spread),
    );
  if (depth > 1) return luck(0) < 2.4 / depth ? [-34, 34].map((y) => near(woodTree, 0, y, y, 50)) : [];
  if (depth > 0) return [-45, 0, 45].flatMap((y) => [-22, 22].map((x) => near(woodTree, x, y, x + y)));
  if (luck(0) < 0.2) return [near(luck(0) < 0.06 ? pond : field, 0, 0, 1, 24)];
  return [-34, 34].map((y) => near(SMALL[Math.floor(luck(y) * SMALL.length)], 0, y, y + 1, 44));
}

/** All of a kind are one path, which keeps the country cheap to draw. @param {import("api").Extent} reach */
function country([left, top, right, bottom]) {
  /** @type {Record<string, string>[]} */
  const sights = [];
  for (let column = left - WOOD[0]; column <= right + WOOD[0]; column++) {
    for (let row = top - WOOD[1]; row <= bottom + WOOD[1]; row++)
      sights.push(...sightsIn(column, row, Math.max(left - column, column - right, top - row, row - bottom)));
  }
  return LAYERS.map((name) => h(`path.${name}`, { d: sights.map((sight) => sight[name] ?? "").join("") }));
}

/** @type {{key: string, drawing: import("../types.js").Child}} */
let latest = { key: "", drawing: null };

/** Where no room is left, the meadows end at a fence. @param {import("api").TownData} town */
export function land({ reach, extent, size }) {
  const { x, y, width, height } = boxOf(reach);
  const full = [extent[2] - extent[0] + 1 === size[0], extent[3] - extent[1] + 1 === size[1]];
  const sides = [`M${x} ${y}v${height}M${x + width} ${y}v${height}`, `M${x} ${y}h${width}M${x} ${y + height}h${width}`];
  if (latest.key !== String(reach))
    latest = {
      key: String(reach),
      drawing: h("g.country", null, h("rect.land", { x, y, width, height }), country(reach)),
    };
  return [
    latest.drawing,
    sides.map((d, axis) =>
      full[axis] ? h("g.border", null, h("path", { d }), h("path", { d })) : h("path.far-limit", { d }),
    ),
  ];
}
