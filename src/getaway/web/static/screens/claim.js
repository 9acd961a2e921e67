/** A private link: takes over the seat that it carries, and drops the secret from the address bar. */

import { enter, reasonOf } from "../lib/api.js";
import { redraw } from "../lib/redraw.js";
import { placeholder } from "../table/frame.js";

/** @param {string} id @param {string} token @returns {import("../types.js").Screen} */
export function claimScreen(id, token) {
  /** @type {string | null} */
  let problem = null;
  enter(`tables/${id}/claim`, { token }).then(
    () => location.replace(`#/t/${id}`),
    (error) => {
      problem = reasonOf(error);
      redraw();
    },
  );
  return { render: () => placeholder(problem), title: () => "Getaway" };
}
