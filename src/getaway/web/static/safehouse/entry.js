/** Real dice: the dock in which people tap in what they threw. */

import { h } from "../lib/dom.js";
import { say } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { die } from "./art.js";
import { dieLabel, dieOf, numbered } from "./tray.js";

const FACES = [..."12345x"];

/** @param {string} move */
const isDice = (move) => move.startsWith("dice ");

export class DiceEntry {
  /** @param {import("./types.js").Table} table */
  constructor(table) {
    this.table = table;
    this.storageKey = `dice.${table.view.id}`;
    /** The faces so far, by die, and how many throws came before them. A reload finds them in the browser's storage. */
    this.entered = recall(this.storageKey, { throws: 0, faces: /** @type {Record<string, string>} */ ({}) });
    /** The die that was tapped. Without one, the first that is blank is next. @type {number | null} */
    this.place = null;
  }

  get throws() {
    return this.table.view.moves.filter(isDice).length;
  }

  /** @param {Record<string, string>} faces */
  keep(faces) {
    this.entered = { throws: this.throws, faces };
    remember(this.storageKey, Object.keys(faces).length ? this.entered : null);
  }

  /** Faces outlast a new choice of colours, but not their throw. */
  refresh() {
    const { live, view } = this.table;
    if (!live || !view.settings.real_dice) return;
    if (this.entered.throws !== this.throws || !["throw", "roll"].includes(view.scene.phase)) this.keep({});
    if (view.scene.phase !== "roll") this.place = null;
  }

  /** Brings back the faces that were taken back, so that one can be changed. @param {string[]} undone */
  restore(undone) {
    const dice = undone.find(isDice)?.split(" ").slice(1);
    if (!dice) return;
    const ids = numbered(dice.map(([colour]) => colour));
    this.keep(Object.fromEntries(ids.map((id, place) => [id, dice[place][1]])));
  }

  /** @returns {import("./types.js").Dock} */
  dock() {
    const ids = numbered(this.table.view.scene.rolling);
    const { faces } = this.entered;
    const dice = ids.map((id) => dieOf(id) + (faces[id] ?? ""));
    const blank = ids.findIndex((id) => !faces[id]);
    const complete = blank < 0;
    const current = this.place ?? Math.max(0, blank);
    const colour = dieOf(ids[current]);
    const select = (/** @type {number | null} */ place) => {
      this.place = place;
      redraw();
    };
    const enter = (/** @type {string} */ face) => {
      this.keep({ ...faces, [ids[current]]: face });
      select(ids.every((id) => this.entered.faces[id]) ? current : null);
    };
    const slots = dice.map((name, place) =>
      h(
        "button.die-button",
        { "aria-label": dieLabel(name), "aria-pressed": place === current, onclick: () => select(place) },
        die(name),
      ),
    );
    const keys = FACES.map((face) =>
      h(
        "button.die-button",
        {
          "aria-label": dieLabel(colour + face),
          "aria-keyshortcuts": face === "x" ? "6" : face,
          "data-repeat": true,
          "data-start": !complete,
          onclick: () => enter(face),
        },
        die(colour + face),
      ),
    );
    const status = complete ? t("safehouse.entry.check") : t("safehouse.entry.prompt", { colour: t(`fact.${colour}`) });
    const onclick = () => (complete ? this.table.send([`dice ${dice.join(" ")}`]) : say(status));
    return {
      status,
      pieces: h("div.entry", { "data-arrows": true }, h("div.entered", null, slots), h("div.faces", null, keys)),
      actions: h(
        "button.button.primary",
        { key: "enter", "aria-disabled": !complete, "data-start": complete, onclick },
        t("safehouse.entry.confirm"),
      ),
    };
  }
}
