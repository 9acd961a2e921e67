/** The dice: those left to pick, those in the lid, and those just thrown. */

import { h, range } from "../lib/dom.js";
import { listed, t } from "../lib/words.js";
import { avatar, nameOf } from "../table/seats.js";
import { COLOURS, die } from "./art.js";

/** @typedef {import("api").SafehouseScene} Scene */
/** @typedef {import("../lib/dom.js").Props} Props */

/** @param {string | string[]} items @param {string} item */
export const countOf = (items, item) => [...items].filter((other) => other === item).length;

/** Tells like dice apart: "RRB" becomes "R.0", "R.1", "B.0". @param {string | string[]} dice */
export const numbered = (dice) => [...dice].map((name, index) => `${name}.${countOf(dice.slice(0, index), name)}`);

/** @param {string} id */
export const dieOf = (id) => id.split(".")[0];

/** @param {string} name */
export function dieLabel([colour, face]) {
  const name = t(`fact.${colour}`);
  if (face === "x") return t("safehouse.die.pursuer", { colour: name });
  return face ? `${name} ${face}` : name;
}

/** A button over a die or a sum. @param {string} label @param {Props} props */
function coverButton(label, { spent, ...props }) {
  return h("button.cover-button", { "aria-label": spent ? t("safehouse.spent", { label }) : label, ...props });
}

/** A quiet line under the status. @param {import("../types.js").Child} content */
export const note = (content) => h("p.dock-note", { role: "status" }, content);

/**
 * The dice outside the lid, a column for each colour, and beside each column who needs that colour.
 * @param {Scene} scene
 * @param {import("api").Seat[]} seats
 * @param {(id: string) => Props} propsOf
 * @param {import("../types.js").Child} remark
 */
export function tray(scene, seats, propsOf, remark) {
  const running = scene.team.filter((player) => player.position < scene.goal);
  const inNeed = running.find((player) => Object.keys(player.needs).length > 0);
  const columns = COLOURS.map((colour) => {
    const slots = range(2).map((index) => {
      const id = `${colour}.${index}`;
      if (index >= countOf(scene.pool, colour)) return h("span.socket");
      const wishers = seats.filter((seat) => seat.marks.includes(id));
      const marks = h(
        "span.marks",
        null,
        wishers.map((seat) => avatar(seats, seat.seat)),
      );
      const names = listed(wishers.map((seat) => nameOf(seats, seat.seat)));
      const title = names ? t("safehouse.marked_by", { names }) : null;
      return h(
        "button.die-button",
        { key: id, "aria-label": dieLabel(colour), title, ...propsOf(id) },
        die(colour),
        marks,
      );
    });
    const needy = running.filter((player) => player.needs[colour]);
    const label = t("safehouse.needed_by", { count: needy.length, colour: t(`fact.${colour}`) });
    const needs = needy.map((player) => avatar(seats, player.seat));
    return h(
      "div.column",
      null,
      slots,
      needy.length > 0 &&
        h(
          "span.needs",
          { class: { crowded: needy.length > 2 }, role: "img", "aria-label": label, title: label },
          needs,
        ),
    );
  });
  const legend = inNeed && [avatar(seats, inNeed.seat), t("safehouse.needed")];
  const lid = h(
    "div.lid",
    { role: "img", "aria-label": t("safehouse.lid.label", { count: scene.lid.length }) },
    h("small", null, t("safehouse.lid")),
    numbered(scene.lid).map((id) => h("span", { key: id }, die(dieOf(id)))),
  );
  return [
    note(remark || legend),
    h("div.tray", null, h("div.pool", { "data-arrows": true }, columns), scene.lid && lid),
  ];
}

/**
 * This turn's dice by colour. A die's element lives as long as it shows the same, so only new faces tumble.
 * @param {Scene} scene
 * @param {(id: string) => Props | null} dieProps Makes a single die a button.
 * @param {(colour: string) => {props: Props, total: number}} sumOf
 * @param {boolean} [settled] Whether a hint has said what to do with them all.
 */
export function thrownDice(scene, dieProps, sumOf, settled) {
  const ids = numbered(scene.dice);
  const groups = COLOURS.map((colour) => {
    const dice = ids
      .filter((id) => id[0] === colour)
      .map((id) => {
        const props = dieProps(id);
        const button = props && coverButton(dieLabel(dieOf(id)), props);
        const style = { "--delay": `${ids.indexOf(id) * 25}ms` };
        return h(
          "span.thrown",
          { key: id, style, class: { chosen: props?.["aria-pressed"], spent: props?.spent } },
          die(dieOf(id)),
          button,
        );
      });
    if (dice.length === 0) return null;
    if (!(colour in scene.sums)) return h("div.group", { key: colour }, dice);
    const { props, total } = sumOf(colour);
    const label = t("safehouse.sum", { colour: t(`fact.${colour}`), total });
    return h(
      `div.group.sum.colour-${colour}`,
      { key: colour, class: { chosen: props["aria-pressed"], spent: props.spent } },
      dice,
      h("b", null, total),
      props.onclick && coverButton(label, props),
    );
  });
  return h(
    "div.throw",
    {
      key: scene.turn,
      class: { few: ids.length <= 5, settled },
      "data-arrows": true,
      role: "group",
      "aria-label": ids.map(dieOf).map(dieLabel).join(", "),
    },
    groups,
  );
}

/** The throw, only to be looked at. @param {Scene} scene @param {(id: string) => Props | null} [dieProps] */
export const shownDice = (scene, dieProps = () => null) =>
  thrownDice(scene, dieProps, (colour) => ({ props: {}, total: scene.sums[colour] }));
