/** Steps a board through a table's game, for the replay and the review. */

import { GAMES, hasBoard } from "../games.js";
import { Refusal, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { complain } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { told } from "./log.js";
import { Table } from "./table.js";

/** @typedef {import("api").View} View */

const STEP_TIME = 1000;

/** @param {string} id @param {number} moves @returns {Promise<View>} */
const viewAfter = (id, moves) => request("GET", `tables/${id}?at=${moves}&log_from=${moves}&lean=true`);

export class Playback {
  /** @param {string} id */
  static async load(id) {
    const { game, log, scene } = await request("GET", `tables/${id}?lean=true`);
    if (!hasBoard(game)) throw new Refusal({ code: "unknown_game" });
    if (!scene) throw new Refusal({ code: "not_started" });
    return new Playback(new Table(await viewAfter(id, 0)), log);
  }

  /** @param {Table} table @param {import("api").LogEntry[]} log */
  constructor(table, log) {
    this.table = table;
    this.log = log;
    this.board = GAMES[table.view.game].createBoard(table);
    /** The move numbers that show something new, after 0 for the start. */
    this.stops = [0, ...log.filter((entry) => told(table, [entry])).map((entry) => entry.n)];
    this.lastStop = this.stops.length - 1;
    this.stop = 0;
    this.timer = 0;
  }

  /** The stop that shows the game after so many moves. @param {number} moves */
  stopAt(moves) {
    return this.stops.findLastIndex((stop) => stop <= moves);
  }

  /** @param {number} wanted */
  async #go(wanted) {
    const { table, stops, log } = this;
    const target = Math.max(0, Math.min(this.lastStop, wanted));
    const steppedOn = target === this.stop + 1;
    this.stop = target;
    if (target === this.lastStop) this.pause();
    const view = await viewAfter(table.view.id, stops[target]).catch(complain);
    if (!view || target !== this.stop) return;
    Object.assign(table, { view, log: log.slice(0, stops[target]) });
    this.board.receive(steppedOn ? log.slice(stops[target - 1], stops[target]) : []);
    redraw();
  }

  /** @param {number} stop */
  jump(stop) {
    this.pause();
    this.#go(stop);
    document.querySelector(".stage")?.scrollIntoView();
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    redraw();
  }

  #play() {
    this.timer = setInterval(() => this.#go(this.stop + 1), STEP_TIME);
    this.#go(this.stop === this.lastStop ? 0 : this.stop + 1);
  }

  /** Lets the arrow keys step. @param {KeyboardEvent} event */
  handleEvent(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !(/** @type {Element} */ (event.target).closest("input, dialog, [data-arrows]")))
      this.jump(this.stop + step);
  }

  slider() {
    const oninput = (/** @type {{target: HTMLInputElement}} */ event) => this.jump(event.target.valueAsNumber);
    const label = t("replay.position");
    return h("input.slider", {
      type: "range",
      min: 0,
      max: this.lastStop,
      value: this.stop,
      oninput,
      "aria-label": label,
    });
  }

  buttons() {
    /** @param {"first" | "back" | "next" | "last"} name @param {() => number} target */
    const button = (name, target) =>
      iconButton(name, t(`replay.${name}`), { onclick: () => this.jump(target()), "data-repeat": true });
    const toggle = this.timer ? "pause" : "play";
    return h(
      "div.replay-controls",
      null,
      button("first", () => 0),
      button("back", () => this.stop - 1),
      iconButton(toggle, t(`replay.${toggle}`), {
        onclick: () => (this.timer ? this.pause() : this.#play()),
        class: { primary: true },
      }),
      button("next", () => this.stop + 1),
      button("last", () => this.lastStop),
    );
  }
}
