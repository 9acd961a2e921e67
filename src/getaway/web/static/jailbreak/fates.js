/** How a run has ended, as a little scene: collared by the police, seeing stars, or cheering beyond the border. */

import { h } from "../lib/dom.js";
import { at } from "../lib/points.js";
import { convict, officer } from "./people.js";
import { apart, endPoint, fateOf, placed } from "./town.js";

/** @typedef {import("api").RouteData} Route */

const STAR = "l2 4.5 5 .5-3.7 3.3 1.1 4.9-4.4-2.6-4.4 2.6 1.1-4.9-3.7-3.3 5-.5z";
const STARS = h("path.stars", { d: `M-17-42${STAR}M0-49${STAR}M17-42${STAR}` });
const RAYS = h("path.rays", { d: "M-30-20l-8-6M-19-33l-5-8M0-37v-9M19-33l5-8M30-20l8-6" });
const BARS = h("path.cell-bars", { d: "M-20-31h40v62h-40zM-10-31v62M10-31v62" });

/** @param {number} x @param {import("../types.js").Child} who */
const beside = (x, who) => h("g", { transform: `translate(${x} 0)` }, who);

/** @param {Route} route */
function cast({ figure, ending, met }) {
  if (ending === "escape") return [RAYS, convict(figure, "free")];
  if (ending === "jail") return [convict(figure, "caught"), BARS];
  if (met) return [beside(-17, convict(figure, "dazed")), beside(17, convict(met, "dazed")), STARS];
  if (ending === "dead_end") return [beside(-28, officer("collar")), convict(figure, "dazed"), STARS];
  return [beside(-28, officer("collar")), convict(figure, "caught")];
}

/** @param {Route} route One that takes its figure off the table. @param {import("api").TownData["cards"]} cards @param {number} size */
export function fateScene(route, cards, size) {
  const down = route.ending === "escape" ? apart(route.path[route.path.length - 1], size) : 0;
  return h(
    `g.fate.${fateOf(route)}`,
    {
      key: route.figure,
      "data-fate-of": route.figure,
      transform: placed(endPoint(route, cards)),
    },
    at(0, down, size, h("g.actors", null, h("circle.spotlight", { r: 33 }), cast(route))),
  );
}
