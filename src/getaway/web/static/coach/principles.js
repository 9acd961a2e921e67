/** A game's principles: all of them for the rules, and one at a time where a mistake broke it. */

import { GAMES } from "../games.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";

/** @param {string} game @param {string} key */
export const principleTitle = (game, key) => t(`${game}.principle.${key}`);

/** A stored review may name one that the game has since dropped. @param {string} game @param {string | null} key */
export const isPrinciple = (game, key) => key !== null && key in GAMES[game].coaching.principles;

/** @param {string} game @param {string} key */
const explanation = (game, key) => [
  h("div.picture", { "aria-hidden": true, inert: true }, GAMES[game].coaching.principles[key]()),
  h("p", null, t(`${game}.principle.${key}.text`)),
];

/** The strategy section of the rules. @param {string} game @param {number} level Of its heading. */
export function strategy(game, level) {
  const parts = Object.keys(GAMES[game].coaching.principles).map((key) =>
    h("section.principle", null, h(`h${level + 1}`, null, principleTitle(game, key)), explanation(game, key)),
  );
  return (
    parts.length > 0 && [
      h("div.strategy", null, h(`h${level}`, null, t("coach.strategy")), h("p", null, t("coach.strategy.text"))),
      parts,
    ]
  );
}

/** Names a principle, and explains it at a tap. @param {string} game @param {string | null} key */
export function principleButton(game, key) {
  if (!key || !isPrinciple(game, key)) return null;
  const onclick = () =>
    openDialog(
      () => principleTitle(game, key),
      () => h(`div.rules.${game}`, null, explanation(game, key)),
    );
  return h("button.principle-link", { onclick }, icon("book"), h("span", null, principleTitle(game, key)));
}
