/** Sets as files: TOML in and out, and the PDF. */

import { lost, request, respondTo } from "../lib/api.js";
import { choice } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { saveFile } from "../lib/files.js";
import { icon } from "../lib/icons.js";
import { closeDialog, complain, openDialog, say } from "../lib/overlays.js";
import { LANGUAGES, preferences } from "../lib/preferences.js";
import { redraw } from "../lib/redraw.js";
import { recall, remember } from "../lib/storage.js";
import { hasText, t } from "../lib/words.js";
import { explain } from "./problems.js";

/** @typedef {import("./shelf.js").SetData} SetData */

const PATIENCE = 60_000;
const LARGEST_FILE = 256 * 1024;

/** @param {string} action @param {{set: SetData}} body @param {string} ending */
async function download(action, body, ending) {
  const response = await respondTo("POST", `sets/${action}`, body, PATIENCE);
  const words = `${body.set.game} ${body.set.name}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const name = [...words.join("-")].slice(0, 60).join("");
  saveFile(`${name}.${ending}`, await response.blob().catch(lost));
}

/** @param {SetData} set */
export const exportSet = (set) => download("export", { set }, "toml").catch(complain);

/** @param {import("./desk.js").Desk} desk @param {File} file */
export async function importSet(desk, file) {
  /** @param {string[]} lines */
  const refuse = (...lines) =>
    openDialog(
      () => t("editor.import.failed"),
      () => [h("b.file-name", null, file.name), lines.map((line) => h("p.file-name", null, line))],
    );
  if (file.size > LARGEST_FILE) return refuse(t("editor.import.too_large"));
  const answer = await request("POST", "sets/import", file).catch(complain);
  if (!answer) return;
  if (answer.error) return refuse(...answer.errors.map((mistake) => explain(mistake, true)), t("editor.import.fix"));
  const set = /** @type {import("./shelf.js").SetData} */ (answer.set);
  if (set.game !== desk.game) return refuse(t("editor.import.other_game", { game: t(set.game) }));
  desk.add(set);
  say(t("editor.import.done", { name: desk.data.name }));
}

/** @param {SetData} set */
export function showPrint(set) {
  const onLetter = /-(US|CA|MX|PH)$/.test(navigator.language);
  const job = { set, language: preferences.language, paper: recall("paper", onLetter ? "letter" : "a4"), backs: false };
  const backs = `editor.${set.game}.print.backs`;
  let busy = false;

  async function onclick() {
    if (busy) return;
    busy = true;
    redraw();
    remember("paper", job.paper);
    await download("print", job, "pdf").then(closeDialog, complain);
    busy = false;
    redraw();
  }

  /** @param {"language" | "paper"} key @param {Record<string, string>} options */
  const row = (key, options) =>
    choice(t(`editor.print.${key}`), Object.entries(options), job[key], (value) =>
      Object.assign(job, { [key]: value }),
    );
  openDialog(
    () => t("editor.print.title"),
    () => [
      h("p", null, t(`editor.${set.game}.print`)),
      row("language", LANGUAGES),
      row("paper", { a4: "A4", letter: "US Letter" }),
      hasText(backs) && [
        choice(
          t(backs),
          [
            [false, t("editor.print.no_backs")],
            [true, t("editor.print.backs")],
          ],
          job.backs,
          (value) => Object.assign(job, { backs: value }),
        ),
        job.backs && h("p.muted", null, t("editor.print.backs.text")),
      ],
      h(
        "div.actions.pinned",
        null,
        h(
          "button.button.primary",
          { onclick, "aria-disabled": busy },
          icon("download"),
          t(busy ? "editor.print.busy" : "editor.print.go"),
        ),
      ),
    ],
  );
}
