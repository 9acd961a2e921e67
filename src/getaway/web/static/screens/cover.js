/** A game's picture. It has many hundred shapes, so it is made only once, and kept from one screen to the next. */

import { draw, h } from "../lib/dom.js";

/** @type {Record<string, import("../types.js").Child>} */
const covers = {};

/** @param {import("../types.js").Game} game */
export function cover(game) {
  covers[game.name] ??= holder(game);
  return covers[game.name];
}

/** @param {import("../types.js").Game} game */
function holder(game) {
  const art = document.createElement("div");
  /** The screen shows first, and its picture fades in a frame later. @param {HTMLElement} element */
  const after = (element) =>
    requestAnimationFrame(() =>
      setTimeout(() => {
        if (!element.isConnected) return;
        if (!art.firstChild) draw(art, game.cover());
        element.append(art);
      }),
    );
  // A dialog makes the page inert, which styles anew every shape that is not so already.
  return h("div.cover-art", { key: game.name, inert: true, after });
}
