/** How the coach's values and moves are shown in Safehouse. */

import { h } from "../lib/dom.js";
import { decimal, percent, t } from "../lib/words.js";
import { chameleon, die, handwritten } from "./art.js";
import { principlePictures } from "./pictures.js";

/** @param {string[]} dice */
const diceRow = (dice) => h("div.option-dice", null, dice.map(die));

/** The orders that a turn writes in, with its numbers standing out. @param {import("api").WriteEvent[]} writes @param {import("api").SafehouseScene} scene */
function writtenOrders(writes, scene) {
  const { orders } = scene.team[writes[0].seat - 1];
  return [...new Set(writes.map((write) => write.order))]
    .sort((a, b) => a - b)
    .map((number) => {
      const own = writes.filter((write) => write.order === number);
      const fields = orders[number - 1].fields.map(({ colour, value }, index) => {
        const write = own.find(({ field }) => field === index + 1);
        return h(
          "i",
          { class: { [`colour-${colour}`]: colour, written: write } },
          write ? handwritten(write.value) : value,
        );
      });
      return h(
        "div.option-order",
        null,
        h("small", null, number),
        fields,
        own.some((write) => write.chameleon) && chameleon(),
      );
    });
}

/** @type {import("./types.js").Coaching} */
export const coaching = {
  most: 1,
  value: percent,
  cost: (cost) => t("safehouse.coach.cost", { points: decimal(cost * 100, cost < 0.095 ? 1 : 0) }),
  meaning: () => t("safehouse.coach.odds"),
  principles: principlePictures,
  change: (change, signed) =>
    t("safehouse.coach.points", { points: decimal(change * 100, Math.abs(change) < 0.095 ? 1 : 0, signed) }),
  picture({ moves, events }, scene) {
    const [, verb, ...dice] = moves[0].split(" ");
    if (verb === "write")
      return writtenOrders(
        events.filter((event) => event.type === "write"),
        scene,
      );
    if (verb === "done") return t("safehouse.coach.nothing");
    const shown = {
      throw: [...(dice[0] ?? "")],
      reroll: dice,
      keep: scene.dice,
      ignore: scene.dice,
      continue: [...scene.pool],
    }[verb];
    return [t(`safehouse.${verb}`), diceRow(shown ?? [])];
  },
};
