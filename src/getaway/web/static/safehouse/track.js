/** The winding track with its crosses and slashes, the pursuer, the runners and the house. */

import { h, range } from "../lib/dom.js";
import { distance, polyline, spreadAlong, translate } from "../lib/points.js";
import { prefersStillness } from "../lib/redraw.js";
import { HOUSE, night, PURSUER } from "./art.js";

/** @typedef {import("../lib/points.js").Point} Point */

const TOKEN_RADIUS = 12;
const STEP_TIME = 130;
const LONGEST_WALK = 700;

/** @type {Point[]} */
const MEANDER = range(241).map((step) => [26 + step * 3.42, 88 - 42 * Math.cos((step / 240) * Math.PI * 9)]);

/** There and back and there again. @type {Point[]} */
const HAIRPINS = range(3).flatMap((row) => {
  const [from, to] = [
    [18, 326],
    [326, 34],
    [34, 334],
  ][row];
  const y = 17 + row * 33;
  const straight = range(41).map((step) => [
    from + ((to - from) * step) / 40,
    y + 2.5 * Math.sin((step / 40) * Math.PI * 4),
  ]);
  const bend = range(row < 2 ? 11 : 0).map((step) => {
    const angle = ((step + 1) / 12) * Math.PI;
    return [to + Math.sign(to - from) * 17 * Math.sin(angle), y + 16.5 * (1 - Math.cos(angle))];
  });
  return /** @type {Point[]} */ ([...straight, ...bend]);
});

/** @type {Point[]} */
const RIPPLE = range(81).map((step) => [16 + step * 4, 24 + 7 * Math.cos((step / 80) * Math.PI * 8)]);

const LAYOUTS = {
  wide: { width: 884, height: 160, line: MEANDER, house: 1.1, scenery: night(884, 160) },
  narrow: { width: 360, height: 102, line: HAIRPINS, house: 0.62, scenery: night(360, 102) },
  low: { width: 360, height: 46, line: RIPPLE, house: 0.62, scenery: night(360, 46) },
};

/** The layout that leaves the sheet enough room on this screen. @returns {keyof typeof LAYOUTS} */
export const fittingLayout = () =>
  innerHeight < 700 && (innerWidth < 700 || innerHeight < 560) ? "low" : innerWidth < 700 ? "narrow" : "wide";

/**
 * @param {Pick<import("api").SafehouseScene, "pursuer" | "start" | "goal" | "caught">} scene
 * @param {{seat: number, position: number, initial: string}[]} runners
 * @param {number} slashedTo The position of the player whose sheet is shown.
 * @param {{label: string, layout: keyof typeof LAYOUTS}} look
 */
export function track({ pursuer, start, goal, caught }, runners, slashedTo, { label, layout }) {
  const { width, height, line, house, scenery } = LAYOUTS[layout];
  // The house takes the room of two fields.
  const points = spreadAlong(line, goal + 1).filter((_, index) => index !== goal - 1);
  const radius = Math.min(TOKEN_RADIUS + 1, distance(points[0], points[1]) * 0.46);
  const fields = points.slice(0, -1).map((point, index) => {
    const number = index + 1;
    const mark = number <= pursuer ? "cross" : number > start && number <= slashedTo ? "slash" : null;
    const arm = radius * 0.62;
    const d = `M${-arm} ${arm}L${arm} ${-arm}${mark === "cross" ? `M${-arm} ${-arm}L${arm} ${arm}` : ""}`;
    return h(
      "g.step",
      { style: { transform: translate(point) }, class: { passed: mark === "cross" } },
      h("circle", { r: radius }),
      radius > 6 && h("text", { "font-size": radius * 0.98 }, number),
      mark && h(`path.${mark}`, { d, pathLength: 1, "stroke-width": radius * 0.2 }),
    );
  });
  const tokens = runners.map(({ seat, position, initial }) => {
    const together = runners.filter((other) => other.position === position).map((other) => other.seat);
    const shift = (together.indexOf(seat) - (together.length - 1) / 2) * (together.length > 2 ? 12 : 15);
    const aside = position === goal ? [shift * 0.8, 6] : [shift, caught.includes(seat) ? -9 : 0];
    return walker(
      `g.token.seat-${seat}`,
      points,
      position,
      h(
        "g.body",
        {
          style: {
            transform: `${translate([aside[0], aside[1]])} scale(${together.length > 1 || position === goal ? 0.8 : 1})`,
          },
        },
        h("circle", { r: TOKEN_RADIUS }),
        h("text", null, initial),
      ),
    );
  });
  return h(
    "svg.track",
    { key: layout, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    scenery,
    h("path.lane", { d: polyline(line), "stroke-width": radius * 2 + 5 }),
    fields,
    h("g", { style: { transform: `${translate(points[goal - 1])} scale(${house})` } }, HOUSE),
    tokens,
    walker("g.token.hunter", points, pursuer, [
      h("circle.aura", { r: TOKEN_RADIUS + 7 }),
      h("circle", { r: TOKEN_RADIUS + 1.5 }),
      PURSUER,
    ]),
  );
}

/** Something that stands on a field, and gets to a new one by way of those between. @param {string} selector @param {Point[]} points @param {number} field @param {import("../types.js").Child} body */
function walker(selector, points, field, body) {
  /** @param {SVGElement} element */
  function after(element) {
    const before = Number(element.dataset.field ?? field);
    element.dataset.field = String(field);
    if (before >= field || prefersStillness()) return;
    const frames = points.slice(before - 1, field).map((point) => ({ transform: translate(point) }));
    element.animate(frames, {
      duration: Math.min(LONGEST_WALK, 200 + (field - before) * STEP_TIME),
      easing: "ease-in-out",
    });
  }
  return h(selector, { style: { transform: translate(points[field - 1]) }, after }, body);
}
