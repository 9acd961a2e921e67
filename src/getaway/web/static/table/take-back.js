/** Taking back a decision: the button, and what it says before and after. */

import { requestId } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { confirmFirst, say } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";

/** @typedef {import("./live.js").LiveTable} LiveTable */

/** @param {string} move */
const seatOf = (move) => Number.parseInt(move, 10);

/** The decision that some moves begin with, in words that give away no card. @param {LiveTable} table @param {string[]} moves */
export function decisionOf(table, [move]) {
  return t(`${table.view.game}.decision.${move.split(" ")[seatOf(move) ? 1 : 0]}`);
}

/** The same, with whose it was. @param {LiveTable} table @param {string[]} moves */
function describe(table, moves) {
  const seat = seatOf(moves[0]);
  const what = decisionOf(table, moves);
  return seat && !table.who(seat).you ? `${what} (${table.name(seat)})` : what;
}

/** The moves that are gone from a list. Those of other seats may have stayed behind them. @param {string[]} before @param {string[]} now */
function missing(before, now) {
  let kept = 0;
  return before.filter((move) => {
    if (move !== now[kept]) return true;
    kept++;
    return false;
  });
}

/** @param {import("api").TakeBack | null} offer */
const termsOf = (offer) => JSON.stringify([offer?.moves, offer?.look, offer?.asks]);

export class TakeBack {
  /** @param {LiveTable} table */
  constructor(table) {
    this.table = table;
    this.isAsking = () => false;
    this.sending = false;
  }

  /** Takes in a new view, and gives the moves that it has undone. @param {import("api").View} before */
  receive(before) {
    const { view } = this.table;
    const undone = view.corrections === before.corrections ? [] : missing(before.moves, view.moves);
    if (undone.length) say(t("take_back.done", { what: describe(this.table, undone) }));
    return undone;
  }

  /** Whether a take-back is being asked about or sent. A forced step must not cross it. */
  get underWay() {
    return this.sending || this.isAsking() || this.table.view.requests.some(({ kind }) => kind === "take_back");
  }

  async #send() {
    this.sending = true;
    redraw();
    await this.table.change("POST", "/take-back", { after: this.table.view.moves.length, id: requestId() });
    this.sending = false;
    redraw();
  }

  /** @returns {unknown} */
  #press() {
    const { table } = this;
    const { take_back: offer, settings, requests, day } = table.view;
    if (this.sending) return;
    if (requests.some(({ mine }) => mine)) return say(t("take_back.pending"));
    if (!offer) return say(t(day ? "take_back.none.today" : "take_back.none"));
    const { replies, asks, look } = offer;
    if (!settings.real_dice && !look && asks.length === 0) return this.#send();
    const text = [
      t("take_back.what", { what: describe(table, offer.moves) }),
      replies > 0 && t("take_back.replies", { count: replies }),
      look && t("take_back.look"),
      look && this.table.view.club?.unrated.length === 0 && t("clubs.then_unrated"),
      asks.length > 0 && t("take_back.asks", table.who(...asks)),
    ];
    // A move that is made while the question is open can change what it should have said.
    const agree = () => (termsOf(table.view.take_back) === termsOf(offer) ? this.#send() : this.#press());
    const yes = t(asks.length ? "take_back.ask" : "take_back.yes");
    this.isAsking = confirmFirst(t("take_back"), text.filter(Boolean).join(" "), yes, agree, t("take_back.no"));
  }

  button() {
    const { you, status, take_back } = this.table.view;
    const props = {
      key: "take-back",
      title: t("take_back"),
      "aria-keyshortcuts": "U",
      "aria-disabled": !take_back,
      onclick: () => this.#press(),
    };
    const offered = you && (take_back || status === "playing");
    return offered && h("button.icon-button", props, icon("undo"), h("span.unseen", null, props.title));
  }
}
