/** What waits for me, the games, today's game and my club. All else is under "More". */

import { isMyTurn, myTurns, tables } from "../app/turns.js";
import { challengedClubs, clubTiles, loadClubs } from "../club/mine.js";
import { GAMES } from "../games.js";
import { loadProgress } from "../ladder/progress.js";
import { tile } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { complain } from "../lib/overlays.js";
import { LANGUAGES, preferences } from "../lib/preferences.js";
import { t } from "../lib/words.js";
import { todayTiles } from "../today/tiles.js";
import { gameCard } from "./game-card.js";
import { isFinished, myGames } from "./my-games.js";
import { showSettings, speak } from "./settings.js";

/** @returns {import("../types.js").Screen} */
export function homeScreen() {
  const { todays, list } = myGames();
  Promise.all([loadClubs(), loadProgress()]).catch(complain);
  return {
    render: () =>
      h(
        "div.page.home",
        null,
        masthead(),
        h(
          "main",
          null,
          list("your_move", myTurns()),
          challengedClubs(),
          h("div.games", null, Object.values(GAMES).map(gameCard)),
          h(
            "nav.tiles",
            { "aria-label": t("home.beside") },
            todayTiles(todays),
            clubTiles(),
            tile("#/more", icon("menu"), t("home.more"), t("home.more.text")),
          ),
          list(
            "home.unfinished",
            tables.filter((table) => !isFinished(table) && !isMyTurn(table)),
          ),
        ),
        h(
          "footer.muted",
          null,
          h("p", null, t("home.unofficial")),
          Object.keys(GAMES).map((name) => h("p", null, t(`${name}.credit`))),
        ),
      ),
    title: () => "Getaway",
  };
}

function masthead() {
  const others = Object.entries(LANGUAGES).filter(([code]) => code !== preferences.language);
  return h(
    "header.masthead",
    null,
    h("img", { src: "static/icon.svg", alt: "", width: 44, height: 44 }),
    h("div.grow", null, h("h1", null, "Getaway"), h("p.muted", null, t("home.tagline"))),
    others.map(([lang, name]) => h("button.chip", { lang, onclick: () => speak(lang) }, name)),
    iconButton("settings", t("menu.settings"), { onclick: () => showSettings(null) }),
  );
}
