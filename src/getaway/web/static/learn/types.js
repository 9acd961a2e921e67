/**
 * What web/learn_routes.py sends, and what a game's `learn/index.js` gives the lesson.
 *
 * @typedef {{views: import("../types.js").View[], solution: string[]}} Exercise
 * @typedef {Exercise & {steps: string[], done: boolean, goes_on: boolean}} LessonStep
 * @typedef {Exercise & {task: Record<string, unknown>, solved: boolean, failure: {code: string} | null}} Puzzle
 *
 * @typedef {(step: string, solution: string[], scene: any) => (Element | null | undefined)[]} Pointer
 * What to tap next for a step's solution, or what a step without one talks about.
 */
export {};
