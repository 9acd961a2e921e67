/** @typedef {import("api").Comparison["yours"]} Outcome */

/**
 * What a game's folder gives the game of the day. Its texts also hold `NAME.daily.` with `same_chance`, `then_expert`,
 * `won` and `lost`.
 * @template [O=any] The game's outcome.
 * @typedef {object} Daily
 * @property {(outcome: O) => boolean} won
 * @property {(outcome: O) => number} score The higher one has done better.
 * @property {(yours: O, expert: O) => string} behind Says by how much the expert has done better.
 * @property {(outcome: O, all: O[]) => import("../types.js").Child} account Shows one game, on the scale of them all.
 * @property {() => import("../types.js").Child} legend Explains the accounts' pictures.
 * @property {(outcome: O) => {emblem: string, text: string}} share For others to read. It gives away no chance.
 */
export {};
