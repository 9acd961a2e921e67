import { h } from "../lib/dom.js";

const MEDALS = ["gold", "silver", "bronze"];

/** A place in a ranking. The first three are medals. @param {number} rank @param {boolean} earned Not so if all have only lost. */
export function place(rank, earned = true) {
  const medal = earned && MEDALS[rank - 1];
  return h(medal ? `span.place.medal.${medal}` : "span.place", null, rank);
}
