/** A line that says how things stand at a table, with what can be done about it. */

import { h } from "../lib/dom.js";

/** @param {string} key @param {string} text @param {...import("../types.js").Child} buttons */
export function banner(key, text, ...buttons) {
  return h(
    "div.banner.offer",
    { key },
    h("p", { role: "alert" }, text),
    buttons.some(Boolean) && h("div", null, buttons),
  );
}

/** @param {string} label @param {() => unknown} onclick */
export const chip = (label, onclick, primary = false) =>
  h("button.chip", { key: label, onclick, class: { primary } }, label);
