/** The ways in: starting a club, joining one, and sitting down at one of its tables as a guest. */

import { loadTables, tables } from "../app/turns.js";
import { enter, request, requestId } from "../lib/api.js";
import { nameInput } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { complain } from "../lib/overlays.js";
import { preferences } from "../lib/preferences.js";
import { homeOrMore } from "../lib/trail.js";
import { t } from "../lib/words.js";
import { introduce } from "../me/people.js";
import { face } from "../table/faces.js";
import { placeholder } from "../table/frame.js";
import { isolated } from "../table/seats.js";

/** @typedef {import("../types.js").Screen} Screen */
/** @typedef {import("../types.js").Child} Child */

const ROUND = /** @type {const} */ (["hare", "fox", "owl", "hedgehog"]);

/** @returns {Screen} */
export function foundingScreen() {
  const id = requestId();
  /** @param {string[]} names */
  async function found([name, player]) {
    location.replace(`#/c/${await enter("clubs", { name, player, id })}`);
    introduce(player);
  }
  return door(
    () => t("clubs.found"),
    found,
    () => [h("p", null, t("club.pitch")), perks()],
    () => [
      field(t("club.name"), "", { placeholder: t("club.name.example"), autofocus: true }),
      field(t("setup.your_name"), preferences.name),
      h("button.button.primary", null, t("club.found")),
    ],
  );
}

/** @param {string} invitation @returns {Promise<Screen>} */
export async function joiningScreen(invitation) {
  const club = await request("POST", "clubs/preview", { invitation }, true);
  if (club.id) return passOn(`#/c/${club.id}`);
  /** @param {string[]} names */
  async function join([player]) {
    location.replace(`#/c/${await enter("clubs/join", { invitation, player })}`);
    introduce(player);
  }
  return door(
    () => t("club.invited"),
    join,
    () => [
      h(
        "div",
        null,
        h("h2", null, isolated(club.name)),
        h("p.muted", null, t("clubs.members", { count: club.members })),
      ),
      perks(),
    ],
    () => [
      field(t("setup.your_name"), preferences.name, { autofocus: true }),
      h("button.button.primary", null, t("club.join")),
      h("p.muted.small-print", null, t("club.join.seen")),
      h("a.chip", { href: "#/me" }, icon("phone"), t("club.join.elsewhere")),
    ],
  );
}

/** @param {string} table @param {string} invitation @returns {Promise<Screen>} */
export async function guestScreen(table, invitation) {
  await loadTables();
  if (tables.some(({ id }) => id === table)) return passOn(`#/t/${table}`);
  /** @param {string[]} names */
  async function sit([name]) {
    location.replace(`#/t/${await enter(`tables/${table}/join`, { name, invitation, id: requestId() })}`);
    introduce(name);
  }
  return door(
    () => t("club.guest"),
    sit,
    () => h("p", null, t("setup.name_prompt")),
    () => [
      field(t("setup.your_name"), preferences.name, { autofocus: true }),
      h("button.button.primary", null, t("lobby.join")),
    ],
  );
}

/** @param {string} address @returns {Screen} */
function passOn(address) {
  location.replace(address);
  return { render: () => placeholder(null), title: () => "Getaway" };
}

const perks = () =>
  h(
    "ul.perks",
    null,
    h("li", null, icon("people"), t("club.perk.tables")),
    h("li", null, icon("flag"), t("club.perk.today")),
    h("li", null, icon("graph"), t("club.perk.standings")),
  );

/** @param {string} label @param {string} value @param {import("../lib/dom.js").Props} [props] */
const field = (label, value, props) =>
  h("label.labelled", null, h("span", null, label), nameInput(label, value, { required: true, ...props }));

/** A happy round, since a form alone looks like no game. */
const company = () =>
  h(
    "div.happy-round",
    { "aria-hidden": true },
    ROUND.map((character, index) => h(`span.avatar.seat-${index + 1}`, null, face(character, "glad"))),
  );

/**
 * @param {() => string} title @param {(texts: string[]) => Promise<void>} submit
 * @param {() => Child} about @param {() => Child} fields
 * @returns {Screen}
 */
function door(title, submit, about, fields) {
  const onsubmit = (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
    event.preventDefault();
    return submit([...event.target.querySelectorAll("input")].map((input) => input.value.trim())).catch(complain);
  };
  return {
    render: () => [
      h("header.bar", null, iconButton("back", t("back"), { href: homeOrMore() }), h("h1", null, title())),
      h(
        "main.page.club.door",
        null,
        h("form.panel", { onsubmit }, h("div.stack", null, company(), about()), h("div.stack", null, fields())),
      ),
    ],
    title: () => `${title()} · Getaway`,
  };
}
