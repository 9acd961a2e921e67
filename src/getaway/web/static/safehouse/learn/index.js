/** Where the lesson points on Safehouse's board, and how its puzzles are worded. */

import { t } from "../../lib/words.js";
import { COLOURS } from "../art.js";
import { countOf } from "../tray.js";

/** @param {string} selector */
const all = (selector) => [...document.querySelectorAll(selector)];

/** @param {string} name */
const action = (name) => all(".dock .actions button").find((button) => button.textContent?.startsWith(t(name)));

/** The dice still to pick, or those picked too many; then the button. @param {string} colours */
function throwing(colours) {
  const toTap = all(".pool .column").flatMap((column, index) => {
    const picked = [...column.querySelectorAll("[aria-pressed=true]")];
    const lacking = countOf(colours, COLOURS[index]) - picked.length;
    return lacking < 0 ? picked.slice(lacking) : [...column.querySelectorAll("[aria-pressed=false]")].slice(0, lacking);
  });
  const clear = toTap.length > colours.length + 1 && action("safehouse.pick_none");
  const fill = toTap.length > 1 && colours.length === all(".pool .die-button").length && action("safehouse.pick_all");
  const shortcut = clear || fill;
  return shortcut ? [shortcut] : toTap.length ? toTap : all(".dock .actions .primary");
}

/** @param {string} selector @param {(Element | undefined)[]} then */
function unpressedOr(selector, then) {
  const unpressed = all(`${selector} [aria-pressed=false]`);
  return unpressed.length ? [unpressed[unpressed.length - 1]] : then;
}

/** @param {string[]} solution */
function writing(solution) {
  const open = solution
    .map((move) => move.split(" "))
    .filter(([, verb]) => verb === "write")
    .map(([, , sum, place, chameleon]) => ({ sum, chameleon, field: all(`[data-field="${place}"]:not(.filled)`)[0] }))
    .filter(({ field }) => field);
  if (!open.length) return [action("safehouse.done")];
  const [{ sum, chameleon }] = open;
  const fields = open.map(({ field }) => field);
  if (sum.includes("W")) return unpressedOr(".throw .group:not(.sum)", fields);
  if (!chameleon) return fields;
  return all(".disguise[aria-pressed=true]").length ? unpressedOr(`.throw .colour-${sum}`, fields) : all(".disguise");
}

/** @type {import("../../learn/types.js").Pointer<import("../types.js").Scene>} */
export function pointer(_step, solution) {
  if (!solution.length) return [];
  const [, verb, dice] = solution[0].split(" ");
  if (verb === "throw") return throwing(dice);
  if (verb === "write") return all(".paper.writing").length ? writing(solution) : all(".dock .actions .primary");
  const button = action(`safehouse.${verb}`);
  return verb === "reroll" ? unpressedOr(`.throw .colour-${dice[0]}`, [button]) : [button];
}

/** The numbers of each order from left to right, and what they are made of. @param {string[]} moves @param {import("../types.js").Scene} scene */
function solution(moves, scene) {
  const writes = moves
    .map((move) => move.split(" "))
    .filter(([, verb]) => verb === "write")
    .map(([, , dice, place, chameleon]) => {
      const [colour, ...whites] = dice.split("+W");
      const sum = [scene.sums[colour], ...whites].join("+");
      const values = { colour: t(`fact.${colour}`), sum, chameleon: Boolean(chameleon) };
      return { place, order: place.split(".")[0], words: t("safehouse.puzzle.solution.write", values) };
    })
    .sort((one, other) => one.place.localeCompare(other.place));
  const orders = [...new Set(writes.map(({ order }) => order))].map((order) => {
    const numbers = writes.filter((write) => write.order === order).map(({ words }) => words);
    return t("safehouse.puzzle.solution.order", { order, numbers: numbers.join(", ") });
  });
  return orders.length ? t("safehouse.puzzle.solution", { orders: orders.join(" ") }) : "";
}

/** @type {import("../../learn/types.js").PuzzleWords<import("../types.js").Scene>} */
export const puzzleWords = { taskName: ({ goal }) => goal, solution };
