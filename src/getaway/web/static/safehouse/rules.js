/** What the rules' texts take from a set. */

import { t } from "../lib/words.js";

/** @type {import("./types.js").Game["ruleValues"]} */
export function ruleValues({ start, pursuer, goal, rerolls, ignores, chameleons, ...house }, players) {
  return {
    reuse_whites: house.reuse_whites ?? false,
    safe_orders_count: house.safe_orders_count ?? true,
    goal,
    start,
    lead: start - pursuer,
    reroll: help("reroll", rerolls),
    ignore: help("ignore", ignores),
    chameleons: chameleonRule(players ? [chameleons[players - 1]] : chameleons),
  };
}

/** @param {"reroll" | "ignore"} kind @param {number} count */
const help = (kind, count) => t(`safehouse.rules.help.${kind}${count ? "" : ".none"}`, { times: times(count) });

/** @param {number} count */
const times = (count) => t(count > 2 ? "safehouse.rules.times" : "safehouse.rules.times.few", { count });

/** @param {number[]} counts At this table, or else for one to four players. */
function chameleonRule(counts) {
  const [one, two, three, four] = counts;
  if (counts.every((count) => count === 0)) return t("safehouse.rules.help.chameleons.none");
  const each = counts.every((count) => count === one)
    ? t("safehouse.rules.help.chameleons.each", { count: one })
    : t("safehouse.rules.help.chameleons.by_players", { one, two, three, four });
  return `${t("safehouse.rules.help.chameleons")} ${each}`;
}
