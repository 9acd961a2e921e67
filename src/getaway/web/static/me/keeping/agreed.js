/** What this browser and the server last agreed on. All tabs share it. */

import { Refusal, server } from "../../lib/api.js";
import { recall, remember } from "../../lib/storage.js";

/**
 * @typedef {object} Agreed
 * @property {string} [device] This browser's id among the player's devices.
 * @property {Record<string, unknown>} [preferences] With the name.
 * @property {Record<string, string | undefined>} [sets] By id, as JSON.
 * @property {Record<string, string | undefined>} [sent] The same for sets whose answer has not arrived.
 */

export const agreedKey = () => `kept.${server.id}`;

/** @returns {Agreed} */
export const agreed = () => recall(agreedKey(), {});

/** @param {Agreed} parts */
export const agree = (parts) => remember(agreedKey(), { ...agreed(), ...parts });

/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** A value that the server refuses stays in this browser, and holds up no other. @param {unknown} error */
export function unlessRefused(error) {
  if (!(error instanceof Refusal) || error.passing || error.code === "bad_token") throw error;
  return null;
}
