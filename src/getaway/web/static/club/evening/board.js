/** The evening for a television: large, with no scrolling, and with nothing that needs a hand. */

import { GAMES, hasBoard } from "../../games.js";
import { h } from "../../lib/dom.js";
import { iconButton } from "../../lib/icons.js";
import { redraw } from "../../lib/redraw.js";
import { t } from "../../lib/words.js";
import { cover } from "../../screens/cover.js";
import { confetti } from "../../table/ending.js";
import { placeholder, refused } from "../../table/frame.js";
import { publicAddress, qrCode } from "../../table/links.js";
import { followClub } from "../live.js";
import { endedRounds, gameOf, headline, namesIn, ranking, tableCard } from "./parts.js";

/** @typedef {import("./parts.js").Evening} Evening */
/** @typedef {import("../live.js").ClubState} ClubState */

const TURN_EVERY = 10_000;
/** How many lines fill the screen's height, at the smallest type. */
const LINES = 12;
/** Few entries get larger type. */
const ZOOMS = [1.8, 1.3, 1];
/** The rows of tables that fit, by the number of players at one. */
const ROWS_OF_TABLES = [0, 5.5, 4, 3.3, 2.7];
const ROUNDS_BESIDE_LARGE_TYPE = 4;

/** @param {string} id @returns {import("../../types.js").Screen} */
export function boardScreen(id) {
  let moment = "";
  const live = followClub(id, (_, { evening }) => {
    const now = `${evening?.round} ${evening?.stage}`;
    if (now !== moment) turned = 0; // New points are shown from the top.
    moment = now;
  });
  const stopWaking = keepAwake();
  let turned = 0;
  let paused = false;
  let hasPages = false;
  const timer = setInterval(() => {
    if (!paused) turned++;
    redraw();
  }, TURN_EVERY);

  /**
   * A list in the largest type in which it fits. If it does not fit in the smallest, its pages take turns.
   * @template T
   * @param {string} title @param {T[]} items @param {{columns: number, rows: number}} room At the smallest type.
   * @param {(shown: T[]) => import("../../types.js").Child} draw
   */
  function paged(title, items, room, draw, zooms = ZOOMS) {
    const columnsAt = (/** @type {number} */ zoom) => Math.max(Math.floor(room.columns / zoom), 1);
    const sizeAt = (/** @type {number} */ zoom) => columnsAt(zoom) * Math.floor(room.rows / zoom);
    const zoom = zooms.find((zoom) => sizeAt(zoom) >= items.length) ?? 1;
    const size = sizeAt(zoom);
    const pages = Math.max(Math.ceil(items.length / size), 1);
    const page = turned % pages;
    hasPages ||= pages > 1;
    return h(
      "section",
      { key: title, style: { "--zoom": zoom, "--columns": columnsAt(zoom) } },
      h("h2", null, title, pages > 1 && h("small", null, `${page + 1} / ${pages}`)),
      draw(items.slice(page * size, (page + 1) * size)),
    );
  }

  /** @param {ClubState} state @param {Evening} evening */
  function sections(state, evening) {
    const { round, tables, standings, players, coming } = evening;
    if (round === 0) {
      const names = (/** @type {string[]} */ shown) =>
        h(
          "ul.evening-names",
          null,
          shown.map((name) => h("li", null, name)),
        );
      return paged(
        t("evening.board.coming", { count: coming.length }),
        coming.map(namesIn(state)),
        { columns: 3, rows: LINES },
        names,
      );
    }
    const ended = endedRounds(evening);
    const zooms = ended > ROUNDS_BESIDE_LARGE_TYPE ? [1] : ZOOMS.slice(1);
    const card = (/** @type {import("api").EveningTable} */ table) =>
      h("li.evening-table", { key: table.id }, tableCard(state, evening, table, tables.indexOf(table) + 1));
    const room = { columns: ended ? 2 : 4, rows: ROWS_OF_TABLES[players] };
    return [
      ended > 0 &&
        paged(
          t("evening.ranking"),
          standings,
          { columns: 1, rows: LINES },
          (shown) => ranking(state, evening, shown),
          zooms,
        ),
      paged(t("evening.round", { round }), tables, room, (shown) => h("ul.evening-tables", null, shown.map(card))),
    ];
  }

  /** @param {ClubState} state */
  function board(state) {
    const evening = state.evening && hasBoard(state.evening.game) ? state.evening : null;
    hasPages = false;
    const content = [evening && sections(state, evening), !evening?.round && invitation(state)];
    const status = evening ? headline(state, evening) : t("evening.board.none");
    const pause = () => {
      paused = !paused;
      redraw();
    };
    return h(
      "div.evening-board",
      null,
      h(
        "header",
        null,
        iconButton("back", t("back"), { href: `#/c/${id}` }),
        evening && h(`div.thumbnail.${evening.game}`, null, cover(GAMES[evening.game])),
        h(
          "div.grow",
          null,
          h("h1", null, h("bdi", null, state.club.name), evening && ` · ${gameOf(evening)}`),
          h("p", { role: "status" }, live.connected ? status : t("club.reconnecting")),
        ),
        hasPages &&
          iconButton(paused ? "play" : "pause", t(paused ? "evening.board.turn" : "evening.board.pause"), {
            onclick: pause,
          }),
        document.fullscreenEnabled && iconButton("fit", t("evening.board.full"), { onclick: toggleFullScreen }),
      ),
      h("main", null, content),
      evening?.stage === "over" && evening.round > 0 && confetti(),
    );
  }

  return {
    render() {
      if (live.refusal) return refused(live.refusal);
      return live.state?.evening === undefined
        ? placeholder(live.connected ? null : t("error.offline"))
        : board(live.state);
    },
    title: () => `${t("evening.board")} · Getaway`,
    close() {
      live.stop();
      stopWaking();
      clearInterval(timer);
      if (document.fullscreenElement) document.exitFullscreen();
    },
  };
}

/** @param {ClubState} state */
function invitation({ club }) {
  const address = publicAddress();
  return (
    address &&
    h("section.invitation", null, h("h2", null, t("evening.board.scan")), qrCode(`${address}#/join/${club.invitation}`))
  );
}

const toggleFullScreen = () =>
  (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
    () => {},
  );

/** Keeps the screen on where the browser allows that, until what it returns is called. */
function keepAwake() {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;
  // A tab loses its lock whenever it is hidden.
  const take = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => null);
  };
  document.addEventListener("visibilitychange", take);
  take();
  return () => {
    document.removeEventListener("visibilitychange", take);
    lock?.then((held) => held?.release());
  };
}
