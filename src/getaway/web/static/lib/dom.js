/**
 * Describes the page as plain objects and patches the document to match, so that focus and running animations survive.
 * Text only ever becomes text nodes, never markup.
 *
 * Special props: `key` gives identity, `class` maps names to booleans, `style` maps properties to values,
 * `on…` are listeners, and `after` is called with the element each time it has been drawn.
 *
 * @typedef {Record<string, any>} Props
 * @typedef {{selector: string, props: Props, children: (VNode | string)[]}} VNode
 * @typedef {VNode | string | number | false | null | undefined | Child[]} Child
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, VNode>} */
const drawn = new WeakMap();
/** @type {WeakMap<Node, string>} */
const kinds = new WeakMap();
const SPECIAL = new Set(["key", "class", "style", "after"]);

/**
 * @param {string} selector A tag with any classes: "button.primary".
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {VNode}
 */
export function h(selector, props, ...children) {
  return { selector, props: props ?? {}, children: flatten(children) };
}

/** @param {Child} child @param {(VNode | string)[]} flat */
function flatten(child, flat = []) {
  if (Array.isArray(child)) for (const part of child) flatten(part, flat);
  else if (typeof child === "number") flat.push(String(child));
  else if (child) flat.push(child);
  return flat;
}

/** @param {Element} root @param {Child} content */
export function draw(root, content) {
  /** @type {(() => void)[]} */
  const hooks = [];
  patchChildren(root, flatten(content), hooks);
  for (const hook of hooks) hook();
}

/** @param {Element} parent @param {(VNode | string)[]} children @param {(() => void)[]} hooks */
function patchChildren(parent, children, hooks) {
  if (!inPlace(parent, children)) arrange(parent, children);
  let node = parent.firstChild;
  for (const child of children) {
    const current = /** @type {HTMLElement} */ (node);
    if (typeof child !== "string") patch(current, child, hooks);
    else if (current.nodeValue !== child) current.nodeValue = child;
    node = current.nextSibling;
  }
}

/** @param {VNode | string} child */
function kindOf(child) {
  if (typeof child === "string") return "#text";
  return child.props.key === undefined ? child.selector : `${child.selector}|${child.props.key}`;
}

/** Nearly always so, and far cheaper to find out than to arrange. @param {Element} parent @param {(VNode | string)[]} children */
function inPlace(parent, children) {
  let node = parent.firstChild;
  for (const child of children) {
    if (!node || kinds.get(node) !== kindOf(child)) return false;
    node = node.nextSibling;
  }
  return !node;
}

/** Gives each child a node in its place. The nth of a kind keeps the nth node of that kind. @param {Element} parent @param {(VNode | string)[]} children */
function arrange(parent, children) {
  /** @type {Map<string | undefined, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const kind = kinds.get(node);
    if (!spare.has(kind)) spare.set(kind, []);
    spare.get(kind)?.push(node);
  }
  const nodes = children.map((child) => spare.get(kindOf(child))?.shift() ?? create(parent, child));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  nodes.forEach((node, index) => {
    kinds.set(node, kindOf(children[index]));
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  });
}

/** @param {Element} parent @param {VNode | string} child */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  const [tag] = child.selector.split(".");
  const svg = tag === "svg" || parent.namespaceURI === SVG;
  return svg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/** @param {HTMLElement} element @param {VNode} node @param {(() => void)[]} hooks */
function patch(element, node, hooks) {
  const before = drawn.get(element);
  if (before === node) return;
  drawn.set(element, node);
  patchChildren(element, node.children, hooks);
  const { props } = node;
  const old = before?.props ?? {};
  const classes = classesOf(node);
  if (classes !== (element.getAttribute("class") ?? "")) element.setAttribute("class", classes);
  eachChange(old.style, props.style, (name, value) => element.style.setProperty(name, value ?? null));
  const setProps = () => eachChange(old, props, (name, value) => SPECIAL.has(name) || setProp(element, name, value));
  // Whether the focused element can keep the focus is decided at once, by laying out the page. Half drawn, that is wasted.
  if (before && element === document.activeElement) hooks.unshift(setProps);
  else setProps();
  if (props.after) hooks.push(() => props.after(element, !before));
}

/** @param {VNode} node */
function classesOf({ selector, props }) {
  const classes = selector.split(".").slice(1);
  for (const name in props.class) if (props.class[name]) classes.push(name);
  return classes.join(" ");
}

/** @param {Props | undefined} old @param {Props | undefined} wanted @param {(name: string, value: any) => void} change */
function eachChange(old, wanted, change) {
  for (const name in old) if (wanted?.[name] === undefined && old[name] !== undefined) change(name, undefined);
  for (const name in wanted) if (wanted[name] !== undefined && wanted[name] !== old?.[name]) change(name, wanted[name]);
}

/** @param {any} element @param {string} name @param {any} value */
function setProp(element, name, value) {
  if (name.startsWith("on") || name === "value" || name === "checked") element[name] = value ?? null;
  else if (value === null || value === undefined) element.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
  else element.setAttribute(name, value);
}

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
