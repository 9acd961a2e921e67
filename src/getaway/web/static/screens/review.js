/** The coach's review of a finished game. It fills in as the server works through the moves. */

import { graph } from "../coach/graph.js";
import { turnedFor } from "../coach/reader.js";
import { Verdict } from "../coach/verdict.js";
import { pause, Refusal, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { complain } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { frame, placeholder } from "../table/frame.js";
import { latest } from "../table/log.js";
import { roughOdds } from "../variations/notice.js";
import { playbackScreen } from "./replay.js";

const POLL_EVERY = 600;
const WAIT_AT_LIMIT = 5000;

/** @param {string} id */
export function reviewScreen(id) {
  /** @type {{review: import("api").Review, verdict: Verdict} | null} */
  let found = null;

  /** @param {import("../table/playback.js").Playback} playback @param {AbortSignal} closed */
  async function follow(playback, closed) {
    const verdict = new Verdict(playback);
    /** @type {import("api").Step[]} */
    let steps = [];
    while (!closed.aborted) {
      try {
        /** @type {import("api").Review} */
        const review = await request("POST", `tables/${id}/review?steps_from=${steps.length}`, undefined, true);
        steps = review.done ? review.steps : [...steps, ...review.steps];
        found = { verdict, review: { ...review, steps } };
        redraw();
        if (found.review.done) return;
        await pause(POLL_EVERY);
      } catch (error) {
        if (!(error instanceof Refusal) || error.dropped || !error.passing) throw error;
        if (!closed.aborted) complain(error);
        await pause(Math.max(WAIT_AT_LIMIT, 1000 * error.seconds));
      }
    }
  }

  /** @param {import("../table/playback.js").Playback} playback */
  function render(playback) {
    if (!found) return placeholder(null);
    const { verdict } = found;
    const review = turnedFor(found.review, verdict.reader);
    const { table, board } = playback;
    const current = verdict.stepOnShow(review);
    const { stage, pieces, position } = board.render();
    const parts = {
      stage: [stage, h("div.review-pieces", null, pieces)],
      status: `${innerWidth < 900 ? "" : latest(table)} ${verdict.remark(current)}`,
      pieces: graph(review, playback, verdict.coaching.value),
      actions: playback.buttons(),
      position,
    };
    return h(
      "div.review",
      { class: { unmoved: playback.stop === 0 } },
      frame(table, parts, {
        back: `#/t/${id}`,
        title: t("coach.review"),
        tools: null,
        panel: [roughOdds(table.view), verdict.render(review, current)],
      }),
    );
  }

  return playbackScreen(id, "coach.review", render, follow);
}
