/** A table's game, move by move. */

import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { lastVisited } from "../lib/trail.js";
import { t } from "../lib/words.js";
import { result } from "../table/ending.js";
import { frame, placeholder, refused } from "../table/frame.js";
import { latest } from "../table/log.js";
import { Playback } from "../table/playback.js";

/**
 * @param {string} id
 * @param {string} title
 * @param {(playback: Playback) => import("../types.js").Child} render
 * @param {(playback: Playback, closed: AbortSignal) => Promise<void>} [begin] What else to load.
 * @returns {import("../types.js").Screen}
 */
export function playbackScreen(id, title, render, begin) {
  const open = new AbortController();
  /** @type {Playback | null} */
  let playback = null;
  /** @type {unknown} */
  let problem = null;

  async function load() {
    playback = await Playback.load(id);
    addEventListener("keydown", playback, { signal: open.signal });
    redraw();
    await begin?.(playback, open.signal);
  }

  load().catch((error) => {
    problem = error;
    redraw();
  });
  return {
    render: () => (problem ? refused(problem) : playback ? render(playback) : placeholder(null)),
    title: () => `${t(title)} · Getaway`,
    close() {
      open.abort();
      playback?.pause();
    },
  };
}

/** The expert's game of the day is watched from the comparison. @param {import("api").View} view */
function wayBack({ id, game, day, seats }) {
  if (!day || !seats[0].bot) return `#/t/${id}`;
  return lastVisited(/^#\/today\//) ?? `#/today/${game}`;
}

/** @param {string} id */
export function replayScreen(id) {
  return playbackScreen(id, "end.replay", (playback) => {
    const { table, board, stop, lastStop } = playback;
    const parts = board.render();
    const tools = h("span.muted.counter", null, `${stop} / ${lastStop}`);
    const controls = { status: latest(table), pieces: [parts.pieces, playback.slider()], actions: playback.buttons() };
    const end = table.view.over && result(table);
    const banner = end && h("p.banner.tip", null, h("b", null, end.headline), end.reason);
    return frame(table, { ...parts, ...controls }, { back: wayBack(table.view), tools, banner });
  });
}
