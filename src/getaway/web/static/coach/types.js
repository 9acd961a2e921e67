/**
 * The coach's answers, as docs/api.md describes them.
 *
 * @typedef {{moves: string[], events: import("../types.js").GameEvent[], value: number, reason: Record<string, string>}} Option
 *
 * @typedef {object} Step
 * @property {number} first
 * @property {number} last
 * @property {number | null} seat
 * @property {number} round
 * @property {number} before
 * @property {number} value
 * @property {number | null} luck
 * @property {number | null} cost
 * @property {boolean} mistake
 * @property {boolean} hinted
 * @property {Option | null} played
 * @property {Option | null} better
 *
 * @typedef {object} Review
 * @property {boolean} done
 * @property {number} share
 * @property {[number, number]} range
 * @property {number} start
 * @property {number} luck
 * @property {number} error With the drift in it.
 * @property {number} drift
 * @property {number} result
 * @property {{seat: number, luck: number, error: number}[]} seats
 * @property {Step[]} steps
 * @property {number[]} key
 *
 * What a game's folder gives the coach.
 * @typedef {object} Coaching
 * @property {number} most The highest value.
 * @property {(value: number) => string} value
 * @property {(change: number, signed: boolean) => string} change
 * @property {(option: Option, scene: any) => import("../types.js").Child} picture Draws an option on the scene before it.
 */
export {};
