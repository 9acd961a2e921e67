import { h } from "./dom.js";

/** @typedef {[number, number]} Point */

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The SVG path through some points. @param {Point[]} points */
export const polyline = (points) => `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

/** @param {Point} point */
export const translate = ([x, y]) => `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`;

/** Puts a drawing at a place, in a size. @param {number} x @param {number} y @param {number} size @param {...import("./dom.js").Child} drawing */
export const at = (x, y, size, ...drawing) => h("g", { transform: `translate(${x} ${y}) scale(${size})` }, drawing);

/** How far along a line each of its points lies. @param {Point[]} points */
export function mileage(points) {
  let total = 0;
  return points.map((point, index) => {
    total += index ? distance(points[index - 1], point) : 0;
    return total;
  });
}

/** A number from 0 to 1 that looks random and is always the same for a seed. @param {number} seed */
export const scatter = (seed) => Math.abs(Math.sin(seed * 12.9898 + 4.1) * 43758.5453) % 1;
