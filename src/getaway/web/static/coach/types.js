/**
 * What a game's folder gives the coach.
 * @template S, E Its scene and events.
 * @typedef {object} Coaching
 * @property {number} most The highest value.
 * @property {(value: number) => string} value
 * @property {(cost: number) => string} cost With its unit, for a sentence.
 * @property {(upright: boolean) => string} meaning What a value is called: as it is, or turned for the other side.
 * @property {Record<string, () => import("../types.js").Child>} principles A picture for each, in the order of the rules page.
 * @property {(change: number, signed: boolean) => string} change
 * @property {(option: import("api").OptionOf<E>, scene: S) => import("../types.js").Child} picture Draws an option on the scene before it.
 */
export {};
