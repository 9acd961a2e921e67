/** The house rules of the set that is being edited. */

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { ruleControl } from "../variations/choices.js";
import { isOn } from "../variations/rules.js";
import { labelled, stepper } from "./stepper.js";

/** @param {import("./desk.js").Desk} desk */
export function houseRulesPanel(desk) {
  /** A set holds no rule that is at its default. @param {import("api").HouseRule} rule @param {unknown} value */
  const set = (rule, value, topic = "") =>
    desk.edit((data) => {
      data[rule.key] = value;
      if (!isOn(rule, data)) delete data[rule.key];
    }, topic);

  /** @param {import("api").HouseRule} rule */
  function control(rule) {
    const { key, low, high } = rule;
    if (rule.type !== "seats") {
      const marks = { key, "data-wrong": desk.isWrong((facts) => facts.key === key) };
      return h(
        "div.stack.edited-rule",
        marks,
        ruleControl(desk.game, rule, desk.data, (value) => set(rule, value)),
      );
    }
    /** @type {number[]} */
    const numbers = desk.data[key] ?? rule.default;
    return numbers.map((number, index) => {
      const label = t("editor.for_seat", { rule: t(`${desk.game}.house.${key}`), seat: index + 1 });
      const change = (/** @type {number} */ value) =>
        set(
          rule,
          numbers.map((other, place) => (place === index ? value : other)),
          label,
        );
      const wrong = desk.isWrong((facts) => facts.key === key && facts.seat === index + 1);
      return labelled(label, stepper(label, number, [low, high], change, wrong));
    });
  }

  return (
    desk.houseRules.length > 0 &&
    h("section.panel", null, h("h2", null, t("variations.rules")), desk.houseRules.map(control))
  );
}
