/** Who is in the club and who is here, and what can be done with each of them. */

import { GAMES } from "../games.js";
import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { closeDialog, complain, confirmFirst, openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { isolated } from "../table/seats.js";
import { challenge } from "./challenges.js";
import { folded } from "./folded.js";
import { memberOf } from "./live.js";
import { renaming, showSettings } from "./running.js";

/** @typedef {import("./live.js").Visit} Visit */
/** @typedef {import("api").ClubMember} Member */

const SHOWN_AT_FIRST = 8;
const COLOURS = 4;

/** @param {() => Visit} visit */
export function membersPanel(visit) {
  const { state, you } = visit();
  const here = new Set(state.here);
  const running = state.tables.filter(({ status, resting }) => status === "playing" && !resting);
  const playing = new Set(running.flatMap(({ seats }) => seats.map((seat) => seat.member)));
  const members = [...state.club.members].sort(
    (one, other) => Number(here.has(other.id)) - Number(here.has(one.id)) || one.name.localeCompare(other.name),
  );

  /** @param {Member} member */
  function row(member) {
    const { id, name, organiser } = member;
    const mine = id === you.id;
    const where = here.has(id) && t(playing.has(id) ? "club.member.playing" : "club.member.here");
    const notes = [mine ? t("you") : where, organiser && t("club.organiser")].filter(Boolean);
    return h(
      "li",
      { key: id, class: { here: here.has(id) } },
      h(
        "button",
        { onclick: () => (mine ? showSettings(visit) : showMember(visit, member)), "aria-haspopup": "dialog" },
        badge(member),
        h("span.grow", null, h("b", null, isolated(name)), notes.length > 0 && h("small", null, notes.join(" · "))),
        mine ? icon("pencil") : h("span.tag", null, t("club.member.play")),
      ),
    );
  }

  return h(
    "section.panel.members",
    { key: "members" },
    h(
      "div.row",
      null,
      h("h2.grow", null, t("club.members")),
      h("span.muted", null, t("club.members.here", { here: here.size, count: members.length })),
    ),
    folded("members", members, SHOWN_AT_FIRST, (shown) => h("ul.entries", null, shown.map(row))),
  );
}

/** Its colour follows from the id, so that it is the same for everyone. @param {Member} member */
function badge({ id, name }) {
  const initial = name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? "?";
  return h(`span.avatar.seat-${(id.charCodeAt(0) % COLOURS) + 1}`, { "aria-hidden": true }, initial);
}

/** @param {() => Visit} visit @param {Member} first As they were when they were tapped. */
function showMember(visit, first) {
  const club = visit().state.club.id;
  const path = /** @type {const} */ (`clubs/${club}/members/${first.id}`);
  const member = () => memberOf(visit().state, first.id) ?? first;
  const who = () => ({ name: isolated(member().name) });
  const remove = () =>
    confirmFirst(t("club.remove.title", who()), t("club.remove.sure", who()), t("club.remove.yes"), () =>
      request("DELETE", path).catch(complain),
    );
  const setRole = () => request("PATCH", path, { organiser: !member().organiser }, true).then(closeDialog, complain);
  const way = (/** @type {string} */ game) =>
    h(
      "button.button.primary",
      { onclick: () => challenge(club, first.id, game) },
      t(GAMES[game].cooperative ? "club.challenge.together" : "club.challenge", { game: t(game) }),
    );

  openDialog(
    () => who().name,
    () =>
      h(
        "div.stack.club",
        null,
        Object.keys(GAMES).map(way),
        h("p.muted", { id: "dialog-text" }, t("club.challenge.text", who())),
        visit().you.organiser && [
          h("h3", null, t("club.as_organiser")),
          renaming(t("club.member.name"), first.name, (name) => request("PATCH", path, { name }, true)),
          h(
            "div.menu",
            null,
            h(
              "button",
              { onclick: setRole },
              icon("shield"),
              t(member().organiser ? "club.role.take" : "club.role.give"),
            ),
            h("button", { onclick: remove }, icon("trash"), t("club.remove")),
          ),
        ],
      ),
  );
}
