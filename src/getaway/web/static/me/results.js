/** On the results page: whose results are shown, and the score between the people who share the device. */

import { GAMES } from "../games.js";
import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { preferences } from "../lib/preferences.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { me } from "./keeping/index.js";

/** @param {() => void} onChange */
export function whose(onChange) {
  /** Null for the player. @type {import("api").Person | null} */
  let chosen = null;
  let offersPlayer = true;
  const ownName = () => preferences.name || t("results.me");

  /** Null if someone else has been chosen meanwhile. @returns {Promise<import("api").Results["games"] | null>} */
  async function results() {
    const asked = chosen;
    const { games } = await (asked ? request("GET", `results?person=${asked.id}`) : request("GET", "results"));
    if (asked !== chosen) return null;
    if (chosen || preferences.name || !me?.people.length || Object.values(games).some((own) => own.games)) return games;
    // Everyone here has only ever played under a name of their own.
    [chosen, offersPlayer] = [me.people[0], false];
    return results();
  }

  /** @param {import("api").Person | null} person */
  function chip(person) {
    const onclick = () => {
      chosen = person;
      redraw();
      onChange();
    };
    const props = { key: person?.id ?? "", "aria-pressed": person?.id === chosen?.id, onclick };
    return h("button.chip", props, h("bdi", null, person?.name ?? ownName()));
  }

  const choice = () =>
    Boolean(me?.people.length) &&
    h(
      "fieldset.choice.people",
      null,
      h("legend", null, t("results.person")),
      h("p", null, offersPlayer && chip(null), me?.people.map(chip)),
    );
  return { results, choice, id: () => chosen?.id, name: () => chosen?.name ?? ownName() };
}

/** @param {string} game @param {import("api").GameResults} results @param {string} own */
export function headToHead(game, { head_to_head }, own) {
  const together = GAMES[game].cooperative;
  /** @param {import("api").Group} group */
  function row({ name, games, won, drawn }) {
    const lost = games - won - drawn;
    const share = (/** @type {number} */ count) => ({ style: { width: `${(count / games) * 100}%` } });
    const bar = h("span.share-won", null, h("i", share(won)), !together && h("i.theirs", share(lost)));
    if (together) return h("li", null, h("b", null, name), h("span", null, t("results.won_of", { won, games })), bar);
    const draws = drawn > 0 && h("small.muted", null, t("results.tied", { count: drawn }));
    return h(
      "li.score",
      null,
      h("b", null, own),
      h("b.amount", null, `${won} : ${lost}`),
      h("b", null, name),
      bar,
      draws,
    );
  }
  const title = t(together ? "results.together" : "results.head_to_head");
  return (
    head_to_head.length > 0 &&
    h("section.panel", null, h("h2", null, title), h("ul.groups", null, head_to_head.map(row)))
  );
}
