/** Makes figures run along their roads. The town is already drawn as it ends up; this only shows how it got there. */

import { mileage, translate } from "../lib/points.js";
import { prefersStillness } from "../lib/redraw.js";
import { fateOf, routePoints, spotPoint } from "./town.js";

/** @typedef {import("api").RouteData} Route */
/** @typedef {import("api").TownData["cards"]} Cards */

const CARD_LANDS = 150;
const STRIDE = 110;

/** What a scene does as its runner arrives: a leap of joy, or the jolt of being stopped. */
const ARRIVALS = {
  escaped: ["scale(1)", "translateY(-22px) scale(1.3)", "scale(1.15)", "translateY(-14px) scale(1.2)", "scale(1)"],
  stopped: [
    "scale(1)",
    "scale(1.45) rotate(-10deg)",
    "scale(1.3) rotate(8deg)",
    "scale(1.15) rotate(-4deg)",
    "scale(1)",
  ],
};

/** @param {Element} frame @param {Route[]} routes @param {Cards} cards */
export function showRuns(frame, routes, cards) {
  if (prefersStillness()) return;
  for (const element of frame.querySelectorAll("[data-figure]")) {
    const figure = Number(element.getAttribute("data-figure"));
    const own = routes.filter((route) => route.figure === figure);
    const meeting = routes.find((route) => route.met === figure);
    const last = meeting ?? own.at(-1);
    if (!last) continue;
    const duration = timeOf(meeting ? [meeting] : own, cards);
    // A figure that is only run into waits where it stands.
    const waits = spotPoint(last.path[last.path.length - 1], 0);
    run(element, own.length ? own.flatMap((route) => routePoints(route, cards)) : [waits, waits], duration);
    const fate = fateOf(last);
    const actors = frame.querySelector(`[data-fate-of="${figure}"] .actors`);
    if (fate === "stands" || !actors) continue;
    actors.animate({ opacity: [0, 0] }, CARD_LANDS + duration);
    actors.animate({ transform: ARRIVALS[fate] }, { duration: 600, delay: CARD_LANDS + duration });
  }
}

/** @param {Route[]} routes @param {Cards} cards */
function timeOf(routes, cards) {
  const length = mileage(routes.flatMap((route) => routePoints(route, cards))).at(-1) ?? 0;
  return Math.min(1100, 330 + length * 1.1);
}

/** @param {Element} figure @param {import("../lib/points.js").Point[]} points @param {number} duration */
function run(figure, points, duration) {
  const marks = mileage(points);
  const length = marks[marks.length - 1];
  const frames = points.map((point, index) => ({
    transform: translate(point),
    visibility: "visible",
    offset: length ? marks[index] / length : index / (points.length - 1),
  }));
  figure.animate(frames, { duration, delay: CARD_LANDS, fill: "backwards" });
  if (!length) return;
  /** @type {KeyframeAnimationOptions} */
  const strides = { duration: STRIDE, delay: CARD_LANDS, iterations: duration / STRIDE, direction: "alternate" };
  const lean = 10 * Math.sign(points[points.length - 1][0] - points[0][0]);
  const bob = [`rotate(${lean - 4}deg)`, `translateY(-5px) rotate(${lean + 4}deg)`];
  figure.querySelector(".convict")?.animate({ transform: bob }, strides);
  figure.querySelectorAll(".leg").forEach((leg, index) => {
    const swing = ["rotate(24deg)", "rotate(-24deg)"];
    leg.animate({ transform: index ? swing : swing.reverse() }, strides);
  });
}
