/** Pairing and recovery: showing a code, and joining the player whose code it is. */

import { becomePlayer, Refusal, reasonOf, request, server } from "../lib/api.js";
import { submitting } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { saveFile } from "../lib/files.js";
import { icon } from "../lib/icons.js";
import { closeDialog, complain, openDialog, say } from "../lib/overlays.js";
import { preferences } from "../lib/preferences.js";
import { redraw } from "../lib/redraw.js";
import { listed, t } from "../lib/words.js";
import { linkPanel, publicAddress } from "../table/links.js";
import { keepUp, me, showPlayer } from "./keeping/index.js";

const LOOK_EVERY = 2000;
const GOOD_FOR = 600_000;

/** @param {string} code */
const shown = (code) => h("p.code", { translate: "no" }, code);
const address = () => publicAddress() ?? location.href.split("#")[0];

export async function showPairingCode() {
  try {
    await becomePlayer();
    await keepUp();
    const { code, long_code } = await request("POST", "me/pairing");
    const devices = me?.devices.map(({ id }) => id) ?? [];
    const expires = Date.now() + GOOD_FOR;
    const isOpen = () => document.querySelector("dialog .code")?.textContent === code;
    openDialog(
      () => t("me.pair"),
      () =>
        Date.now() < expires
          ? [
              h("p", { id: "dialog-text" }, t("me.pair.text")),
              shown(code),
              linkPanel(`#/me/${long_code}`),
              h("p.muted", null, t("me.pair.private")),
            ]
          : [
              h("p", null, t("me.pair.expired")),
              h("button.button.primary", { onclick: showPairingCode }, t("me.pair.again")),
            ],
    );
    const looking = setInterval(async () => {
      if (!isOpen()) return clearInterval(looking);
      redraw();
      const player = await request("GET", "me", undefined, false).catch(() => null);
      if (!isOpen() || !player?.devices.some(({ id }) => !devices.includes(id))) return;
      closeDialog();
      say(t("me.pair.done"));
      showPlayer(player);
      keepUp();
    }, LOOK_EVERY);
  } catch (error) {
    complain(error);
  }
}

export async function showRecoveryCode() {
  try {
    await becomePlayer();
    const { code } = await request("POST", "me/recovery");
    const heading = () => ["Getaway", t("me.recovery"), preferences.name].filter(Boolean).join(" · ");
    const how = () => t("me.recovery.how", { address: address() });
    const save = () => {
      // Without the mark, older editors on Windows garble umlauts.
      const text = `\ufeff${[heading(), code, how(), `${address()}#/me/${code}`].join("\r\n\r\n")}\r\n`;
      saveFile(`${t("me.recovery.file")}.txt`, new Blob([text], { type: "text/plain" }));
    };
    openDialog(
      () => t("me.recovery"),
      () => [
        h("p", { id: "dialog-text" }, t("me.recovery.keep")),
        h(
          "div.stack.recovery",
          null,
          h("h3", null, heading()),
          shown(code),
          publicAddress() && linkPanel(`#/me/${code}`),
          h("p.muted", null, how()),
        ),
        h(
          "div.actions.pinned",
          null,
          h("button.button", { onclick: () => print() }, icon("print"), t("me.recovery.print")),
          h("button.button.primary", { onclick: save }, icon("download"), t("me.recovery.save")),
        ),
      ],
    );
    keepUp();
  } catch (error) {
    complain(error);
  }
}

export const askForCode = () => codeForm("", null);

/** @param {string} typed @param {string | null} problem */
function codeForm(typed, problem) {
  let asking = false;
  const onsubmit = submitting((text) => {
    if (asking) return;
    asking = true;
    return offerToJoin(text.split("/").at(-1) ?? "");
  });
  const input = {
    "aria-label": t("me.code"),
    placeholder: "XXXX-XXXX",
    value: typed,
    required: true,
    autofocus: true,
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
  };
  openDialog(
    () => t("me.enter"),
    () =>
      h(
        "form.stack",
        { onsubmit },
        h("p", { id: "dialog-text" }, t("me.enter.text")),
        h("input.code", input),
        problem && h("p.warning", { role: "alert" }, problem),
        h("button.button.primary", null, t("me.enter.go")),
      ),
  );
}

/** Says whose code it is, and asks. @param {string} code */
export async function offerToJoin(code) {
  try {
    const owner = await request("POST", "me/pair/preview", { code: code.slice(0, 100) });
    if (owner.yours) return codeForm("", t("me.join.yours"));
    const devices = [...new Set(owner.devices.map((name) => name ?? t("me.device.unknown")))];
    let joining = false;
    const onclick = async () => {
      if (joining) return;
      joining = true;
      await join(code).catch((error) => codeForm(code, reasonOf(error)));
    };
    openDialog(
      () => (owner.name ? t("me.join.title", { name: owner.name }) : t("me.join.nameless")),
      () => [
        h(
          "p",
          { id: "dialog-text" },
          t("me.join.games", { count: owner.games }),
          devices.length > 0 &&
            ` ${t("me.join.devices", { devices: listed(devices.map((name) => name.replace(/, (.*)/, " ($1)"))) })}`,
        ),
        server.knows_you && h("p", null, t("me.join.merge")),
        owner.running_together > 0 && h("p.warning", null, t("me.join.together", { count: owner.running_together })),
        h("p.warning", null, t("me.join.careful")),
        h(
          "div.actions",
          null,
          h("button.button", { onclick: closeDialog, autofocus: true }, t("cancel")),
          h("button.button.primary", { onclick }, t("me.join")),
        ),
      ],
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    codeForm(code, reasonOf(error));
  }
}

/** With a token of its own first, this device has joined even if the answer is lost. @param {string} code */
async function join(code) {
  await becomePlayer();
  await keepUp();
  await request("POST", "me/pair", { code });
  await keepUp();
  addEventListener("hashchange", () => say(t("me.join.done")), { once: true });
  location.assign("#/");
}
