/** A ladder as a road that winds down a picture, with a stop for each rung. */

import { h } from "../lib/dom.js";
import { rungName } from "./names.js";
import { nextRung, rungsOf, starsOn } from "./progress.js";
import { stars } from "./stars.js";

/** @typedef {import("api").Rung} Rung */
/** What a game's `ladder/` folder draws. @typedef {{emblem: (rung: Rung) => import("../types.js").Child, scenery: () => import("../types.js").Child}} Art */

/** Where the road runs through a row, as a share of its height. The style sheet centres the emblems there. */
const ROAD_AT = 0.36;

/** Every second row runs from right to left. @param {number} index @param {number} columns */
function placeOf(index, columns) {
  const row = Math.floor(index / columns);
  return { row, column: row % 2 ? columns - 1 - (index % columns) : index % columns };
}

/** Through so many stops, in units of one column and one row. @param {number} count @param {number} columns */
function road(count, columns) {
  let path = `M-0.2 ${ROAD_AT}`;
  for (let index = 0; index < count; index++) {
    const { row, column } = placeOf(index, columns);
    const [x, y] = [column + 0.5, row + ROAD_AT];
    const bend = x + (row % 2 ? 0.62 : -0.62);
    path += index > 0 && index % columns === 0 ? `C${bend} ${y - 1} ${bend} ${y} ${x} ${y}` : `L${x} ${y}`;
  }
  return path;
}

/** @param {string} game @param {Art} art @param {Rung} chosen @param {(rung: Rung) => void} choose */
export function map(game, art, chosen, choose) {
  const rungs = rungsOf(game);
  const next = nextRung(game);
  const columns = innerWidth > innerHeight && (rungs.length > 9 || innerHeight < 600) ? 4 : 3;
  const rows = Math.ceil(rungs.length / columns);
  const reached = next ? rungs.indexOf(next) : 0;

  /** @param {Rung} rung @param {number} index */
  function stop(rung, index) {
    const { row, column } = placeOf(index, columns);
    const [name, earned] = [rungName(game, rung), starsOn(game, rung)];
    return h(
      "li",
      { key: rung.key, style: { "grid-area": `${row + 1} / ${column + 1}` } },
      h(
        "button",
        {
          "aria-pressed": rung === chosen,
          "aria-current": rung === next ? "step" : null,
          class: { ahead: index > reached },
          onclick: () => choose(rung),
        },
        h("span.emblem", null, art.emblem(rung), h("i", null, index + 1), index <= reached && stars(earned)),
        h("b", null, name),
      ),
    );
  }

  return h(
    "div.ladder-map",
    { style: { "--columns": columns, "--rows": rows } },
    art.scenery(),
    h(
      "div",
      null,
      h(
        "svg.way",
        { viewBox: `0 0 ${columns} ${rows}`, preserveAspectRatio: "none", "aria-hidden": true },
        h("path.kerb", { d: road(rungs.length, columns) }),
        h("path.paving", { d: road(rungs.length, columns) }),
        h("path.marking", { d: road(rungs.length, columns) }),
        h("path.behind", { d: road(reached + 1, columns) }),
      ),
      h("ol", null, rungs.map(stop)),
    ),
  );
}
