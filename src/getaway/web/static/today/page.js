/** What today's page and my results have in common. */

import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { homeOrMore } from "../lib/trail.js";
import { t } from "../lib/words.js";

/** @param {string} title @param {...import("../types.js").Child} content */
export const page = (title, ...content) => [
  h("header.bar", null, iconButton("back", t("back"), { href: homeOrMore() }), h("h1", null, title)),
  h("main.page.narrow.stack.today", null, content),
];

/** @param {number} seconds */
export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
