/** Steps through a table's game, move by move. */

import { GAMES } from "../games.js";
import { reasonOf, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { complain } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { frame, placeholder } from "../table/frame.js";
import { latest } from "../table/log.js";
import { Table } from "../table/table.js";

const STEP_TIME = 1000;

/** @param {string} id @returns {import("../types.js").Screen} */
export function replayScreen(id) {
  /** @type {{table: Table, board: import("../types.js").Board, log: import("../types.js").LogEntry[]} | null} */
  let loaded = null;
  /** @type {string | null} */
  let problem = null;
  /** The move numbers that show something new, from 0 for the start. */
  let stops = [0];
  let stop = 0;
  let player = 0;

  /** @param {number} moves @param {number} logFrom @returns {Promise<import("../types.js").View>} */
  const viewAfter = (moves, logFrom) => request("GET", `tables/${id}?at=${moves}&log_from=${logFrom}`);

  async function load() {
    /** @type {import("../types.js").View} */
    const { log, game, scene } = await request("GET", `tables/${id}`);
    if (!scene) return location.replace(`#/t/${id}`);
    const table = new Table(await viewAfter(0, 0));
    stops = [
      0,
      ...log.filter((entry) => entry.events.some((event) => GAMES[game].tell(event, table))).map((entry) => entry.n),
    ];
    loaded = { table, log, board: GAMES[game].createBoard(table) };
  }

  /** @param {number} wanted */
  async function go(wanted) {
    if (!loaded) return;
    const { table, board, log } = loaded;
    const target = Math.max(0, Math.min(stops.length - 1, wanted));
    const steppedOn = target === stop + 1;
    stop = target;
    if (stop === stops.length - 1) pause();
    const view = await viewAfter(stops[target], stops[target]).catch(complain);
    if (!view || target !== stop) return;
    Object.assign(table, { view, log: log.slice(0, stops[target]) });
    board.receive(steppedOn ? log.slice(stops[target - 1], stops[target]) : []);
    redraw();
  }

  function pause() {
    clearInterval(player);
    player = 0;
    redraw();
  }

  function start() {
    player = setInterval(() => go(stop + 1), STEP_TIME);
    go(stop === stops.length - 1 ? 0 : stop + 1);
  }

  /** @param {number} wanted */
  function jump(wanted) {
    pause();
    go(wanted);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !(/** @type {Element} */ (event.target).closest("input, [data-arrows]"))) jump(stop + step);
  }

  function controls() {
    const oninput = (/** @type {{target: HTMLInputElement}} */ event) => jump(event.target.valueAsNumber);
    /** @param {"first" | "back" | "next" | "last"} name @param {() => number} target */
    const button = (name, target) =>
      iconButton(name, t(`replay.${name}`), { onclick: () => jump(target()), "data-repeat": true });
    return h(
      "div.replay-controls",
      null,
      h("input", {
        type: "range",
        min: 0,
        max: stops.length - 1,
        value: stop,
        oninput,
        "aria-label": t("replay.position"),
      }),
      button("first", () => 0),
      button("back", () => stop - 1),
      iconButton(player ? "pause" : "play", t(player ? "replay.pause" : "replay.play"), {
        onclick: player ? pause : start,
        class: { primary: true },
      }),
      button("next", () => stop + 1),
      button("last", () => stops.length),
    );
  }

  addEventListener("keydown", onKey);
  load()
    .catch((error) => {
      problem = reasonOf(error);
    })
    .then(redraw);

  return {
    render() {
      if (!loaded) return placeholder(problem);
      const parts = { ...loaded.board.render(), status: latest(loaded.table), actions: controls() };
      const tools = h("span.muted.counter", null, `${stop} / ${stops.length - 1}`);
      return h("div.replay", null, frame(loaded.table, parts, { back: `#/t/${id}`, tools }));
    },
    title: () => `${t("end.replay")} · Getaway`,
    close() {
      pause();
      removeEventListener("keydown", onKey);
    },
  };
}
