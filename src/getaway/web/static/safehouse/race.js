/** One game of the day as a picture: the runner's and the pursuer's field after each turn. */

import { h, range } from "../lib/dom.js";
import { t } from "../lib/words.js";

const [WIDTH, HEIGHT] = [300, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [24, 10, 10, 22];

/** @param {import("api").SafehouseOutcome} outcome @param {number} turns The longer game's, so that two share a scale. */
export function race({ course, goal, won, over }, turns) {
  const x = (/** @type {number} */ turn) => LEFT + (turn / turns) * (WIDTH - LEFT - RIGHT);
  const y = (/** @type {number} */ field) => HEIGHT - BOTTOM - (field / goal) * (HEIGHT - TOP - BOTTOM);
  const [runner, pursuer] = [0, 1].map((who) => course.map((fields, turn) => `${x(turn)} ${y(fields[who])}`));
  const last = course.length - 1;
  const every = Math.ceil(turns / 12);
  const leads = course.slice(1).map(([field, behind]) => field - behind);
  return h(
    "svg.race",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": t("safehouse.daily.race", { leads: leads.join(", ") }),
    },
    [0, Math.round(goal / 2), goal].map((field) => [
      h("path.rule", { d: `M${LEFT} ${y(field)}H${WIDTH - RIGHT}` }),
      h("text", { x: LEFT - 5, y: y(field) + 4, "text-anchor": "end" }, field),
    ]),
    range(turns + 1)
      .filter((turn) => turn > 0 && turn % every === 0)
      .map((turn) => h("text", { x: x(turn), y: HEIGHT - 5, "text-anchor": "middle" }, turn)),
    h("path.lead", { d: `M${[...runner, ...[...pursuer].reverse()].join("L")}z` }),
    h("path.behind", { d: `M${pursuer.join("L")}` }),
    h("path.ahead", { d: `M${runner.join("L")}` }),
    over && h("circle.finish", { class: { won }, cx: x(last), cy: y(course[last][0]), r: 5 }),
  );
}

export const raceLegend = () =>
  h(
    "p.legend.muted",
    { "aria-hidden": true },
    h("span", null, t("safehouse.daily.race.axes")),
    h("span", null, h("i.ahead"), t("safehouse.daily.race.runner")),
    h("span", null, h("i.behind"), t("safehouse.daily.race.pursuer")),
  );
