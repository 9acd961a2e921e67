/**
 * Describes the page as plain objects and patches the document to match, so that focus and running animations survive.
 * Text only ever becomes text nodes, never markup.
 *
 * Special props: `key` gives identity, `class` maps names to booleans, `style` maps properties to values,
 * `on…` are listeners, and `after` is called with the element each time it has been drawn. If the listener of a click
 * or a form gives a promise, the control that was pressed is `data-busy` until it settles.
 *
 * @typedef {Record<string, any>} Props
 * @typedef {{selector: string, props: Props, children: (VNode | string)[]}} VNode
 * @typedef {VNode | string | number | false | null | undefined | Child[]} Child
 */

const SVG = "http://www.w3.org/2000/svg";

/** A node holds the description that it was last drawn from, which is several times quicker than a WeakMap. */
const DRAWN = Symbol("drawn");
const SPECIAL = new Set(["key", "class", "style", "after"]);
/** @type {Props} */
const NO_PROPS = Object.freeze({});
/** Each selector's tag and classes. @type {Map<string, {tag: string, classes: string}>} */
const selectors = new Map();
/** As the present drawing began. @type {Element | null} */
let focused = null;

/** @typedef {ChildNode & {[DRAWN]?: VNode | string}} Drawn */

/**
 * @param {string} selector A tag with any classes: "button.primary".
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {VNode}
 */
export function h(selector, props, ...children) {
  return { selector, props: props ?? NO_PROPS, children: flatten(children) };
}

/** @param {Child} child @param {(VNode | string)[]} flat */
function flatten(child, flat = []) {
  if (Array.isArray(child)) for (let index = 0; index < child.length; index++) flatten(child[index], flat);
  else if (typeof child === "number") flat.push(String(child));
  else if (child) flat.push(child);
  return flat;
}

/** @param {Element} root @param {Child} content */
export function draw(root, content) {
  /** @type {(() => void)[]} */
  const hooks = [];
  focused = document.activeElement;
  patchChildren(root, flatten(content), hooks);
  for (const hook of hooks) hook();
}

/** @param {Element} parent @param {(VNode | string)[]} children @param {(() => void)[]} hooks */
function patchChildren(parent, children, hooks) {
  /** @type {Drawn | null} */
  let node = parent.firstChild;
  let index = 0;
  // Nearly always all are in their places, or new ones only come at the end.
  for (; node && index < children.length && isAlike(node[DRAWN], children[index]); node = node.nextSibling)
    patch(node, children[index++], hooks);
  if (node) arrange(parent, node, children.slice(index), hooks);
  else for (; index < children.length; index++) parent.appendChild(create(parent, children[index], hooks));
}

/** @param {VNode | string | undefined} one @param {VNode | string} other */
function isAlike(one, other) {
  if (typeof one !== "object" || typeof other !== "object") return typeof one === typeof other;
  return one.selector === other.selector && one.props.key === other.props.key;
}

/** @param {VNode | string | undefined} child */
function kindOf(child) {
  if (typeof child !== "object") return typeof child;
  return child.props.key === undefined ? child.selector : `${child.selector}|${child.props.key}`;
}

/**
 * Gives each child a node in its place, from `first` on. The nth of a kind keeps the nth node of that kind.
 * @param {Element} parent @param {Drawn} first @param {(VNode | string)[]} children @param {(() => void)[]} hooks
 */
function arrange(parent, first, children, hooks) {
  const lastInPlace = first.previousSibling;
  /** @type {Map<string, Drawn[]>} */
  const spare = new Map();
  for (let /** @type {Drawn | null} */ node = first; node; node = node.nextSibling) {
    const kind = kindOf(node[DRAWN]);
    if (!spare.has(kind)) spare.set(kind, []);
    spare.get(kind)?.push(node);
  }
  const kept = children.map((child) => spare.get(kindOf(child))?.shift());
  const unused = [...spare.values()].flat();
  // Losing the focus lays out the page, which is wasted on one that is half drawn.
  const leavingLast = unused.find((node) => node.contains(focused));
  if (leavingLast) hooks.unshift(() => leavingLast.remove());
  for (const node of unused) if (node !== leavingLast) node.remove();
  let next = lastInPlace ? lastInPlace.nextSibling : parent.firstChild;
  kept.forEach((node, index) => {
    if (next === leavingLast) next = next.nextSibling;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node ?? create(parent, children[index], hooks), next);
    if (node) patch(node, children[index], hooks);
  });
}

/** It is drawn whole before it enters the document, where each change costs more. @param {Element} parent @param {VNode | string} child @param {(() => void)[]} hooks */
function create(parent, child, hooks) {
  if (typeof child === "string") return Object.assign(document.createTextNode(child), { [DRAWN]: child });
  const { tag } = parsed(child.selector);
  const svg = tag === "svg" || parent.namespaceURI === SVG;
  const element = svg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  patch(element, child, hooks);
  return element;
}

/** @param {Drawn} node @param {VNode | string} child @param {(() => void)[]} hooks */
function patch(node, child, hooks) {
  const before = /** @type {VNode | undefined} */ (node[DRAWN]);
  if (before === child) return;
  node[DRAWN] = child;
  if (typeof child === "string") {
    node.nodeValue = child;
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  patchChildren(element, child.children, hooks);
  const { props } = child;
  const old = before?.props ?? NO_PROPS;
  if (!before || old.class || props.class) {
    const classes = classesOf(child);
    if (classes !== (before ? classesOf(before) : "")) element.setAttribute("class", classes);
  }
  if (old.style || props.style) eachChange(element, old.style, props.style, setStyle);
  // Whether the focused element can keep the focus is decided at once, by laying out the page. Half drawn, that is wasted.
  // And an `autofocus` is for its dialog: the browser would act on one that an element enters the document with.
  if (element === focused || props.autofocus) hooks.unshift(() => eachChange(element, old, props, setProp));
  else eachChange(element, old, props, setProp);
  if (props.after) hooks.push(() => props.after(element, !before));
}

/** @param {string} selector */
function parsed(selector) {
  let parts = selectors.get(selector);
  if (!parts) {
    const [tag, ...classes] = selector.split(".");
    parts = { tag, classes: classes.join(" ") };
    selectors.set(selector, parts);
  }
  return parts;
}

/** @param {VNode} node */
function classesOf({ selector, props }) {
  let { classes } = parsed(selector);
  for (const name in props.class) if (props.class[name]) classes = classes ? `${classes} ${name}` : name;
  return classes;
}

/** @param {HTMLElement} element @param {Props | undefined} old @param {Props | undefined} wanted @param {typeof setProp} set */
function eachChange(element, old, wanted, set) {
  for (const name in old) if (wanted?.[name] === undefined && old[name] !== undefined) set(element, name, undefined);
  for (const name in wanted)
    if (wanted[name] !== undefined && wanted[name] !== old?.[name]) set(element, name, wanted[name]);
}

/** @type {typeof setProp} */
const setStyle = (element, name, value) => element.style.setProperty(name, value ?? null);

/** @param {any} element @param {string} name @param {any} value */
function setProp(element, name, value) {
  if (SPECIAL.has(name)) return;
  if (name === "onclick" || name === "onsubmit") element[name] = value ? showingBusy(value) : null;
  else if (name.startsWith("on") || name === "value" || name === "checked") element[name] = value ?? null;
  else if (value === null || value === undefined) element.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else element.setAttribute(name, value);
}

/** @param {(event: Event) => unknown} listener */
const showingBusy = (listener) => (/** @type {Event & {currentTarget: Element, submitter?: Element}} */ event) => {
  const control = event.submitter ?? event.currentTarget;
  const outcome = listener(event);
  if (!(outcome instanceof Promise)) return;
  control.setAttribute("data-busy", "");
  outcome.finally(() => control.removeAttribute("data-busy"));
};

/** Props that make an SVG shape work as a button. @param {string} label @param {() => void} action */
export function asButton(label, action) {
  return {
    role: "button",
    tabindex: 0,
    "aria-label": label,
    onclick: action,
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      action();
    },
  };
}

/** The numbers from 0 up to but not including `length`. @param {number} length */
export const range = (length) => Array.from({ length }, (_, index) => index);
