/** Jailbreak's lines in the log. A card and the runs that it forces are one sentence. */

import { listed, t } from "../lib/words.js";
import { cardLabel } from "./card.js";
import { placeName, runInFull } from "./position.js";

/** @typedef {import("api").RouteData} Route */

/** What decides the round is told first, since the top bar may cut a line short. */
const ORDER = ["stop", "dead_end", "meeting", "jail", "escape", "stands"];

/** @param {number[]} figures */
const numbers = (figures) => listed([...figures].sort().map(String));

/** What a player has done to the convicts, as parts of a sentence. @param {Route[]} runs @param {object} who */
function deeds(runs, who) {
  return ORDER.flatMap((ending) => {
    const alike = runs.filter((run) => run.ending === ending);
    const groups = ending === "meeting" ? alike.map((run) => [run]) : alike.length ? [alike] : [];
    return groups.map((group) =>
      t(`jailbreak.deed.${ending}`, { ...who, figures: numbers(group.map((run) => run.figure)), met: group[0].met }),
    );
  });
}

/** A card is named for what it did, since most have several kinds of road. @param {import("api").LayEvent} lay @param {Route[]} runs */
function kindOf({ cell, waiting }, runs) {
  const endsHere = (/** @type {string} */ ending) =>
    runs.some((run) => run.ending === ending && String(run.path.at(-1)?.slice(0, 2)) === String(cell));
  return ["stop", "dead_end"].find(endsHere) ?? (runs.length || waiting.length ? "road" : "idle");
}

/** @type {import("./types.js").Game["tell"]} */
export function tell(event, table, aloud, together = []) {
  if (event.type === "round") return t("jailbreak.log.round", event);
  const who = table.who(event.seat);
  if (event.type === "deal") return t("jailbreak.log.deal", { ...event, ...who });
  if (event.type === "run") {
    if (aloud) return runInFull(event);
    return together[0]?.type === "lay" ? null : t("jailbreak.log.run", { ...who, deeds: listed(deeds([event], who)) });
  }
  if (aloud) return t("jailbreak.log.lay.aloud", { ...who, place: placeName(event.cell), card: cardLabel(event.face) });
  const runs = together.filter((other) => other.type === "run");
  const all = [t(`jailbreak.deed.lay.${kindOf(event, runs)}`, who), ...deeds(runs, who)];
  if (event.waiting.length) all.push(t("jailbreak.deed.junction", { ...who, figures: numbers([...event.waiting]) }));
  return t("jailbreak.log.lay", { ...who, deeds: listed(all) });
}
