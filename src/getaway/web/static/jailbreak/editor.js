/** The editor for Jailbreak's sets: draw cards by joining their ends, and say how many there are of each. */

import { setting, stepper } from "../editor/stepper.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { closeDialog, openDialog, say } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { cardLabel, cardPicture } from "./card.js";
import { ENDS, HEIGHT, upright, WIDTH } from "./roads.js";

/** @typedef {import("../editor/desk.js").Desk} Desk */
/** @typedef {import("../types.js").SetData} SetData */

const STOP = "s";
const BARE = "1-2-3-4-5-6";

/** @param {string[]} roads */
const faceOf = (roads) =>
  roads
    .filter((road) => /\d/.test(road))
    .map((road) => [...new Set(road)].sort().join(""))
    .sort()
    .join("-");

/** Joins the roads of two ends; if they are one road already, the second end leaves it. @param {string} face @param {string} from @param {string} to */
function join(face, from, to) {
  const roads = face.split("-");
  const [first, second] = [from, to].map((end) => roads.find((road) => road.includes(end)) ?? "");
  const others = roads.filter((road) => road !== first && road !== second);
  return faceOf(first === second ? [...others, first.replace(to, ""), to] : [...others, first + second]);
}

/** @param {Desk} desk @returns {import("../editor/screen.js").GameEditor} */
export function createEditor(desk) {
  /** @param {string} face @param {number} count */
  function tile(face, count) {
    const label = t("editor.jailbreak.count", { face });
    const change = (/** @type {number} */ value) =>
      desk.edit((data) => Object.assign(data.cards, { [face]: value }), label);
    const edit = { "aria-label": t("editor.jailbreak.edit", { card: cardLabel(face) }), title: face };
    return h(
      "li",
      { key: face, "data-wrong": desk.isWrong((facts) => facts.card === face), "data-face": face },
      h("button.edited-card", { ...edit, onclick: () => showCard(desk, face) }, cardPicture(face)),
      iconButton("trash", t("editor.jailbreak.remove", { face }), {
        class: { remove: true },
        onclick: () => desk.edit((data) => delete data.cards[face]),
      }),
      stepper(label, count, desk.limits.count, change),
    );
  }

  function render() {
    /** @type {[string, number][]} */
    const cards = Object.entries(desk.data.cards);
    const total = sizeOf(desk.data);
    const main = h(
      "section.panel",
      null,
      h(
        "div.row.deck-head",
        { "data-wrong": desk.isWrong((facts) => facts.key === "cards") },
        h("h2.grow", null, t("editor.jailbreak.deck", { total })),
        h(
          "button.button",
          { onclick: () => showCard(desk, null), "data-fallback": true },
          icon("plus"),
          t("editor.jailbreak.new"),
        ),
      ),
      h("p.muted.note", null, t(cards.length ? "editor.jailbreak.how" : "editor.jailbreak.empty")),
      h(
        "ul.edited-deck",
        null,
        cards.map((card) => tile(...card)),
      ),
    );
    const side = h(
      "section.panel",
      null,
      h("h2", null, t("editor.jailbreak.size")),
      ["width", "length"].map((key) => setting(desk, key, desk.limits.side)),
      desk.fitted ? thinning(desk, desk.fitted) : h("p.muted.note", null, t("editor.jailbreak.town")),
    );
    return { main, side };
  }
  return { render, blank: () => ({ ...desk.standard, cards: {} }) };
}

/** @param {SetData} set @returns {number} */
const sizeOf = ({ cards }) => Object.values(cards).reduce((sum, count) => sum + count, 0);

/** The offer to take out the cards that the town has no room for. @param {Desk} desk @param {SetData} fitted */
function thinning(desk, fitted) {
  async function onclick() {
    const before = sizeOf(desk.data);
    await desk.fit();
    const count = before - sizeOf(desk.data);
    if (count > 0) say(t("editor.jailbreak.thinned", { count }));
  }
  const total = sizeOf(fitted);
  return h(
    "div.warning.thinning",
    null,
    h("p", null, t("editor.jailbreak.thin.text", { total })),
    h("button.button", { onclick }, icon("cards"), t("editor.jailbreak.thin", { total })),
  );
}

/** Puts a drawn card into the deck, in the place of the one that it was drawn from. @param {Desk} desk @param {string | null} old @param {string} face */
function keepCard(desk, old, face) {
  /** @type {Record<string, number>} */
  const cards = desk.data.cards;
  const count = (old && cards[old]) || 1;
  const twin = Object.keys(cards).find((other) => other !== old && upright(other).face === upright(face).face);
  const entries = Object.entries(cards).flatMap(([other, own]) => {
    if (other === old) return twin ? [] : [[face, own]];
    return [[other, other === twin ? own + count : own]];
  });
  desk.edit((data) => {
    data.cards = Object.fromEntries(twin || (old && old in cards) ? entries : [[face, count], ...entries]);
  });
  if (twin) say(t("editor.jailbreak.twin", { count: desk.data.cards[twin] }));
}

/** @param {Desk} desk @param {string | null} old Null for a new card. */
function showCard(desk, old) {
  let face = old ?? BARE;
  /** The end that was tapped first. @type {string | null} */
  let held = null;

  /** @param {string} drawn */
  function show(drawn) {
    face = drawn;
    held = null;
    redraw();
  }

  /** @param {string} end */
  function tap(end) {
    if (held) return show(held === end ? face : join(face, held, end));
    held = end;
    redraw();
  }

  /** @param {string} end */
  function endButton(end) {
    const [[x, y]] = ENDS[Number(end)];
    let dragged = false;
    return h(
      "button.road-end",
      {
        style: { left: `${50 + (100 * x) / WIDTH}%`, top: `${50 + (100 * y) / HEIGHT}%` },
        "aria-label": t("editor.jailbreak.end", { end, side: t(`jailbreak.side.${end}`) }),
        "aria-pressed": held === end,
        "data-end": end,
        "data-repeat": true,
        onpointerdown: (/** @type {PointerEvent & {target: Element}} */ event) =>
          event.target.setPointerCapture(event.pointerId),
        onpointerup(/** @type {PointerEvent} */ event) {
          const other = document.elementFromPoint(event.x, event.y)?.getAttribute("data-end");
          if (!other || other === end) return;
          // The click that may follow a drag comes before any timer.
          dragged = true;
          setTimeout(() => show(join(face, end, other)));
        },
        onclick: () => dragged || tap(end),
      },
      end,
    );
  }

  /** @param {string} road */
  function roadLine(road) {
    const others = face.split("-").filter((other) => other !== road);
    const ends = [...road.replace(STOP, "")];
    const closed = road.endsWith(STOP);
    const name = t(`editor.jailbreak.${["dead_end", "road"][ends.length - 1] ?? "junction"}`, { ends: ends.join("–") });
    const toggle = () => show(faceOf([...others, ends.join("") + (closed ? "" : STOP)]));
    return h(
      "div.row",
      { key: ends[0], role: "group", "aria-label": name },
      h("span.grow", null, name),
      h("button.chip", { "aria-pressed": closed, onclick: toggle }, t("editor.jailbreak.stop")),
      iconButton("close", t("editor.jailbreak.cut", { name }), { onclick: () => show(faceOf([...others, ...ends])) }),
    );
  }

  function done() {
    closeDialog();
    keepCard(desk, old, face);
  }

  openDialog(
    () => t(old ? "editor.jailbreak.change" : "editor.jailbreak.new"),
    () => [
      h("p.muted.card-prompt", null, t(held ? "editor.jailbreak.second" : "editor.jailbreak.first")),
      h("div.card-board", { "data-arrows": true }, cardPicture(face), Object.keys(ENDS).map(endButton)),
      h("p.unseen", { role: "status" }, cardLabel(face)),
      h(
        "div.road-list",
        null,
        face
          .split("-")
          .filter((road) => road.length > 1)
          .map(roadLine),
      ),
      h(
        "div.actions",
        null,
        h("button.button", { onclick: () => show(BARE) }, t("editor.jailbreak.clear")),
        h("button.button.primary", { onclick: done }, t(old ? "editor.jailbreak.keep" : "editor.jailbreak.add")),
      ),
    ],
  );
}
