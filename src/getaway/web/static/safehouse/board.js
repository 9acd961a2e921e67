/** Puts the track, the sheets and the dock together. */

import { h } from "../lib/dom.js";
import { say } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { play } from "../lib/sound.js";
import { t } from "../lib/words.js";
import { chase } from "./chase.js";
import { desk } from "./desk.js";
import { isClose } from "./dread.js";
import { DiceEntry } from "./entry.js";
import { positionInWords } from "./position.js";
import { Roller } from "./roller.js";
import { shownDice } from "./tray.js";
import { Writer } from "./writer.js";

/** @typedef {import("api").SafehouseScene} Scene */

const TIPS = ["throw", "write", "recall"];
/** @type {Record<string, import("../lib/sound.js").Tune>} */
const SOUNDS = { dice: "rattle", pursuer: "step", order: "good" };

/** @param {import("./types.js").Table} table @returns {import("./types.js").Board} */
export function createBoard(table) {
  const roller = new Roller(table);
  const writer = new Writer(table);
  const entry = new DiceEntry(table);
  let shown = table.mySeats[0] ?? 1;
  let writingSeats = "";

  /** @param {import("./types.js").LogEntry[]} entries */
  function receive(entries) {
    writer.refresh();
    entry.refresh();
    if (entries.length) roller.startOver();
    if (String(writer.seats) !== writingSeats) shown = writer.seats[0] ?? shown;
    const { phase, roller: rolling } = table.view.scene;
    if (entries.length && phase === "throw" && table.mySeats.includes(rolling)) shown = rolling;
    writingSeats = String(writer.seats);
    const events = entries.flatMap(({ events }) => events);
    if (!table.live) shown = events.findLast((event) => event.type === "write")?.seat ?? table.view.to_move[0] ?? shown;
    const tune = events.map((event) => SOUNDS[event.type]).find(Boolean);
    const { scene, over } = table.view;
    if (tune === "step" && isClose(scene) && !over) play(scene.lead <= 2 ? "racing" : "heart");
    else if (tune) play(tune);
  }

  /** The fields that this turn has filled. @param {number} seat */
  function freshFields(seat) {
    const events = table.log.slice(-40).flatMap(({ events }) => events);
    const thisTurn = events.slice(events.findLastIndex((event) => event.type === "dice") + 1);
    const written = thisTurn
      .filter((event) => event.type === "write")
      .filter((event) => event.seat === seat)
      .map((event) => `${event.order}.${event.field}`);
    return [...written, ...writer.movesOf(seat).map((move) => move.split(" ")[3])];
  }

  /** @param {number} order @param {number} field */
  function tap(order, field) {
    if (writer.seats.includes(shown)) writer.tap(shown, order, field);
    else say(table.mySeats.includes(shown) ? t("safehouse.not_now") : t("safehouse.not_mine", table.who(shown)));
  }

  /** @param {string} place */
  function aim(place) {
    writer.aim = place;
  }

  /** @returns {import("./sheet.js").Pen} */
  function pen() {
    const writing = writer.seats.includes(shown);
    const fresh = freshFields(shown);
    const inHand = writer.inHand(shown);
    return {
      target: (order, field) => (writing ? writer.target(shown, order, field, inHand) : null),
      isFresh: (order, field) => fresh.includes(`${order}.${field}`),
      start: writing ? writer.start(shown) : undefined,
      waiting: writer.waiting,
      tap,
      aim,
    };
  }

  /** @param {Scene} scene @returns {import("./types.js").Dock} */
  function dock(scene) {
    const { phase } = table.view.scene;
    if (phase === "throw") return roller.throwing();
    if (phase === "roll" && table.live && table.view.chance_due) return entry.dock();
    if (phase === "roll") {
      const inTheAir = shownDice({ ...scene, dice: [...scene.dice, ...scene.rolling], sums: {} });
      return { status: roller.status("roll"), pieces: inTheAir, actions: null };
    }
    if (phase === "help") return roller.helping();
    if (phase === "recall") return roller.recalling();
    if (writer.seats.includes(shown)) return writer.dock(shown);
    const [mine] = writer.seats;
    const status = mine
      ? t("safehouse.looking", table.who(shown))
      : t("safehouse.waiting.write", table.who(...table.view.waiting_for));
    const back =
      mine &&
      h(
        "button.button.primary",
        { key: "back", "data-start": true, onclick: () => show(mine) },
        t("safehouse.back_to_sheet"),
      );
    return { status, pieces: shownDice(scene), actions: back };
  }

  /** @param {number} seat */
  function show(seat) {
    shown = seat;
    writer.deselect();
    redraw();
  }

  return {
    receive,
    restore(undone) {
      for (const part of [roller, writer, entry]) part.restore(undone);
    },
    decidingSeat: () =>
      writer.seats.length ? (writer.seats.includes(shown) ? shown : null) : (table.acting[0] ?? null),
    tryOut: (moves) => (writer.seats.length ? writer.tryOut(moves) : roller.startOver(moves[0])),
    forcedMove() {
      if (writer.seats.length) {
        const idle = !writer.movesOf(shown).length && !table.view.scene.writes.some((write) => write.seat === shown);
        return writer.seats.includes(shown) && idle ? `${shown} done` : null;
      }
      const { legal } = table.view;
      return table.acting.length && legal.length === 1 ? legal[0] : null;
    },
    render() {
      const { scene } = writer;
      const hand = { shown, writing: writer.seats.includes(shown), pen: pen(), show };
      const tip = scene.turn === 1 && TIPS.includes(scene.phase) && t(`safehouse.tip.${scene.phase}`);
      return {
        ...dock(scene),
        tip,
        stage: [chase(scene, table), desk(scene, table, hand)],
        step: [
          scene.turn,
          scene.phase,
          scene.dice,
          table.view.proposal,
          roller.hinted,
          writer.seats[0],
          writer.strokes,
        ].join(),
        position: () => positionInWords(scene, table, shown),
      };
    },
  };
}
