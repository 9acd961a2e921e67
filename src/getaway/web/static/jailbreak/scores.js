/** Who plays which side, the score, and the cards that have not been seen. */

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { openDialog } from "../lib/overlays.js";
import { listed, t } from "../lib/words.js";
import { cardLabel, cardPicture } from "./card.js";
import { convictHead, OFFICER_HEAD, portrait } from "./people.js";

/** @typedef {import("./types.js").Table} Table */
/** @typedef {import("api").JailbreakScene} Scene */

const MOODS = /** @type {const} */ ({ running: "sly", stopped: "caught", escaped: "free" });

const [ACROSS, ALONG] = ["M2 12h20M7 7l-5 5 5 5M17 7l5 5-5 5", "M12 2v20M7 7l5-5 5 5M7 17l5 5 5-5"].map((d) =>
  h("svg.icon", { viewBox: "0 0 24 24" }, h("path", { d })),
);

/** The scores as a round ended, though the next may have begun. @param {Table} table @param {number} round */
export function scoresAfter({ view }, round) {
  /** @type {Scene["rounds"]} */
  const rounds = view.scene.rounds.slice(0, round);
  return view.seats.map(({ seat }) =>
    rounds.reduce((sum, { police, stopped }) => sum + (police.includes(seat) ? (stopped ?? 0) : 0), 0),
  );
}

/** @param {Table} table @param {number} round @param {number[]} scores */
export function playerStrip(table, round, scores) {
  const { seats, waiting_for, scene } = table.view;
  const current = round === scene.round;
  return h(
    `ul.players.of-${seats.length}`,
    null,
    seats.map(({ seat }) => {
      const side = scene.rounds[round - 1].police.includes(seat) ? "police" : "convicts";
      const score = t("jailbreak.score", { count: scores[seat - 1] });
      return h(
        `li.${side}`,
        { class: { "to-move": current && waiting_for.includes(seat) } },
        table.nameplate(seat),
        h(
          "span.role",
          null,
          portrait(side === "police" ? OFFICER_HEAD : convictHead(6, "sly")),
          t(`jailbreak.${side}`),
        ),
        h("b.score", { key: scores[seat - 1], role: "img", "aria-label": score, title: score }, scores[seat - 1]),
      );
    }),
  );
}

/** The figures that this round's police must beat to lead. @param {Table} table */
function numberToBeat({ view }) {
  /** @type {Scene} */
  const { round, rounds } = view.scene;
  const { police, stopped } = rounds[round - 1];
  const best = Math.max(...view.scores.filter((_, index) => !police.includes(index + 1)));
  const needed = best - (view.scores[police[0] - 1] - (stopped ?? 0));
  return round > 1 && needed >= 0 && !view.over ? needed : null;
}

/** The line over the town. @param {Table} table @param {number} round @param {import("api").TownData} town */
export function roundFacts(table, round, town) {
  /** @type {Scene} */
  const scene = table.view.scene;
  const toBeat = round === scene.round ? numberToBeat(table) : null;
  const fates = town.figures.map((spot) => (typeof spot === "string" ? spot : "running"));
  const label = fates.map((fate, index) => t(`jailbreak.figure.${fate}`, { figure: index + 1 })).join(" ");
  return h(
    "div.round-facts",
    null,
    h(
      "span.fact",
      null,
      t("jailbreak.round", { round, rounds: scene.rounds.length }),
      toBeat !== null && h("b", null, t("jailbreak.to_beat", { count: toBeat })),
    ),
    h(
      "span.fact.fates",
      { role: "img", "aria-label": label, title: label },
      fates.map((fate, index) =>
        h(
          `i.${fate}`,
          null,
          portrait(convictHead(index + 1, MOODS[fate])),
          h("b", null, fate === "escaped" ? icon("away") : index + 1),
        ),
      ),
    ),
  );
}

/** How far the town can still grow before it has a border. @param {import("api").TownData} town */
export function roomLeft({ extent, size }) {
  const [columns, rows] = [0, 1].map((axis) => size[axis] - (extent[axis + 2] - extent[axis] + 1));
  const label = t("jailbreak.room", { columns, rows });
  return h(
    "div.fact.room",
    { class: { full: columns + rows === 0 }, role: "img", "aria-label": label, title: label },
    columns + rows > 0
      ? [h("span", null, t("jailbreak.room.left")), h("b", null, ACROSS, columns), h("b", null, ALONG, rows)]
      : t("jailbreak.room.none"),
  );
}

/** @param {Table} table @param {number} round The one on show. */
export function roundTable(table, round) {
  /** @type {Scene} */
  const { rounds } = table.view.scene;
  const rows = rounds.map(({ police, stopped }, index) =>
    h(
      "tr",
      { class: { current: index + 1 === round && !table.view.over } },
      h("td", null, index + 1),
      h("td", null, listed(police.map((seat) => table.name(seat)))),
      h("td", null, (index < round ? stopped : null) ?? "–"),
    ),
  );
  const heads = ["jailbreak.round.head", "jailbreak.police", "jailbreak.stopped"].map((key) => h("th", null, t(key)));
  return h("table.rounds", null, h("thead", null, h("tr", null, heads)), h("tbody", null, rows));
}

/** Opens the score and the unseen cards. @param {Table} table @param {import("./curtain.js").Curtain} curtain */
export function stockButton(table, curtain) {
  function body() {
    /** @type {Scene} */
    const { unseen, stock, round } = table.view.scene;
    const seen = Object.values(curtain.scene.hands).flat();
    const left = Object.entries(unseen)
      .map(([face, count]) => ({ face, count: count - seen.filter((faces) => faces.includes(face)).length }))
      .filter(({ count }) => count > 0);
    const total = left.reduce((sum, { count }) => sum + count, 0);
    const items = left.map(({ face, count }) =>
      h("li", { key: face }, h("span", { role: "img", "aria-label": cardLabel(face) }, cardPicture(face)), `×${count}`),
    );
    return [
      roundTable(table, round),
      h("p", null, t("jailbreak.unseen.text", { total, stock })),
      h("ul.unseen-cards", { tabindex: 0, "aria-label": t("jailbreak.unseen") }, items),
    ];
  }
  const { stock } = table.view.scene;
  const label = t("jailbreak.stock", { count: stock });
  return h(
    "button.stock",
    {
      onclick: () => openDialog(() => t("jailbreak.unseen"), body),
      "aria-label": label,
      title: label,
      "aria-keyshortcuts": "S",
    },
    icon("cards"),
    stock,
  );
}
