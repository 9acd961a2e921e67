/** Half of a principle's picture. */

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

/** What to do, or what not to do. @param {boolean} good @param {import("../types.js").Child} picture */
export const example = (good, picture) =>
  h("div.example", { class: { good } }, icon(good ? "check" : "close"), h("div", null, picture));
