/** The town in its frame, with whatever can be tapped on it. */

import { asButton, h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { usingKeyboard } from "../lib/input.js";
import { translate } from "../lib/points.js";
import { listed, t } from "../lib/words.js";
import { card } from "./card.js";
import { placeName, runInFull } from "./position.js";
import { boxOf, cellOutline, endMark, fateOf, figureLayer, inCell, laidCards, land, trail } from "./town.js";

/** @typedef {import("./types.js").Cell} Cell */
/** @typedef {import("api").RouteData} Route */

/**
 * @typedef {object} Picture
 * @property {import("api").TownData} town
 * @property {number} round
 * @property {number[]} waiting
 * @property {Route[]} lastRuns The runs since the last card was laid.
 * @property {Cell[]} cells Those on offer.
 * @property {{cell: Cell, face: string, placed: boolean, known: boolean, runs: Route[], choices: Route[]} | null} ghost
 * @property {(cell: Cell) => string} outcomeAt What the picked card would do there.
 * @property {boolean} steering Whether a way can be chosen on the card that is being tried.
 * @property {Route[]} options The runs on offer.
 * @property {Route | null} chosen
 *
 * @typedef {object} Taps
 * @property {(cell: Cell) => void} cell
 * @property {(cell: Cell | null) => void} hover
 * @property {(cell: Cell) => void} visit The keyboard has come to it.
 * @property {(route: Route) => void} route
 * @property {(event: MouseEvent) => void} elsewhere
 */

const ZOOM_STEP = 1.35;
/** Figures and marks shrink less than the cards do, down to this zoom. */
const READABLE_FROM = 0.62;
const BEYOND_FENCE = 0.45;
const FIRST_VIEW = 1.25;

/** The cards with a rim of empty cells, or a strip of the outside where the limit is reached. @param {import("api").TownData} town */
function worthSeeing({ cards, reach }) {
  const sides = [0, 1, 2, 3].map((side) => {
    const outward = side < 2 ? -1 : 1;
    const furthest = Math.max(0, ...cards.map((laid) => Number(laid[side % 2]) * outward));
    return outward * Math.min(Math.max(furthest + 1, FIRST_VIEW), reach[side] * outward + BEYOND_FENCE);
  });
  return boxOf(/** @type {import("api").Extent} */ (sides));
}

/** @param {Picture} picture @param {Taps} taps */
function cellButtons({ cells, town, ghost, outcomeAt }, taps) {
  /** @param {Cell} cell */
  const facing = (cell) =>
    town.figures.flatMap((spot, figure) =>
      typeof spot !== "string" && spot[0] === cell[0] && spot[1] === cell[1] ? [String(figure + 1)] : [],
    );
  const start = ghost?.cell ?? cells.find((cell) => facing(cell).length) ?? cells[0];
  return cells.map((cell) => {
    const figures = facing(cell);
    const label = t(figures.length ? "jailbreak.cell.faced" : "jailbreak.cell", {
      place: placeName(cell),
      figures: listed(figures),
      count: figures.length,
      outcome: outcomeAt(cell),
    });
    const onpointerenter = (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && taps.hover(cell);
    const props = { ...asButton(label, () => taps.cell(cell)), onpointerenter, onpointerleave: () => taps.hover(null) };
    return cellOutline(cell, "rect.cell", {
      ...props,
      class: { faced: figures.length },
      "data-cell": cell,
      "data-start": String(cell) === String(start) && !ghost?.placed,
      onfocus: () => void (usingKeyboard() && taps.visit(cell)),
    });
  });
}

/** @param {Picture} picture @param {Taps} taps */
function layers(picture, taps) {
  const { town, ghost, lastRuns, options, chosen, waiting, steering } = picture;
  /** @type {import("api").TownData["cards"]} */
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
      ghost?.choices.map((route) => {
        // A short cut for the pointer: the keyboard is asked for the way once the card lies.
        const props = { onclick: () => taps.route(route), "data-chosen": route === chosen };
        return steering ? endMark(route, cards, "possible.way", props) : endMark(route, cards, "possible");
      }),
      ghost?.runs.map((route) => endMark(route, cards, "certain")),
      options.map((route, index) => {
        const props = {
          ...asButton(runInFull(route), () => taps.route(route)),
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
    if (!camera.dragged && !event.target.closest("[role=button], .way")) taps.elsewhere(event);
  };
  const zoom = (/** @type {number} */ factor) => ({
    "aria-keyshortcuts": factor > 1 ? "+" : "-",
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
      !camera.following &&
        iconButton("fit", t("jailbreak.fit"), { key: "fit", "aria-keyshortcuts": "0", onclick: () => camera.fit() }),
      iconButton("plus", t("jailbreak.zoom_in"), zoom(ZOOM_STEP)),
      iconButton("minus", t("jailbreak.zoom_out"), zoom(1 / ZOOM_STEP)),
    ),
  );
}
