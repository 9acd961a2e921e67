/** A table as a board sees it. On its own it is read-only, as in a replay; LiveTable adds playing. */

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { avatar, botLabel, characterAt, nameOf, subject } from "./seats.js";

/** @typedef {import("api").View} View */

/** @template {import("api").ViewOf<unknown, unknown>} [V=View] A game's folder names its own view. */
export class Table {
  /** @param {V} view */
  constructor(view) {
    this.view = view;
    /** Every move up to the view's. @type {V["log"]} */
    this.log = view.log;
    this.live = false;
    /** What a bot is saying just now. @type {import("./reactions.js").Reaction | null} */
    this.reaction = null;
  }

  /** The seats whose moves this browser may send now. */
  get acting() {
    return this.live && this.view.status === "playing" ? this.view.acts_for : [];
  }

  get mySeats() {
    return this.view.you?.seats ?? [];
  }

  /** @param {number} seat */
  name(seat) {
    return nameOf(this.view.seats, seat);
  }

  /** @param {...number} seats */
  who(...seats) {
    return subject(this.view.seats, seats);
  }

  /** The look on the face of the bot in a seat. @param {number} seat @returns {import("./faces.js").Mood} */
  mood(seat) {
    if (this.view.over) return this.view.winners.includes(seat) ? "glad" : "sad";
    return this.reaction?.seat === seat ? this.reaction.mood : "calm";
  }

  /** A seat's avatar and name, with signs for a bot and for someone who is not connected. @param {number} seat */
  nameplate(seat) {
    const { bot, connected, mine } = this.view.seats[seat - 1];
    const away = this.live && this.view.online && this.view.status === "playing" && !bot && !connected && !mine;
    const hasFace = characterAt(this.view.seats, seat);
    return h(
      "span.nameplate",
      { class: { away } },
      avatar(this.view.seats, seat, this.mood(seat)),
      h("span.name", null, this.name(seat)),
      // A face says it to the eye.
      bot &&
        h(
          "span.sign",
          { role: "img", "aria-label": botLabel(bot), title: botLabel(bot), class: { unseen: hasFace } },
          icon("bot"),
        ),
      away && h("span.sign", { role: "img", "aria-label": t("seat.away"), title: t("seat.away") }, icon("warning")),
    );
  }

  /** Plays moves, all or none, and tells whether they landed. @param {string[]} _moves */
  async send(_moves) {
    return false;
  }

  /** The view as it would be after moves. @param {string[]} _moves @returns {Promise<V>} */
  async preview(_moves) {
    return this.view;
  }

  /** What a piece would do, which a lean view leaves out; null if that is not told. @param {string} _piece @returns {Promise<import("api").Picked["previews"] | null>} */
  async pick(_piece) {
    return {};
  }

  /** Says which rule the last of these moves breaks. @param {string[]} _moves */
  async explain(_moves) {}

  /** Shows the others what this browser's players would like. @param {string[]} _marks */
  async mark(_marks) {}
}
