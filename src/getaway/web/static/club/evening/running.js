/** What an organiser does with an evening: starting and ending rounds, and saying who plays. */

import { request } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { closeDialog, complain, confirmFirst, openDialog } from "../../lib/overlays.js";
import { t } from "../../lib/words.js";
import { isolated } from "../../table/seats.js";
import { MAX_ROUNDS } from "./plan.js";

/** @typedef {import("./parts.js").Evening} Evening */
/** @typedef {import("../live.js").ClubState} ClubState */

/** @param {ClubState} state @param {Evening} evening */
export const pathOf = (state, { number }) => /** @type {const} */ (`clubs/${state.club.id}/evenings/${number}`);

/** @param {ClubState} state @param {Evening} evening @param {boolean} playing @param {string} [member] */
export const attend = (state, evening, playing, member) =>
  request("PUT", `${pathOf(state, evening)}/attendance`, { playing, member }, true).catch(complain);

/** @param {Evening} evening @param {string} member */
export const isIn = ({ signed_in, coming }, member) => signed_in.includes(member) || coming.includes(member);

/** Starts the next round, or ends the running one. @param {ClubState} state @param {Evening} evening */
export function roundButton(state, evening) {
  const { stage, round, coming } = evening;
  const path = pathOf(state, evening);
  if (stage === "waiting") {
    const onclick = () => request("POST", `${path}/rounds/${round + 1}/start`, undefined, true).catch(complain);
    const label = h("span", null, t("evening.start", { round: round + 1 }), h("small", null, seating(evening)));
    return h("button.button.primary", { key: `start ${round}`, onclick, disabled: coming.length === 0 }, label);
  }
  const end = () => request("POST", `${path}/rounds/${round}/end`, undefined, true).catch(complain);
  const onclick = () =>
    confirmFirst(t("evening.end"), t("evening.end.sure"), t("evening.end"), end, t("evening.end.no"));
  return stage === "playing" && h("button.button", { key: `end ${round}`, onclick }, t("evening.end"));
}

/** @param {Evening} evening */
function seating({ coming, players }) {
  const count = coming.length;
  const tables = Math.ceil(count / players);
  const bots = tables * players - count;
  if (count === 0) return t("evening.nobody");
  return t("evening.seating", { count, tables }) + (bots ? t("evening.seating.bots", { bots }) : "");
}

/** @param {ClubState} state Its feeds change while the dialog is open. */
export function showRunning(state) {
  openDialog(
    () => t("evening.run"),
    () => state.evening && h("div.stack.evening", null, length(state, state.evening), whoPlays(state, state.evening)),
  );
}

/** @param {ClubState} state @param {Evening} evening */
function whoPlays(state, evening) {
  if (evening.stage === "over") return null;
  const here = new Set(state.here);
  const members = [...state.club.members].sort((one, other) => one.name.localeCompare(other.name));
  const chips = members.map(({ id, name }) => {
    const playing = isIn(evening, id);
    const toggle = () => attend(state, evening, !playing, id);
    const atTable = evening.tables.some(({ seats, ended }) => !ended && seats.includes(id));
    const who = { name: isolated(name) };
    const ask = () =>
      confirmFirst(t("evening.take_out", who), t("evening.take_out.sure", who), t("evening.take_out.yes"), toggle);
    return h(
      "button.chip",
      { key: id, "aria-pressed": String(playing), "data-repeat": true, onclick: playing && atTable ? ask : toggle },
      here.has(id) && h("span.dot", { role: "img", "aria-label": t("evening.here") }),
      isolated(name),
    );
  });
  return h(
    "div.people.stack",
    null,
    h("h3", null, t("evening.who")),
    h("small.muted", null, t("evening.who.text")),
    h("p", null, chips),
  );
}

/** @param {ClubState} state @param {Evening} evening */
function length(state, evening) {
  const { round, rounds, stage } = evening;
  const set = (/** @type {number} */ rounds) =>
    request("PATCH", pathOf(state, evening), { rounds }, true).then(closeDialog, complain);
  const stop = stage === "playing" ? "evening.stop.after" : round ? "evening.stop" : "evening.cancel";
  return h(
    "div.menu",
    null,
    rounds < MAX_ROUNDS &&
      h("button", { key: rounds, onclick: () => set(rounds + 1) }, icon("plus"), t("evening.longer")),
    round < rounds && h("button", { key: stop, onclick: () => set(round) }, icon("flag"), t(stop)),
  );
}
