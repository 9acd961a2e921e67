/** The town, and what happens in it, in words. Places are counted in cards from the jail. */

import { listed, t } from "../lib/words.js";
import { cardLabel } from "./card.js";

/** @typedef {import("api").RouteData} Route */

/** @param {number[]} cell */
export function placeName([x, y]) {
  const across = x !== 0 && t(x < 0 ? "jailbreak.place.left" : "jailbreak.place.right", { count: Math.abs(x) });
  const along = y !== 0 && t(y < 0 ? "jailbreak.place.up" : "jailbreak.place.down", { count: Math.abs(y) });
  return [across, along].filter(Boolean).join(" ") || t("jailbreak.place.jail");
}

/** @param {import("api").Spot} spot */
const spotWords = (spot) => ({ place: placeName(spot), side: t(`jailbreak.side.${spot[2]}`) });

/** How a run ends, in a few words. @param {Route} route */
export const runLabel = (route) => t(`jailbreak.run.${route.ending}`, { ...route, count: 1 });

/** How a run ends, and where. @param {Route} route */
export function runInFull(route) {
  const end = { ...route, ...spotWords(route.path[route.path.length - 1]) };
  return route.ending === "stands"
    ? t("jailbreak.run.stands.aloud", end)
    : `${runLabel(route)} ${t("jailbreak.run.where", end)}`;
}

/** One sentence for all the figures that fare alike. @param {string} ending @param {Route[]} routes */
function together(ending, routes) {
  const figures = [...new Set(routes.map((route) => String(route.figure)))].sort();
  return figures.length ? [t(`jailbreak.run.${ending}`, { figure: listed(figures), count: figures.length })] : [];
}

/** @param {string[]} runs @param {Route[]} choices */
const sentences = (runs, choices) => [...runs, ...together("junction", choices)].join(" ") || t("jailbreak.run.nobody");

/** What laying a card would do. @param {import("api").LayEffect} effects */
export function outcomeOf({ runs, choices }) {
  const alike = (/** @type {Route} */ { ending }) => runs.filter((run) => run.ending === ending);
  const labels = runs.flatMap((run) => (run.met ? runLabel(run) : together(run.ending, alike(run))));
  return sentences([...new Set(labels)], choices);
}

/** The same with each place; nothing, until it is known. @param {import("api").LayEffect | null} effects */
export const outcomeInFull = (effects) => (effects ? sentences(effects.runs.map(runInFull), effects.choices) : "");

/**
 * @param {import("./types.js").Table} table
 * @param {{round: number, town: import("api").TownData}} shown
 * @param {number[]} scores
 * @param {string[]} hand
 */
export function positionInWords(table, { round, town }, scores, hand) {
  const { rounds, stock } = table.view.scene;
  const { extent, reach, size, cards } = town;
  const figures = town.figures.map((spot, index) =>
    typeof spot === "string"
      ? { running: false, text: t(`jailbreak.figure.${spot}`, { figure: index + 1 }) }
      : { running: true, text: t("jailbreak.figure.faces", { figure: index + 1, ...spotWords(spot) }) },
  );
  const told = (/** @type {boolean} */ running) =>
    figures.filter((figure) => figure.running === running).map(({ text }) => text);
  const named = scores.map((score, index) => `${table.name(index + 1)} ${score}`);
  const sides = t("jailbreak.words.round", { round, rounds: rounds.length, ...table.who(...rounds[round - 1].police) });
  return [
    [sides, ...told(true)].join(" "),
    ...told(false),
    t("jailbreak.words.scores", { scores: listed(named), stock }),
    t("jailbreak.words.room", {
      columns: size[0] - (extent[2] - extent[0] + 1),
      rows: size[1] - (extent[3] - extent[1] + 1),
      first: placeName(reach.slice(0, 2)),
      last: placeName(reach.slice(2)),
    }),
    ...hand.map((face, index) => t("jailbreak.words.held", { number: index + 1, card: cardLabel(face) })),
    ...cards.map(([x, y, face]) => t("jailbreak.words.laid", { place: placeName([x, y]), card: cardLabel(face) })),
  ];
}
