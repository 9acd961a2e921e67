/**
 * What a game's `learn/index.js` gives the lesson: what to tap next for a step's solution, or what a step without one
 * talks about.
 * @template [S=any] The game's scene.
 * @typedef {(step: string, solution: string[], scene: S) => (Element | null | undefined)[]} Pointer
 */

/**
 * What it gives its puzzles, if it has any.
 * @template [S=any] The game's scene.
 * @typedef {object} PuzzleWords
 * @property {(task: Record<string, any>) => string} taskName The NAME in `GAME.puzzle.task.NAME` and `.solved.NAME`.
 * @property {(moves: string[], scene: S) => string} solution Says what has been made ready on the board.
 */
export {};
