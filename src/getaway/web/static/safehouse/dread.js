/** How near the pursuer feels. */

/** @typedef {import("api").SafehouseScene} Scene */

const FELT_FROM = 9;
const CLOSE_LEAD = 4;

/** From 0 at a long lead to 1 at the shortest. @param {number} lead */
export const dreadOf = (lead) => Math.max(0, Math.min(1, (FELT_FROM - lead) / (FELT_FROM - 1)));

/** @param {Scene} scene */
export const dreadIn = ({ lead, phase }) => (phase === "won" ? 0 : dreadOf(lead));

/** Whether hearts beat and the bots take fright. @param {Scene} scene */
export const isClose = ({ lead, phase }) => lead <= CLOSE_LEAD && phase !== "won";
