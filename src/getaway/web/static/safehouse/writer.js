/**
 * Writing. Numbers are pencilled in, and can be rubbed out, until "done" sends them all at once. The server previews
 * them, so the sheet shows their effects; a reload finds them again in the browser's storage.
 */

import { announce } from "../lib/announcer.js";
import { Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { complain, confirmFirst, hush, say } from "../lib/overlays.js";
import { patched } from "../lib/patch.js";
import { redraw } from "../lib/redraw.js";
import { reuse } from "../lib/reuse.js";
import { play } from "../lib/sound.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { chameleon } from "./art.js";
import { confirmLoss } from "./roller.js";
import { dieOf, note, numbered, thrownDice } from "./tray.js";

/** @typedef {import("api").SafehouseScene} Scene */
/** @typedef {import("api").WriteOption} Write */

/** @param {string} move */
const seatOf = (move) => Number.parseInt(move, 10);

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** The write that is best by its first merit, then by its second, and so on. @param {Write[]} writes @param {(write: Write) => boolean[]} meritsOf @returns {Write | undefined} */
function foremost(writes, meritsOf) {
  const rankOf = (/** @type {Write} */ write) => meritsOf(write).reduce((rank, merit) => 2 * rank + Number(merit), 0);
  return writes
    .map((write) => ({ write, rank: rankOf(write) }))
    .sort((a, b) => b.rank - a.rank || a.write.order - b.write.order || a.write.field - b.write.field)[0]?.write;
}

/** A seat's writes into one field. There are hundreds in all, and each drawing asks for every field's. @param {Write[]} writes @param {number} seat @param {number} order @param {number} field */
function writesInto(writes, seat, order, field) {
  const byField = reuse(writes, [], () => {
    /** @type {Record<string, Write[]>} */
    const found = {};
    for (const write of writes) {
      const place = `${write.seat} ${write.order}.${write.field}`;
      found[place] = [...(found[place] ?? []), write];
    }
    return found;
  });
  return byField[`${seat} ${order}.${field}`] ?? [];
}

export class Writer {
  /** @param {import("./types.js").Table} table */
  constructor(table) {
    this.table = table;
    this.storageKey = `pencil.${table.view.id}`;
    /** @type {{turn: number, moves: string[]}} */
    this.pencil = table.live ? recall(this.storageKey, { turn: 0, moves: [] }) : { turn: 0, moves: [] };
    /** @type {Scene | null} */
    this.previewed = null;
    /** The position with the newest number in it, and none of its effects. @type {Scene | null} */
    this.unanswered = null;
    /** The sum that was tapped. @type {string | null} */
    this.colour = null;
    /** Whether every field takes the sum in hand. Otherwise each takes that of its own colour. */
    this.disguised = false;
    /** @type {string[]} */
    this.whites = [];
    /** The field that last had the focus. Null after a hint, which leaves only "done" to press. @type {string | null} */
    this.aim = "";
    /** Whether a hint has pencilled in the whole turn, and nothing has been tapped since. */
    this.hinted = false;
    /** Counts what has been pencilled in. */
    this.strokes = 0;
    /** Each change waits for the one before, so that quick taps all count. */
    this.queue = Promise.resolve();
  }

  /** The position with the pencilled numbers in it. @returns {Scene} */
  get scene() {
    return this.previewed ?? this.table.view.scene;
  }

  /** Whether the newest number's effects are still to come. */
  get waiting() {
    return this.scene === this.unanswered;
  }

  /** The seats that write on this device and are not done. */
  get seats() {
    return this.table.view.scene.phase === "write" ? this.table.acting : [];
  }

  /** @param {number} seat */
  movesOf(seat) {
    return this.pencil.moves.filter((move) => seatOf(move) === seat);
  }

  /** @param {() => unknown} change */
  enqueue(change) {
    this.queue = this.queue.then(change).then(redraw);
    return this.queue;
  }

  /** Drops what a new view has made final or void, and previews the rest against it. */
  refresh() {
    if (!this.table.live) return;
    const stillValid = () =>
      this.pencil.turn === this.table.view.scene.turn
        ? this.pencil.moves.filter((move) => this.seats.includes(seatOf(move)))
        : [];
    if (stillValid().length) this.enqueue(() => this.show(stillValid()));
    else if (this.pencil.moves.length) this.keep([], null);
    if (this.seats.length > 0) return;
    this.deselect();
    this.aim = "";
  }

  /** Pencils in again the numbers that were taken back. @param {string[]} undone */
  restore(undone) {
    const { turn } = this.table.view.scene;
    const written = undone.filter((move) => move.includes(" write ") && this.seats.includes(seatOf(move)));
    this.keep([...(this.pencil.turn === turn ? this.pencil.moves : []), ...written], null);
  }

  /** @param {string[]} moves @returns {Promise<void>} */
  async show(moves) {
    const { turn } = this.table.view.scene;
    const isCurrent = () =>
      this.table.view.scene.turn === turn && moves.every((move) => this.seats.includes(seatOf(move)));
    try {
      const view = moves.length ? await this.table.preview(moves) : null;
      if (isCurrent()) this.keep(moves, view?.scene ?? null);
    } catch (error) {
      if (!isCurrent()) return;
      // A team-mate has got home meanwhile, so that an earlier number already wins.
      if (error instanceof Refusal && error.code === "game_over") return this.show(moves.slice(0, -1));
      complain(error);
    }
  }

  /** @param {string[]} moves @param {Scene | null} scene */
  keep(moves, scene) {
    this.pencil = { turn: this.table.view.scene.turn, moves };
    this.previewed = scene;
    remember(this.storageKey, moves.length ? this.pencil : null);
  }

  deselect() {
    this.hinted = false;
    this.colour = null;
    this.disguised = false;
    this.whites = [];
  }

  /** @param {number} seat */
  freeWhites(seat) {
    return numbered(this.scene.team[seat - 1].whites.map((face) => `W${face}`));
  }

  /** @param {number} seat @param {string} id */
  toggleWhite(seat, id) {
    this.hinted = false;
    if (!this.freeWhites(seat).includes(id)) say(t("error.white_used"));
    else this.whites = this.whites.includes(id) ? this.whites.filter((other) => other !== id) : [...this.whites, id];
  }

  /** @param {number} seat @param {string} colour */
  pickSum(seat, colour) {
    if (this.scene.team[seat - 1].written.includes(colour)) say(t("error.sum_used", { colour: t(`fact.${colour}`) }));
    else Object.assign(this, { colour, aim: "", hinted: false });
  }

  /** @param {number} seat */
  toggleDisguise(seat) {
    if (this.scene.writes.some((write) => write.seat === seat && write.chameleon))
      Object.assign(this, { disguised: !this.disguised, aim: "", hinted: false });
    else say(t("safehouse.chameleon.useless"));
  }

  /** The sum whose fields are lit: the one tapped, or else the first that finishes or carries on an order. @param {number} seat */
  inHand(seat) {
    if (this.colour || this.hinted) return this.colour ?? undefined;
    const { orders } = this.scene.team[seat - 1];
    const sound = this.scene.writes.filter(
      (write) => write.seat === seat && write.chameleon === this.disguised && !write.spoils,
    );
    return foremost(sound, (write) => [write.completes, orders[write.order - 1].open, !write.whites.length])?.colour;
  }

  /** The numbers of the white dice that are being added. */
  get added() {
    return this.whites.map((id) => Number(id[1])).sort();
  }

  /** @param {string} colour */
  total(colour) {
    return this.scene.sums[colour] + sum(this.added);
  }

  /**
   * What a tap on a field would write. One that the sum fits only with white dice takes the least that will do.
   * @param {number} seat @param {number} order @param {number} field @param {string} [inHand]
   */
  target(seat, order, field, inHand = this.inHand(seat)) {
    if (this.scene.team[seat - 1].orders[order - 1].fields[field - 1].value) return null;
    const options = writesInto(this.scene.writes, seat, order, field).filter((option) =>
      this.disguised ? option.colour === inHand : !option.chameleon,
    );
    const added = String(this.added);
    const asPicked = options.find((option) => String(option.whites) === added);
    const boosted = this.whites.length ? [] : options.filter((option) => !option.spoils);
    const write =
      asPicked ?? boosted.sort((a, b) => a.whites.length - b.whites.length || sum(a.whites) - sum(b.whites))[0];
    if (!write) return null;
    const boost = asPicked ? 0 : sum(write.whites);
    const lit = write.completes || (write.colour === inHand && !write.spoils);
    return { write, boost, lit, value: this.numberOf(write) };
  }

  /** @param {Write} write */
  numberOf(write) {
    return this.scene.sums[write.colour] + sum(write.whites);
  }

  /** The field where the keyboard begins: the one it was on, or else the nearest to finishing an order. @param {number} seat */
  start(seat) {
    if (this.aim === null) return undefined;
    const { orders } = this.scene.team[seat - 1];
    const place = (/** @type {Write} */ write) => `${write.order}.${write.field}`;
    const inHand = this.inHand(seat);
    const targets = orders.flatMap(({ fields }, order) =>
      fields.flatMap((_, field) => this.target(seat, order + 1, field + 1, inHand)?.write ?? []),
    );
    const first = foremost(targets, (write) => [
      place(write) === this.aim,
      write.colour === inHand,
      !write.spoils,
      write.completes,
      orders[write.order - 1].open,
      write.whites.length === this.whites.length,
    ]);
    return first && place(first);
  }

  /** @param {number} seat @param {number} order @param {number} field */
  tap(seat, order, field) {
    this.enqueue(async () => {
      const target = this.target(seat, order, field);
      if (!target) return this.explain(seat, order, field);
      const { write, value } = target;
      if (!write.spoils || this.isCarefree(seat)) return this.write(write);
      const anyway = () => this.enqueue(() => this.write(write));
      confirmFirst(
        t("safehouse.spoils"),
        t("safehouse.spoils.text", { value, order }),
        t("safehouse.spoils.yes"),
        anyway,
      );
    });
  }

  /** The number shows at once, and what follows from it when the server has answered. @param {Write} write */
  async write(write) {
    const value = this.numberOf(write);
    const { pencil, previewed } = this;
    const path = `/team/${write.seat - 1}/orders/${write.order - 1}/fields/${write.field - 1}/value`;
    this.unanswered = patched(this.scene, [["add", path, value]]);
    this.keep([...pencil.moves, write.move], this.unanswered);
    hush();
    redraw();
    await this.show(this.pencil.moves);
    if (this.waiting) this.keep(pencil.moves, previewed);
    this.deselect();
    if (!this.pencil.moves.includes(write.move)) return;
    this.aim = "";
    this.strokes++;
    announce(t("safehouse.pencilled", { ...write, value, colour: t(`fact.${write.colour}`) }));
    play(write.completes ? "good" : "tap");
  }

  /** @param {number} seat @param {number} order @param {number} field */
  async explain(seat, order, field) {
    const { colour: own, value } = this.scene.team[seat - 1].orders[order - 1].fields[field - 1];
    if (value) return say(t("error.field_filled"));
    const colour = (this.disguised && this.inHand(seat)) || own;
    const word = colour === own ? "" : " chameleon";
    const whites = this.added.map((face) => `+W${face}`).join("");
    await this.table.explain([...this.pencil.moves, `${seat} write ${colour}${whites} ${order}.${field}${word}`]);
  }

  /** @param {number} seat */
  undo(seat) {
    return this.enqueue(async () => {
      this.deselect();
      const last = this.movesOf(seat).at(-1);
      await this.show(this.pencil.moves.filter((move) => move !== last));
      if (!last || this.pencil.moves.includes(last)) return;
      this.aim = last.split(" ")[3];
      const [order, field] = this.aim.split(".");
      announce(t("safehouse.rubbed_out", { order, field }));
    });
  }

  /** Pencils in a whole turn in place of what the seat had. @param {string[]} moves */
  tryOut(moves) {
    this.deselect();
    const others = () => this.pencil.moves.filter((move) => seatOf(move) !== seatOf(moves[0]));
    this.enqueue(async () => {
      await this.show([...others(), ...moves.filter((move) => move.includes("write"))]);
      this.hinted = true;
      this.aim = null;
      this.strokes++;
    });
  }

  /** Whether the pursuer's next steps catch a seat that could still finish an order and run. @param {number} seat */
  missesEscape(seat) {
    const { team, pursuer, goal, pool, recall, writes } = this.scene;
    const costIsFinal = team.every((player) => player.done || player.seat === seat);
    const steps = 1 + (costIsFinal && !/[^W]/.test(pool) ? recall.cost : 0);
    const { position } = team[seat - 1];
    const canRun = writes.some((write) => write.seat === seat && write.completes);
    return canRun && position < goal && pursuer + steps >= position;
  }

  /** @param {number} seat */
  finish(seat, sure = false) {
    return this.enqueue(async () => {
      if (!this.seats.includes(seat)) return;
      if (!sure && this.missesEscape(seat)) return confirmLoss("order", () => this.finish(seat, true));
      this.deselect();
      this.aim = "";
      // The number that wins the game also ends it, so nothing may follow.
      await this.table.send(this.scene.phase === "won" ? this.pencil.moves : [...this.movesOf(seat), `${seat} done`]);
    });
  }

  /** @param {number} seat @returns {import("./types.js").Dock} */
  dock(seat) {
    const { scene } = this;
    const player = scene.team[seat - 1];
    const writes = scene.writes.filter((write) => write.seat === seat);
    const freeWhites = this.freeWhites(seat);
    const who = this.table.who(seat);
    const inHand = this.inHand(seat);
    const stage = this.stage(writes, seat);
    const prompt = t(
      `safehouse.prompt.${stage}`,
      inHand ? { colour: t(`fact.${inHand}`), value: this.total(inHand) } : {},
    );
    const again = this.table.view.house_rules.reuse_whites;
    const aside = freeWhites.length ? (again ? "whites_again" : "whites") : "optional";
    const finished = this.hinted || this.isCarefree(seat) || !writes.some((write) => !write.chameleon && !write.spoils);

    /** @param {string} id */
    const whiteProps = (id) => {
      if (id[0] !== "W" || dieOf(id) === "Wx") return null;
      const chosen = this.whites.includes(id);
      const onclick = () => this.enqueue(() => this.toggleWhite(seat, id));
      const spent = !freeWhites.includes(id);
      return { "aria-pressed": chosen, "aria-keyshortcuts": spent ? null : "W", spent, onclick };
    };
    /** @param {string} colour */
    const sumOf = (colour) => {
      const spent = player.written.includes(colour);
      const onclick = () => this.enqueue(() => this.pickSum(seat, colour));
      return {
        props: { "aria-pressed": inHand === colour, "aria-keyshortcuts": colour, spent, onclick },
        total: !spent && inHand === colour ? this.total(colour) : scene.sums[colour],
      };
    };
    const disguise = () => this.enqueue(() => this.toggleDisguise(seat));

    return {
      status: who.you ? prompt : t("prompt.for", { ...who, prompt }),
      pieces: [
        ["write", "no_field"].includes(stage) && note(t(`safehouse.note.${aside}`)),
        thrownDice(scene, whiteProps, sumOf, this.hinted),
      ],
      actions: [
        h(
          "button.button",
          {
            key: `undo ${seat}`,
            "data-repeat": true,
            "aria-keyshortcuts": "Backspace",
            disabled: !this.movesOf(seat).length,
            onclick: () => this.undo(seat),
          },
          icon("undo"),
          t("undo"),
        ),
        player.chameleons[0] > 0 &&
          h(
            "button.button.disguise",
            { key: `chameleon ${seat}`, "aria-pressed": this.disguised, "aria-keyshortcuts": "C", onclick: disguise },
            chameleon(),
            h("small", null, t("safehouse.chameleon")),
          ),
        h(
          "button.button",
          {
            key: `done ${seat}`,
            class: { primary: finished || this.movesOf(seat).length },
            "data-start": true,
            "aria-keyshortcuts": "F",
            onclick: () => this.finish(seat),
          },
          icon("check"),
          t("safehouse.done"),
        ),
      ],
    };
  }

  /** Whether a seat is safe at a table where its orders then cost nothing. @param {number} seat */
  isCarefree(seat) {
    const { team, goal } = this.scene;
    return this.table.view.house_rules.safe_orders_count === false && team[seat - 1].position === goal;
  }

  /** Which prompt fits. @param {Write[]} writes @param {number} seat */
  stage(writes, seat) {
    if (this.scene.phase === "won") return "winning";
    if (this.hinted) return "hinted";
    if (this.isCarefree(seat)) return "carefree";
    const inHand = this.inHand(seat);
    const fits = writes.some(({ order, field, colour, spoils }) => {
      return colour === inHand && !spoils && this.target(seat, order, field, inHand)?.write.colour === colour;
    });
    if (fits) return this.disguised ? "disguised" : "write";
    if (inHand) return "no_field";
    if (writes.some((write) => write.chameleon && !write.spoils)) return "only_chameleon";
    if (writes.length) return "only_spoiling";
    return this.movesOf(seat).length ? "written" : "nothing";
  }
}
