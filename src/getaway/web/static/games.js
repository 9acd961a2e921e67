/** The games. A new one is added here. */

import { jailbreak } from "./jailbreak/index.js";
import { safehouse } from "./safehouse/index.js";

/** @type {Record<string, import("./types.js").Game>} */
export const GAMES = { safehouse, jailbreak };

/** Each of these folders has its own texts and style. */
export const PARTS = [...Object.keys(GAMES), "coach", "editor", "today"];
