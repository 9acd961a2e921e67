/** Shows everyone at a table in which ways it plays differently. */

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { bringsSet, hasRoughOdds } from "./rules.js";
import { headings, linesOf } from "./words.js";

/** @typedef {import("api").Listing} Listing */

/** @param {Listing} table */
function list(table) {
  const { game, settings } = table;
  const preset = `${game}.preset.${settings.preset}`;
  const texts = [
    ...(bringsSet(game, settings.preset) ? [`${t(preset)}. ${t(`${preset}.text`)}`] : []),
    ...linesOf(table).map(({ text }) => text),
  ];
  const items = texts.map((text) => h("li", null, text));
  return items.length > 0 && [h("ul.variations", null, items), roughOdds(table)];
}

/** In whole sentences, under a heading. @param {Listing} table */
export function variationsPanel(table) {
  const content = list(table);
  return content && h("div.at-this-table", null, h("b", null, t("variations.here")), content);
}

/** In one line above the board. @param {Listing} table */
export function variationsStrip(table) {
  const line = headings(linesOf(table));
  const onclick = () =>
    openDialog(
      () => t("variations.here"),
      () => list(table),
    );
  return line && h("button.variations-strip", { onclick }, icon("book"), h("span", null, line));
}

/** For wherever the coach gives figures. @param {Listing} table */
export const roughOdds = (table) => hasRoughOdds(table) && h("small.muted.rough", null, t("variations.rough"));
