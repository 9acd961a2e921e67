/** The player's sets, as this browser has them. Each has a key of its own, so that two tabs never overwrite each other's. */

import { redraw } from "../lib/redraw.js";
import { recall, remember } from "../lib/storage.js";

/**
 * @typedef {Record<string, any>} SetData A set file's content.
 * @typedef {{id: string, data: SetData, valid: boolean}} Entry `valid` once the server has passed this very data.
 */

// Another tab or device may be correcting a set that this one offers.
addEventListener("storage", redraw);

/** @param {string} game @returns {Entry[]} */
export const shelf = (game) => recall(`sets.${game}`, []).flatMap((id) => recall(`set.${id}`, []));

/** @param {Entry} entry */
export function store(entry) {
  const key = `sets.${entry.data.game}`;
  markDeleted(entry.id, false);
  remember(`set.${entry.id}`, entry);
  remember(key, [...new Set([...recall(key, []), entry.id])]);
}

/** Takes a set out of this browser alone. @param {Entry} entry */
export function drop({ id, data }) {
  const others = recall(`sets.${data.game}`, /** @type {string[]} */ ([])).filter((other) => other !== id);
  remember(`sets.${data.game}`, others);
  remember(`set.${id}`, null);
}

/** Those that the server is still to delete. @returns {string[]} */
export const deletedSets = () => recall("sets.deleted", []);

/** @param {Entry} entry */
export function deleteSet(entry) {
  markDeleted(entry.id, true);
  drop(entry);
}

/** @param {string} id @param {boolean} deleted */
export function markDeleted(id, deleted) {
  const others = deletedSets().filter((other) => other !== id);
  remember("sets.deleted", deleted ? [...others, id] : others.length ? others : null);
}

/** The set's name, with a number if the shelf has that name already. @param {SetData} data */
export function freeName(data) {
  const taken = shelf(data.game).map((entry) => entry.data.name);
  let name = data.name;
  for (let number = 2; taken.includes(name); number++) name = `${data.name.replace(/ \(\d+\)$/, "")} (${number})`;
  return name;
}

/** The sets that can be played. @param {string} game */
export const savedSets = (game) =>
  shelf(game)
    .filter((entry) => entry.valid)
    .map(({ id, data }) => ({ id, name: String(data.name), data }));
