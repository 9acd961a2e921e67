/** Who is at a table, and what becomes of the seat of someone who is not. */

import { confirmFirst } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { banner, chip } from "./banner.js";
import { botLabel } from "./seats.js";

/** @typedef {import("./live.js").LiveTable} LiveTable */
/** @typedef {import("api").Seat} Seat */

/** @param {Seat} seat */
export function presence({ bot, stand_in, connected, mine }) {
  if (bot === "remote" && !connected) return `${botLabel(bot)} · ${t("seat.away")}`;
  if (bot) return stand_in ? t("seat.stand_in") : botLabel(bot);
  return t(mine ? "seat.this_device" : connected ? "seat.connected" : "seat.away");
}

/** Hands an absent player's seat to a bot, or takes one's own back. @param {LiveTable} table @param {Seat} seat */
export function standInButton(table, { seat, bot, stand_in, connected, mine }) {
  if (!table.view.you || table.view.status !== "playing" || table.view.evening?.called) return null;
  if (mine) return stand_in && chip(t("seat.take_back"), () => table.change("DELETE", "/rest"));
  const ask = () =>
    confirmFirst(
      t("seat.hand_over"),
      t("seat.hand_over.sure", { name: table.name(seat) }),
      t("seat.hand_over"),
      () => table.change("POST", `/seats/${seat}/stand-in`, {}),
      t("seat.hand_over.no"),
    );
  return (!bot || bot === "remote") && !connected && chip(t("seat.hand_over"), ask);
}

/** For a game that rests, a bot in my seat, and someone absent whose move it is. @param {LiveTable} table */
export function absenceBanners(table) {
  const { seats, waiting_for, resting, you } = table.view;
  if (table.view.evening?.called && !table.view.over) return banner("called", t("evenings.called"));
  if (resting)
    return banner("resting", t("rest.text"), you && chip(t("rest.wake"), () => table.change("DELETE", "/rest")));
  return seats.map((seat) => {
    const button = (seat.mine || waiting_for.includes(seat.seat)) && standInButton(table, seat);
    const name = table.name(seat.seat);
    return button && banner(`seat ${seat.seat}`, t(seat.mine ? "seat.bot_plays" : "seat.is_away", { name }), button);
  });
}

/** Whether I could take over from a host who is not connected. @param {LiveTable} table */
export const hostIsAway = ({ view: { you, seats } }) =>
  Boolean(you && !you.host) && !seats.some(({ host, connected }) => host && connected);
