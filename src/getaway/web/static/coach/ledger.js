/** The details of a review: how luck and decisions add up to the reader's result. */

import { GAMES } from "../games.js";
import { h } from "../lib/dom.js";
import { percent, t } from "../lib/words.js";
import { deciderOf } from "./reader.js";

/** @param {import("../table/table.js").Table} table @param {import("api").FinishedReview} review @param {number} reader */
export function ledger(table, { summaries, steps }, reader) {
  const { game } = table.view;
  const { cooperative, coaching } = GAMES[game];
  const { change, value } = coaching;
  const { start, luck, decisions, rest, result } = summaries[reader - 1].ledger;
  // Between opponents the ends are leads, which need a sign and as many digits as the tiles between them.
  const total = (/** @type {number} */ amount) => (cooperative ? value(amount) : change(amount, true));
  const tiles = {
    start: total(start),
    luck: change(luck, true),
    error: change(decisions, true),
    drift: change(rest, true),
    result: total(result),
  };
  const rows = summaries.map(({ seat, accuracy, ledger: own }) => {
    const cost = steps.reduce((sum, step) => sum + (deciderOf(step) === seat ? (step.cost ?? 0) : 0), 0);
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, table.nameplate(seat)),
      h("td", null, accuracy === null ? "–" : percent(accuracy)),
      !cooperative && h("td", null, change(own.luck, true)),
      h("td", null, change(-cost, true)),
    );
  });
  const heads = ["setup.players", "coach.accuracy", ...(cooperative ? [] : ["coach.luck"]), "coach.error"].map((key) =>
    h("th", { scope: "col" }, t(key)),
  );
  return h(
    "details.ledger",
    { key: "ledger" },
    h("summary", null, t("coach.details")),
    h(
      "div",
      null,
      h("p.muted", null, t(`${game}.coach.totals`, { name: table.name(reader) })),
      h(
        "dl.totals",
        null,
        Object.entries(tiles).map(([name, text]) =>
          h("div", null, h("dt", null, t(`coach.${name}`)), h("dd", null, text)),
        ),
      ),
      h("small.muted", null, t("coach.drift.text"), " ", t("coach.accuracy.text")),
      rows.length > 1 && h("table.by-seat", null, h("thead", null, h("tr", null, heads)), h("tbody", null, rows)),
    ),
  );
}
