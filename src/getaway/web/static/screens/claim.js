/** A private link: takes over the seat that it carries, and drops the secret from the address bar. */

import { enter } from "../lib/api.js";
import { redraw } from "../lib/redraw.js";
import { placeholder, refused } from "../table/frame.js";

/** @param {string} id @param {string} token @returns {import("../types.js").Screen} */
export function claimScreen(id, token) {
  /** @type {unknown} */
  let problem = null;
  enter(`tables/${id}/claim`, { token }).then(
    () => location.replace(`#/t/${id}`),
    (error) => {
      problem = error;
      redraw();
    },
  );
  return { render: () => (problem ? refused(problem) : placeholder(null)), title: () => "Getaway" };
}
