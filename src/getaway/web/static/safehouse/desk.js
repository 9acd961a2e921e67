/** The players' sheets: all of them where there is room, and else one with a tab for each. */

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { reuse } from "../lib/reuse.js";
import { t } from "../lib/words.js";
import { chameleon, die } from "./art.js";
import { dreadIn } from "./dread.js";
import { miniature, sheet, supplyOf } from "./sheet.js";

/** @typedef {import("api").SafehouseScene} Scene */
/** @typedef {import("api").TeamMember} Player */

/** In pixels, as in sizes.css: a field of a finger's size, an order's number and arrow, and the gap between orders. */
const [FIELD, ENDS, GAP] = [40, 32, 8];

/** The lines that a flat sheet takes. @param {Player} player @param {number} width */
function linesOf({ orders }, width) {
  const field = Math.max(FIELD, (width - 76) / 11);
  let [lines, used] = [0, Infinity];
  for (const { fields } of orders) {
    const long = fields.length * field + ENDS;
    if (used + GAP + long <= width) used += GAP + long;
    else [lines, used] = [lines + 1, long];
  }
  return lines;
}

/** Whether all sheets fit, two side by side: as they are, or only when they are flat. @param {Scene} scene */
function roomForAll({ team }) {
  const longest = Math.max(...team.flatMap(({ orders }) => orders.map(({ fields }) => fields.length)));
  const dockBeside = innerWidth > innerHeight || innerWidth >= 900;
  const [width, height] = dockBeside ? [innerWidth - 290, innerHeight] : [innerWidth - 20, innerHeight - 210];
  if (team.length === 1 || width < 2 * (Math.max(8, longest) * FIELD + ENDS + GAP)) return null;
  if (height >= (team.length > 2 ? 740 : 560)) return "full";
  const lines = Math.max(...team.map((player) => linesOf(player, (Math.min(1400, width) - 28) / 2)));
  return dockBeside && height >= 2 * (lines * (FIELD + 2) + 42) + 176 ? "flat" : null;
}

/**
 * @param {Scene} scene
 * @param {import("./types.js").Table} table
 * @param {{shown: number, writing: boolean, pen: import("./sheet.js").Pen, show: (seat: number) => void}} hand
 *   The seat whose sheet can be tapped, and how to change it.
 */
export function desk(scene, table, { shown, writing, pen, show }) {
  const { team, goal, phase, roller } = scene;
  const room = roomForAll(scene);
  // Flat sheets take room from the dock, which a review needs.
  const spread = room === "full" || (room === "flat" && table.live);
  const over = table.view.over && table.live;
  const small = innerWidth < 700 || innerHeight < 560;

  /** @param {Player} player */
  function tab({ seat, position, chameleons, done, orders }) {
    const sign = (/** @type {string} */ key, /** @type {import("../types.js").Child} */ picture) =>
      h("span.state", { role: "img", "aria-label": t(key), title: t(key) }, picture);
    return h(
      `button.tab.seat-${seat}`,
      { "aria-pressed": seat === shown, onclick: () => show(seat) },
      table.nameplate(seat),
      h(
        "span.standing",
        null,
        h("span.position", null, position === goal ? t("safehouse.safe") : t("safehouse.position", { position })),
        supplyOf(chameleons, chameleon, t("safehouse.chameleons")),
      ),
      phase === "write" && done
        ? sign("safehouse.done", icon("check"))
        : roller === seat && !table.view.over && sign("safehouse.roller", die("W5")),
      !spread && !small && reuse(orders, [], () => miniature(orders)),
    );
  }

  /** The others' sheets are pictures, which a tap picks up as their tabs do. @param {Player} player */
  const paper = ({ seat, orders }) =>
    seat === shown
      ? h(`div.paper.seat-${seat}`, { key: seat, class: { writing } }, sheet(orders, over ? null : pen))
      : h("div.paper.other", { "aria-hidden": true, onclick: () => show(seat) }, sheet(orders, null));

  const papers = spread
    ? team.map((player) => h("div.sheet-place", null, tab(player), paper(player)))
    : [team.length > 1 && h("div.tabs", null, team.map(tab)), paper(team[shown - 1])];
  return h(
    `div.desk.of-${team.length}`,
    {
      class: { spread, idle: !writing, flat: spread && room === "flat", over, tabbed: !spread && team.length > 1 },
      style: { "--dread": dreadIn(scene) },
    },
    papers,
  );
}
