/** The pictures on the rules page, made of the board's own parts. */

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { chameleon, die, pursuerSign } from "./art.js";
import { NO_PEN, sheet } from "./sheet.js";
import { track } from "./track.js";

/** @param {string} rule @param {string} fields Each a colour with any number in it, or a printed 6. @param {number} steps */
function order(rule, fields, steps) {
  const parsed = fields
    .split(" ")
    .map((field) =>
      field === "6" ? { colour: null, value: 6 } : { colour: field[0], value: Number(field.slice(1)) || undefined },
    );
  return { rule, steps, open: false, stuck: false, full: false, fields: parsed };
}

/** @param {...import("./types.js").Order} orders */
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

export const rulePictures = {
  goal: () =>
    h(
      "div.chase.night",
      null,
      track(
        { pursuer: 9, start: 16, goal: 40, caught: [] },
        [
          { seat: 1, position: 22, initial: "1" },
          { seat: 2, position: 19, initial: "2" },
        ],
        22,
        { label: "", layout: "narrow" },
      ),
    ),
  throw: () => sum("R3 G5 Bx →", [pursuerSign(), h("b", null, "+1")]),
  write: () => [sum("R3 R4 = 7"), sum("B2 + W4 = 6")],
  orders: () =>
    paper(order("equal", "R4 G4 B4", 3), order("strict", "Y2 R G7 B9", 3), order("rising", "B3 G3 6 Y R11", 4)),
  recall: () => [
    paper({ ...order("equal", "R5 G B", 3), open: true }, { ...order("strict", "Y1 R4 G B", 3), open: true }),
    sum("→", [pursuerSign(), h("b", null, "+2")]),
  ],
  help: () => [
    helpField(icon("turn"), "safehouse.reroll"),
    helpField(icon("shield"), "safehouse.ignore"),
    helpField(chameleon(), "safehouse.chameleon"),
  ],
};
