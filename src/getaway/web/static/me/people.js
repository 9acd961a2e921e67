/** The people who share this device: remembered by name, and picked with a tap. */

import { becomePlayer, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { prefer, preferences } from "../lib/preferences.js";
import { t } from "../lib/words.js";
import { unlessRefused } from "./keeping/agreed.js";
import { me, showPlayer } from "./keeping/index.js";

/** @param {string | null | undefined} one @param {string} other */
export const sameName = (one, other) => one?.trim().toLowerCase() === other.toLowerCase();

/** The player, and then the others. */
function everyone() {
  const others = me?.people.map(({ name }) => name).filter((name) => !sameName(preferences.name, name)) ?? [];
  return preferences.name ? [preferences.name, ...others] : others;
}

/** The name under which someone sits down is the player's, unless it is another person's. @param {string} name */
export function introduce(name) {
  if (!preferences.name || !everyone().some((known) => sameName(name, known))) prefer({ name });
}

/** @param {(string | null)[]} names */
export async function rememberPeople(names) {
  await becomePlayer();
  for (const name of names) {
    if (!name || everyone().some((known) => sameName(name, known))) continue;
    const player = await request("POST", "me/people", { name }, true).catch(unlessRefused);
    if (player) showPlayer(player);
  }
}

/** @param {(name: string, form: HTMLFormElement) => unknown} pick @param {(name: string) => boolean} [isPicked] Makes them switches. */
export function peopleChips(pick, isPicked) {
  const chip = (/** @type {string} */ name) =>
    h(
      "button.chip",
      {
        key: name,
        type: "button",
        "aria-pressed": isPicked?.(name),
        "data-repeat": true,
        onclick: (/** @type {any} */ event) => pick(name, event.currentTarget.form),
      },
      h("bdi", null, name),
    );
  return (
    Boolean(me?.people.length) &&
    h("fieldset.choice.people", null, h("legend", null, t("setup.who")), h("p", null, everyone().map(chip)))
  );
}
