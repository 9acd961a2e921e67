/** @typedef {import("api").LessonStep | import("api").Puzzle} Exercise */

/**
 * What a game's `learn/index.js` gives the lesson: what to tap next for a step's solution, or what a step without one
 * talks about.
 * @template [S=any] The game's scene.
 * @typedef {(step: string, solution: string[], scene: S) => (Element | null | undefined)[]} Pointer
 */
export {};
