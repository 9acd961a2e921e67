/** The screens whose scripts are fetched only when they are first opened, to keep the first page small. */

import { lost } from "../lib/api.js";
import { redraw } from "../lib/redraw.js";
import { loadStyle } from "../lib/styles.js";
import { addWords } from "../lib/words.js";
import { placeholder, refused } from "../table/frame.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Screen} Screen */
/** @typedef {(game: Game, number: string | undefined, closed: AbortSignal) => Promise<Screen>} Opener */

/** @param {Game} game */
export const editorScreen = (game) =>
  later(Promise.all([import("../editor/screen.js"), loadStyle("editor")]), ([{ openEditor }], closed) =>
    openEditor(game, closed),
  );

/** @param {Game} game @param {string} [table] */
export const todayScreen = (game, table = "") =>
  later(import("../today/daily.js"), ({ dailyScreen }) => dailyScreen(game, /^\w+$/.test(table) ? table : null));

/** @param {string} id */
export const replayScreen = (id) => later(import("./replay.js"), (module) => module.replayScreen(id));

/** @param {string} id */
export const reviewScreen = (id) => later(import("./review.js"), (module) => module.reviewScreen(id));

export const moreScreen = () => later(import("./more.js"), (module) => module.moreScreen());

export const resultsScreen = () => later(import("../today/results.js"), (module) => module.resultsScreen());

/** @param {string} [code] From a link that pairs this device. */
export function playerScreen(code) {
  if (code) history.replaceState(null, "", "#/me");
  const all = Promise.all([import("../me/screen.js"), addWords(["me"]), loadStyle("me")]);
  return later(all, ([module]) => module.playerScreen(code));
}

/** @param {string} id */
export const clubScreen = (id) => later(withEvening(import("../club/screen.js")), (module) => module.clubScreen(id));

/** @param {string} id The club's. */
export const boardScreen = (id) =>
  later(withEvening(import("../club/evening/board.js")), (module) => module.boardScreen(id));

export const foundingScreen = () => later(doors(), (module) => module.foundingScreen());

/** @param {string} invitation */
export const joiningScreen = (invitation) => later(doors(), (module) => module.joiningScreen(invitation));

/** @param {string} table @param {string} invitation */
export const guestScreen = (table, invitation) => later(doors(), (module) => module.guestScreen(table, invitation));

const doors = () => ofClubs(import("../club/doors.js"));

/** @template T @param {Promise<T>} script */
const ofClubs = async (script) => (await Promise.all([script, addWords(["club"]), loadStyle("club")]))[0];

/** @template T @param {Promise<T>} script */
const withEvening = async (script) =>
  (await Promise.all([ofClubs(script), addWords(["club/evening"]), loadStyle("club/evening")]))[0];

/** @param {Game} game @param {string} [step] */
export const lessonScreen = (game, step) => exercise(import("../learn/lesson.js"), game, step);

/** @param {Game} game @param {string} [number] Or "all" for their list. Today's, if there is none. */
export const puzzleScreen = (game, number) =>
  exercise(number === "all" ? import("../learn/list.js") : import("../learn/puzzle.js"), game, number);

/** @param {Game} game @param {string} [rung] */
export function ladderScreen(game, rung) {
  const folders = ["ladder", `${game.name}/ladder`];
  const all = Promise.all([import("../ladder/screen.js"), addWords(folders), ...folders.map(loadStyle)]);
  return later(all, ([{ open }]) => open(game, rung));
}

/** @param {string} table @param {string} [seat] */
export const tableMistakesScreen = (table, seat) =>
  later(mistakes(), ([{ openForTable }], closed) => openForTable(table, Number(seat), closed));

/** @param {Game} game @param {string} [person] One of those who share the device; else the player. */
export const mistakesScreen = (game, person) =>
  later(mistakes(), ([{ openForResults }], closed) => openForResults(game.name, person, closed));

const mistakes = () => Promise.all([import("../learn/mistakes.js"), addWords(["learn"]), loadStyle("learn")]);

/** @param {Promise<{open: Opener}>} script @param {Game} game @param {string} [number] */
function exercise(script, game, number) {
  const folders = ["learn", `${game.name}/learn`];
  const all = Promise.all([script, addWords(folders), ...folders.map(loadStyle)]);
  return later(all, ([{ open }], closed) => open(game, number, closed));
}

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
