/** A club's one page. */

import { offerNotifications } from "../app/notifications.js";
import { Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { placeholder, refused } from "../table/frame.js";
import { isolated } from "../table/seats.js";
import { challengeBanners, noteChallenges } from "./challenges.js";
import { eveningPanel } from "./evening/panel.js";
import { usher } from "./evening/usher.js";
import { followClub, memberOf } from "./live.js";
import { membersPanel } from "./members.js";
import { loadClubs } from "./mine.js";
import { invitationPanel, showInvitation, showSettings } from "./running.js";
import { createStandings } from "./standings.js";
import { tablesPanel } from "./tables.js";
import { createToday } from "./today.js";

/** @typedef {import("./live.js").Visit} Visit */

/** @param {string} id @returns {import("../types.js").Screen} */
export function clubScreen(id) {
  loadClubs().catch(() => {}); // It may be new to the list, by which its tables lead back here.
  const standings = createStandings(id);
  const today = createToday(id);
  const live = followClub(id, (part, state) => {
    noteChallenges(state);
    usher(state);
    if (part === "results" || (part === "club" && state.results !== undefined)) standings.changed();
    if (part === "today") today.changed();
  });

  /** Dialogs outlive a drawing, so they ask for it each time. @returns {Visit} */
  function visit() {
    const state = /** @type {import("./live.js").ClubState} */ (live.state);
    return { state, you: memberOf(state, state.you) ?? { id: state.you, name: "", organiser: false } };
  }

  /** @param {Visit} now */
  function page(now) {
    const { club } = now.state;
    const alone = club.members.length === 1;
    return [
      h(
        "header.bar",
        null,
        iconButton("back", t("back"), { href: "#/" }),
        h("h1", null, h("bdi", null, club.name)),
        h("button.chip", { onclick: () => showInvitation(visit) }, t("club.invite")),
        iconButton("settings", t("club.settings"), { onclick: () => showSettings(visit) }),
      ),
      h(
        "div.page.banners",
        null,
        !live.connected && h("p.banner", { role: "alert" }, t("club.reconnecting")),
        challengeBanners(now),
      ),
      h(
        "main.page.club",
        null,
        h("div.stack.across", null, eveningPanel(now), !alone && offerNotifications(t("club.notify"))),
        h("div.stack", null, alone && invitationPanel(now), tablesPanel(now), membersPanel(visit)),
        h("div.stack", null, today.render(now), standings.render(now)),
      ),
    ];
  }

  // A tab that was left open overnight must not show yesterday.
  const refresh = () => document.hidden || (live.state && !live.refusal && today.changed());
  document.addEventListener("visibilitychange", refresh);
  return {
    render() {
      const { refusal, state, connected } = live;
      if (refusal instanceof Refusal && refusal.code === "bad_token") return placeholder(t("error.not_member"));
      if (refusal) return state ? placeholder(t("club.out")) : refused(refusal);
      return state ? page(visit()) : placeholder(connected ? null : t("error.offline"));
    },
    title: () => (live.state ? `${isolated(live.state.club.name)} · Getaway` : "Getaway"),
    close() {
      for (const part of [live, standings, today]) part.stop();
      document.removeEventListener("visibilitychange", refresh);
    },
  };
}
