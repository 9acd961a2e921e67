/** The player's own page: name, devices, recovery code, people, and all that is stored. */

import { becomePlayer, lost, request, respondTo, server } from "../lib/api.js";
import { nameInput, submitting } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { saveFile } from "../lib/files.js";
import { icon, iconButton } from "../lib/icons.js";
import { complain, confirmFirst, say } from "../lib/overlays.js";
import { prefer, preferences } from "../lib/preferences.js";
import { redraw } from "../lib/redraw.js";
import { homeOrMore } from "../lib/trail.js";
import { t } from "../lib/words.js";
import { askForCode, offerToJoin, showPairingCode, showRecoveryCode } from "./codes.js";
import { keepUp, me, showPlayer, signOut } from "./keeping/index.js";

/** A download or a deletion goes through every game. */
const PATIENCE = 900_000;

/** @param {string} [code] @returns {import("../types.js").Screen} */
export function playerScreen(code) {
  let name = preferences.name;
  /** @type {"download" | "delete" | null} */
  let busy = null;

  /** @param {NonNullable<typeof busy>} what @param {() => Promise<unknown>} work */
  async function during(what, work) {
    if (busy) return;
    busy = what;
    redraw();
    await work().catch(complain);
    busy = null;
    redraw();
  }

  const rename = submitting(async (text) => {
    try {
      await becomePlayer();
      const player = await request("PATCH", "me", { name: text }, true);
      prefer({ name: player.name ?? "" });
      showPlayer(player);
      say(t("me.name.saved"));
    } catch (error) {
      complain(error);
    }
  });

  function namePanel() {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      name = target.value;
    };
    const input = nameInput(t("setup.your_name"), name, { required: true, oninput });
    return panel(
      t("setup.your_name"),
      h("form.row", { onsubmit: rename }, input, h("button.button", null, t("me.name.save"))),
    );
  }

  function dataPanel() {
    const askToDelete = () =>
      confirmFirst(t("me.delete.title"), t("me.delete.sure"), t("me.delete.yes"), () => during("delete", deletePlayer));
    return panel(
      t("me.data"),
      h("p.muted", null, t("me.data.text")),
      h(
        "div.actions",
        null,
        h(
          "button.button",
          { onclick: () => during("download", download), "aria-disabled": Boolean(busy) },
          icon("download"),
          t(busy === "download" ? "me.busy" : "me.download"),
        ),
        h(
          "button.button.risky",
          { onclick: () => busy || askToDelete(), "aria-disabled": Boolean(busy) },
          icon("trash"),
          t(busy === "delete" ? "me.busy" : "me.delete"),
        ),
      ),
    );
  }

  keepUp();
  if (code) offerToJoin(code);
  return {
    render: () => [
      h("header.bar", null, iconButton("back", t("back"), { href: homeOrMore() }), h("h1", null, t("me.title"))),
      h(
        "main.page.narrow.stack.me",
        null,
        namePanel(),
        devicesPanel(),
        recoveryPanel(),
        peoplePanel(),
        server.knows_you && dataPanel(),
      ),
    ],
    title: () => `${t("me.title")} · Getaway`,
  };
}

/** @param {string} title @param {...import("../types.js").Child} content */
const panel = (title, ...content) => h("section.panel", { key: title }, h("h2", null, title), content);

/** @param {string} moment A time, or a day. */
function day(moment) {
  const local = moment.includes("T") ? moment : `${moment}T12:00`;
  return new Date(local).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });
}

function devicesPanel() {
  return panel(
    t("me.devices"),
    h("p.muted", null, t("me.devices.text")),
    me && h("ul.entries", null, me.devices.map(deviceRow)),
    h(
      "div.actions",
      null,
      h("button.button.primary", { onclick: showPairingCode }, icon("plus"), t("me.pair")),
      h("button.button", { onclick: askForCode }, icon("keys"), t("me.enter")),
    ),
  );
}

/** @param {import("api").Device} device */
function deviceRow(device) {
  const name = device.name ?? t("me.device.unknown");
  const used = device.current ? t("me.device.this") : device.seen && t("me.device.seen", { day: day(device.seen) });
  const added = t("me.device.added", { day: day(device.added) });
  return h(
    "li",
    { key: device.id },
    h("span.grow", null, h("b", null, name), h("small", null, [used, added].filter(Boolean).join(" · "))),
    iconButton("trash", t("me.remove.this", { name }), { onclick: () => askToRemove(device, name) }),
  );
}

/** @param {import("api").Device} device @param {string} name */
function askToRemove({ id, current }, name) {
  async function remove() {
    await keepUp();
    await request("DELETE", `me/devices/${id}`);
    if (current) leave();
    else await keepUp();
  }
  const lastWayIn = me?.devices.length === 1 && !me.recovery;
  const text = lastWayIn ? t("me.remove.last") : current ? t("me.remove.current") : t("me.remove.sure", { name });
  confirmFirst(t("me.remove.title"), text, t("me.remove"), () => remove().catch(complain));
}

function recoveryPanel() {
  const made = me?.recovery;
  const onclick = () =>
    made
      ? confirmFirst(t("me.recovery.again"), t("me.recovery.sure"), t("me.recovery.again"), showRecoveryCode)
      : showRecoveryCode();
  return panel(
    t("me.recovery"),
    h("p.muted", null, t("me.recovery.text"), made && ` ${t("me.recovery.made", { day: day(made) })}`),
    h("button.button", { onclick }, icon("shield"), t(made ? "me.recovery.again" : "me.recovery.make")),
  );
}

function peoplePanel() {
  /** @param {import("api").Person} person */
  function row({ id, name }) {
    const forget = () => request("DELETE", `me/people/${id}`).then(showPlayer, complain);
    const onclick = () => confirmFirst(t("me.forget.this", { name }), t("me.forget.sure"), t("me.forget"), forget);
    return h(
      "li",
      { key: id },
      h("b.grow", null, name),
      iconButton("trash", t("me.forget.this", { name }), { onclick }),
    );
  }
  return (
    Boolean(me?.people.length) &&
    panel(
      t("me.people"),
      h("p.muted", null, t("me.people.text")),
      h("ul.entries", null, me?.people.map(row)),
      h("a.button", { href: "#/results" }, icon("graph"), t("me.people.results")),
    )
  );
}

async function download() {
  await keepUp();
  const response = await respondTo("GET", "me/download", undefined, PATIENCE);
  saveFile(`getaway-${new Date().toISOString().slice(0, 10)}.json`, await response.blob().catch(lost));
}

async function deletePlayer() {
  await keepUp();
  await respondTo("DELETE", "me", undefined, PATIENCE);
  leave();
}

function leave() {
  signOut();
  location.assign("#/");
}
