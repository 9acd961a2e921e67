/** A game's ladder: the map of its rungs, and the chosen one with what its stars take. */

import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { playRung } from "../screens/setup.js";
import { map } from "./map.js";
import { rungName, settingsOf } from "./names.js";
import { loadProgress, nextRung, rungLabel, rungsOf, starCount, starsOn } from "./progress.js";
import { criteria, star } from "./stars.js";

/** @typedef {import("api").Rung} Rung */
/** @typedef {import("../types.js").Game} Game */

/** @param {Game} game @param {string} [key] The rung to show; else the next. @returns {Promise<import("../types.js").Screen>} */
export async function open(game, key) {
  const { name } = game;
  /** @type {[import("./map.js").Art, void]} */
  const [art] = await Promise.all([import(`../${name}/ladder/index.js`), loadProgress()]);
  let chosen = rungsOf(name).find((rung) => rung.key === key) ?? nextRung(name) ?? rungsOf(name)[0];

  /** @param {Rung} rung */
  function choose(rung) {
    chosen = rung;
    history.replaceState(null, "", `#/ladder/${name}/${rung.key}`);
    redraw();
  }

  const count = starCount(name);
  return {
    title: () => `${t(`${name}.ladder`)} · ${t(name)}`,
    render: () =>
      h(
        `div.ladder.ladder-of-${name}`,
        null,
        h(
          "header.bar",
          null,
          iconButton("back", t("back"), { href: "#/" }),
          h("h1", null, t(`${name}.ladder`)),
          h(
            "span.star-count",
            { role: "img", "aria-label": t("ladder.stars", count) },
            star(true),
            `${count.stars} / ${count.most}`,
          ),
        ),
        h("main", null, map(name, art, chosen, choose), card(game, chosen)),
      ),
  };
}

/** @param {Game} game @param {Rung} rung */
function card(game, rung) {
  const { name } = game;
  const earned = starsOn(name, rung);
  return h(
    "section.rung-card",
    { "aria-label": rungLabel(name, rung) },
    h(
      "div",
      { "aria-live": "polite" },
      h("h2", null, h("small", null, rungLabel(name, rung)), " ", rungName(name, rung)),
      h("p", null, t(`${name}.ladder.story.${rung.key}`)),
      h("p.muted.settings", null, settingsOf(name, rung).join(" · ")),
      h(
        "ul",
        null,
        criteria(name, rung).map((criterion, index) =>
          h(
            "li",
            null,
            star(index < earned),
            criterion,
            index < earned && h("span.unseen", null, ` (${t("ladder.earned")})`),
          ),
        ),
      ),
    ),
    h(
      "button.button.primary",
      { onclick: () => playRung(game, rung) },
      icon("play"),
      t(earned ? "end.rematch" : "ladder.play"),
    ),
  );
}
