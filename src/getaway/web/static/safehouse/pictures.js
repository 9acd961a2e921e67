/** The pictures on the rules page, made of the board's own parts. */

import { example } from "../coach/example.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { chameleon, die, pursuerSign } from "./art.js";
import { NO_PEN, sheet } from "./sheet.js";
import { track } from "./track.js";

/** @param {import("api").Rule} rule @param {string} fields Each a colour with any number in it, or a printed 6. @param {number} steps */
function order(rule, fields, steps) {
  const parsed = fields
    .split(" ")
    .map((field) =>
      field === "6" ? { colour: null, value: 6 } : { colour: field[0], value: Number(field.slice(1)) || undefined },
    );
  return { rule, steps, open: false, stuck: false, full: false, fields: parsed };
}

/** @param {...import("api").SheetOrder} orders */
const paper = (...orders) => h("div.paper", null, sheet(orders, NO_PEN));

/** Dice, and between them any other text. @param {string} parts @param {import("../types.js").Child} [ending] */
const sum = (parts, ending) =>
  h(
    "div.equation",
    null,
    parts.split(" ").map((part) => (/^[A-Z]/.test(part) ? die(part) : h("b", null, part))),
    ending,
  );

/** @param {import("../types.js").Child} sign @param {string} key */
const helpField = (sign, key) => h("div.help-field", null, sign, t(key));

/** @type {import("./types.js").Game["rulePictures"]} */
export const rulePictures = {
  goal({ pursuer, start, goal }) {
    const runners = [1, 2].map((seat) => ({
      seat,
      position: start + Math.floor((goal - start) / (4 * seat)),
      initial: String(seat),
    }));
    const chase = { pursuer: Math.ceil((pursuer + start) / 2), goal, caught: [] };
    return h("div.chase.night", null, track(chase, runners, { label: "" }));
  },
  throw: () => sum("R3 G5 Bx →", [pursuerSign(), h("b", null, "+1")]),
  write: () => [sum("R3 R4 = 7"), sum("B2 + W4 = 6")],
  orders: () =>
    paper(order("equal", "R4 G4 B4", 3), order("strict", "Y2 R G7 B9", 3), order("rising", "B3 G3 6 Y R11", 4)),
  recall: () => [
    paper({ ...order("equal", "R5 G B", 3), open: true }, { ...order("strict", "Y1 R4 G B", 3), open: true }),
    sum("→", [pursuerSign(), h("b", null, "+2")]),
  ],
  help: ({ rerolls, ignores, chameleons }, players) => [
    rerolls > 0 && helpField(icon("turn"), "safehouse.reroll"),
    ignores > 0 && helpField(icon("shield"), "safehouse.ignore"),
    (players ? chameleons[players - 1] : Math.max(...chameleons)) > 0 && helpField(chameleon(), "safehouse.chameleon"),
  ],
};

/** @param {Parameters<typeof order>} row */
const begun = (...row) => ({ ...order(...row), open: true });

/** @type {import("./types.js").Coaching["principles"]} */
export const principlePictures = {
  few_open: () => {
    const two = [begun("rising", "B2 Y4 R", 2), begun("strict", "Y1 R3 G B", 3)];
    return [example(true, paper(...two)), example(false, paper(...two, begun("equal", "R5 G5 B", 3)))];
  },
  begin_well: () => [
    example(true, paper(begun("rising", "G2 B4 Y R9", 3))),
    example(false, paper(begun("rising", "G2 B Y R", 3))),
  ],
  finish: () => [sum("R3 + W4 = 7"), example(true, paper(order("rising", "B2 Y6 R7", 2)))],
  white: () => [example(true, sum("R G B Y W W")), example(false, sum("R G B Y"))],
  help: () => [
    sum("Rx Gx B4 Wx"),
    helpField(icon("turn"), "safehouse.reroll"),
    helpField(icon("shield"), "safehouse.ignore"),
  ],
};
