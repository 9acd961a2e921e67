/** The value over a game. Chance and decisions are drawn differently, and the whole graph is the replay's slider. */

import { h } from "../lib/dom.js";

/** In percent of the height. A mark above a point that is higher up would stick out into the caption. */
const NEAR_TOP = 35;

/**
 * @param {import("api").Review} review
 * @param {import("../table/playback.js").Playback} playback
 * @param {(value: number) => string} valueText
 */
export function graph({ steps, range: [low, high], key }, playback, valueText) {
  const x = (/** @type {number} */ moves) => (playback.stopAt(moves) / playback.lastStop) * 100;
  const y = (/** @type {number} */ value) => 100 - ((value - low) / (high - low)) * 100;
  const strokes = steps.map((step, index) => {
    const from = x(steps[index - 1]?.last ?? 0);
    return { step, from, line: `${from} ${y(step.before)}L${x(step.last)} ${y(step.value)}` };
  });
  const path = (/** @type {string} */ selector, /** @type {(step: import("api").Step) => boolean} */ wanted) =>
    h(selector, {
      d: strokes
        .filter(({ step }) => wanted(step))
        .map(({ line }) => `M${line}`)
        .join(""),
    });
  const newRounds = strokes.filter(({ step }, index) => index > 0 && step.round !== steps[index - 1].round);
  const marks = key.map((index, rank) => {
    const style = { left: `${x(steps[index].last)}%`, top: `${y(steps[index].value)}%` };
    return h("span.rank", { style, class: { below: y(steps[index].value) < NEAR_TOP } }, rank + 1);
  });
  return h(
    "div.graph",
    null,
    h("div.scale", { "aria-hidden": true }, h("span", null, valueText(high)), h("span", null, valueText(low))),
    h(
      "div.plot",
      null,
      h(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
        steps.length > 0 && h("path.area", { d: `M0 100${strokes.map(({ line }) => `L${line}`).join("")}V100z` }),
        h("path.guide", { d: `M0 50H100${newRounds.map(({ from }) => `M${from} 0V100`).join("")}` }),
        steps.length > 0 && h("path.by-choice", { d: `M${strokes.map(({ line }) => line).join("L")}` }),
        path("path.by-chance", (step) => step.seat === null),
        path("path.by-mistake", (step) => step.mistake),
        h("path.cursor", { d: `M${(playback.stop / playback.lastStop) * 100} 0V100` }),
      ),
      marks,
      playback.slider(),
    ),
  );
}
