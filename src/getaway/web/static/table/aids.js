/** For those who play by keyboard or by ear: the position in words, and the list of keys. */

import { choice, onOrOff } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { openDialog } from "../lib/overlays.js";
import { prefer, preferences } from "../lib/preferences.js";
import { t } from "../lib/words.js";

/** The position as the board was last drawn, since moves and answers arrive while it is read. @type {() => string[]} */
let inWords = () => [];

/** A screen reader always finds these buttons; they come into view once a key is pressed. @param {string} game @param {import("../types.js").BoardParts} parts */
export function aids(game, { position, status }) {
  inWords = () => [...(position?.() ?? []), status];
  return h(
    "div.aids",
    null,
    position && iconButton("speak", t("position"), { "aria-keyshortcuts": "P", onclick: showPosition }),
    iconButton("keys", t("menu.keys"), { "aria-keyshortcuts": "?", onclick: () => showKeys(game) }),
  );
}

function showPosition() {
  const items = () => inWords().map((line, index) => h("li", { id: index === 0 ? "dialog-text" : null }, line));
  openDialog(
    () => t("position"),
    () => h("ul.in-words", { tabindex: 0, autofocus: true, "aria-label": t("position") }, items()),
  );
}

/** @param {string} game */
export function showKeys(game) {
  const rows = () =>
    `${t(`${game}.keys`)}\n${t("keys")}`.split("\n").map((line) => {
      const [keys, effect] = line.split(" = ");
      const caps = keys.split(" ").map((key) => h("kbd", null, key));
      return [h("dt", null, caps), h("dd", null, effect)];
    });
  openDialog(
    () => t("menu.keys"),
    () => [
      h("dl.keys", null, rows()),
      choice(t("keys.shortcuts"), onOrOff(), preferences.shortcuts, (shortcuts) => prefer({ shortcuts })),
    ],
  );
}
