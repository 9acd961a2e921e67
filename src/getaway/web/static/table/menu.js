/** A table's menu: who is here, and everything that is not a move. */

import { ratingNote } from "../club/at-table.js";
import { GAMES } from "../games.js";
import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { saveFile } from "../lib/files.js";
import { icon } from "../lib/icons.js";
import { closeDialog, complain, openDialog, say } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { showRules } from "../screens/rules.js";
import { showSettings } from "../screens/settings.js";
import { showKeys } from "./aids.js";
import { abandon, finish, leave, resign } from "./leaving.js";
import { invitation, showPrivateLink } from "./links.js";
import { hostIsAway, presence, standInButton } from "./presence.js";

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
      "ul.company",
      null,
      seats.map((seat) =>
        h(
          "li",
          null,
          h("div", null, table.nameplate(seat.seat), h("small", null, presence(seat))),
          standInButton(table, seat),
        ),
      ),
    ),
    ratingNote(table.view),
    spectators > 0 && h("p.muted", null, t("spectators", { count: spectators })),
  ];
}

/** @param {LiveTable} table */
function entries(table) {
  const { id, game, online, you, status, decided, resting, day, evening } = table.view;
  const playing = you && status === "playing";
  /** @param {Parameters<typeof icon>[0]} sign @param {string} key @param {() => unknown} onclick */
  const entry = (sign, key, onclick) => h("button", { key, onclick }, icon(sign), t(`menu.${key}`));
  const showInvitation = () =>
    openDialog(
      () => t("menu.spectate"),
      () => invitation(table.view),
    );
  return [
    entry("book", "rules", () => showRules(GAMES[game], table)),
    entry("settings", "settings", () => showSettings(you ? table : null)),
    matchMedia("(any-hover: hover)").matches && entry("keys", "keys", () => showKeys(game)),
    h("a", { href: `#/t/${id}/replay` }, icon("play"), t("menu.replay")),
    !evening?.sealed && !(day && status === "playing") && entry("download", "record", () => downloadRecord(table)),
    online && !table.view.club && entry("eye", "spectate", showInvitation),
    playing && !evening && entry("phone", "move_device", () => showPrivateLink(id)),
    playing && online && !resting && entry("leave", "leave", () => leave(table)),
    playing && decided && entry("last", "finish", () => finish(table)),
    playing &&
      !evening &&
      !GAMES[game].cooperative &&
      table.mySeats.length > 0 &&
      entry("flag", "resign", () => resign(table)),
    playing && !evening && hostIsAway(table) && entry("people", "host", () => table.change("POST", "/host")),
    playing && you.host && entry("close", "abandon", () => abandon(table)),
  ];
}

/** @param {LiveTable} table */
async function downloadRecord(table) {
  if (GAMES[table.view.game].hasSecrets?.(table)) return say(t("error.hidden_cards"));
  try {
    const record = JSON.stringify(await request("GET", `${table.path}/record`), null, 1);
    saveFile(`${table.view.game}-${table.view.id}.json`, new Blob([record], { type: "application/json" }));
    closeDialog();
  } catch (error) {
    complain(error);
  }
}
