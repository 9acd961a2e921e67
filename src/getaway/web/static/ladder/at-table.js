/** A table's part of the ladder. What it shows is fetched only at a table that is a rung. */

import { redraw } from "../lib/redraw.js";
import { loadStyle } from "../lib/styles.js";
import { addWords } from "../lib/words.js";
import { rungsOf } from "./progress.js";

/** By game, and null while it is on its way. @type {Map<string, typeof import("./ending.js") | null>} */
const fetched = new Map();

/** @param {import("api").View} view */
const playedBy = ({ ladder, over, seats }) =>
  over && seats.some(({ mine, kind }) => mine && kind === "human") ? ladder : null;

/** Whether the end leads on to the next rung, which then is its main action. @param {import("api").View} view */
export const leadsOn = (view) => Boolean(playedBy(view)?.stars) && view.ladder?.rung !== rungsOf(view.game).at(-1)?.key;

/** @param {import("api").View} view */
export function rungResult(view) {
  const { game } = view;
  const played = playedBy(view);
  if (played && !fetched.has(game)) {
    fetched.set(game, null);
    Promise.all([import("./ending.js"), addWords(["ladder", `${game}/ladder`]), loadStyle("ladder")]).then(
      ([module]) => {
        fetched.set(game, module);
        redraw();
      },
      () => fetched.delete(game), // The next drawing tries again.
    );
  }
  return played && (fetched.get(game)?.strip(game, played) ?? null);
}
