/** Makes figures run along their roads. The town is already drawn as it ends up; this only shows how it got there. */

import { mileage, translate } from "../lib/points.js";
import { prefersStillness } from "../lib/redraw.js";
import { fateOf, routePoints, spotPoint } from "./town.js";

const CARD_LANDS = 150;
const FADE = 300;

/** @param {Element} frame @param {import("api").RouteData[]} routes @param {import("api").TownData["cards"]} cards */
export function showRuns(frame, routes, cards) {
  if (prefersStillness()) return;
  for (const element of frame.querySelectorAll("[data-figure]")) {
    const figure = Number(element.getAttribute("data-figure"));
    const own = routes.filter((route) => route.figure === figure);
    const meeting = routes.find((route) => route.met === figure);
    const last = meeting ?? own.at(-1);
    if (!last) continue;
    const points = (own.length ? own : [last]).flatMap((route) => routePoints(route, cards));
    const marks = mileage(points);
    const length = marks[marks.length - 1];
    const running = Math.min(1100, 330 + length * 1.1);
    const leaves = fateOf(last) !== "stands";
    const duration = running + (leaves ? FADE : 0);
    // A figure that is only run into waits where it stands.
    const waits = own.length ? null : spotPoint(last.path[last.path.length - 1], 0);
    const frames = points.map((point, index) => ({
      transform: translate(waits ?? point),
      opacity: 1,
      offset: ((marks[index] / (length || 1)) * running) / duration,
    }));
    const end = frames[frames.length - 1];
    element.animate(
      leaves ? [...frames, { transform: `${end.transform} scale(1.6)`, opacity: 0, offset: 1 }] : frames,
      { duration, delay: CARD_LANDS, fill: "backwards" },
    );
  }
}
