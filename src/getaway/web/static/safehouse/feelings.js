/** How a bot takes what has just happened in the chase. */

import { isClose } from "./dread.js";

const MANY_STEPS = 3;

/** @type {NonNullable<import("./types.js").Game["feeling"]>} */
export function feeling(events, seat, { view: { scene } }) {
  /** @param {import("../table/faces.js").Mood} mood @param {string} what */
  const felt = (mood, what) => ({ mood, says: `safehouse.remark.${what}` });
  for (const event of events.slice().reverse()) {
    if (event.type === "safe") return felt("glad", event.seat === seat ? "home" : "praise");
    if (event.type === "order" && event.steps > 0) return felt("glad", event.seat === seat ? "running" : "praise");
    if (event.type === "pursuer" && isClose(scene)) return felt("startled", "close");
    if (event.type === "pursuer" && event.steps >= MANY_STEPS) return felt("sad", "chased");
  }
  return null;
}
