import { t } from "../lib/words.js";
import { createBoard } from "./board.js";
import { coaching } from "./coaching.js";
import { hasSecrets } from "./curtain.js";
import { feeling } from "./feelings.js";
import { tell } from "./log.js";
import { cover, rulePictures } from "./pictures.js";

/** @type {import("./types.js").Game} */
export const jailbreak = {
  name: "jailbreak",
  quickSetup: { seats: ["human", "easy"] },
  roleNote: (role) => t("jailbreak.starts_as", { police: role === "police" }),
  cooperative: false,
  asides: ["deal"],
  coaching,
  feeling,
  cover,
  rulePictures,
  ruleValues: ({ width, length, hand = 3, margin = 1 }) => ({
    width,
    length,
    hand,
    police_hand: 2 * hand,
    margin: t(`jailbreak.rules.escape.margin.${Math.min(margin, 2)}`, { places: margin }),
  }),
  createBoard,
  hasSecrets,
  tell,

  result(table) {
    const { winners, scores, seats, resigned, scene } = table.view;
    const who = table.who(...winners);
    const headline = t(who.one ? "jailbreak.end.winner" : "jailbreak.end.winners", who);
    if (resigned.length)
      return { headline, reason: t("jailbreak.end.resigned", { ...table.who(...resigned), round: scene.round }) };
    const best = scores[winners[0] - 1];
    if (winners.length === seats.length)
      return { headline: t("jailbreak.all_win"), reason: t("jailbreak.end.tie", { best }) };
    const next = Math.max(...scores.filter((score) => score < best));
    const early = !table.log
      .at(-1)
      ?.events.some((event) => event.type === "round" && event.round === scene.rounds.length);
    return {
      headline,
      reason: t(early ? "jailbreak.end.early" : "jailbreak.end.text", { best, next, round: scene.round }),
    };
  },
};
