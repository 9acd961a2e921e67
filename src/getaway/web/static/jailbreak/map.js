/** The town in its frame, with whatever can be tapped on it. */

import { asButton, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { translate } from "../lib/points.js";
import { t } from "../lib/words.js";
import { card } from "./card.js";
import { boxOf, cellOutline, endMark, fateOf, figureLayer, inCell, laidCards, land, trail } from "./town.js";

/** @typedef {import("./types.js").Cell} Cell */
/** @typedef {import("./types.js").Route} Route */

/**
 * @typedef {object} Picture
 * @property {import("./types.js").Town} town
 * @property {number} round
 * @property {number[]} waiting
 * @property {Route[]} lastRuns The runs since the last card was laid.
 * @property {Cell[]} cells Those on offer.
 * @property {{cell: Cell, face: string, placed: boolean, runs: Route[], choices: Route[]} | null} ghost
 * @property {Route[]} options The runs on offer.
 * @property {Route | null} chosen
 *
 * @typedef {object} Taps
 * @property {(cell: Cell) => void} cell
 * @property {(cell: Cell | null) => void} hover
 * @property {(route: any) => void} route
 * @property {(event: MouseEvent) => void} elsewhere
 */

const ZOOM_STEP = 1.35;
/** Figures and marks shrink less than the cards do, down to this zoom. */
const READABLE_FROM = 0.62;
const BEYOND_FENCE = 0.45;
const FIRST_VIEW = 1.25;

/** How a run ends, in a few words. @param {Route} route */
export const runLabel = (route) => t(`jailbreak.run.${route.ending}`, route);

/** The cards with a rim of empty cells, or a strip of the outside where the limit is reached. @param {import("./types.js").Town} town */
function worthSeeing({ cards, reach }) {
  const sides = [0, 1, 2, 3].map((side) => {
    const outward = side < 2 ? -1 : 1;
    const furthest = Math.max(0, ...cards.map((laid) => Number(laid[side % 2]) * outward));
    return outward * Math.min(Math.max(furthest + 1, FIRST_VIEW), reach[side] * outward + BEYOND_FENCE);
  });
  return boxOf(/** @type {import("./types.js").Extent} */ (sides));
}

/** @param {Picture} picture @param {Taps} taps */
function cellButtons({ cells, town, ghost }, taps) {
  return cells.map((cell, index) => {
    const facing = town.figures.flatMap((spot, figure) =>
      typeof spot !== "string" && spot[0] === cell[0] && spot[1] === cell[1] ? [figure + 1] : [],
    );
    const label = t(facing.length ? "jailbreak.cell.faced" : "jailbreak.cell", {
      x: cell[0],
      y: cell[1],
      figures: facing.join(", "),
      count: facing.length,
    });
    const onpointerenter = (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && taps.hover(cell);
    const props = { ...asButton(label, () => taps.cell(cell)), onpointerenter, onpointerleave: () => taps.hover(null) };
    return cellOutline(cell, "rect.cell", {
      ...props,
      class: { faced: facing.length },
      "data-cell": cell,
      "data-start": index === 0 && !ghost?.placed,
    });
  });
}

/** @param {Picture} picture @param {Taps} taps */
function layers(picture, taps) {
  const { town, ghost, lastRuns, options, chosen, waiting } = picture;
  /** @type {import("./types.js").Town["cards"]} */
  const cards = ghost ? [...town.cards, [...ghost.cell, ghost.face]] : town.cards;
  const past = ghost || options.length ? [] : lastRuns;
  const newest = town.cards.at(-1);
  return [
    land(town),
    laidCards(town.cards),
    newest && cellOutline([newest[0], newest[1]], "rect.newest", {}, 1),
    h("g", null, cellButtons(picture, taps)),
    ghost &&
      h(
        "g.ghost-card",
        { class: { placed: ghost.placed }, style: { transform: translate(inCell(ghost.cell)) } },
        card(ghost.face),
        cellOutline([0, 0], "rect.rim", {}, 0),
      ),
    h(
      "g.trails",
      null,
      past.map((route) => trail(route, cards, "past")),
      [...(ghost?.choices ?? []), ...options].map((route) => trail(route, cards, "possible")),
      [...(ghost?.runs ?? []), ...(chosen ? [chosen] : [])].map((route) => trail(route, cards, "certain")),
      past.filter((route) => fateOf(route) !== "stands").map((route) => endMark(route, cards, "past")),
    ),
    h("g.figures", null, figureLayer(town.figures, waiting)),
    h(
      "g",
      null,
      ghost?.choices.map((route) => endMark(route, cards, "possible")),
      ghost?.runs.map((route) => endMark(route, cards, "certain")),
      options.map((route, index) => {
        const props = {
          ...asButton(runLabel(route), () => taps.route(route)),
          "aria-pressed": route === chosen,
          "data-start": index === 0 && !chosen,
        };
        return endMark(route, cards, "option", props);
      }),
    ),
  ];
}

/** @param {Picture} picture @param {Taps} taps @param {import("./camera.js").Camera} camera @param {import("../types.js").Child} overlay */
export function map(picture, taps, camera, overlay) {
  const transform = camera.transform(worthSeeing(picture.town));
  const style = { transform, "--upright": Math.max(1, READABLE_FROM / camera.view.scale) ** 0.8 };
  const onclick = (/** @type {MouseEvent & {target: Element}} */ event) => {
    if (!camera.dragged && !event.target.closest("[role=button]")) taps.elsewhere(event);
  };
  const zoom = (/** @type {number} */ factor) => ({
    onclick: () => camera.zoom(factor),
    "data-repeat": true,
    class: { "with-mouse": true },
  });
  return h(
    "div.map",
    null,
    h(
      "div.viewport",
      { ...camera.frameProps(), onclick },
      h(
        "svg",
        { role: "group", "aria-label": t("jailbreak.town"), "data-arrows": true },
        camera.size.width > 0 &&
          h("g.town", { key: picture.round, style, class: { gliding: camera.following } }, layers(picture, taps)),
      ),
    ),
    overlay,
    h(
      "div.zoom",
      null,
      !camera.following && iconButton("fit", t("jailbreak.fit"), { key: "fit", onclick: () => camera.fit() }),
      iconButton("plus", t("jailbreak.zoom_in"), zoom(ZOOM_STEP)),
      iconButton("minus", t("jailbreak.zoom_out"), zoom(1 / ZOOM_STEP)),
    ),
  );
}
