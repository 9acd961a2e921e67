/** A game on the home page, with the ways to start it. */

import { rungLabel, rungsOf, starCount } from "../ladder/progress.js";
import { listAddress, puzzleTally } from "../learn/progress.js";
import { server } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { botLabel } from "../table/seats.js";
import { bringsSet } from "../variations/rules.js";
import { cover } from "./cover.js";
import { inviteFriends, playNow, quickRung, quickSetup, sharedSetup, showRealDice, showSetup } from "./setup.js";

/** @param {import("../types.js").Game} game */
export function gameCard(game) {
  const { name } = game;
  const quick = quickSetup(game);
  const bots = quick.seats.filter((kind) => kind !== "human");
  const rung = quickRung(game);
  const summary = [
    rung && rungLabel(name, rung),
    bots.length === 1 ? botLabel(bots[0]) : t(bots.length ? "home.bots" : "home.solo", { count: bots.length }),
    quick.difficulty && t(`difficulty.${quick.difficulty}`),
    quick.rounds && t("home.rounds", { count: quick.rounds }),
    bringsSet(name, quick.preset) && t(`${name}.preset.${quick.preset}`),
    (Object.keys(quick.house_rules ?? {}).length > 0 || quick.head_starts?.some(Boolean)) && t("variations.rules"),
    quick.open_hands && t("variations.open_hands"),
  ];
  return h(
    `section.game-card.${name}`,
    { "aria-label": t(name) },
    h("div.cover", null, cover(game), h("h2", null, t(name)), h("span.facts", null, t(`${name}.facts`))),
    h(
      "div.pitch",
      null,
      h("p", null, t(`${name}.pitch`)),
      h("a", { href: `#/rules/${name}` }, icon("book"), t("menu.rules")),
    ),
    h(
      "div.quick",
      null,
      h(
        "button.button.primary",
        { onclick: () => playNow(game) },
        icon("play"),
        h(
          "span",
          null,
          t("home.play_now"),
          h(
            "small",
            null,
            summary
              .filter(Boolean)
              .slice(0, rung && 3)
              .join(" · "),
          ),
        ),
      ),
      iconButton("settings", t("home.change"), { onclick: () => showSetup(game, quick) }),
    ),
    h(
      "div.ways",
      null,
      h("button.button", { onclick: () => showSetup(game, sharedSetup(game)) }, icon("people"), t("home.pass")),
      h("button.button", { onclick: () => inviteFriends(game) }, icon("phone"), t("home.invite")),
      h("a.button", { href: `#/learn/${name}` }, icon("bulb"), t("home.learn")),
      server.games[name].puzzles && puzzlesButton(name),
    ),
    h(
      "div.card-lines",
      null,
      rungsOf(name).length > 0 &&
        cardLine(
          { href: `#/ladder/${name}` },
          icon("flag"),
          `${t(`${name}.ladder`)} · ${t("ladder.stars", starCount(name))}`,
        ),
      server.games[name].real_dice &&
        cardLine({ onclick: () => showRealDice(game) }, icon("dice"), t("home.real_dice")),
    ),
  );
}

/** @param {string} game */
function puzzlesButton(game) {
  const tally = puzzleTally(game);
  return h(
    "a.button",
    { href: listAddress(game), title: t("home.puzzles.solved", tally) },
    h(
      "span.tally",
      null,
      !tally.solved && icon("cards"),
      tally.solved ? `${tally.solved}/${tally.count}` : tally.count,
    ),
    t("home.puzzles"),
  );
}

/**
 * A quiet line at the foot of a card.
 * @param {import("../lib/dom.js").Props} props With `href`, a link.
 * @param {import("../types.js").Child} sign @param {import("../types.js").Child} text
 */
const cardLine = (props, sign, text) =>
  h(props.href ? "a" : "button", props, sign, h("span.grow", null, text), icon("next"));
