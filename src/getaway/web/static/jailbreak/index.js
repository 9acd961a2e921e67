import { t } from "../lib/words.js";
import { createBoard } from "./board.js";
import { cardLabel } from "./card.js";
import { coaching } from "./coaching.js";
import { hasSecrets } from "./curtain.js";
import { feeling } from "./feelings.js";
import { cover, rulePictures } from "./pictures.js";
import { placeName, runInFull, runLabel } from "./position.js";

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

  tell(event, table, aloud) {
    if (event.type === "run") return (aloud ? runInFull : runLabel)(event);
    if (event.type === "lay" && aloud)
      return t("jailbreak.log.lay.aloud", {
        ...table.who(event.seat),
        place: placeName(event.cell),
        card: cardLabel(event.face),
      });
    return t(`jailbreak.log.${event.type}`, {
      ...event,
      ...table.who(...(event.type === "round" ? event.police : [event.seat])),
    });
  },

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
