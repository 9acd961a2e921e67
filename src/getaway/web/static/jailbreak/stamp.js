import { draw, h } from "../lib/dom.js";

/** A drawing that never changes is built once, and then copied. @param {string} selector @param {...import("../lib/dom.js").Child} content */
export function stamp(selector, ...content) {
  /** @type {Element | undefined} */
  let original;
  const after = (/** @type {Element} */ element) => {
    if (!original) {
      original = /** @type {Element} */ (element.cloneNode());
      draw(original, content);
    }
    element.replaceChildren(...original.cloneNode(true).childNodes);
  };
  return h(selector, { after });
}
