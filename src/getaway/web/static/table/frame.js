/** The layout that every board sits in, live or in a replay. */

import { Refusal, reasonOf } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { variationsStrip } from "../variations/notice.js";
import { aids } from "./aids.js";
import { latest, logList } from "./log.js";
import { remark } from "./reactions.js";

/** @typedef {import("../types.js").Child} Child */

/**
 * @param {import("./table.js").Table} table
 * @param {import("../types.js").BoardParts} parts
 * @param {{back: string, tools: Child, banner?: Child, panel?: Child, title?: string}} extras
 *   `panel` takes the log's place. `title` follows the game's name.
 */
export function frame(table, parts, { back, tools, banner, panel, title }) {
  const { game } = table.view;
  const showLog = () =>
    openDialog(
      () => t("log"),
      () => logList(table),
    );
  return h(
    `div.table.${game}`,
    { "data-moves": table.view.moves.length, "data-step": parts.step },
    h(
      "header.bar",
      null,
      iconButton("back", t("back"), { href: back }),
      h("h1", null, t(game), title && `: ${title}`),
      h(
        "div.news",
        null,
        h(
          "button.ticker",
          { onclick: showLog, title: t("log"), "aria-keyshortcuts": "L" },
          icon("list"),
          h("span", null, parts.latest ?? latest(table)),
        ),
        remark(table),
      ),
      aids(game, parts),
      tools,
    ),
    h(
      "main",
      null,
      h("div.stage", null, variationsStrip(table.view), parts.stage),
      h(
        "div.dock",
        { class: { "my-move": table.acting.length > 0, watching: !table.view.you }, "data-arrows": table.live },
        banner,
        h("p.status", { role: "status" }, parts.status),
        parts.pieces,
        h("div.actions", null, parts.actions),
      ),
      h("div.side", null, parts.side, panel ?? [h("h2", null, t("log")), logList(table)]),
    ),
  );
}

/** In place of a screen that is loading or cannot be shown. @param {string | null} problem */
export function placeholder(problem, passing = false) {
  const again = passing && h("button.button.primary", { onclick: () => location.reload() }, t("try_again"));
  const home = h("a.button", { href: "#/", class: { primary: !again } }, t("home"));
  return h(
    "main.placeholder",
    null,
    problem && h("img", { src: "static/icon.svg", alt: "", width: 72, height: 72 }),
    h("h1", { class: { unseen: !problem } }, problem ?? t("loading")),
    problem ? [again, home] : h("div.spinner"),
  );
}

/** In place of a screen whose loading was refused. @param {unknown} error */
export const refused = (error) => placeholder(reasonOf(error), error instanceof Refusal && error.passing);
