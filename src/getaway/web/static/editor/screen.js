/** What the editors of all games share: the shelf, undo, the verdict, and what can be done with a set. */

import { lost, request } from "../lib/api.js";
import { dropdown } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { closeDialog, confirmFirst, openDialog, say } from "../lib/overlays.js";
import { afterRedraw, redraw } from "../lib/redraw.js";
import { homeOrMore } from "../lib/trail.js";
import { t } from "../lib/words.js";
import { showSetup, usualSeats } from "../screens/setup.js";
import { Desk } from "./desk.js";
import { exportSet, importSet, showPrint } from "./files.js";
import { houseRulesPanel } from "./house-rules.js";
import { explain } from "./problems.js";
import { showTrial } from "./trial.js";

/** @typedef {import("../types.js").Child} Child */
/** @typedef {import("./shelf.js").SetData} SetData */
/** @typedef {import("./desk.js").Problem} Problem */
/**
 * What `createEditor(desk)` in a game's editor.js gives. It marks the places of `desk.problems` with `aria-invalid` or
 * `data-wrong`.
 * @typedef {object} GameEditor
 * @property {() => {main: Child, side: Child}} render
 * @property {() => SetData} blank The least that a set can start from.
 * @property {(facts: Record<string, any>) => void} [reveal] Brings the place of a mistake onto the screen.
 */

const LONGEST_NAME = 60;

/** @param {import("../types.js").Game} game @param {AbortSignal} closed */
export async function openEditor(game, closed) {
  const [module, standard] = await Promise.all([
    import(`../${game.name}/editor.js`).catch(lost),
    request("GET", `sets/standard/${game.name}`),
    loadStyle(`static/${game.name}/editor.css`, closed),
  ]);
  const desk = new Desk(game.name, standard, closed);
  /** @type {GameEditor} */
  const editor = module.createEditor(desk);
  addEventListener("keydown", (event) => undoByKey(desk, event), { signal: closed });

  /** @param {Problem} problem */
  function showProblem(problem) {
    // For one drawing it is the only one that is marked, which is how its place is found.
    desk.sought = problem;
    editor.reveal?.(problem.facts);
    afterRedraw(() => {
      const place = document.querySelector('.editor :is([data-wrong], [aria-invalid="true"])');
      desk.sought = null;
      redraw();
      place?.scrollIntoView({ block: "center" });
      const control = place?.matches("input") ? place : place?.querySelector("button, input");
      /** @type {HTMLElement | undefined} */ (control)?.focus({ preventScroll: true });
    });
  }

  /** @param {(set: SetData) => unknown} action */
  const ifValid = (action) => async () => {
    if (await desk.isValid()) return action(desk.data);
    const [first] = desk.problems;
    if (!first) return;
    say(explain(first));
    showProblem(first);
  };
  const play = ifValid((set) => showSetup(game, { seats: usualSeats(game), set }));

  function render() {
    const { main, side } = editor.render();
    const tools = h(
      "div.set-tools",
      null,
      h("button.button", { onclick: ifValid((set) => showTrial(game, set)) }, icon("graph"), t("editor.test")),
      h("button.button", { onclick: ifValid(showPrint) }, icon("print"), t("editor.print")),
      h("button.button", { onclick: ifValid(exportSet) }, icon("download"), t("editor.export")),
      importButton(desk),
    );
    return [
      bar(game, desk),
      h(
        "main.page.editor",
        null,
        h("section.panel.set-shelf", null, shelfControls(desk, editor), tools),
        h("div.set-main", null, main),
        h("div.set-side.stack", null, side, houseRulesPanel(desk)),
        h(
          "div.set-verdict",
          { class: { several: desk.problems.length > 1 } },
          h("div.grow", { role: "status" }, verdict(desk, showProblem)),
          h("button.button.primary", { onclick: play }, icon("play"), t("editor.play")),
        ),
      ),
    ];
  }
  return { render, title: () => `${t("editor.title", { game: t(game.name) })} · Getaway` };
}

/** @param {string} href @param {AbortSignal} closed */
function loadStyle(href, closed) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  closed.addEventListener("abort", () => link.remove());
  return new Promise((resolve) => Object.assign(link, { onload: resolve, onerror: resolve }));
}

/** @param {import("../types.js").Game} game @param {Desk} desk */
function bar(game, desk) {
  const { past, future } = desk.history;
  /** @param {"undo" | "redo"} way @param {unknown[]} steps */
  const travel = (way, steps) =>
    iconButton("undo", t(`editor.${way}`), {
      class: { [way]: true },
      "data-repeat": true,
      "aria-disabled": steps.length === 0,
      onclick: () => desk[way](),
    });
  return h(
    "header.bar.editor-bar",
    null,
    iconButton("back", t("back"), { href: homeOrMore() }),
    h("h1", null, t("editor.title", { game: t(game.name) })),
    travel("undo", past),
    travel("redo", future),
  );
}

/** @param {Desk} desk @param {KeyboardEvent} event */
function undoByKey(desk, event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || document.querySelector("dialog")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) desk.redo();
  else desk.undo();
}

/** @param {Desk} desk @param {GameEditor} editor */
function shelfControls(desk, editor) {
  const name = desk.data.name.trim() || t("editor.unnamed");
  /** @type {[string, string][]} */
  const options = desk.entries.map(({ id, data }) => [id, data.name.trim() || t("editor.unnamed")]);
  const picker = dropdown(t("editor.sets"), options, desk.entry.id, (id) => desk.open(id));
  const remove = () =>
    confirmFirst(t("editor.delete"), t("editor.delete.sure", { name }), t("editor.delete.yes"), () => desk.remove());
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    desk.edit((data) => Object.assign(data, { name: target.value }), "name");
  return [
    options.length > 1 && h("label.row", null, h("span.muted", null, t("editor.sets")), picker),
    h(
      "div.row",
      null,
      h("input.set-name", {
        "aria-label": t("editor.key.name"),
        placeholder: t("editor.key.name"),
        value: desk.data.name,
        maxlength: LONGEST_NAME,
        dir: "auto",
        autocomplete: "off",
        oninput,
      }),
      h("button.chip", { onclick: () => showNew(desk, editor) }, icon("plus"), t("editor.new")),
      desk.isStored && iconButton("trash", t("editor.delete"), { onclick: remove }),
    ),
  ];
}

/** @param {Desk} desk @param {GameEditor} editor */
function showNew(desk, editor) {
  const name = t("editor.my_set");
  /** @param {"book" | "copy" | "pencil"} sign @param {string} key @param {SetData} data */
  const option = (sign, key, data) => {
    const onclick = () => {
      closeDialog();
      desk.add(data);
    };
    return h("button.button", { onclick }, icon(sign), t(`editor.new.${key}`));
  };
  openDialog(
    () => t("editor.new.title"),
    () => [
      option("book", "standard", { ...desk.standard, name }),
      desk.isStored && option("copy", "copy", desk.data),
      option("pencil", "blank", { ...editor.blank(), name }),
    ],
  );
}

/** @param {Desk} desk */
function importButton(desk) {
  async function onchange(/** @type {{target: HTMLInputElement}} */ { target }) {
    const file = target.files?.[0];
    if (file) await importSet(desk, file);
    target.value = "";
  }
  const input = h("input.unseen", { type: "file", onchange });
  return h("label.button", null, input, icon("upload"), t("editor.import"));
}

/** @param {Desk} desk @param {(problem: Problem) => void} showProblem */
function verdict(desk, showProblem) {
  const lines = desk.problems.map((problem) =>
    h("button.wrong", { onclick: () => showProblem(problem) }, icon("warning"), h("span", null, explain(problem))),
  );
  if (lines.length > 1)
    return [h("b", null, t("editor.mistakes", { count: lines.length })), h("div.mistakes", null, lines)];
  if (lines.length) return lines;
  if (desk.unsaved) return h("p.wrong", null, icon("warning"), t("editor.unsaved"));
  return h("p.right", null, icon("check"), t(desk.isStored ? "editor.saved" : "editor.untouched"));
}
