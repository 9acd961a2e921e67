/** What of the town is worth seeing, and the controls that lead to the rest. */

import { h, range } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { convict } from "./people.js";
import { boxOf, inCell, spotPoint, union } from "./town.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./map.js").Picture} Picture */

const ZOOM_STEP = 1.35;
/** In cells: how much is shown of the places that no convict faces, and of the wood beyond the border. */
const [RIM, BEYOND_FENCE] = [0.6, 0.3];
const FIRST_VIEW = [
  [-1.15, -1.15],
  [1.15, 1.15],
];
/** In pixels: how far a pointer to a convict keeps from the frame's edges, and from what lies over its top and lower corners. */
const POINTER = { size: 40, edge: 26, top: 60, bottom: 72, corners: [200, 260], step: 8 };

/** @param {import("api").RouteData} route */
const endOf = (route) => route.path[route.path.length - 1];

/** @param {(number | string)[][]} places Each begins with a cell. @param {import("api").Extent} [reach] */
function around(places, rim = 0, reach = undefined) {
  const sides = [0, 1, 2, 3].map((side) => {
    const outward = side < 2 ? -1 : 1;
    const furthest = Math.max(...places.map((place) => Number(place[side % 2]) * outward)) + rim;
    return outward * Math.min(furthest, reach ? reach[side] * outward + BEYOND_FENCE : furthest);
  });
  return boxOf(/** @type {import("api").Extent} */ (sides));
}

/** A card that is only being tried has no say, so that the town keeps still under the finger. @param {Picture} picture @returns {import("./camera.js").Sights} */
export function sightsOf({ town: { cards, figures, reach }, lastRuns, fates, options, building, hinted }) {
  const laid = [[0, 0], ...cards];
  const convicts = figures.filter((spot) => typeof spot !== "string");
  const escapes = fates.filter((route) => route.ending === "escape").map((route) => around([endOf(route)], -0.1));
  const town = union(
    around(laid, building ? RIM : 0.1, reach),
    around([...FIRST_VIEW, ...convicts], 0, reach),
    ...escapes,
  );
  const all = union(town, around(laid, building ? 1 : 0, reach));
  // A card that has moved nobody is not worth turning away from the convicts.
  const latest = lastRuns.length ? [laid[laid.length - 1], ...lastRuns.map(endOf)] : [];
  const places = options.length ? options.flatMap((route) => route.path) : latest;
  const focus = hinted ? around(hinted, 0.5) : places.length ? around(places) : null;
  return { all, town, focus, convicts: options.length || hinted ? [] : convicts.map((spot) => around([spot])) };
}

/** Where a pointer may stand: as near to the frame's edges as is free. @param {{width: number, height: number}} frame */
function berths({ width, height }) {
  const { edge, top, bottom, corners, step } = POINTER;
  const between = (/** @type {number} */ from, /** @type {number} */ to) =>
    range(Math.max(0, Math.floor((to - from) / step) + 1)).map((count) => from + step * count);
  return [
    ...between(edge, width - edge).flatMap((x) => [top, height - bottom].map((y) => [x, y])),
    ...between(top, height - bottom).flatMap((y) => [edge, width - edge].map((x) => [x, y])),
    ...between(corners[0], width - corners[1]).map((x) => [x, height - edge]),
  ];
}

/** At the frame's edge, a button for each convict beyond it. @param {Picture} picture @param {Camera} camera */
export function outOfSight({ town, ghost, options }, camera) {
  const { width, height } = camera.size;
  const { x, y, scale } = camera.view;
  const onScreen = (/** @type {number[]} */ point) => point.map((place, axis) => place * scale + [x, y][axis]);
  const inSight = (/** @type {number[]} */ [atX, atY]) =>
    atX > 0 && atX < width && atY > camera.clear[1][0] - 10 && atY < height - 10;
  const convicts = town.figures.map((spot) => (typeof spot === "string" ? null : spot));
  // A button keeps off the others, and off whatever the player may want to tap.
  const taken = [
    ...[...convicts, ghost?.placed && ghost.cell].flatMap((cell) => (cell ? [inCell(cell)] : [])),
    ...options.map((route) => spotPoint(endOf(route))),
  ]
    .map(onScreen)
    .filter(inSight);
  return convicts.map((spot, index) => {
    const [atX, atY] = spot ? onScreen(spotPoint(spot, 30)) : [];
    if (!spot || !width || inSight([atX, atY])) return null;
    const isFree = (/** @type {number[]} */ [left, top]) =>
      taken.every((other) => Math.abs(other[0] - left) >= POINTER.size || Math.abs(other[1] - top) >= POINTER.size + 8);
    const gap = (/** @type {number[]} */ [left, top]) => (left - atX) ** 2 + (top - atY) ** 2;
    const free = berths(camera.size).filter(isFree);
    if (!free.length) return null;
    const [left, top] = free.reduce((best, berth) => (gap(berth) < gap(best) ? berth : best));
    taken.push([left, top]);
    const angle = (Math.atan2(atY - top, atX - left) * 180) / Math.PI;
    return h(
      "button.out-of-sight",
      {
        key: index,
        // The keyboard's focus brings each place into view by itself.
        tabindex: -1,
        "aria-label": t("jailbreak.out_of_sight", { figure: index + 1 }),
        style: { left: `${left}px`, top: `${top}px` },
        onclick: () => camera.reveal(around([spot], 0.5)),
      },
      h(
        "svg",
        { viewBox: "-36 -36 72 72", "aria-hidden": true },
        h("path.pin", { d: "M27-15L46 0 27 15a31 31 0 1 1 0-30z", transform: `rotate(${angle})` }),
        h("g", { transform: "scale(.92)" }, convict(index + 1, "sly")),
      ),
    );
  });
}

/** @param {Camera} camera */
export function zoomButtons(camera) {
  const zoom = (/** @type {number} */ factor) => ({
    "aria-keyshortcuts": factor > 1 ? "+" : "-",
    onclick: () => camera.zoom(factor),
    "data-repeat": true,
    class: { "with-mouse": true },
  });
  const { crowded, overview, byHand } = camera;
  const whole = { key: "whole", "aria-label": t("jailbreak.fit"), onclick: () => camera.fit(crowded) };
  const close = { key: "close", onclick: () => camera.fit(false) };
  return h(
    "div.zoom",
    null,
    crowded && overview && !byHand
      ? h("button.chip", { ...close, "aria-keyshortcuts": "0" }, icon("eye"), t("jailbreak.follow"))
      : (crowded || byHand) &&
          h("button.chip.whole-town", { ...whole, "aria-keyshortcuts": "0" }, icon("fit"), t("jailbreak.fit.short")),
    iconButton("plus", t("jailbreak.zoom_in"), zoom(ZOOM_STEP)),
    iconButton("minus", t("jailbreak.zoom_out"), zoom(1 / ZOOM_STEP)),
  );
}
