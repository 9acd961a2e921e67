/** Running a club: its invitation, its name and mine, and leaving it. */

import { notificationSwitch } from "../app/notifications.js";
import { request } from "../lib/api.js";
import { nameInput, submitting } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { complain, confirmFirst, openDialog, say } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { linkPanel } from "../table/links.js";
import { isolated } from "../table/seats.js";

/** @typedef {import("./live.js").Visit} Visit */

/** @param {import("api").Roster} club */
const link = ({ invitation, name }) => linkPanel(`#/join/${invitation}`, t("club.invite.share", { name }));

/** For a club that has no other member yet. @param {Visit} visit */
export const invitationPanel = ({ state }) =>
  h("section.panel", { key: "invitation" }, h("h2", null, t("club.invite.title")), link(state.club));

/** @param {() => Visit} visit */
export function showInvitation(visit) {
  const renew = () =>
    confirmFirst(t("club.renew"), t("club.renew.sure"), t("club.renew.yes"), async () => {
      try {
        visit().state.club = await request("POST", `clubs/${visit().state.club.id}/invitation`);
        showInvitation(visit);
      } catch (error) {
        complain(error);
      }
    });
  openDialog(
    () => t("club.invite.title"),
    () =>
      h(
        "div.stack.club",
        null,
        link(visit().state.club),
        visit().you.organiser && h("button.chip", { onclick: renew }, icon("turn"), t("club.renew")),
      ),
  );
}

/** @param {string} label @param {string} name @param {(name: string) => Promise<unknown>} save */
export function renaming(label, name, save) {
  const onsubmit = submitting((text) => save(text).then(() => say(t("club.saved")), complain));
  return h(
    "form.labelled",
    { key: label, onsubmit },
    h("span", { "aria-hidden": true }, label),
    h("div.row", null, nameInput(label, name, { required: true }), h("button.button", null, t("club.save"))),
  );
}

/** @param {() => Visit} visit */
export function showSettings(visit) {
  const { state, you } = visit();
  const { id, name } = state.club;
  const own = /** @type {const} */ (`clubs/${id}/members/${you.id}`);
  const stepDown = () => request("PATCH", own, { organiser: false }, true).catch(complain);
  const leave = () =>
    confirmFirst(t("club.leave"), aboutLeaving(visit()), t("club.leave.yes"), () =>
      request("DELETE", own).then(() => location.assign("#/"), complain),
    );
  const isShared = () => visit().state.club.members.filter((member) => member.organiser).length > 1;
  openDialog(
    () => t("club.settings"),
    () =>
      h(
        "div.stack.club",
        null,
        visit().you.organiser &&
          renaming(t("club.name"), name, (name) => request("PATCH", `clubs/${id}`, { name }, true)),
        renaming(t("club.your_name"), you.name, (name) => request("PATCH", own, { name }, true)),
        notificationSwitch(),
        h(
          "div.menu",
          null,
          visit().you.organiser &&
            isShared() &&
            h("button", { key: "role", onclick: stepDown }, icon("shield"), t("club.role.quit")),
          h("button", { onclick: leave }, icon("leave"), t("club.leave")),
        ),
      ),
  );
}

/** @param {Visit} visit */
function aboutLeaving({ state, you }) {
  const others = state.club.members.filter((member) => member.id !== you.id);
  if (others.length === 0) return t("club.leave.last");
  const heir = !others.some((member) => member.organiser) && t("club.leave.heir", { name: isolated(others[0].name) });
  return [t("club.leave.sure"), heir].filter(Boolean).join(" ");
}
