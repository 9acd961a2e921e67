/** Real dice: the dock in which people tap in what they threw. */

import { h } from "../lib/dom.js";
import { say } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { die } from "./art.js";
import { dieLabel } from "./tray.js";

const FACES = [..."12345x"];

export class DiceEntry {
  /** @param {import("../table/table.js").Table} table */
  constructor(table) {
    this.table = table;
    /** The faces so far, by the place of their die. @type {string[]} */
    this.faces = [];
    this.place = 0;
  }

  clear() {
    this.faces = [];
    this.place = 0;
  }

  /** @returns {import("./types.js").Dock} */
  dock() {
    const colours = [.../** @type {import("./types.js").Scene} */ (this.table.view.scene).rolling];
    const dice = colours.map((colour, place) => colour + (this.faces[place] ?? ""));
    const complete = dice.every((name) => name.length === 2);
    const colour = colours[this.place];
    const select = (/** @type {number} */ place) => {
      this.place = place;
      redraw();
    };
    const enter = (/** @type {string} */ face) => {
      this.faces[this.place] = face;
      const next = colours.findIndex((_, place) => !this.faces[place]);
      select(next < 0 ? this.place : next);
    };
    const slots = dice.map((name, place) =>
      h(
        "button.die-button",
        { "aria-label": dieLabel(name), "aria-pressed": place === this.place, onclick: () => select(place) },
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
