/** The sets that the server plays: a game's standard one, and a table's. */

import { request } from "../lib/api.js";
import { redraw } from "../lib/redraw.js";

/** @typedef {import("./shelf.js").SetData} SetData */
/** @typedef {Record<keyof import("api").TableSet, SetData>} TableSet */

const ASK_AGAIN = 3000;

/** What the server has last said on each topic. @type {Map<string, {edition: unknown, answer: any, error: unknown}>} */
const known = new Map();

/**
 * For use while drawing: gives the last answer at once, and fetches a new one for a new `edition`.
 * @param {string} path @param {unknown} edition @param {object} [body] Is posted.
 */
function follow(path, edition, body) {
  const last = known.get(path);
  if (last && last.edition === edition) return last;
  const next = { edition, answer: last?.answer ?? null, error: null };
  known.set(path, next);
  request(body ? "POST" : "GET", path, /** @type {any} */ (body)).then(
    (answer) => {
      next.answer = answer;
      redraw();
    },
    (error) => {
      Object.assign(next, { answer: null, error });
      redraw();
      setTimeout(() => {
        if (known.get(path) === next) known.delete(path);
        redraw();
      }, ASK_AGAIN);
    },
  );
  return next;
}

/** @param {string} game @returns {{answer: {set: SetData} | null, error: unknown}} */
export const standardSet = (game) => follow(`sets/standard/${game}`, null);

/** Only a waiting room changes its set. @param {import("api").View} view @returns {{answer: TableSet | null, error: unknown}} */
export const tableSet = ({ id, status, version }) => follow(`tables/${id}/set`, status === "waiting" ? version : null);

/** @param {string} game @param {import("api").SetChoice} choice @returns {{answer: import("api").AllowedRules | null}} */
export const rulesAllowed = (game, choice) => follow(`sets/house-rules/${game}`, JSON.stringify(choice), choice);

/** Whether two sets play alike, whatever their names and the order of their keys. @param {SetData} one @param {SetData} other */
export const playAlike = (one, other) => contentOf(one) === contentOf(other);

/** @param {SetData} set */
const contentOf = (set) =>
  JSON.stringify({ ...set, name: "" }, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value,
  );
