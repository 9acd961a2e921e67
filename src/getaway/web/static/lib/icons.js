import { h } from "./dom.js";

/** Strokes on a grid of 24 by 24. */
const STROKES = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M6 5v14M18 5l-7 7 7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  menu: "M4 6h16M4 12h16M4 18h16",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5",
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 010 11h-3",
  turn: "M20 4v5h-5M19.5 9A8 8 0 1020 13.5",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  people: "M9 11a3.2 3.2 0 100-6.4A3.2 3.2 0 009 11zM3 19.5c0-7 12-7 12 0M15.5 5a3 3 0 010 6M18 14.5c2 .8 3 2.5 3 5",
  person: "M12 11.5a3.8 3.8 0 100-7.6 3.8 3.8 0 000 7.6zM4.5 20.5c0-8 15-8 15 0",
  phone: "M8 3h8a1.5 1.5 0 011.5 1.5v15A1.5 1.5 0 0116 21H8a1.5 1.5 0 01-1.5-1.5v-15A1.5 1.5 0 018 3zM11 17.5h2",
  screen: "M3 5h18v11.5H3zM8.5 20h7M12 16.5V20",
  bot: "M7 8h10a2.5 2.5 0 012.5 2.5v6A2.5 2.5 0 0117 19H7a2.5 2.5 0 01-2.5-2.5v-6A2.5 2.5 0 017 8zM12 8V4M9 12.5v1.5M15 12.5v1.5",
  chat: "M5 4.5h14a2 2 0 012 2v8a2 2 0 01-2 2h-8L6.5 20.5v-4H5a2 2 0 01-2-2v-8a2 2 0 012-2z",
  send: "M4 4.5L20.5 12 4 19.5 7 12zM7 12h6",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6h.1M4.5 12h.1M4.5 18h.1",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M4.5 20h15",
  leave: "M10 4H5v16h5M15 8l4 4-4 4M19 12H10",
  flag: "M6 21V4M6 5h12l-3 4 3 4H6",
  trash: "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  eye: "M2.5 12C7 4.5 17 4.5 21.5 12 17 19.5 7 19.5 2.5 12zM12 14.5a2.5 2.5 0 100-5 2.5 2.5 0 000 5z",
  shield: "M12 3l7.5 3v6c0 4.5-3.5 7.5-7.5 9-4-1.5-7.5-4.5-7.5-9V6z",
  dice: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  cards: "M9 3.5h10.5v14H9zM5 7v13.5h10.5",
  bulb: "M9.5 18h5M10.5 21h3M9.5 15.5C9.5 13 6 12.5 6 9a6 6 0 0112 0c0 3.5-3.5 4-3.5 6.5z",
  graph: "M4 4v16h16M7.5 14l3.5-5 3.5 3.5L19.5 6",
  pencil: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  keys: "M3 6.5h18v11H3zM7 10h.1M10.3 10h.1M13.6 10h.1M17 10h.1M8 14h8",
  speak: "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9a4 4 0 010 6M18 6.5a7.5 7.5 0 010 11",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  upload: "M12 15.5v-11M7.5 8.5L12 4l4.5 4.5M4.5 20h15",
  away: "M6 18L18 6M9 6h9v9",
  clock: "M12 21a9 9 0 100-18 9 9 0 000 18zM12 7v5.5l3.5 2",
  share: "M12 15V3.5M8 7l4-4 4 4M8 10.5H5.5v10h13v-10H16",
  warning: "M12 4l9 16H3zM12 10v4.5M12 17.3v.1",
};

/** What is described only once costs a drawing nothing. @type {Record<string, import("./dom.js").VNode>} */
const icons = {};

/** @param {keyof typeof STROKES} name */
export function icon(name) {
  icons[name] ??= h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: STROKES[name] }));
  return icons[name];
}

/** @param {keyof typeof STROKES} name @param {string} label @param {import("./dom.js").Props} props With `href`, a link. */
export function iconButton(name, label, props) {
  return h(
    props.href ? "a.icon-button" : "button.icon-button",
    { "aria-label": label, title: label, ...props },
    icon(name),
  );
}
