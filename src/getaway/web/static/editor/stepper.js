import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";

/**
 * A number with a button on each side. The buttons keep to the limits; what is typed is left to the server to judge.
 * @param {string} label
 * @param {number} value
 * @param {[number, number]} limits
 * @param {(value: number, topic: string) => void} change
 * @param {boolean} [wrong]
 */
export function stepper(label, value, [low, high], change, wrong = false) {
  const step = (/** @type {"minus" | "plus"} */ sign, /** @type {number} */ wanted) => {
    const next = Math.max(low, Math.min(high, wanted));
    return iconButton(sign, t(`editor.${sign}`, { label }), {
      tabindex: -1,
      "data-repeat": true,
      "aria-disabled": next === value,
      onclick: () => change(next, label),
    });
  };
  const input = h("input", {
    type: "number",
    inputmode: "numeric",
    min: low,
    max: high,
    value,
    "aria-label": label,
    "aria-invalid": wrong,
    oninput(/** @type {{target: HTMLInputElement}} */ { target }) {
      if (Number.isSafeInteger(target.valueAsNumber)) change(target.valueAsNumber, label);
    },
    onblur(/** @type {{target: HTMLInputElement}} */ { target }) {
      target.value = String(value);
    },
  });
  return h("span.stepper", null, step("minus", value - 1), input, step("plus", value + 1));
}

/** One of the set's own numbers, on a line with its name. @param {import("./desk.js").Desk} desk @param {string} key @param {[number, number]} limits */
export function setting(desk, key, limits) {
  const label = t(`editor.key.${key}`);
  const change = (/** @type {number} */ value) => desk.edit((data) => Object.assign(data, { [key]: value }), key);
  return labelled(
    label,
    stepper(
      label,
      desk.data[key],
      limits,
      change,
      desk.isWrong((facts) => facts.key === key),
    ),
  );
}

/** @param {import("../types.js").Child} label @param {import("../types.js").Child} control */
export const labelled = (label, control) => h("div.row", null, h("span.grow", null, label), control);
