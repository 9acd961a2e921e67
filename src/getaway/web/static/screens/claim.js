/** A private link: takes over the seat that it carries, goes to the latest rematch, and drops the secret from the address. */

import { enter } from "../lib/api.js";
import { redraw } from "../lib/redraw.js";
import { placeholder, refused } from "../table/frame.js";

/** @param {string} id @param {string} token @returns {import("../types.js").Screen} */
export function claimScreen(id, token) {
  /** @type {unknown} */
  let problem = null;
  enter(`tables/${id}/claim`, { token }).then(
    (latest) => location.replace(`#/t/${latest}`),
    (error) => {
      problem = error;
      redraw();
    },
  );
  return { render: () => (problem ? refused(problem) : placeholder(null)), title: () => "Getaway" };
}
