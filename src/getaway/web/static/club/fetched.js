/** Something that the club's page asks for again whenever the socket says that it has changed. */

import { reasonOf } from "../lib/api.js";
import { redraw } from "../lib/redraw.js";

/** While games end one after another, a page asks only so often. */
const AT_MOST_EVERY = 3000;

/** @template T @param {() => Promise<T>} ask */
export function fetched(ask) {
  let asked = 0;
  let askedAt = -Infinity;
  let timer = 0;
  const self = {
    /** @type {T | null} */
    value: null,
    /** @type {string | null} */
    problem: null,
    async now() {
      const mine = ++asked;
      self.stop();
      askedAt = performance.now();
      const [value, problem] = await ask().then(
        (answer) => /** @type {const} */ ([answer, null]),
        (error) => /** @type {const} */ ([null, reasonOf(error)]),
      );
      if (mine === asked) Object.assign(self, { value, problem });
      redraw();
    },
    soon() {
      timer ||= setTimeout(self.now, Math.max(0, askedAt + AT_MOST_EVERY - performance.now()));
    },
    stop() {
      clearTimeout(timer);
      timer = 0;
    },
  };
  return self;
}
