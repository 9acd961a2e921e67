/** A table for one exercise. Its board is that of real play, but its moves go to a teacher. */

import { GAMES } from "../games.js";
import { announce } from "../lib/announcer.js";
import { pause, Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { complain, hush } from "../lib/overlays.js";
import { preferences } from "../lib/preferences.js";
import { redraw } from "../lib/redraw.js";
import { frame } from "../table/frame.js";
import { told } from "../table/log.js";
import { Table } from "../table/table.js";

/** @typedef {import("api").View} View */
/** @typedef {import("../types.js").Child} Child */

/**
 * @typedef {object} Teacher
 * @property {(moves: string[]) => Promise<{views: View[]}>} ask What moves would bring. It changes nothing.
 * @property {(moves: string[]) => Promise<void>} play
 * @property {(piece: string) => Promise<import("api").Picked>} [pick] For one whose views are lean. Without it, they have no previews.
 *
 * @typedef {object} Note What to do, and why. A screen reader is told each new one.
 * @property {string} [place] Said first, and not shown.
 * @property {string} lead
 * @property {string} text
 * @property {"good" | "bad" | ""} [mood]
 */

let tablesMade = 0;

/** How an exercise stands. Throws if it has refused a move. @template T @param {T | null} exercise @param {import("api").Error | null} error */
export function unlessRefused(exercise, error) {
  if (error) throw new Refusal(error);
  return /** @type {T} */ (exercise);
}

export class ExerciseTable extends Table {
  /** @param {View} view @param {Teacher} teacher */
  constructor(view, teacher) {
    super(view);
    this.teacher = teacher;
    this.serial = ++tablesMade;
    // A board that is made for a table that is not live takes up nothing that an earlier one has left.
    this.board = GAMES[view.game].createBoard(this);
    this.live = true;
    this.board.receive([]);
    this.sending = false;
    /** The note that a screen reader has last been told. */
    this.said = "";
    this.forced = "";
  }

  /** Goes through views, at the pace of a bot. @param {View[]} views */
  async show(views) {
    for (const [index, view] of views.entries()) {
      if (index) await pause(1000 * preferences.pace);
      const entries = view.log.slice(this.log.length);
      Object.assign(this, { view, log: view.log, live: true });
      this.board.receive(entries);
      announce(told(this, entries, true));
      redraw();
    }
  }

  /** @override @param {string[]} moves */
  async send(moves) {
    if (this.sending) return false;
    this.sending = true;
    hush();
    try {
      await this.teacher.play(moves);
      return true;
    } catch (error) {
      complain(error);
      return false;
    } finally {
      this.sending = false;
      redraw();
    }
  }

  /** @override @param {string[]} moves */
  async preview(moves) {
    return (await this.teacher.ask(moves)).views[0];
  }

  /** @override @param {string} piece */
  async pick(piece) {
    return (await this.teacher.pick?.(piece))?.previews ?? null;
  }

  /** @override @param {string[]} moves */
  async explain(moves) {
    await this.teacher.ask(moves).catch(complain);
  }

  /** Plays a step that nobody need be asked about. If that fails, the next drawing tries again. */
  async #playForced() {
    const move = !this.sending && this.board.forcedMove();
    if (!move || this.forced) return;
    this.forced = move;
    await pause(1000 * preferences.pace);
    if (move === this.board.forcedMove() && !(await this.send([move]))) await pause(3000);
    this.forced = "";
    redraw();
  }

  /**
   * @param {object} parts
   * @param {Note} parts.note
   * @param {string} [parts.back]
   * @param {boolean} [parts.puzzle] Whether the position stands alone, with no game round it.
   * @param {Child} parts.tools
   * @param {Child} parts.panel
   * @param {Child} parts.resting The actions while there is no move to make. They take the place of the board's, and of its pieces.
   * @param {() => void} [parts.point] Marks what to tap, once the board is drawn.
   */
  render({ note, back = "#/", puzzle, tools, panel, resting, point }) {
    this.live = !resting;
    this.#playForced();
    const board = this.board.render();
    const { place = "", lead, text, mood = "" } = note;
    const words = `${place} ${lead} ${text}`.trim();
    if (words !== this.said) announce([words, !this.said && board.position?.()[0]].filter(Boolean).join(" "));
    this.said = words;
    // A board measures its elements when they are new, so it must not inherit those of the board before.
    const stage = h("div.own-stage", { key: this.serial }, board.stage);
    const parts = {
      ...board,
      stage,
      side: null,
      ...(resting ? { status: "", pieces: null, actions: resting, step: words } : {}),
    };
    const banner = h("p.guide", { key: words, class: { [mood]: mood } }, h("b", null, lead), " ", text);
    return h(
      "div.exercise",
      { class: { resting, guided: point, puzzle }, after: point },
      frame(this, parts, { back, tools, banner, panel }),
    );
  }
}
