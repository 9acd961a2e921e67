import { h } from "./dom.js";
import { icon } from "./icons.js";
import { afterRedraw, redraw } from "./redraw.js";
import { t } from "./words.js";

const MAX_NAME = 40;

/** @returns {[boolean, string][]} */
export const onOrOff = () => [
  [true, t("settings.on")],
  [false, t("settings.off")],
];

/**
 * A row of radio buttons that looks like a switch.
 * @template T
 * @param {string} label
 * @param {[T, string][]} options Each value with its text.
 * @param {T} chosen
 * @param {((value: T) => unknown) | null} choose Null shows the choice without offering it.
 */
export function choice(label, options, chosen, choose) {
  return h(
    "fieldset.choice",
    { disabled: !choose },
    h("legend", null, label),
    h(
      "div",
      null,
      options.map(([value, text]) => {
        const onchange = () => {
          choose?.(value);
          redraw();
        };
        const after = (/** @type {HTMLInputElement} */ input) => {
          input.checked = value === chosen;
        };
        const input = h("input", { type: "radio", name: label, onchange, after });
        // With a key, a button that is under a finger keeps its meaning when the options change.
        return h("label", { key: String(value) }, input, h("span", null, text));
      }),
    ),
  );
}

/** An on-off switch with its label. @param {string} label @param {string | null} note @param {boolean} on @param {() => unknown} flip */
export function toggle(label, note, on, flip) {
  const onclick = () => {
    flip();
    redraw();
  };
  return h(
    "button.toggle",
    { key: label, type: "button", role: "switch", "aria-checked": on, onclick },
    h("span.grow", null, label, note && h("small.muted", null, note)),
    h("i"),
  );
}

/** The titles of the sections that are open. @type {Set<string>} */
const unfolded = new Set();

export const foldSections = () => unfolded.clear();

/** Choices that most people leave alone. @param {string} title @param {() => import("./dom.js").Child} content @param {string} [gist] What is chosen. */
export function section(title, content, gist) {
  const open = unfolded.has(title);
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!unfolded.delete(title)) unfolded.add(title);
    const { parentElement } = /** @type {Element} */ (event.currentTarget);
    afterRedraw(() => parentElement?.scrollIntoView({ block: "nearest" }));
    redraw();
  };
  return h(
    "details.section",
    { key: title, open },
    h("summary", { onclick }, title, gist && !open && h("small", null, gist)),
    open && h("div.stack", null, content()),
  );
}

/** @param {string} label @param {[string, string][]} options @param {string} chosen @param {(value: string) => unknown} choose */
export function dropdown(label, options, chosen, choose) {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ event) => {
    choose(event.target.value);
    redraw();
  };
  const items = options.map(([value, text]) => h("option", { key: value, value }, text));
  return h("select", { "aria-label": label, value: chosen, onchange }, items);
}

/** @param {string} label @param {string} name @param {import("./dom.js").Props} props */
export function nameInput(label, name, props) {
  return h("input", {
    "aria-label": label,
    value: name,
    maxlength: MAX_NAME,
    dir: "auto",
    autocomplete: "off",
    ...props,
  });
}

/** A form's submit listener, which gets the text of the form's first input. @param {(text: string, form: HTMLFormElement) => unknown} action */
export function submitting(action) {
  return (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    return action(event.target.querySelector("input")?.value.trim() ?? "", event.target);
  };
}

/** What a `.tile` shows. @param {import("./dom.js").Child} sign @param {string} title @param {import("./dom.js").Child} text */
export const tileFace = (sign, title, text) => [
  h("span.emblem", { "aria-hidden": true }, sign),
  h("span.grow", null, h("b", null, title), " ", h("small", null, text)),
  icon("next"),
];

/** A large link with a sign and a line of explanation. @param {string} href @param {Parameters<typeof tileFace>} face */
export const tile = (href, ...face) => h("a.tile", { key: href, href }, tileFace(...face));
