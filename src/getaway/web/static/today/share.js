/** The line with which to tell others. It gives away no die. */

import { copySelected } from "../lib/clipboard.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { say } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { publicAddress } from "../table/links.js";
import { dayText } from "./days.js";

/** @typedef {import("./types.js").Daily} Daily */
/** @typedef {import("./types.js").Outcome} Outcome */

/** Null if the expert has done better. @param {Daily} daily @param {Outcome} yours @param {Outcome} expert */
export function praise(daily, yours, expert) {
  const lead = daily.score(yours) - daily.score(expert);
  return lead < 0 ? null : t(lead > 0 ? "today.verdict.ahead" : "today.verdict.level");
}

/** @param {string} game @param {Daily} daily @param {import("api").Comparison} comparison @param {number} streak */
function shareLine(game, daily, { day, yours, expert }, streak) {
  const { emblem, text } = daily.share(yours);
  const address = publicAddress();
  return [
    `Getaway ${t(game)}, ${dayText(day, { day: "numeric", month: "short", year: "numeric" })}`,
    h("span", null, emblem),
    text,
    expert && praise(daily, yours, expert),
    streak > 1 && `🔥${streak}`,
    address && `${address}#/today/${game}`,
  ]
    .filter(Boolean)
    .flatMap((part, index) => (index ? [" ", part] : [part]));
}

/** @param {Element} line */
async function copy(line) {
  getSelection()?.selectAllChildren(line);
  say(t((await copySelected(line.textContent ?? "")) ? "today.copied" : "today.copy_yourself"));
}

/** @param {string} game @param {Daily} daily @param {import("api").Comparison} comparison @param {number} streak */
export function sharePanel(game, daily, comparison, streak) {
  const onclick = () => copy(/** @type {Element} */ (document.querySelector(".share-line")));
  return h(
    "section.panel.share",
    null,
    h("h2", null, t("today.share")),
    h("p.share-line", null, shareLine(game, daily, comparison, streak)),
    h("button.button.primary", { onclick }, icon("copy"), t("today.copy")),
  );
}
