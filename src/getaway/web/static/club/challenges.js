/** Challenging a member, and being challenged. */

import { GAMES } from "../games.js";
import { goToTable, request, requestId } from "../lib/api.js";
import { complain } from "../lib/overlays.js";
import { preferences } from "../lib/preferences.js";
import { play } from "../lib/sound.js";
import { t } from "../lib/words.js";
import { banner, chip } from "../table/banner.js";
import { unratedText } from "./at-table.js";
import { memberOf } from "./live.js";
import { challengeText, told } from "./mine.js";

/** @typedef {import("./live.js").ClubState} ClubState */

/** @param {ClubState} state */
const toMe = (state) => state.tables.filter(({ challenge }) => challenge?.to === state.you);

/** @param {string} club @param {string} member @param {string} game */
export function challenge(club, member, game) {
  const { difficulty } = GAMES[game].quickSetup;
  const body = { member, game, difficulty, pace: preferences.pace, id: requestId() };
  return goToTable(`clubs/${club}/challenges`, body).catch(complain);
}

/** Sounds for a challenge that has come. @param {ClubState} state */
export function noteChallenges(state) {
  for (const { id } of toMe(state)) {
    if (!told.has(id)) play("turn");
    told.add(id);
  }
}

/** @param {import("./live.js").Visit} visit */
export function challengeBanners({ state }) {
  return toMe(state).map(({ id, game, challenge, unrated }) => {
    const accept = () => goToTable(`tables/${id}/join`, { id: requestId() });
    const decline = () => request("DELETE", `clubs/${state.club.id}/challenges/${id}`).catch(complain);
    const text = challengeText(memberOf(state, challenge?.by ?? null)?.name, game);
    return banner(
      id,
      unrated.length ? `${text} ${unratedText(unrated)}` : text,
      chip(t("clubs.decline"), decline),
      chip(t("clubs.accept"), () => accept().catch(complain), true),
    );
  });
}
