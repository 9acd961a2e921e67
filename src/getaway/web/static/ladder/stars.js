/** Three stars, and what each takes. */

import { h, range } from "../lib/dom.js";
import { t } from "../lib/words.js";

const SHAPE = "M12 2l3 6.4 7 .9-5.1 4.8 1.3 6.9-6.2-3.4L5.8 21l1.3-6.9L2 9.3l7-.9z";

/** An earned one is filled, and any other a dashed outline. @param {boolean} earned */
export const star = (earned) =>
  h("svg.star", { viewBox: "0 0 24 24", "aria-hidden": true, class: { earned } }, h("path", { d: SHAPE }));

/** @param {number} count */
export const stars = (count) =>
  h(
    "span.stars",
    { role: "img", "aria-label": t("ladder.stars", { stars: count, most: 3 }) },
    range(3).map((index) => star(index < count)),
  );

/** For the first star, the second and the third. @param {string} game @param {import("api").Rung} rung */
export const criteria = (game, { margins: [second, third] }) => [
  t(`${game}.ladder.win`),
  t(`${game}.ladder.win_by`, { margin: second }),
  t("ladder.unaided", { criterion: t(`${game}.ladder.win_by`, { margin: third }) }),
];
