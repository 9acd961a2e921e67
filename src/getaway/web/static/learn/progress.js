/** Which puzzles I have solved. `me/keeping/` keeps the same lists on the server. The home page loads this. */

import { server } from "../lib/api.js";
import { recall, remember } from "../lib/storage.js";

/** @param {string} game @returns {number[]} */
export const solvedIn = (game) => recall(`puzzles.${game}`, []);

/** Those whose solution I have looked at, in whichever tab or visit. @param {string} game @returns {number[]} */
export const seenIn = (game) => recall(`puzzles.${game}.seen`, []);

/** Once the solution has been seen, solving does not count. @param {string} game @param {number} number */
export function noteSolved(game, number) {
  if (!seenIn(game).includes(number)) remember(`puzzles.${game}`, [...new Set([...solvedIn(game), number])]);
}

/** @param {string} game @param {number} number */
export const noteSeen = (game, number) => remember(`puzzles.${game}.seen`, [...new Set([...seenIn(game), number])]);

/** How many I have solved, and how many there are. @param {string} game */
export const puzzleTally = (game) => ({ solved: solvedIn(game).length, count: server.games[game].puzzle_count });

/** @param {string} game */
export const listAddress = (game) => `#/puzzles/${game}/all`;
