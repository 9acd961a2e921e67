/**
 * What jailbreak/scene.py sends.
 *
 * @typedef {[x: number, y: number]} Cell
 * @typedef {[x: number, y: number, end: number]} Spot
 * @typedef {[left: number, top: number, right: number, bottom: number]} Extent
 * @typedef {{figure: number, path: Spot[], ending: string, met: number | null}} Route
 *
 * @typedef {object} Town
 * @property {[x: number, y: number, face: string][]} cards
 * @property {(Spot | "stopped" | "escaped")[]} figures
 * @property {Extent} extent
 * @property {Extent} reach The outermost columns and rows that a card could still lie in.
 * @property {[width: number, length: number]} size
 *
 * @typedef {object} Scene
 * @property {number} round
 * @property {{police: number[], stopped: number | null}[]} rounds
 * @property {Town} town
 * @property {number[]} waiting
 * @property {number} stock
 * @property {number[]} hand_sizes
 * @property {Record<string, string[][]>} hands By seat: each card's one or two faces.
 * @property {Record<string, number>} unseen The cards that are not on the table.
 * @property {Cell[]} cells
 * @property {Record<string, {runs: Route[], choices: Route[]}>} lays
 * @property {(Route & {move: string})[]} runs
 * @property {boolean} idle
 */
export {};
