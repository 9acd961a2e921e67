/** The sets that this browser keeps. Each has a key of its own, so that two tabs never overwrite each other's. */

import { redraw } from "../lib/redraw.js";
import { recall } from "../lib/storage.js";

/**
 * @typedef {Record<string, any>} SetData A set file's content.
 * @typedef {{id: string, data: SetData, valid: boolean}} Entry `valid` once the server has passed this very data.
 */

// Another tab may be correcting a set that this one offers.
addEventListener("storage", redraw);

/** @param {string} game @returns {Entry[]} */
export const shelf = (game) => recall(`sets.${game}`, []).flatMap((id) => recall(`set.${id}`, []));

/** The sets that can be played. @param {string} game */
export const savedSets = (game) =>
  shelf(game)
    .filter((entry) => entry.valid)
    .map(({ id, data }) => ({ id, name: String(data.name), data }));
