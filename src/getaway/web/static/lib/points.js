import { draw, h } from "./dom.js";

/** @typedef {[number, number]} Point */

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The SVG path through some points. @param {Point[]} points */
export const polyline = (points) => `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

/** How far a style's pixel moves a shape in a drawing: 1, but Safari applies the page's zoom to it twice. 0 until measured. */
let pixel = 0;
addEventListener(
  "resize",
  () => {
    pixel = 0;
  },
  true,
);

function measurePixel() {
  const probe = document.body.appendChild(document.createElement("div"));
  draw(
    probe,
    h(
      "svg",
      { style: { position: "fixed" } },
      h("rect", { width: 1, height: 1 }),
      h("rect", { width: 1, height: 1, style: { transform: "translate(1000px)" } }),
    ),
  );
  const [from, to] = [...probe.querySelectorAll("rect")].map((rect) => rect.getBoundingClientRect().x);
  probe.remove();
  return Math.round(to - from) / 1000 || 1;
}

/** For a style, which can be animated. @param {Point} point */
export function translate([x, y]) {
  pixel ||= measurePixel();
  return `translate(${(x / pixel).toFixed(1)}px, ${(y / pixel).toFixed(1)}px)`;
}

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
