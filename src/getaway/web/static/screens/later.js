/** The screens whose scripts are fetched only when they are first opened, to keep the first page small. */

import { lost, request } from "../lib/api.js";
import { complain } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { loadStyle } from "../lib/styles.js";
import { addWords } from "../lib/words.js";
import { placeholder, refused } from "../table/frame.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Screen} Screen */
/** @typedef {(game: Game, number: string | undefined, closed: AbortSignal) => Promise<Screen>} Opener */

/** @param {Game} game */
export const editorScreen = (game) =>
  later(withParts(import("../editor/screen.js"), "editor"), ({ openEditor }, closed) => openEditor(game, closed));

/** Opens the dialog that prints a game's standard set. @param {string} game */
export function printStandard(game) {
  const files = Promise.all([import("../editor/files.js"), addWords(["editor"])]).catch(lost);
  Promise.all([files, request("GET", `sets/standard/${game}`)]).then(
    ([[{ showPrint }], { set }]) => showPrint(set),
    complain,
  );
}

/** @param {Game} game @param {string} [table] */
export const todayScreen = (game, table = "") =>
  later(withParts(import("../today/daily.js"), "today"), ({ dailyScreen }) =>
    dailyScreen(game, /^\w+$/.test(table) ? table : null),
  );

/** @param {string} id */
export const replayScreen = (id) => later(import("./replay.js"), (module) => module.replayScreen(id));

/** @param {string} id */
export const reviewScreen = (id) => later(import("./review.js"), (module) => module.reviewScreen(id));

export const resultsScreen = () =>
  later(withParts(import("../today/results.js"), "today"), (module) => module.resultsScreen());

/** @param {string} [code] From a link that pairs this device. */
export function playerScreen(code) {
  if (code) history.replaceState(null, "", "#/me");
  return later(withParts(import("../me/screen.js"), "me"), (module) => module.playerScreen(code));
}

/** @param {string} id */
export const clubScreen = (id) =>
  later(withParts(import("../club/screen.js"), "club", "club/evening"), (module) => module.clubScreen(id));

/** @param {string} id The club's. */
export const boardScreen = (id) =>
  later(withParts(import("../club/evening/board.js"), "club", "club/evening"), (module) => module.boardScreen(id));

export const foundingScreen = () => later(doors(), (module) => module.foundingScreen());

/** @param {string} invitation */
export const joiningScreen = (invitation) => later(doors(), (module) => module.joiningScreen(invitation));

/** @param {string} table @param {string} invitation */
export const guestScreen = (table, invitation) => later(doors(), (module) => module.guestScreen(table, invitation));

const doors = () => withParts(import("../club/doors.js"), "club");

/** @param {Game} game @param {string} [step] */
export const lessonScreen = (game, step) => exercise(import("../learn/lesson.js"), game, step);

/** @param {Game} game @param {string} [number] Or "all" for their list. Today's, if there is none. */
export const puzzleScreen = (game, number) =>
  exercise(number === "all" ? import("../learn/list.js") : import("../learn/puzzle.js"), game, number);

/** @param {Game} game @param {string} [rung] */
export function ladderScreen(game, rung) {
  return later(withParts(import("../ladder/screen.js"), "ladder", `${game.name}/ladder`), ({ open }) =>
    open(game, rung),
  );
}

/** @param {string} table @param {string} [seat] */
export const tableMistakesScreen = (table, seat) =>
  later(mistakes(), ({ openForTable }, closed) => openForTable(table, Number(seat), closed));

/** @param {Game} game @param {string} [person] One of those who share the device; else the player. */
export const mistakesScreen = (game, person) =>
  later(mistakes(), ({ openForResults }, closed) => openForResults(game.name, person, closed));

const mistakes = () => withParts(import("../learn/mistakes.js"), "learn");

/** @param {Promise<{open: Opener}>} script @param {Game} game @param {string} [number] */
function exercise(script, game, number) {
  return later(withParts(script, "learn", `${game.name}/learn`), ({ open }, closed) => open(game, number, closed));
}

/** A script, once the texts and the style of these folders have come too. @template T @param {Promise<T>} script @param {string[]} folders */
const withParts = async (script, ...folders) =>
  (await Promise.all([script, addWords(folders), ...folders.map(loadStyle)]))[0];

/**
 * @template T
 * @param {Promise<T>} fetching
 * @param {(fetched: T, closed: AbortSignal) => Screen | Promise<Screen>} open
 * @returns {Screen}
 */
function later(fetching, open) {
  const closing = new AbortController();
  /** @type {Screen} */
  let screen = { render: () => placeholder(null), title: () => "Getaway" };

  async function enter() {
    const fetched = await fetching.catch(lost);
    if (!closing.signal.aborted) screen = await open(fetched, closing.signal);
    if (closing.signal.aborted) screen.close?.();
  }

  enter()
    .catch((error) => {
      screen.render = () => refused(error);
    })
    .then(redraw);
  return {
    render: () => screen.render(),
    title: () => screen.title(),
    close() {
      closing.abort();
      screen.close?.();
    },
  };
}
