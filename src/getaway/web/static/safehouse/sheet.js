/** A player's sheet: rows of coloured fields, each with its rule and its steps. */

import { h, range } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { reuse } from "../lib/reuse.js";
import { t } from "../lib/words.js";
import { chameleon, handwritten, shape } from "./art.js";

/** @typedef {import("api").SheetOrder} Order */
/** @typedef {import("api").SheetField} Field */

/**
 * What can be done on a sheet. Orders and fields count from 1.
 * @typedef {object} Pen
 * @property {(order: number, field: number) => {write: import("api").WriteOption, value: number, boost?: number, lit: boolean} | null} target
 * @property {(order: number, field: number) => boolean} isFresh
 * @property {(order: number, field: number) => void} tap The same function at each drawing, as `aim` is.
 * @property {boolean} [waiting] Whether the sheet has yet to show what its newest number does.
 * @property {string} [start] The field where the keyboard begins, as "order.field".
 * @property {(place: string) => void} [aim] Told of each field that gets the focus.
 */

/** @type {Record<string, string>} */
const SIGNS = { equal: "=", strict: "<", rising: "≤" };

/** @type {Pen} */
export const NO_PEN = { target: () => null, isFresh: () => false, tap() {} };

/** @param {Order[]} orders @param {Pen | null} pen Without one, the fields are no buttons. */
export function sheet(orders, pen) {
  const longest = Math.max(...orders.map((order) => order.fields.length));
  return h(
    "div.sheet",
    { "data-arrows": true, "aria-busy": pen?.waiting || null, style: { "--longest": longest } },
    orders.map((order, index) => orderRow(order, index + 1, pen)),
  );
}

/** @param {Order} order */
const stateOf = ({ open, full, stuck }) => (full ? "full" : stuck ? "stuck" : open ? "open" : "new");

/** @param {Order} order @param {number} number */
export function orderLabel(order, number) {
  const [rule, state] = [t(`safehouse.rule.${order.rule}`), t(`safehouse.order.${stateOf(order)}`)];
  return t("safehouse.order", { number, rule, steps: order.steps, state });
}

/** A field's colour, and its number or the numbers that it can still take. @param {Field} field */
export function fieldContent({ colour, value, low = 1, high = null }) {
  const bounded = high === null ? "from" : low > high ? "none" : low === high ? "only" : low > 1 ? "between" : "up_to";
  const room = high === null && low === 1 ? t("safehouse.field.empty") : t(`safehouse.field.${bounded}`, { low, high });
  return `${colour ? t(`fact.${colour}`) : t("safehouse.field.printed")} ${value ?? room}`;
}

/** @param {Order} order @param {number} number @param {Pen | null} pen */
function orderRow(order, number, pen) {
  const sign = SIGNS[order.rule];
  const fields = order.fields.map((field, index) =>
    pen
      ? fieldButton(field, number, index + 1, sign, pen)
      : reuse(field, [sign, index], () =>
          h("span.field", { class: looksOf(field) }, drawnField(field, index + 1, sign, null, fieldContent(field))),
        ),
  );
  return reuse(order, [number, ...fields], () => orderCard(order, number, fields));
}

/** @param {Order} order @param {number} number @param {import("../types.js").Child} fields */
function orderCard(order, number, fields) {
  const { steps, stuck } = order;
  const [state, label] = [stateOf(order), orderLabel(order, number)];
  return h(
    "div.order",
    { role: "group", "aria-label": label, class: { [state]: true } },
    h("span.number", { "aria-hidden": true }, number),
    h("div.fields", null, fields),
    h("span.steps", { "aria-hidden": true, title: label }, stuck ? icon("close") : steps),
  );
}

/** @param {Field} field */
function rangeText({ low = 1, high = null }) {
  if (high === null) return low > 1 ? `≥${low}` : "";
  if (low > high) return "✕";
  return low === high ? `=${low}` : low > 1 ? `${low}–${high}` : `≤${high}`;
}

/** @param {Field} field */
const looksOf = ({ colour, value }) => ({ [`colour-${colour}`]: colour, printed: !colour, filled: value });

/** @param {Field} field @param {number} place @param {string} sign @param {ReturnType<Pen["target"]>} target @param {string} label */
function drawnField(field, place, sign, target, label) {
  const { colour, value } = field;
  const room = !value && rangeText(field);
  return [
    place > 1 && h("span.sign", { "aria-hidden": true }, sign),
    h(
      "span.box",
      // Hidden text would name the field as well, but laying it out makes each tap slow.
      { role: "img", "aria-label": label, title: target ? label : null },
      colour && (target?.lit && target.write.chameleon ? chameleon() : shape(colour)),
      !colour && value,
      colour && value && handwritten(value),
      room && h("span.range", null, room),
      target && h("span.ghost", null, target.value),
      target?.lit && target.boost ? h("span.boost", null, `+${target.boost}`) : null,
    ),
  ];
}

/** @param {Field} field @param {number} order @param {number} place @param {string} sign @param {Pen} pen */
function fieldButton(field, order, place, sign, pen) {
  const { tap, aim } = pen;
  const [target, fresh, start] = [
    pen.target(order, place),
    pen.isFresh(order, place),
    pen.start === `${order}.${place}`,
  ];
  const write = target?.write;
  return reuse(field, [order, place, sign, tap, fresh, start, JSON.stringify(target)], () => {
    const label = fieldLabel(field, place, target);
    const looks = {
      ...looksOf(field),
      fresh,
      target: write,
      "with-chameleon": write?.chameleon,
      "with-white": target?.boost,
      completes: write?.completes,
      spoils: write?.spoils,
      lit: target?.lit,
    };
    return h(
      "button.field",
      {
        class: looks,
        tabindex: write ? 0 : -1,
        "data-start": start,
        "data-jump": write && order,
        onfocus: () => aim?.(`${order}.${place}`),
        "data-field": `${order}.${place}`,
        onclick: () => tap(order, place),
      },
      drawnField(field, place, sign, target, label),
    );
  });
}

/** @param {Field} field @param {number} place @param {ReturnType<Pen["target"]>} target */
function fieldLabel(field, place, target) {
  const write = target?.write;
  const notes = [
    t("safehouse.field", { place }),
    fieldContent(field),
    target && t(write?.chameleon ? "safehouse.field.chameleon" : "safehouse.field.write", { value: target.value }),
    target?.boost && t("safehouse.field.boost", target),
    write?.completes && t("safehouse.field.completes"),
    write?.spoils && t("safehouse.field.spoils"),
  ];
  return notes.filter(Boolean).join(", ");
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
