/** The door to lessons and puzzles. Their scripts, texts and style are fetched when one is first opened. */

import { lost } from "../lib/api.js";
import { redraw } from "../lib/redraw.js";
import { loadStyle } from "../lib/styles.js";
import { addWords } from "../lib/words.js";
import { placeholder, refused } from "../table/frame.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Screen} Screen */
/** @typedef {(game: Game, number: string | undefined, closed: AbortSignal) => Promise<Screen>} Opener */

/** @param {Game} game @param {string} [step] */
export const lessonScreen = (game, step) => door(import("./lesson.js"), game, step);

/** @param {Game} game @param {string} [number] Today's, if there is none. */
export const puzzleScreen = (game, number) => door(import("./puzzle.js"), game, number);

/** @param {Promise<{open: Opener}>} script @param {Game} game @param {string} [number] @returns {Screen} */
function door(script, game, number) {
  const closing = new AbortController();
  /** @type {Screen} */
  let screen = { render: () => placeholder(null), title: () => "Getaway" };

  async function enter() {
    const folders = ["learn", `${game.name}/learn`];
    const [{ open }] = await Promise.all([script, addWords(folders), ...folders.map(loadStyle)]).catch(lost);
    screen = await open(game, number, closing.signal);
  }

  enter()
    .catch((error) => {
      screen.render = () => refused(error);
    })
    .then(redraw);
  return { render: () => screen.render(), title: () => screen.title(), close: () => closing.abort() };
}
