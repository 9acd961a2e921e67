/** "Test this set": bots play it on the server, and their figures come in as they do. */

import { pause, reasonOf, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { openDialog } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { decimal, percent, percentRange, t } from "../lib/words.js";
import { playersChoice } from "../screens/choices.js";
import { botLabel } from "../table/seats.js";

/** @typedef {{key: string, bot: string | null, value: number, low: number, high: number, unit: string}} Figure */
/** @typedef {{done: boolean, share: number, games: number, planned: number, figures: Figure[], texts: Record<string, Record<string, string>>}} Report */

const POLL_TIME = 600;

/** @param {import("../types.js").Game} game @param {import("./shelf.js").SetData} set */
export function showTrial(game, set) {
  /** @type {{players: number, report?: Report, trouble?: string}} */
  let shown;
  /** @type {Element | null} */
  let element = null;

  /** Follows one trial until it is done, another replaces it, or the dialog has closed. @param {number} players */
  async function run(players) {
    /** @type {typeof shown} */
    const trial = { players };
    shown = trial;
    try {
      const { id } = await request("POST", "trials", { set, players });
      const drop = () => fetch(`api/trials/${id}`, { method: "DELETE", keepalive: true }).catch(() => {});
      addEventListener("pagehide", drop);
      try {
        while (shown === trial && element?.isConnected && !trial.report?.done) {
          trial.report = await request("GET", `trials/${id}`);
          redraw();
          await pause(POLL_TIME);
        }
      } finally {
        removeEventListener("pagehide", drop);
        drop();
      }
    } catch (error) {
      trial.trouble = reasonOf(error);
      redraw();
    }
  }

  const after = (/** @type {Element} */ drawn) => {
    element = drawn;
  };
  run(2);
  openDialog(
    () => t("editor.test"),
    () =>
      h(
        "div.stack.trial",
        { after },
        playersChoice(game, shown.players, ({ players = 2 }) => run(players)),
        shown.trouble
          ? [
              h("p.warning", { role: "alert" }, shown.trouble),
              h("button.button", { onclick: () => run(shown.players) }, t("try_again")),
            ]
          : progress(shown.report),
        shown.report && figures(shown.report),
      ),
  );
}

/** @param {Report} [report] */
function progress(report) {
  const { done = false, games = 0, planned = 0 } = report ?? {};
  const text = done ? (games < planned ? "stopped" : "done") : games ? "running" : "waiting";
  return h(
    "div",
    null,
    h("progress", { max: 1, value: report?.share ?? 0, "aria-label": t("editor.test") }),
    h("p.muted", { role: done ? "status" : null }, t(`editor.trial.${text}`, { games, planned })),
  );
}

/** @param {Report} report */
function figures({ figures, texts }) {
  const labels = texts[document.documentElement.lang] ?? texts.en;
  const groups = [...new Set(figures.map(({ key }) => key))].map((key) => {
    const rows = figures.filter((figure) => figure.key === key);
    const top = rows[0].unit === "share" ? 1 : Math.max(1, ...rows.map(({ high }) => high)) * 1.15;
    const lines = rows.map((figure) => figureLine(figure, top));
    return h("section", { key }, h("h3", null, labels[key]), lines);
  });
  return groups.length > 0 && [groups, h("small.muted", null, t("editor.trial.note"))];
}

/** @param {Figure} figure @param {number} top The value at the bar's right end. */
function figureLine({ bot, value, low, high, unit }, top) {
  const [figure, interval] =
    unit === "share"
      ? [percent(value), percentRange(low, high)]
      : [decimal(value, 1), `${decimal(low, 1)}–${decimal(high, 1)}`];
  const place = (/** @type {number} */ number) => `${Math.max(0, Math.min(100, (100 * number) / top))}%`;
  return h(
    "div.reading",
    null,
    h("span", null, bot && botLabel(bot)),
    h("i", { "aria-hidden": true, style: { "--low": place(low), "--value": place(value), "--high": place(high) } }),
    h("span", null, h("b", null, figure), h("small.muted", null, ` (${interval})`)),
  );
}
