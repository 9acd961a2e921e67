/** What one person asks of the others: to take a move back, or to have their seat on a new device. */

import { enter, requestId } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { closeDialog, complain, openDialog, say } from "../lib/overlays.js";
import { play } from "../lib/sound.js";
import { t } from "../lib/words.js";
import { banner, chip } from "./banner.js";
import { decisionOf } from "./take-back.js";

/** @typedef {import("./live.js").LiveTable} LiveTable */
/** @typedef {import("api").TableRequest} TableRequest */

/** Those that this browser took back itself, and so were not refused. @type {Set<string>} */
const withdrawn = new Set();

/** @param {LiveTable} table @param {TableRequest} request */
const pathOf = (table, { id }) => `${table.path}/requests/${id}`;

/** @param {LiveTable} table */
export const requestBanners = (table) => table.view.requests.map((request) => requestBanner(table, request));

/** @param {LiveTable} table @param {TableRequest} request */
function requestBanner(table, request) {
  const { id, kind, seat, mine, yours_to_answer, waiting_for, moves } = request;
  const values = { name: table.name(seat), what: kind === "take_back" && decisionOf(table, moves) };
  const answer = (/** @type {boolean} */ agree) => table.change("POST", `/requests/${id}`, { agree });
  const withdraw = () => {
    withdrawn.add(pathOf(table, request));
    table.change("DELETE", `/requests/${id}`);
  };
  if (yours_to_answer)
    return banner(
      `answer ${id}`,
      t(kind === "seat" && table.who(seat).you ? "request.seat.own" : `request.${kind}`, values),
      chip(t("request.refuse"), () => answer(false)),
      chip(t(`request.${kind}.agree`), () => answer(true), true),
    );
  if (kind === "seat")
    return mine && banner(`mine ${id}`, t("request.seat.waiting", values), chip(t("request.withdraw"), withdraw));
  const waiting = t("request.take_back.waiting", table.who(...waiting_for));
  if (mine) return banner(`mine ${id}`, waiting, chip(t("request.withdraw"), withdraw));
  return banner(`other ${id}`, `${t("request.take_back", values)} ${waiting}`);
}

/** Chimes for a new request, and tells an asker that theirs came to nothing. @param {LiveTable} table @param {import("api").View} before */
export function followRequests(table, before) {
  const { requests, corrections } = table.view;
  const isIn = (/** @type {TableRequest[]} */ list, /** @type {TableRequest} */ { id }) =>
    list.some((other) => other.id === id);
  if (requests.some((request) => request.yours_to_answer && !isIn(before.requests, request))) play("turn");
  if (requests.some(({ mine }) => mine)) return;
  for (const request of before.requests.filter(({ mine }) => mine)) {
    const granted = request.kind === "seat" ? table.mySeats.includes(request.seat) : corrections !== before.corrections;
    if (!granted && !withdrawn.has(pathOf(table, request))) say(t(`request.${request.kind}.refused`));
  }
}

/** Tells a spectator that they are one, and lets a player whose device has died ask for their seat. @param {LiveTable} table @param {() => void} onAsked */
export function watchingBanner(table, onAsked) {
  const { you, status, requests } = table.view;
  if (you || !["waiting", "playing"].includes(status) || requests.some(({ mine }) => mine)) return null;
  if (status === "waiting" && table.view.club) return null; // A member sits down as themselves.
  const peoples = () => table.view.seats.filter(({ kind, stand_in }) => kind === "human" || stand_in);
  const ask = (/** @type {number} */ seat) =>
    enter(`${table.path}/seats/${seat}/request`, { id: requestId() }).then(() => {
      closeDialog();
      onAsked();
    }, complain);
  const choose = () =>
    openDialog(
      () => t("watching.mine"),
      () => [
        h("p", { id: "dialog-text" }, t("watching.which")),
        peoples().map(({ seat }) =>
          h("button.button", { key: seat, onclick: () => ask(seat) }, t("watching.i_am", { name: table.name(seat) })),
        ),
      ],
    );
  const text = t(status === "waiting" ? "watching.lobby" : "watching");
  return banner("watching", text, peoples().length > 0 && chip(t("watching.mine"), choose));
}
