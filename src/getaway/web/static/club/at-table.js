/** What a table says because it is a club's. Like `mine.js`, it is part of the first page. */

import { enter, request, requestId } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { listed, t } from "../lib/words.js";
import { linkPanel } from "../table/links.js";
import { isolated } from "../table/seats.js";
import { challengeText, clubs } from "./mine.js";

/** @typedef {import("api").View} View */

/** Where "back" leads. A guest is in no club. @param {import("api").Listing} table */
export const homeOf = ({ club }) => (clubs.some(({ id }) => id === club?.id) ? `#/c/${club?.id}` : "#/");

/** @param {string[]} reasons */
export const unratedText = (reasons) =>
  t("clubs.unrated", { reasons: listed(reasons.map((reason) => t(`clubs.unrated.${reason}`))) });

/** Whether the game counts in the club's standings. @param {import("api").Listing} table */
export function ratingNote({ club }) {
  if (!club) return null;
  const counts = club.unrated.length === 0;
  return h(
    "p.banner.rating",
    { key: "rating", role: "status" },
    icon(counts ? "graph" : "warning"),
    h("span.grow", null, counts ? t("clubs.rated") : unratedText(club.unrated)),
  );
}

/** The names of challenged members, by table. A seat that is kept has none of its own. @type {Map<string, string | undefined>} */
const challenged = new Map();

/** @param {View} view */
export function challengedName({ id, club }) {
  if (club?.challenged && !challenged.has(id) && clubs.some((mine) => mine.id === club.id)) {
    challenged.set(id, undefined);
    request("GET", `clubs/${club.id}`).then((page) => {
      challenged.set(id, page.club.members.find((member) => member.id === club.challenged)?.name);
      redraw();
    }, complain);
  }
  return isolated(challenged.get(id) ?? "…");
}

/** In place of the waiting room of a challenge that was declined or withdrawn. @param {View} view */
export const unanswered = (view) =>
  h(
    "main.placeholder",
    null,
    h("h1", null, view.you ? t("clubs.declined", { name: challengedName(view) }) : t("clubs.called_off")),
    h("a.button.primary", { href: homeOf(view) }, t("clubs.back")),
  );

/** The waiting room's first panel. @param {View} view @param {() => void} onJoined @param {import("../types.js").Child} offer */
export function clubPanel(view, onJoined, offer) {
  const { id, club, you, seats, game } = view;
  const sit = () => enter(`tables/${id}/join`, { id: requestId() }).then(onJoined, complain);
  const decline = () =>
    request("DELETE", `clubs/${club?.id}/challenges/${id}`).then(() => location.assign(homeOf(view)), complain);
  const panel = (/** @type {string} */ title, /** @type {import("../types.js").Child[]} */ ...content) =>
    h("section.panel", { key: title }, h("h2", null, title), content, ratingNote(view), offer);
  const take = (/** @type {string} */ label) => h("button.button.primary", { onclick: sit }, label);

  if (you) {
    const guest = h(
      "details",
      null,
      h("summary", null, t("clubs.guest")),
      linkPanel(`#/t/${id}/${club?.invitation}`, t("link.share.text")),
    );
    return club?.challenged
      ? panel(t("clubs.awaiting", { name: challengedName(view) }), h("p", null, t("clubs.awaiting.text")))
      : panel(t("clubs.table"), h("p", null, t("clubs.table.text")), guest);
  }
  if (clubs.some((mine) => mine.member === club?.challenged)) {
    const text = challengeText(seats.find((seat) => seat.host)?.name, game);
    const no = h("button.button", { onclick: decline }, t("clubs.decline"));
    return panel(text, h("div.actions", null, no, take(t("clubs.accept"))));
  }
  const free = seats.filter((seat) => seat.kind === "open").length - Number(Boolean(club?.challenged));
  return panel(t("clubs.table"), free > 0 ? take(t("lobby.join")) : h("p", null, t("lobby.full")));
}
