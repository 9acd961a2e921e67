/** What lies over a screen: one dialog, and one short notice. */

import { announcements, forgetAnnouncements } from "./announcer.js";
import { reasonOf } from "./api.js";
import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import { redraw } from "./redraw.js";
import { t } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

const NOTICE_TIME = 4500;

/** @type {{id: number, title: () => string, body: () => Child} | null} */
let dialog = null;
/** @type {{id: number, text: string} | null} */
let notice = null;
let serial = 0;
/** The address before the latest step through the history. */
let address = location.hash;

/** @param {() => string} title @param {() => Child} body */
export function openDialog(title, body) {
  dialog = { id: ++serial, title, body };
  if (history.state !== "dialog") {
    history.replaceState("beneath", "");
    history.pushState("dialog", "");
  }
  address = location.hash;
  forgetAnnouncements();
  redraw();
}

/**
 * Makes the browser's Back close a dialog, which has an entry of its own in the history. Closing it otherwise leaves
 * that entry, since going back would race with wherever the dialog leads. Back then passes over it.
 */
export function watchBack() {
  addEventListener("popstate", ({ state }) => {
    const leftDialog = state === "beneath" && location.hash === address;
    address = location.hash;
    if (leftDialog && dialog) closeDialog();
    else if (leftDialog) history.back();
  });
}

export function closeDialog() {
  // Closing it before it is removed gives the focus back to what opened it.
  document.querySelector("dialog")?.close();
  dialog = null;
  forgetAnnouncements();
  redraw();
}

/**
 * Asks before something that is hard to undo.
 * @param {string} title @param {string} text @param {string} yes @param {() => void} action
 * @param {string} no For where "cancel" could be taken for the action itself.
 * @returns {() => boolean} Whether the question is still open.
 */
export function confirmFirst(title, text, yes, action, no = t("cancel")) {
  const agree = () => {
    closeDialog();
    action();
  };
  openDialog(
    () => title,
    () => [
      h("p", { id: "dialog-text" }, text),
      h(
        "div.actions",
        null,
        h("button.button", { onclick: closeDialog, autofocus: true }, no),
        h("button.button.primary", { onclick: agree }, yes),
      ),
    ],
  );
  const asked = dialog;
  return () => dialog === asked;
}

/** @param {string} text */
export function say(text) {
  const said = { id: ++serial, text };
  notice = said;
  setTimeout(() => notice === said && hush(), NOTICE_TIME);
  redraw();
}

export function hush() {
  notice = null;
  redraw();
}

/** The same where nothing else has changed, so that there is mostly nothing to draw. */
export function hushIfSaying() {
  if (notice) hush();
}

/** @param {unknown} error */
export const complain = (error) => say(reasonOf(error));

export function overlays() {
  // Whatever lies outside an open dialog is not read out.
  const notices = [
    h("div.notices", { role: "alert" }, notice && h("p.notice", { key: notice.id }, notice.text)),
    announcements(),
  ];
  if (!dialog) return notices;
  const props = {
    key: dialog.id,
    "aria-labelledby": "dialog-title",
    "aria-describedby": "dialog-text",
    after: (/** @type {HTMLDialogElement} */ element, /** @type {boolean} */ fresh) => fresh && element.showModal(),
    oncancel: closeDialog,
    onclick: (/** @type {Event} */ event) => event.target === event.currentTarget && closeDialog(),
  };
  return h(
    "dialog",
    props,
    h(
      "div.dialog-head",
      null,
      h("h2", { id: "dialog-title" }, dialog.title()),
      iconButton("close", t("close"), { onclick: closeDialog }),
    ),
    h("div.dialog-body", null, dialog.body()),
    notices,
  );
}
