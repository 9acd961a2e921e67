/** A table as it is played: the waiting room, then the board. */

import { reloadIfUpgraded } from "../app/install.js";
import { dismissNotifications, notificationOffer } from "../app/notifications.js";
import { follow, nextGame } from "../app/turns.js";
import { homeOf } from "../club/at-table.js";
import { followEvening } from "../club/evening/at-table.js";
import { Adviser } from "../coach/adviser.js";
import { GAMES, hasBoard } from "../games.js";
import { announce, announceWhileDrawing } from "../lib/announcer.js";
import { Refusal, reasonOf } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { redraw } from "../lib/redraw.js";
import { play } from "../lib/sound.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { chatButton, chatPanel, tellOfChat } from "../table/chat.js";
import { countdown, noteArrival, tellIfLate } from "../table/countdown.js";
import { ending, iWon } from "../table/ending.js";
import { frame, placeholder } from "../table/frame.js";
import { finishBanner } from "../table/leaving.js";
import { LiveTable } from "../table/live.js";
import { logList, told } from "../table/log.js";
import { showMenu } from "../table/menu.js";
import { absenceBanners } from "../table/presence.js";
import { react } from "../table/reactions.js";
import { followRequests, requestBanners, watchingBanner } from "../table/requests.js";
import { watchTable } from "../table/socket.js";
import { TakeBack } from "../table/take-back.js";
import { lobby } from "./lobby.js";
import { showRules } from "./rules.js";

/** @typedef {import("api").View} View */

const LONGEST_FORCED_WAIT = 1.3;
const FORCED_RETRY_WAIT = 3;

/** Plays a forced step that is being held back. @param {LiveTable} table @param {string} move */
function goOn(table, move) {
  return h("button.button.primary", { key: move, "data-start": true, onclick: () => table.send([move]) }, t("go_on"));
}

/** @param {string} id @returns {import("../types.js").Screen} */
export function playScreen(id) {
  /** @type {LiveTable | null} */
  let table = null;
  /** @type {import("../types.js").Board | null} */
  let board = null;
  /** @type {Adviser | null} */
  let adviser = null;
  /** @type {TakeBack | null} */
  let takeBack = null;
  /** @type {string | null} */
  let problem = null;
  let connected = true;
  let closed = false;
  /** Why the server is turning the socket away. @type {string | undefined} */
  let limit;
  let lastSummary = "";
  let summedUpAt = "";
  const forced = { step: "", timer: 0 };
  let socket = watch();
  const seen = () => dismissNotifications(id);
  document.addEventListener("visibilitychange", seen);
  seen();

  function watch() {
    return watchTable(id, {
      onView(view) {
        if (!hasBoard(view.game)) {
          socket.stop();
          return this.onRefused(new Refusal({ code: "unknown_game" }));
        }
        if (!connected) reloadIfUpgraded();
        connected = true;
        const isFirst = !table;
        table ??= new LiveTable(view, changed, (request) => socket.ask(request));
        table.accept(view);
        if (isFirst) tellIfLate(table, table.log);
      },
      onLost(refusal) {
        connected = false;
        limit = refusal && t("reconnecting.limit", { why: reasonOf(refusal) });
        redraw();
      },
      onRefused(error) {
        problem = reasonOf(error);
        redraw();
      },
    });
  }

  /** Joining may have given this browser a token, which the socket has yet to show. */
  function rewatch() {
    socket.stop();
    socket = watch();
  }

  /** @param {import("api").LogEntry[]} entries @param {View} before */
  function changed(entries, before) {
    if (!table) return;
    const { view } = table;
    noteArrival(view);
    if (!closed) follow(view);
    if (!closed) followEvening(view);
    tellIfLate(table, entries);
    tellOfChat(table, before);
    followRequests(table, before);
    if (!view.scene) return;
    board ??= GAMES[view.game].createBoard(table);
    adviser ??= new Adviser(table, board);
    takeBack ??= new TakeBack(table);
    const undone = takeBack.receive(before);
    if (undone.length) {
      board.restore?.(undone);
      adviser.dismiss();
    }
    board.receive(entries);
    adviser.receive(entries);
    react(table, entries);
    announce(told(table, entries, true));
    if (view.over && view.you) remember(`finished.${view.game}`, true);
    if (view.over && !before.over) play(iWon(table) ? "won" : "lost");
    else if (view.online && view.acts_for.length && !before.acts_for.length) play("turn");
  }

  /** A screen reader hears the position at first, and before each decision if it has changed. @param {LiveTable} table @param {import("../types.js").BoardParts} parts */
  function sumUp(table, { position }) {
    const summary = position && (!lastSummary || table.acting.length > 0) ? position()[0] : lastSummary;
    if (summary !== lastSummary) announceWhileDrawing(summary);
    lastSummary = summary;
  }

  /** Plays a forced step after a pause in which it can be seen. @param {LiveTable} table @param {string | null} move */
  function scheduleForced(table, move) {
    const step = move && connected ? `${table.view.corrections} ${table.view.moves.length} ${move}` : "";
    if (step === forced.step) return;
    clearTimeout(forced.timer);
    forced.step = step;
    /** @param {number} seconds */
    const sendIn = (seconds) => {
      forced.timer = setTimeout(async () => {
        if (move && !(await table.send([move])) && forced.step === step) sendIn(FORCED_RETRY_WAIT);
      }, 1000 * seconds);
    };
    if (step) sendIn(Math.min(table.view.settings.pace, LONGEST_FORCED_WAIT));
  }

  /** @param {LiveTable} table */
  function banner(table) {
    if (!connected) return h("p.banner", { role: "alert" }, limit ?? t("reconnecting"));
    const { seats, waiting_for, warming_up } = table.view;
    return [
      warming_up && waiting_for.some((seat) => seats[seat - 1].bot) && h("p.banner", null, t("warming_up")),
      watchingBanner(table, rewatch),
      requestBanners(table),
      absenceBanners(table),
      finishBanner(table),
      board && notificationOffer(table.view),
    ];
  }

  /** @param {LiveTable} table */
  function tools(table) {
    return [
      takeBack?.button(),
      adviser?.button(),
      table.view.online && chatButton(table),
      iconButton("book", t("menu.rules"), {
        onclick: () => showRules(GAMES[table.view.game], table),
        class: { "wide-only": true },
      }),
      iconButton("menu", t("menu"), { key: "menu", onclick: () => table && showMenu(table) }),
    ];
  }

  return {
    render() {
      if (problem || !table) return placeholder(problem ?? (connected ? null : (limit ?? t("error.offline"))));
      if (!board) return lobby(table, rewatch, banner(table));
      const move = board.forcedMove();
      const held = takeBack?.underWay || table.view.resting ? move : null;
      scheduleForced(table, held ? null : move);
      const parts = { ...board.render(), ...(table.view.status === "playing" ? {} : ending(table)) };
      if (held) parts.actions ||= goOn(table, held);
      parts.actions = [parts.actions, nextGame(table.view)];
      if (table.view.resting && table.acting.length === 0) parts.status = t("status.resting");
      if (summedUpAt !== `${table.view.version} ${parts.step}`) sumUp(table, parts);
      summedUpAt = `${table.view.version} ${parts.step}`;
      const isNewcomer = table.acting.length > 0 && !recall(`finished.${table.view.game}`, false);
      const tip = isNewcomer && parts.tip && h("p.banner.tip", null, parts.tip);
      const panel = table.view.online
        ? [h("h2", null, t("log")), logList(table), h("h2", null, t("chat")), chatPanel(table)]
        : null;
      return frame(table, parts, {
        back: homeOf(table.view),
        tools: tools(table),
        banner: [countdown(table), banner(table), tip, adviser?.panel(), adviser?.meter()],
        panel,
      });
    },
    title() {
      if (!table) return "Getaway";
      return `${table.acting.length ? `● ${t("your_move")} · ` : ""}${t(table.view.game)} · Getaway`;
    },
    close() {
      socket.stop();
      closed = true;
      follow(null);
      document.removeEventListener("visibilitychange", seen);
      if (table) scheduleForced(table, null);
      if (adviser) adviser.closed = true;
    },
  };
}
