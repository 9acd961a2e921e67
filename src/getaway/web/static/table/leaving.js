/** The ways out of a running game. Each says first what will happen. */

import { requestId } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { closeDialog, confirmFirst, openDialog } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { banner, chip } from "./banner.js";

/** @typedef {import("./live.js").LiveTable} LiveTable */

/** @param {string} what @param {string} text @param {() => void} action */
const ask = (what, text, action) => confirmFirst(t(`menu.${what}`), text, t(`menu.${what}`), action, t("play_on"));

/** @param {LiveTable} table */
export function leave(table) {
  const othersStay = table.view.seats.some(({ bot, mine }) => !bot && !mine);
  const text = t(table.view.evening ? "evenings.leave" : othersStay ? "menu.leave.sure" : "menu.leave.last");
  ask("leave", text, () => table.change("POST", "/rest"));
}

/** @param {LiveTable} table */
export function abandon(table) {
  const text = t(table.view.day ? "menu.abandon.today" : "menu.abandon.sure");
  ask("abandon", text, () => table.change("POST", "/abandon"));
}

/** @param {LiveTable} table */
export function resign(table) {
  const players = table.view.seats.length;
  const text = t(`menu.resign.${players}`);
  const send = (/** @type {number} */ seat) => table.change("POST", "/resign", { seat, id: requestId() });
  // Four play in two teams, who sit crosswise.
  const teamOf = (/** @type {number} */ seat) =>
    table.mySeats.filter((other) => other === seat || (players === 4 && other % 2 === seat % 2));
  const sides = table.mySeats.map(teamOf).filter(([first], index) => first === table.mySeats[index]);
  if (sides.length === 1) return ask("resign", text, () => send(sides[0][0]));
  const button = (/** @type {number[]} */ side) => {
    const onclick = () => {
      closeDialog();
      send(side[0]);
    };
    return h("button.button", { onclick }, t("menu.resign.who", table.who(...side)));
  };
  openDialog(
    () => t("menu.resign"),
    () => [
      h("p", { id: "dialog-text" }, text),
      sides.map(button),
      h("button.button.primary", { onclick: closeDialog, autofocus: true }, t("play_on")),
    ],
  );
}

/** @param {LiveTable} table */
export function finish(table) {
  ask("finish", t("menu.finish.sure"), () => table.change("POST", "/finish", { id: requestId() }));
}

/** Offers to finish a match whose winner is certain. Once dismissed, the offer stays in the menu. @param {LiveTable} table */
export function finishBanner(table) {
  const { id, you, decided, status } = table.view;
  if (!you || !decided || status !== "playing" || recall("plays_on", "") === id) return null;
  const onclick = () => {
    remember("plays_on", id);
    redraw();
  };
  const dismiss = iconButton("close", t("play_on"), { onclick });
  return banner(
    "decided",
    t("decided"),
    chip(t("menu.finish"), () => finish(table)),
    dismiss,
  );
}
