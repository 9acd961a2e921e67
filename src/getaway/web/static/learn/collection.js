/** A game's puzzles in their groups, and which to do next. */

import { request } from "../lib/api.js";
import { seenIn, solvedIn } from "./progress.js";

/** By game, the puzzle that was open last, at which the list opens. @type {Record<string, number>} */
export const lastOpened = {};

/** @param {string} game @returns {Promise<import("api").Puzzles>} */
export const fetchCollection = (game) => request("GET", `puzzles/${game}`);

/** @param {import("api").Puzzles} collection @param {number} number */
export const groupOf = ({ groups }, number) => Object.keys(groups).find((name) => groups[name].includes(number));

/**
 * The next in the list that is neither solved nor given away, starting over at the list's end.
 * @param {string} game @param {import("api").Puzzles} collection @param {number} [after] Without it, from the top.
 */
export function nextPuzzle(game, { groups }, after = 0) {
  const listed = Object.values(groups).flat();
  const place = listed.indexOf(after);
  const others = [...listed.slice(place + 1), ...listed.slice(0, Math.max(place, 0))];
  const done = new Set([...solvedIn(game), ...seenIn(game)]);
  return others.find((number) => !done.has(number)) ?? others[0];
}
