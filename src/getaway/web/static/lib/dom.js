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
const identities = new WeakMap();

/**
 * @param {string} selector A tag with any classes: "button.primary".
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {VNode}
 */
export function h(selector, props, ...children) {
  return { selector, props: props ?? {}, children: flatten(children) };
}

/** @param {Child} child @returns {(VNode | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child === null || child === undefined || child === false || child === "") return [];
  return [typeof child === "number" ? String(child) : child];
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
  /** @type {Map<string, number>} */
  const counts = new Map();
  const wanted = children.map((child) => {
    const kind = typeof child === "string" ? "#text" : `${child.selector}|${child.props.key ?? ""}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    return `${kind}|${counts.get(kind)}`;
  });
  const existing = new Map([...parent.childNodes].map((node) => [identities.get(node) ?? "", node]));
  const kept = new Set(wanted);
  for (const [identity, node] of existing) if (!kept.has(identity)) node.remove();
  children.forEach((child, index) => {
    const node = existing.get(wanted[index]) ?? create(parent, child);
    identities.set(node, wanted[index]);
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    if (typeof child !== "string") patch(/** @type {HTMLElement} */ (node), child, hooks);
    else if (node.nodeValue !== child) node.nodeValue = child;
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
  const { key, class: switches = {}, style = {}, after, ...rest } = node.props;
  const { key: _key, class: _switches, style: oldStyle = {}, after: _after, ...old } = before?.props ?? {};
  const classes = [...node.selector.split(".").slice(1), ...Object.keys(switches).filter((name) => switches[name])];
  if (classes.join(" ") !== (element.getAttribute("class") ?? "")) element.setAttribute("class", classes.join(" "));
  for (const name in { ...oldStyle, ...style }) {
    if (style[name] !== oldStyle[name]) element.style.setProperty(name, style[name] ?? null);
  }
  for (const name in { ...old, ...rest }) if (rest[name] !== old[name]) setProp(element, name, rest[name]);
  if (after) hooks.push(() => after(element, !before));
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
