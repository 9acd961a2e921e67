/**
 * A game's picture. It has many hundred shapes, and a browser styles every shape anew when a dialog opens or closes.
 * So it is drawn once, and kept as an image.
 */

import { draw, h } from "../lib/dom.js";

/** By game and theme. @type {Record<string, import("../types.js").Child>} */
const covers = {};

/** A screen can show each game's only once. @param {import("../types.js").Game} game */
export function cover(game) {
  const { theme = "" } = document.documentElement.dataset;
  const key = `${game.name} ${theme}`;
  if (!covers[key]) {
    const image = Object.assign(new Image(), { alt: "", draggable: false });
    // The screen need not wait for it.
    setTimeout(() => Object.assign(image, { src: addressOf(game, theme) }));
    covers[key] = h("div.cover-art", { key, after: (/** @type {Element} */ holder) => holder.append(image) });
  }
  return covers[key];
}

/** An image sees nothing of the page, so it brings its style along. @param {import("../types.js").Game} game @param {string} theme */
function addressOf(game, theme) {
  const holder = document.createElement("div");
  draw(holder, game.cover());
  const picture = /** @type {Element} */ (holder.firstChild);
  picture.setAttribute("data-theme", theme);
  const rules = [...document.styleSheets]
    .filter(({ href }) => ["styles", game.name].some((folder) => href?.endsWith(`/${folder}/style.css`)))
    .flatMap(({ cssRules }) => [...cssRules].map((rule) => rule.cssText));
  const style = `<style><![CDATA[${rules.join("")} * { animation: none !important }]]></style>`;
  const text = new XMLSerializer().serializeToString(picture).replace(/<\/svg>$/, () => `${style}</svg>`);
  return `data:image/svg+xml,${encodeURIComponent(text)}`;
}
