/** At the end of a rung's game: the stars that it earned, and the way on. */

import { GAMES } from "../games.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { playRung } from "../screens/setup.js";
import { rungName } from "./names.js";
import { rungLabel, rungsOf } from "./progress.js";
import { criteria, stars } from "./stars.js";

/** @param {string} game @param {import("api").TableRung} played */
export function strip(game, played) {
  const rungs = rungsOf(game);
  const index = rungs.findIndex(({ key }) => key === played.rung);
  const [rung, above] = [rungs[index], rungs[index + 1]];
  const missing = criteria(game, rung)[played.stars];
  const note = missing ? t("ladder.next_star", { criterion: missing, first: !played.stars }) : t("ladder.all_stars");
  return h(
    "div.rung-result",
    null,
    h(
      "a.grow",
      { href: `#/ladder/${game}/${rung.key}` },
      h("span.row", null, stars(played.stars), h("b", null, rungLabel(game, rung)), icon("next")),
      h("small", null, played.stars > 0 && !above && `${t(`${game}.ladder.top`)} `, note),
    ),
    played.stars > 0 &&
      above &&
      h(
        "button.button.primary",
        { key: "next", onclick: () => playRung(GAMES[game], above) },
        h("span", null, t(`${game}.ladder.next`), h("small", null, rungName(game, above))),
      ),
  );
}
