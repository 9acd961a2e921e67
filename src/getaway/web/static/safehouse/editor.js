/** The editor for Safehouse's sets: paint the sheets, and set the track and the help fields. */

import { labelled, setting, stepper } from "../editor/stepper.js";
import { choice, dropdown } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { say } from "../lib/overlays.js";
import { afterRedraw, redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { shape } from "./art.js";
import { track } from "./track.js";

/** @typedef {import("../editor/desk.js").Desk} Desk */
/** @typedef {{rule: string, fields: string, steps: number}} Order */

const SIX = "6";
const ERASER = "";
const BRUSHES = ["R", "G", "B", "Y", SIX, ERASER];
/** @type {Record<string, string>} */
const SIGNS = { equal: "=", strict: "<", rising: "≤" };
const FIRST_ORDER = { rule: "rising", fields: "RGB", steps: 3 };

/** @param {string} brush */
const brushName = (brush) =>
  brush === ERASER ? t("editor.safehouse.eraser") : brush === SIX ? t("editor.safehouse.six") : t(`fact.${brush}`);

/** @param {string} brush */
const looks = (brush) => ({ [`colour-${brush}`]: brush && brush !== SIX, printed: !brush || brush === SIX });

/** @param {string} brush */
const box = (brush) => h("span.box", null, brush === ERASER ? icon("close") : brush === SIX ? SIX : shape(brush));

/** @param {string} selector */
const focusOn = (selector) =>
  afterRedraw(() => /** @type {HTMLElement | null} */ (document.querySelector(`.editor ${selector}`))?.focus());

/** In a list or a number the arrow keys change the value, and do not leave for the fields. @param {KeyboardEvent} event */
function keepArrows(event) {
  if (event.key.startsWith("Arrow") && !(event.target instanceof HTMLButtonElement)) event.stopPropagation();
}

/** @param {Desk} desk @returns {import("../editor/screen.js").GameEditor} */
export function createEditor(desk) {
  const letters = Object.keys(desk.standard.sheets);
  const { limits } = desk;
  let letter = letters[0];
  let brush = BRUSHES[0];

  /** @returns {Order[]} */
  const orders = () => desk.data.sheets[letter];
  /** @param {(orders: Order[]) => unknown} change @param {string} [topic] */
  const editSheet = (change, topic) => desk.edit((data) => change(data.sheets[letter]), topic && letter + topic);

  /** Paints, adds or removes one field. @param {number} row @param {number} place @param {string} paint */
  function setField(row, place, paint) {
    const before = orders()[row].fields;
    const fields = before.slice(0, place) + paint + before.slice(place + 1);
    if (fields.length < limits.fields[0]) return say(t("editor.safehouse.last_field"));
    editSheet((sheet) => Object.assign(sheet[row], { fields }));
  }

  /** Typing a row's letters is the quickest way to copy a sheet. @param {number} row @param {number} place */
  const typing = (row, place) => (/** @type {KeyboardEvent} */ event) => {
    const paint = ["Delete", "Backspace"].includes(event.key) ? ERASER : event.key.toUpperCase();
    if (!BRUSHES.includes(paint) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const target = event.key === "Backspace" ? Math.max(0, place - 1) : place;
    setField(row, target, paint);
    const next = Math.min(target + paint.length, orders()[row].fields.length, limits.fields[1] - 1);
    focusOn(`[data-field="${row + 1}.${next + 1}"]`);
  };

  /** @param {Order} order @param {number} row */
  function fieldButtons({ fields, rule }, row) {
    /** @param {number} place @param {string} label @param {string} paint */
    const props = (place, label, paint) => ({
      "aria-label": label,
      "data-field": `${row + 1}.${place + 1}`,
      tabindex: place ? -1 : 0,
      onclick: () => setField(row, place, paint),
      onkeydown: typing(row, place),
    });
    const painted = [...fields].map((field, place) => {
      const label = `${t("safehouse.field", { place: place + 1 })}, ${brushName(field)}`;
      const sign = place > 0 && h("span.sign", null, SIGNS[rule]);
      return h("button.field", { ...props(place, label, brush), class: looks(field) }, sign, box(field));
    });
    const more = {
      ...props(fields.length, t("editor.safehouse.add_field"), brush || BRUSHES[0]),
      class: { more: true },
    };
    return [painted, fields.length < limits.fields[1] && h("button.field", more, h("span.box", null, icon("plus")))];
  }

  /** @param {Order} order @param {number} row */
  function orderRow(order, row) {
    const number = row + 1;
    const wrong = desk.isWrong((facts) => facts.sheet === letter && facts.order === number);
    /** @type {[string, string][]} */
    const rules = Object.keys(SIGNS).map((rule) => [rule, `${SIGNS[rule]} ${t(`editor.safehouse.rule.${rule}`)}`]);
    const change = (/** @type {Partial<Order>} */ values, topic = "") =>
      editSheet((sheet) => Object.assign(sheet[row], values), topic);
    const raise = () => {
      if (row === 0) return;
      editSheet((sheet) => sheet.splice(row - 1, 2, sheet[row], sheet[row - 1]));
      focusOn(`.edited-order:nth-child(${row}) .raise`);
    };
    const style = { "--slots": Math.min(limits.fields[1], order.fields.length + 1) };
    const last = orders().length <= limits.orders[0];
    return h(
      "div.edited-order",
      { role: "group", "aria-label": t("editor.safehouse.order", { number }), "data-wrong": wrong, style },
      h("b.order-number", { "aria-hidden": true }, number),
      h("div.fields", null, fieldButtons(order, row)),
      h(
        "div.order-controls",
        { onkeydown: keepArrows },
        dropdown(t("editor.safehouse.rule", { number }), rules, order.rule, (rule) => change({ rule })),
        stepper(t("editor.safehouse.steps", { number }), order.steps, limits.steps, (steps, topic) =>
          change({ steps }, topic),
        ),
        iconButton("back", t("editor.safehouse.raise", { number }), {
          class: { raise: true },
          "aria-disabled": row === 0,
          onclick: raise,
        }),
        iconButton("trash", t("editor.safehouse.remove", { number }), {
          "aria-disabled": last,
          onclick: () => last || editSheet((sheet) => sheet.splice(row, 1)),
        }),
      ),
    );
  }

  function palette() {
    const buttons = BRUSHES.map((paint) => {
      const onclick = () => {
        brush = paint;
        redraw();
      };
      const label = brushName(paint);
      const props = {
        class: looks(paint),
        "aria-label": label,
        title: label,
        "aria-pressed": paint === brush,
        onclick,
      };
      return h("button.field", props, box(paint));
    });
    const props = { role: "group", "aria-label": t("editor.safehouse.palette"), "data-arrows": true };
    return h("div.palette", props, buttons);
  }

  function sheetPanel() {
    const steps = orders().reduce((sum, order) => sum + order.steps, 0);
    const distance = desk.data.goal - desk.data.start;
    const add = () => {
      editSheet((sheet) => sheet.push({ ...FIRST_ORDER }));
      focusOn(`[data-field="${orders().length}.1"]`);
    };
    const copy = () => {
      desk.edit((data) => {
        for (const other of letters) data.sheets[other] = structuredClone(data.sheets[letter]);
      });
      say(t("editor.safehouse.copied", { letter }));
    };
    /** @type {[string, string][]} */
    const tabs = letters.map((name) => [name, desk.isWrong((facts) => facts.sheet === name) ? `${name} !` : name]);
    const show = (/** @type {string} */ name) => {
      letter = name;
    };
    return h(
      "section.panel.sheet-editor",
      null,
      h("div.sheet-tools", null, choice(t("editor.safehouse.sheet"), tabs, letter, show), palette()),
      h("p.muted.note", null, t("editor.safehouse.how"), h("span.with-keys", null, t("editor.safehouse.keys"))),
      h("div", { "data-arrows": true }, orders().map(orderRow)),
      h(
        "div.sheet-foot",
        { "data-wrong": desk.isWrong((facts) => facts.sheet === letter && !facts.order) },
        orders().length < limits.orders[1] &&
          h("button.chip", { onclick: add, "data-fallback": true }, icon("plus"), t("editor.safehouse.add_order")),
        h("button.chip", { onclick: copy }, icon("copy"), t("editor.safehouse.copy")),
        distance > 0 && h("p.muted", null, t("editor.safehouse.total", { steps, distance })),
      ),
    );
  }

  return {
    render: () => ({ main: sheetPanel(), side: [trackPanel(desk), helpPanel(desk)] }),
    blank: () => ({
      ...desk.standard,
      sheets: Object.fromEntries(letters.map((name) => [name, [{ ...FIRST_ORDER }]])),
    }),
    reveal(facts) {
      letter = facts.sheet ?? letter;
    },
  };
}

/** @param {Desk} desk */
function trackPanel(desk) {
  const { pursuer, start, goal } = desk.data;
  const [low, high] = desk.limits.track;
  const drawable = low <= pursuer && pursuer < start && start < goal && goal <= high;
  const look = { label: t("editor.safehouse.track") };
  const runners = [{ seat: 1, position: start, initial: String(start) }];
  const picture = drawable && track({ pursuer: Math.max(1, pursuer), goal, caught: [] }, runners, look);
  return h(
    "section.panel",
    null,
    h("h2", null, t("editor.safehouse.track")),
    h("div.chase.night", null, picture),
    ["pursuer", "start", "goal"].map((key) => setting(desk, key, desk.limits.track)),
  );
}

/** @param {Desk} desk */
function helpPanel(desk) {
  const chameleons = desk.data.chameleons.map((/** @type {number} */ count, /** @type {number} */ index) => {
    const label = t("editor.safehouse.chameleons", { players: index + 1 });
    const change = (/** @type {number} */ value) => desk.edit((data) => data.chameleons.splice(index, 1, value), label);
    const wrong = desk.isWrong((facts) => facts.key === "chameleons" && facts.value === String(count));
    return labelled(label, stepper(label, count, desk.limits.help, change, wrong));
  });
  return h(
    "section.panel",
    null,
    h("h2", null, t("editor.safehouse.help")),
    ["rerolls", "ignores"].map((key) => setting(desk, key, desk.limits.help)),
    chameleons,
  );
}
