/** A table's menu: who is here, and everything that is not a move. */

import { GAMES } from "../games.js";
import { request, requestId } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { closeDialog, complain, confirmFirst, openDialog, say } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { showRules } from "../screens/rules.js";
import { showSettings } from "../screens/settings.js";
import { showKeys } from "./aids.js";
import { invitation, showPrivateLink } from "./links.js";
import { botLabel } from "./seats.js";

/** @typedef {import("./live.js").LiveTable} LiveTable */

/** @param {LiveTable} table */
export function showMenu(table) {
  openDialog(
    () => t(table.view.game),
    () => [people(table), h("div.menu", null, entries(table))],
  );
}

/** @param {LiveTable} table */
function people(table) {
  const { seats, spectators } = table.view;
  return [
    h(
      "ul.people",
      null,
      seats.map((seat) =>
        h("li", null, table.nameplate(seat.seat), h("small", null, presence(seat)), standInButton(table, seat)),
      ),
    ),
    spectators > 0 && h("p.muted", null, t("spectators", { count: spectators })),
  ];
}

/** @param {import("../types.js").Seat} seat */
export function presence({ bot, stand_in, connected, mine }) {
  if (bot) return stand_in ? t("seat.stand_in") : botLabel(bot);
  return t(mine ? "seat.this_device" : connected ? "seat.connected" : "seat.away");
}

/** Hands an absent player's seat to a bot, or takes one's own back. @param {LiveTable} table @param {import("../types.js").Seat} seat */
export function standInButton(table, { seat, bot, stand_in, connected, mine }) {
  if (!table.view.you || table.view.status !== "playing") return null;
  const button = (/** @type {string} */ method, /** @type {string} */ label) =>
    h("button.chip", { key: method, onclick: () => table.change(method, `/seats/${seat}/stand-in`, {}) }, t(label));
  if (mine) return stand_in && button("DELETE", "seat.take_back");
  return !bot && !connected && button("POST", "seat.hand_over");
}

/** @param {LiveTable} table */
function entries(table) {
  const { id, game, online, you, status } = table.view;
  const playing = you && status === "playing";
  /** @param {Parameters<typeof icon>[0]} sign @param {string} key @param {() => unknown} onclick */
  const entry = (sign, key, onclick) => h("button", { key, onclick }, icon(sign), t(`menu.${key}`));
  /** @param {"leave" | "abandon"} what */
  const ask = (what) =>
    confirmFirst(t(`menu.${what}`), t(`menu.${what}.sure`), t(`menu.${what}`), () => table.change("POST", `/${what}`));
  const showInvitation = () =>
    openDialog(
      () => t("menu.spectate"),
      () => invitation(id),
    );
  return [
    entry("book", "rules", () => showRules(GAMES[game], table)),
    entry("settings", "settings", () => showSettings(you ? table : null)),
    matchMedia("(any-hover: hover)").matches && entry("keys", "keys", () => showKeys(game)),
    h("a", { href: `#/t/${id}/replay` }, icon("play"), t("menu.replay")),
    entry("download", "record", () => downloadRecord(table)),
    online && entry("eye", "spectate", showInvitation),
    playing && entry("phone", "move_device", () => showPrivateLink(id)),
    playing && online && entry("leave", "leave", () => ask("leave")),
    playing && you.host && entry("flag", "abandon", () => ask("abandon")),
  ];
}

/** With real dice, a slip in entering them can be put right. @param {LiveTable} table */
export function correctThrow(table) {
  const correct = () => table.change("POST", "/correct", { after: table.view.moves.length, id: requestId() });
  confirmFirst(t("menu.correct"), t("menu.correct.sure"), t("menu.correct"), correct);
}

/** @param {LiveTable} table */
async function downloadRecord(table) {
  if (GAMES[table.view.game].hasSecrets?.(table)) return say(t("error.hidden_cards"));
  try {
    const record = JSON.stringify(await request("GET", `${table.path}/record`), null, 1);
    const href = URL.createObjectURL(new Blob([record], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download: `${table.view.game}-${table.view.id}.json` }).click();
    closeDialog();
  } catch (error) {
    complain(error);
  }
}
