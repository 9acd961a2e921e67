/** A list that shows only its first few until it is asked for all. */

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";

const unfolded = new Set();

/**
 * @template T
 * @param {string} name @param {T[]} items @param {number} atFirst
 * @param {(shown: T[]) => import("../types.js").Child} draw
 * @param {(item: T) => boolean} [stays] Picks those that are shown wherever they stand.
 */
export function folded(name, items, atFirst, draw, stays) {
  const isOpen = unfolded.has(name);
  const few = items.filter((item, index) => index < atFirst || stays?.(item));
  const onclick = () => {
    if (!unfolded.delete(name)) unfolded.add(name);
    redraw();
  };
  const label = isOpen ? t("club.show_fewer") : t("home.show_all", { count: items.length });
  return [
    draw(isOpen ? items : few),
    few.length < items.length && h("button.chip", { key: name, onclick, "aria-expanded": isOpen }, label),
  ];
}
