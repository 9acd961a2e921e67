/**
 * What a game's folder gives the coach.
 * @template S, E Its scene and events.
 * @typedef {object} Coaching
 * @property {number} most The highest value.
 * @property {(value: number) => string} value
 * @property {(change: number, signed: boolean) => string} change
 * @property {(option: import("api").OptionOf<E>, scene: S) => import("../types.js").Child} picture Draws an option on the scene before it.
 */
export {};
