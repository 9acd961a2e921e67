/** The town in its frame, with whatever can be tapped on it. */

import { asButton, h } from "../lib/dom.js";
import { usingKeyboard } from "../lib/input.js";
import { distance } from "../lib/points.js";
import { reuse } from "../lib/reuse.js";
import { listed, t } from "../lib/words.js";
import { card } from "./card.js";
import { fateScene } from "./fates.js";
import { outOfSight, sightsOf, zoomButtons } from "./framing.js";
import { land } from "./land.js";
import { placeName, runInFull } from "./position.js";
import { cellOutline, endMark, endPoint, figureLayer, inCell, laidCards, placed, trail } from "./town.js";

/** @typedef {import("./types.js").Cell} Cell */
/** @typedef {import("api").RouteData} Route */
/** @typedef {import("api").TownData["cards"]} Cards */

/**
 * @typedef {object} Picture
 * @property {import("api").TownData} town
 * @property {number} round
 * @property {number[]} waiting
 * @property {Route[]} lastRuns The runs since the last card was laid.
 * @property {Route[]} fates The runs whose ends are acted out.
 * @property {boolean} finished Whether the round is over.
 * @property {boolean} building Whether anyone at this screen could yet lay a card here.
 * @property {number[][] | null} hinted The places that a hint speaks of.
 * @property {Cell[]} cells Those on offer.
 * @property {{cell: Cell, face: string, placed: boolean, known: boolean, runs: Route[], choices: Route[]} | null} ghost
 * @property {unknown[]} picked What `outcomeAt` depends on.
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

/** Figures and marks shrink less than the cards do, below this zoom, and so grow by this much at most. */
const [READABLE_FROM, MOST_GROWN] = [0.8, 1.6];
/** In pixels. */
const NEAR = 30;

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

/** The lines along which figures have run, or would. @param {Picture} picture @param {Cards} cards */
function trails({ ghost, lastRuns, options, chosen }, cards) {
  return h(
    "g.trails",
    null,
    (ghost || options.length ? [] : lastRuns).map((route) => trail(route, cards, "past")),
    [...(ghost?.choices ?? []), ...options].map((route) => trail(route, cards, "possible")),
    [...(ghost?.runs ?? []), ...(chosen ? [chosen] : [])].map((route) => trail(route, cards, "certain")),
  );
}

/** @param {Picture} picture @param {Cards} cards @param {number} size */
function people({ town, ghost, options, fates, waiting }, cards, size) {
  return h(
    "g.figures",
    { "aria-hidden": true },
    (ghost || options.length ? [] : fates).map((route) => fateScene(route, cards, size)),
    figureLayer(town.figures, waiting, size, ghost?.cell),
  );
}

/** @param {Picture} picture @param {Taps} taps @param {Cards} cards @param {number} size */
function marks({ ghost, options, chosen, steering }, taps, cards, size) {
  return h(
    "g",
    null,
    ghost?.choices.map((route) => {
      // A short cut for the pointer: the keyboard is asked for the way once the card lies.
      const props = { onclick: () => taps.route(route), "data-chosen": route === chosen };
      return steering ? endMark(route, cards, "possible.way", size, props) : endMark(route, cards, "possible", size);
    }),
    ghost?.runs.map((route) => endMark(route, cards, "certain", size)),
    options.map((route, index) => {
      const props = {
        ...asButton(runInFull(route), () => taps.route(route)),
        "aria-pressed": route === chosen,
        "data-start": index === 0 && !chosen,
      };
      return endMark(route, cards, "option", size, props);
    }),
  );
}

/** @param {Picture} picture @param {Taps} taps @param {number} scale */
function layers(picture, taps, scale) {
  const { town, ghost, cells, picked, lastRuns, fates, options, chosen, waiting } = picture;
  /** @type {Cards} */
  const cards = ghost ? [...town.cards, [...ghost.cell, ghost.face]] : town.cards;
  const size = Math.min(MOST_GROWN, Math.max(1, READABLE_FROM / scale) ** 0.6);
  const newest = town.cards.at(-1);
  const tried = [String(ghost?.cell), ghost?.placed];
  const happening = [town, ...tried, lastRuns, fates, options.length, String(waiting)];
  return [
    reuse(land, [town], () => [
      land(town),
      laidCards(town.cards),
      newest && cellOutline([newest[0], newest[1]], "rect.newest", {}, 1),
    ]),
    cells.length > 0 &&
      reuse(cellButtons, [taps, town, cells, ...tried, ...picked], () =>
        h("g.cells", null, cellButtons(picture, taps)),
      ),
    ghost &&
      h(
        "g.ghost-card",
        { class: { placed: ghost.placed }, transform: placed(inCell(ghost.cell)), "data-on": String(ghost.cell) },
        card(ghost.face),
        cellOutline([0, 0], "rect.rim", {}, 0),
      ),
    reuse(trails, [...happening, ghost?.runs, chosen, options[0]], () => trails(picture, cards)),
    reuse(people, [...happening, size], () => people(picture, cards, size)),
    marks(picture, taps, cards, size),
  ];
}

/** In a small town a way's mark is narrower than a fingertip, so a tap beside it counts. @param {Picture} picture @param {{x: number, y: number} | null} tap @param {number} scale */
function wayNear({ options, town }, tap, scale) {
  if (!tap) return null;
  const gap = (/** @type {Route} */ route) => distance([tap.x, tap.y], endPoint(route, town.cards)) * scale;
  return options.filter((route) => gap(route) < NEAR).sort((a, b) => gap(a) - gap(b))[0];
}

/** @param {Picture} picture @param {Taps} taps @param {import("./camera.js").Camera} camera @param {import("../types.js").Child} overlay */
export function map(picture, taps, camera, overlay) {
  const { town, ghost, options } = picture;
  const style = { transform: camera.transform(sightsOf(picture)) };
  const onclick = (/** @type {MouseEvent & {target: Element}} */ event) => {
    if (camera.dragged || event.target.closest("[role=button], .way")) return;
    const route = wayNear(picture, camera.inTown(event), camera.view.scale);
    if (route) taps.route(route);
    else taps.elsewhere(event);
  };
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
          h(
            "g.town",
            { key: picture.round, style, class: { gliding: !camera.byHand, panned: camera.byHand === "panned" } },
            layers(picture, taps, camera.view.scale),
          ),
      ),
    ),
    overlay,
    !picture.finished &&
      reuse(outOfSight, [camera.view, camera.size, town, ghost?.placed && ghost.cell, options[0]], () =>
        outOfSight(picture, camera),
      ),
    zoomButtons(camera),
  );
}
