/**
 * What safehouse/scene.py sends.
 *
 * @typedef {{colour: string | null, value?: number, low?: number, high?: number | null}} Field
 * @typedef {{rule: string, steps: number, open: boolean, full: boolean, stuck: boolean, fields: Field[]}} Order
 * @typedef {[left: number, total: number]} Supply
 *
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} sheet
 * @property {number} position
 * @property {Supply} chameleons
 * @property {string} written
 * @property {number[]} whites
 * @property {boolean} done
 * @property {number} open
 * @property {Record<string, number>} needs
 * @property {Order[]} orders
 *
 * @typedef {object} Write
 * @property {string} move
 * @property {number} seat
 * @property {string} colour
 * @property {number[]} whites
 * @property {number} order
 * @property {number} field
 * @property {boolean} chameleon
 * @property {boolean} completes
 * @property {boolean} spoils
 *
 * @typedef {object} Scene
 * @property {"throw" | "roll" | "help" | "write" | "recall" | "won" | "lost"} phase
 * @property {number} turn
 * @property {number} roller
 * @property {number} pursuer
 * @property {number} lead
 * @property {number} start
 * @property {number} goal
 * @property {{ignores: Supply, rerolls: Supply}} help
 * @property {string} pool
 * @property {string} lid
 * @property {string} rolling
 * @property {string[]} dice
 * @property {Record<string, number>} sums
 * @property {number} pursuers
 * @property {number[]} risk The chance of being caught, by the number of dice thrown.
 * @property {{cost: number, seats: number[]}} recall
 * @property {number[]} caught
 * @property {Player[]} team
 * @property {Write[]} writes
 *
 * @typedef {Omit<import("../types.js").BoardParts, "stage">} Dock
 */
export {};
