/** The line with which to tell others. It gives away no die. */

import { copySelected } from "../lib/clipboard.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { say } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { publicAddress } from "../table/links.js";
import { dayText } from "./days.js";

const SQUARES = 8;

/** @param {string} game @param {import("api").Comparison} comparison @param {number} streak */
function shareLine(game, { day, yours, expert }, streak) {
  const { won, margin, turns, goal, course } = yours;
  const way = goal - course[0][0];
  const covered = won ? SQUARES : Math.floor(((way + margin) / way) * SQUARES);
  const track = "🟩".repeat(covered) + (won ? "" : `🕵️${"⬜".repeat(SQUARES - covered - 1)}`);
  const address = publicAddress();
  return [
    `Getaway ${t(game)}, ${dayText(day, { day: "numeric", month: "short", year: "numeric" })}`,
    h("span", null, `${track}🏠`),
    t(won ? "today.share.won" : "today.share.lost", { fields: Math.abs(margin), turns }),
    expert && margin >= expert.margin && t(margin > expert.margin ? "today.verdict.ahead" : "today.verdict.level"),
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

/** @param {string} game @param {import("api").Comparison} comparison @param {number} streak */
export function sharePanel(game, comparison, streak) {
  const onclick = () => copy(/** @type {Element} */ (document.querySelector(".share-line")));
  return h(
    "section.panel.share",
    null,
    h("h2", null, t("today.share")),
    h("p.share-line", null, shareLine(game, comparison, streak)),
    h("button.button.primary", { onclick }, icon("copy"), t("today.copy")),
  );
}
