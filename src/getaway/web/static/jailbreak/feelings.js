/** How a bot takes what has just happened in the town. */

/** @type {NonNullable<import("./types.js").Game["feeling"]>} */
export function feeling(events, seat, { view: { scene } }) {
  const fates = events.flatMap((event) => (event.type === "run" && event.ending !== "stands" ? [event.ending] : []));
  if (fates.length === 0) return null;
  // If the round has ended, the scene has the next one's sides.
  const [{ police }] = [...events.filter((event) => event.type === "round"), scene.rounds[scene.round - 1]];
  const escaped = fates.includes("escape");
  if (police.includes(seat))
    return escaped
      ? { mood: "startled", says: "jailbreak.remark.missed" }
      : { mood: "glad", says: "jailbreak.remark.got" };
  if (escaped) return { mood: "glad", says: "jailbreak.remark.free" };
  return fates.includes("meeting")
    ? { mood: "startled", says: "jailbreak.remark.bumped" }
    : { mood: "sad", says: "jailbreak.remark.caught" };
}
