/** Where the lesson points on Jailbreak's board, and how its puzzles are worded. */

import { t } from "../../lib/words.js";

/** @type {import("../../learn/types.js").PuzzleWords} */
export const puzzleWords = {
  taskName: ({ cards }) => String(cards),
  solution: () => t("jailbreak.puzzle.solution"),
};

/** The steps that leave the choice of the card to the learner. */
const OWN_CHOICE = ["escape", "dead_end"];

/** @param {string} selector */
const all = (selector) => [...document.querySelectorAll(selector)];

/** @param {string} step @param {string[]} solution @param {import("api").JailbreakScene} scene */
export function pointer(step, solution, scene) {
  if (!solution.length) return step === "barrier" ? all(".players .police") : [];
  const confirm = all(".dock .actions .primary:not([aria-disabled=true])");
  const [seat, verb, face, cell] = solution[0].split(" ");
  if (verb === "run") return confirm.length ? confirm : all(".end-mark.option .reach");
  const place = all(`[data-cell="${cell}"]`);
  if (OWN_CHOICE.includes(step)) return confirm.length ? [] : place;
  const card = all(".hand-card")[scene.hands[seat].findIndex((faces) => faces.includes(face))];
  if (card?.getAttribute("aria-pressed") !== "true") return [card];
  if (!confirm.length || !all(`.ghost-card.placed[data-on="${cell}"]`).length) return place;
  return card.getAttribute("data-face") === face ? confirm : all(".dock .actions button").slice(0, 1);
}
