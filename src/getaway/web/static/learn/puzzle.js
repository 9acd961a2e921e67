/** One puzzle. The server judges each move and answers for the other side. */

import { lost, Refusal, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { complain, hush, openDialog } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { play } from "../lib/sound.js";
import { t } from "../lib/words.js";
import { showRules } from "../screens/rules.js";
import { confetti } from "../table/ending.js";
import { logList } from "../table/log.js";
import { fetchCollection, lastOpened, nextPuzzle } from "./collection.js";
import { listAddress, noteSeen, noteSolved, puzzleTally, solvedIn } from "./progress.js";
import { showLink } from "./share.js";
import { ExerciseTable, unlessRefused } from "./table.js";

/** @typedef {import("api").Puzzle} Puzzle */

/** @type {import("../screens/later.js").Opener} */
export async function open(game, wanted, closed) {
  const script = import(`../${game.name}/learn/index.js`).catch(lost);
  const [collection, { puzzleWords }] = await Promise.all([fetchCollection(game.name), script]);
  const number = wanted ? Number(wanted) : collection.today;
  if (!(Number.isInteger(number) && number >= 1 && number <= collection.count))
    throw new Refusal({ code: "no_puzzle", facts: { count: collection.count } });
  const puzzle = await consult(game, number, {});
  lastOpened[game.name] = number;
  return new PuzzleScreen(game, puzzleWords, collection, number, puzzle, closed);
}

/** @param {import("../types.js").Game} game @param {number} number @param {import("api").PuzzleMoves} body */
async function consult(game, number, body) {
  const { puzzle, error } = await request("POST", `puzzles/${game.name}/${number}`, body, true);
  return unlessRefused(puzzle, error);
}

class PuzzleScreen {
  /**
   * @param {import("../types.js").Game} game
   * @param {import("./types.js").PuzzleWords} words
   * @param {import("api").Puzzles} collection
   * @param {number} number
   * @param {Puzzle} start
   * @param {AbortSignal} closed
   */
  constructor(game, words, collection, number, start, closed) {
    this.game = game;
    this.words = words;
    this.collection = collection;
    this.number = number;
    this.start = start;
    this.closed = closed;
    this.puzzle = start;
    /** @type {string[]} */
    this.moves = [];
    /** Whether each next move of the solution is being shown. */
    this.revealing = false;
    this.table = this.#newTable();
  }

  /** @param {string[]} moves @returns {Promise<Puzzle>} */
  async #ask(moves, reveal = false) {
    const body = { moves: [...this.moves, ...moves], reveal };
    return consult(this.game, this.number, body);
  }

  #newTable() {
    /** @type {ExerciseTable} */
    const table = new ExerciseTable(this.start.views[0], {
      ask: (moves) => this.#ask(moves),
      play: (moves) => this.#play(table, moves),
    });
    return table;
  }

  /** @param {ExerciseTable} table @param {string[]} moves */
  async #play(table, moves) {
    const puzzle = await this.#ask(moves, this.revealing);
    await table.show(puzzle.views);
    if (table !== this.table || this.closed.aborted) return;
    this.moves.push(...moves);
    this.#accept(puzzle);
    if (puzzle.solved) noteSolved(this.game.name, this.number);
    if (puzzle.solved || puzzle.failure) play(puzzle.solved ? "won" : "lost");
  }

  /** @param {Puzzle} puzzle */
  #accept(puzzle) {
    this.puzzle = puzzle;
    if (puzzle.solution.length) this.table.board.tryOut(puzzle.solution);
    redraw();
  }

  restart() {
    Object.assign(this, { puzzle: this.start, moves: [], revealing: false, table: this.#newTable() });
    hush();
  }

  async reveal() {
    if (this.table.sending) return;
    // What has only been tried on the board must not get in the solution's way.
    if (this.puzzle.solved || this.puzzle.failure || !this.moves.length) this.restart();
    const { table } = this;
    const made = this.moves.length;
    try {
      const puzzle = await this.#ask([], true);
      if (table !== this.table || table.sending || made !== this.moves.length) return;
      // The moves that are already made lead nowhere.
      if (!puzzle.solution.length) return void this.#revealFromTheStart();
      this.revealing = true;
      noteSeen(this.game.name, this.number);
      this.#accept(puzzle);
    } catch (error) {
      complain(error);
    }
  }

  #revealFromTheStart() {
    this.restart();
    this.reveal();
  }

  /** Whether it is among those that I have solved. */
  get #counts() {
    return solvedIn(this.game.name).includes(this.number);
  }

  get #nextAddress() {
    return `#/puzzles/${this.game.name}/${nextPuzzle(this.game.name, this.collection, this.number)}`;
  }

  get #name() {
    return t(this.number === this.collection.today ? "puzzle.today" : "puzzle.number", { number: this.number });
  }

  title() {
    return `${this.#name} · ${t(this.game.name)} · Getaway`;
  }

  render() {
    const { solved, failure } = this.puzzle;
    const [lead, text] = this.#note();
    const table = this.table.render({
      note: { place: `${this.#name}.`, lead, text, mood: solved ? "good" : failure ? "bad" : "" },
      back: listAddress(this.game.name),
      puzzle: true,
      tools: this.#tools(),
      panel: [
        h("div.chips", null, this.#links()),
        this.table.log.length > 0 && [h("h2", null, t("log")), logList(this.table)],
      ],
      resting: (solved || failure) && this.#waysOn(),
    });
    return [table, solved && this.#counts && !this.revealing && confetti()];
  }

  #note() {
    const { task, solved, failure, solution } = this.puzzle;
    const name = this.words.taskName(task);
    /** @param {string} key */
    const said = (key) => t(`${this.game.name}.puzzle.${key}`, { ...task, ...failure });
    if (solved && (this.revealing || !this.#counts)) return [t("puzzle.seen"), said(`solved.${name}`)];
    if (solved) return [t("puzzle.solved"), `${said(`solved.${name}`)} ${this.#tally()}`];
    if (failure) return [t("puzzle.failed"), said(`failed.${failure.code}`)];
    if (this.revealing) return [t("puzzle.solution"), this.words.solution(solution, this.table.view.scene)];
    if (task.answered) return [t("puzzle.so_far"), said("go_on")];
    return [said(`task.${name}`), said(`task.${name}.text`)];
  }

  #tally() {
    return t("puzzle.tally", puzzleTally(this.game.name));
  }

  #waysOn() {
    if (this.puzzle.solved)
      return [
        h("button.button", { key: "share", onclick: () => this.#share() }, t("puzzle.share")),
        h("a.button.primary", { href: this.#nextAddress, "data-start": true }, t("puzzle.next"), icon("next")),
      ];
    return [
      h("button.button", { key: "reveal", onclick: () => this.reveal() }, icon("bulb"), t("puzzle.reveal")),
      h(
        "button.button.primary",
        { key: "again", "data-start": true, onclick: () => this.restart() },
        icon("undo"),
        t("puzzle.again"),
      ),
    ];
  }

  #share() {
    showLink(`#/puzzles/${this.game.name}/${this.number}`);
  }

  #links() {
    const { game } = this;
    return [
      h("a.chip", { href: listAddress(game.name) }, icon("list"), t("puzzle.list")),
      h("button.chip", { onclick: () => this.#share() }, icon("copy"), t("puzzle.share")),
      this.number !== this.collection.today && h("a.chip", { href: `#/puzzles/${game.name}` }, t("puzzle.today")),
      h("button.chip", { onclick: () => showRules(game) }, icon("book"), t("menu.rules")),
      h("a.chip", { href: `#/learn/${game.name}` }, t("lesson.title", { game: t(game.name) })),
    ];
  }

  #tools() {
    const showMenu = () =>
      openDialog(
        () => this.#name,
        () => [h("p", null, this.#tally()), h("div.chips", null, this.#links())],
      );
    return [
      h(
        "div.caption",
        null,
        this.#name,
        this.#counts && h("span", { role: "img", "aria-label": t("puzzle.solved") }, icon("check")),
      ),
      iconButton("bulb", t("puzzle.reveal"), { onclick: () => this.reveal() }),
      iconButton("undo", t("puzzle.restart"), { onclick: () => this.restart() }),
      iconButton("last", t("puzzle.next"), { href: this.#nextAddress }),
      iconButton("menu", t("menu"), { onclick: showMenu, class: { "narrow-only": true } }),
    ];
  }
}
