/** A player's sheet: rows of coloured fields, each with its rule and its steps. */

import { h, range } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { chameleon, handwritten, shape } from "./art.js";

/** @typedef {import("./types.js").Order} Order */
/** @typedef {import("./types.js").Field} Field */

/**
 * What can be done on a sheet. Orders and fields count from 1.
 * @typedef {object} Pen
 * @property {(order: number, field: number) => {write: import("./types.js").Write, value: number, shown: boolean} | null} target
 * @property {(order: number, field: number) => boolean} isFresh
 * @property {(order: number, field: number) => void} tap
 */

/** @type {Record<string, string>} */
const SIGNS = { equal: "=", strict: "<", rising: "≤" };

/** @type {Pen} */
export const NO_PEN = { target: () => null, isFresh: () => false, tap() {} };

/** @param {Order[]} orders @param {Pen} pen */
export function sheet(orders, pen) {
  const longest = Math.max(...orders.map((order) => order.fields.length));
  return h(
    "div.sheet",
    { "data-arrows": true, style: { "--longest": longest, "--orders": orders.length } },
    orders.map((order, index) => orderRow(order, index + 1, pen)),
  );
}

/** @param {Order} order @param {number} number @param {Pen} pen */
function orderRow(order, number, pen) {
  const { rule, steps, open, full, stuck, fields } = order;
  const state = full ? "full" : stuck ? "stuck" : open ? "open" : "new";
  const label = t("safehouse.order", {
    number,
    rule: t(`safehouse.rule.${rule}`),
    steps,
    state: t(`safehouse.order.${state}`),
  });
  return h(
    "div.order",
    { role: "group", "aria-label": label, class: { [state]: true } },
    h("span.number", { "aria-hidden": true }, number),
    h(
      "div.fields",
      null,
      fields.map((field, index) => fieldButton(field, number, index + 1, SIGNS[rule], pen)),
    ),
    h("span.steps", { "aria-hidden": true, title: label }, stuck ? icon("close") : steps),
  );
}

/** @param {Field} field */
function rangeText({ low = 1, high = null }) {
  if (high === null) return low > 1 ? `≥${low}` : "";
  if (low > high) return "✕";
  return low === high ? `=${low}` : low > 1 ? `${low}–${high}` : `≤${high}`;
}

/** @param {Field} field @param {number} order @param {number} place @param {string} sign @param {Pen} pen */
function fieldButton(field, order, place, sign, pen) {
  const { colour, value } = field;
  const target = pen.target(order, place);
  const write = target?.write;
  const notes = [
    t("safehouse.field", { place }),
    colour && t(`fact.${colour}`),
    value ?? (rangeText(field) || t("safehouse.field.empty")),
    target && t(write?.chameleon ? "safehouse.field.chameleon" : "safehouse.field.write", { value: target.value }),
    write?.completes && t("safehouse.field.completes"),
  ];
  const label = notes.filter(Boolean).join(", ");
  const looks = {
    [`colour-${colour}`]: colour,
    printed: !colour,
    filled: value,
    fresh: pen.isFresh(order, place),
    target: write,
    "with-chameleon": write?.chameleon,
    completes: write?.completes,
    spoils: write?.spoils,
    shown: target?.shown,
  };
  return h(
    "button.field",
    {
      class: looks,
      "aria-label": label,
      title: write && label,
      tabindex: write ? 0 : -1,
      "data-start": Boolean(write),
      "data-field": `${order}.${place}`,
      onclick: () => pen.tap(order, place),
    },
    place > 1 && h("span.sign", null, sign),
    h(
      "span.box",
      null,
      colour && (write?.chameleon ? chameleon() : shape(colour)),
      !colour && value,
      colour && value && handwritten(value),
      !value && h("span.range", null, rangeText(field)),
      target && h("span.ghost", null, target.value),
    ),
  );
}

/** A sheet at a glance. @param {Order[]} orders */
export function miniature(orders) {
  const rows = orders.map(({ fields, full }) =>
    h(
      "span",
      { class: { full } },
      fields.map(({ colour, value }) =>
        h("i", { class: { [`colour-${colour}`]: colour, filled: colour && value } }, value),
      ),
    ),
  );
  return h("span.miniature", { "aria-hidden": true }, rows);
}

/** One sign for each help field, struck out once it is spent. @param {import("./types.js").Supply} supply @param {() => import("../types.js").Child} sign @param {string} name */
export function supplyOf([left, total], sign, name) {
  const label = t("safehouse.supply", { name, left, total });
  const signs =
    total > 3
      ? [sign(), `×${left}`]
      : range(total).map((index) => h("span", { class: { spent: index >= left } }, sign()));
  return total > 0 && h("span.supply", { role: "img", "aria-label": label, title: label }, signs);
}
