/** The board in words. */

import { listed, t } from "../lib/words.js";
import { fieldContent, orderLabel } from "./sheet.js";
import { dieLabel } from "./tray.js";

/** @param {string | string[]} dice */
const diceList = (dice) => listed([...dice].map(dieLabel));

/** @param {import("api").SafehouseScene} scene @param {import("./types.js").Table} table @param {number} shown The seat whose sheet comes first. */
export function positionInWords(scene, table, shown) {
  const { phase, team, help, recall, lid, pool, dice } = scene;
  const places = team.map(({ seat, position }) => t("safehouse.words.place", { ...table.who(seat), position }));
  const sums = Object.entries(scene.sums).map(([colour, total]) => `${t(`fact.${colour}`)} ${total}`);
  const thrown = ["help", "write"].includes(phase);
  const summary = [
    t("safehouse.words.chase", scene),
    ...places,
    thrown && sums.length > 0 && t("safehouse.words.sums", { sums: listed(sums) }),
  ];
  const ownFirst = [team[shown - 1], ...team.filter(({ seat }) => seat !== shown)];
  return [
    summary.filter(Boolean).join(" "),
    t("safehouse.words.turn", { ...scene, ...table.who(scene.roller), cost: recall.cost }),
    thrown && t("safehouse.log.dice", { dice: diceList(dice) }),
    pool && t("safehouse.words.pool", { dice: diceList(pool) }),
    lid && t("safehouse.words.lid", { dice: diceList(lid) }),
    t("safehouse.words.help", { rerolls: help.rerolls[0], ignores: help.ignores[0] }),
    ...ownFirst.flatMap(({ seat, chameleons, orders }) => [
      t("safehouse.words.sheet", { ...table.who(seat), chameleons: chameleons[0] }),
      ...orders.map((order, index) => {
        const fields = order.full ? "" : `: ${order.fields.map(fieldContent).join("; ")}`;
        return `${orderLabel(order, index + 1)}${fields}.`;
      }),
    ]),
  ]
    .filter((line) => typeof line === "string" && line !== "")
    .map(String);
}
