import { listed, t } from "../lib/words.js";
import { createBoard } from "./board.js";
import { coaching } from "./coaching.js";
import { cover } from "./cover.js";
import { daily } from "./daily.js";
import { feeling } from "./feelings.js";
import { rulePictures } from "./pictures.js";
import { ruleValues } from "./rules.js";
import { dieLabel } from "./tray.js";

/** @type {import("./types.js").Game} */
export const safehouse = {
  name: "safehouse",
  quickSetup: { seats: ["human", "normal"], difficulty: "relaxed" },
  roleNote: (letter) => t("safehouse.sheet", { letter }),
  cooperative: true,
  asides: [],
  coaching,
  feeling,
  daily,
  cover,
  rulePictures,
  ruleValues,
  createBoard,

  tell(event, table, aloud) {
    const values = {
      ...event,
      ...("seat" in event && table.who(event.seat)),
      count: event.type === "throw" && event.colours.length,
      dice: "dice" in event && listed(event.dice.map(dieLabel)),
      colour: event.type === "write" && t(`fact.${event.colour}`),
    };
    if (aloud && event.type === "write") return t("safehouse.log.write.aloud", values);
    return t(`safehouse.log.${event.type}${event.type === "pursuer" ? `.${event.cause}` : ""}`, values);
  },

  result(table) {
    const { phase, turn, pursuer, goal, caught } = table.view.scene;
    const alone = table.view.seats.length === 1;
    const who = table.who(...(alone ? [1] : caught));
    const values = {
      ...who,
      turn,
      pursuer,
      short: goal - pursuer,
      playing: table.mySeats.length > 0,
    };
    const text = phase === "won" && !alone ? "safehouse.end.won.team" : `safehouse.end.${phase}.text`;
    return { headline: t(`safehouse.end.${phase}`, values), reason: t(text, values) };
  },
};
