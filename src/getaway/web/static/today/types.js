/**
 * The server's answers about today's game and my results, as docs/api.md describes them.
 *
 * @typedef {object} Today
 * @property {string} day
 * @property {string} ends
 * @property {string | null} table
 * @property {"playing" | "over" | "abandoned" | null} status
 * @property {number} streak
 *
 * @typedef {object} Outcome
 * @property {string} table
 * @property {boolean} over
 * @property {boolean} won
 * @property {number} turns
 * @property {number} margin
 * @property {number} goal
 * @property {[number, number][]} course
 *
 * @typedef {{day: string, yours: Outcome, expert: Outcome | null}} Comparison
 *
 * @typedef {{games: number, won: number, drawn: number}} Tally
 * @typedef {Tally & {name: string}} Group
 * @typedef {{decisions: number, cost: number, mistakes: number}} Errors
 * @typedef {{table: string, ended: string, result: "won" | "drawn" | "lost", review: Errors | null}} RecentGame
 * @typedef {Tally & {left_out: number, by_difficulty: Group[], by_company: Group[], recent: RecentGame[]}} GameResults
 */
export {};
