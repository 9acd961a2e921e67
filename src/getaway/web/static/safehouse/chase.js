/** The night above the sheets: the track, and in its sky the lead, the cost of a recall and the help that is left. */

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { redraw } from "../lib/redraw.js";
import { reuse } from "../lib/reuse.js";
import { t } from "../lib/words.js";
import { avatar, characterAt, initialOf } from "../table/seats.js";
import { chameleon } from "./art.js";
import { dreadIn, isClose } from "./dread.js";
import { finale } from "./finale.js";
import { supplyOf } from "./sheet.js";
import { track } from "./track.js";

/** @typedef {import("api").SafehouseScene} Scene */

/** The night's width in pixels, as last seen. */
let pixels = 390;
const ruler = new ResizeObserver(([{ contentRect }]) => {
  if (!contentRect.width || contentRect.width === pixels) return;
  pixels = contentRect.width;
  redraw();
});

/** @param {Element} night @param {boolean} isNew */
function measure(night, isNew) {
  if (!isNew) return;
  ruler.disconnect();
  ruler.observe(night);
}

/** The track's width in its own units. A larger screen shows more of it, and shows it larger. @param {number} players */
function trackWidth(players) {
  // Two rows of sheets leave little height.
  const height = players > 2 ? Math.min(innerWidth, innerHeight) - 100 : innerHeight;
  const zoom = innerHeight < 560 ? 0.88 : height < 680 ? 1.05 : height < 760 ? 1.2 : 1.4;
  return Math.max(360, Math.round(pixels / zoom / 10) * 10);
}

/** @param {Scene} scene @param {import("./types.js").Table} table */
export function chase(scene, table) {
  const { pursuer, lead, recall, help, team, goal, caught } = scene;
  const { seats, over } = table.view;
  const runners = team.map(({ seat, position }) => ({
    seat,
    position,
    initial: initialOf(seats, seat),
    character: characterAt(seats, seat),
  }));
  const places = team.map(({ seat, position }) => `${table.name(seat)}: ${position}`).join(", ");
  const label = t("safehouse.track", { pursuer, places, goal });
  const width = trackWidth(team.length);
  /** @param {string} name @param {import("../types.js").Child} value */
  const gauge = (name, value) =>
    h(`div.gauge-${name}`, null, h("dt", null, t(`safehouse.gauge.${name}`)), h("dd", null, value));
  const causes = recall.seats.map((seat) =>
    h("span", { role: "img", "aria-label": table.name(seat), title: table.name(seat) }, avatar(seats, seat)),
  );
  const supplies = [
    supplyOf(help.rerolls, () => icon("turn"), t("safehouse.reroll")),
    supplyOf(help.ignores, () => icon("shield"), t("safehouse.ignore")),
    team.length === 1 && supplyOf(team[0].chameleons, chameleon, t("safehouse.chameleons")),
  ];
  return h(
    "div.chase.night",
    {
      class: { close: isClose(scene), beating: isClose(scene) && !over },
      style: { "--dread": dreadIn(scene) },
      after: measure,
    },
    reuse(table, [label, width, String(caught), JSON.stringify(runners)], () =>
      track(scene, runners, { label, width }),
    ),
    h(
      "dl.gauges",
      null,
      gauge("lead", lead),
      !over && recall.cost > 0 && gauge("recall", [recall.cost, team.length > 1 && causes]),
      supplies.some(Boolean) && gauge("help", supplies),
    ),
    over && table.live && finale(scene, runners),
  );
}
