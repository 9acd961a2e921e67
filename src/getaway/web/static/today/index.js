/** Today's game and my results. Their scripts are fetched when they are first opened. */

import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { placeholder } from "../table/frame.js";

/** @typedef {import("../types.js").Screen} Screen */

/** @param {import("../types.js").Game} game */
export function todayScreen(game) {
  const [, , , table] = location.hash.split("/");
  return fetched(import("./daily.js"), ({ dailyScreen }) =>
    dailyScreen(game, /^\w+$/.test(table ?? "") ? table : null),
  );
}

export const resultsScreen = () => fetched(import("./results.js"), (module) => module.resultsScreen());

/** @template T @param {Promise<T>} script @param {(module: T) => Screen} open @returns {Screen} */
function fetched(script, open) {
  /** @type {Screen | null} */
  let screen = null;
  /** @type {string | null} */
  let problem = null;
  let closed = false;
  script
    .then(
      (module) => {
        if (!closed) screen = open(module);
      },
      () => {
        problem = t("error.offline");
      },
    )
    .then(redraw);
  return {
    render: () => (screen ? screen.render() : placeholder(problem)),
    title: () => screen?.title() ?? "Getaway",
    close() {
      closed = true;
      screen?.close?.();
    },
  };
}
