/** The games. A new one is added here. */

import { jailbreak } from "./jailbreak/index.js";
import { safehouse } from "./safehouse/index.js";

/** @type {Record<string, import("./types.js").Game>} */
export const GAMES = { safehouse, jailbreak };

/** Whether the page can show a game that the server names. @param {string} name */
export const hasBoard = (name) => Object.hasOwn(GAMES, name);

/** Each of these folders has its own texts and style. */
export const PARTS = [...Object.keys(GAMES), "coach", "variations"];

/** The texts that the first page needs. Under `texts/` the server has those that the page shares with Python. */
export const CATALOGUES = ["texts", ...Object.keys(GAMES).map((name) => `texts/${name}`), ...PARTS];
