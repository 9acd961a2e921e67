/** How seats are named and pictured. */

import { h } from "../lib/dom.js";
import { listed, t } from "../lib/words.js";
import { cast, characterName, face } from "./faces.js";

/** @typedef {import("api").Seat} Seat */

/** Keeps a right-to-left name from reordering the sentence around it. @param {string} name */
export const isolated = (name) =>
  /[\u0590-\u08ff\u200f\u202a-\u202e\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;

/** Only someone who holds a single seat can be called "you". @param {Seat[]} seats @param {number} seat */
export const isYou = (seats, seat) =>
  seats[seat - 1].mine && !seats[seat - 1].bot && seats.filter((other) => other.mine).length === 1;

/** Who the bot in a seat is, unless it is a guest or only stands in. @param {Seat[]} seats @param {number} seat */
export const characterAt = (seats, seat) => cast(seats.map((one) => (hasVisitor(one) ? null : one.bot)))[seat - 1];

/** @param {Seat[]} seats @param {number} seat */
export function nameOf(seats, seat) {
  const { name } = seats[seat - 1];
  if (name) return isolated(name);
  const character = characterAt(seats, seat);
  if (character) return characterName(character);
  return isYou(seats, seat) ? t("you") : t("player", { seat });
}

/**
 * The subject of a sentence: `name`, with `you`, `one` and `other` (one who is not you) for the verb's form.
 * @param {Seat[]} seats @param {number[]} numbers
 */
export function subject(seats, numbers) {
  const you = numbers.length === 1 && isYou(seats, numbers[0]);
  const one = numbers.length === 1;
  return { name: you ? t("you") : listed(numbers.map((seat) => nameOf(seats, seat))), you, one, other: one && !you };
}

/** @param {Seat[]} seats @param {number} seat */
export function initialOf(seats, seat) {
  const letter = (/** @type {number} */ number) =>
    nameOf(seats, number)
      .match(/[\p{L}\p{N}]/u)?.[0]
      .toUpperCase();
  const shared = seats.some((other) => other.seat !== seat && letter(other.seat) === letter(seat));
  return (!shared && letter(seat)) || String(seat);
}

/** A bot's face or a person's initial. @param {Seat[]} seats @param {number} seat @param {import("./faces.js").Mood} [mood] */
export function avatar(seats, seat, mood) {
  const character = characterAt(seats, seat);
  const likeness = character ? face(character, mood) : initialOf(seats, seat);
  return h(`span.avatar.seat-${seat}`, { "aria-hidden": true }, likeness);
}

/** Whether a person or a remote bot holds the seat, who can come and go. @param {Seat} seat */
export const hasVisitor = ({ kind, bot, stand_in }) => kind === "human" || bot === "remote" || stand_in;

/** @param {string} level */
export const botLabel = (level) => t("bot.label", { level: t(`bot.${level}`) });
