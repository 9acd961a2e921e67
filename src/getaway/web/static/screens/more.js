/** What a family seldom needs: past games, the player's page and the tools. */

import { tables } from "../app/turns.js";
import { GAMES } from "../games.js";
import { enter } from "../lib/api.js";
import { tile, tileFace } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { complain } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { printStandard } from "./later.js";
import { isFinished, myGames } from "./my-games.js";

/** @returns {import("../types.js").Screen} */
export function moreScreen() {
  const { list } = myGames();
  return {
    render: () => [
      h("header.bar", null, iconButton("back", t("back"), { href: "#/" }), h("h1", null, t("home.more"))),
      h(
        "main.page.narrow.more",
        null,
        h(
          "div.tiles",
          null,
          tile("#/results", icon("graph"), t("results.title"), t("more.results")),
          tile("#/me", icon("person"), t("me.title"), t("me.elsewhere")),
        ),
        list("home.finished", tables.filter(isFinished)),
        h("section", null, h("h2", null, t("more.tools")), h("div.tiles", null, tools())),
      ),
    ],
    title: () => `${t("home.more")} · Getaway`,
  };
}

function tools() {
  const games = Object.keys(GAMES);
  return [
    games.map((name) =>
      h(
        "button.tile",
        { onclick: () => printStandard(name) },
        tileFace(icon("print"), t("editor.print.title"), t(name)),
      ),
    ),
    games.map((name) => tile(`#/sets/${name}`, icon("pencil"), t(`${name}.make_your_own`), t(name))),
    tile("#/c", icon("people"), t("clubs.found"), t("clubs.found.text")),
    h(
      "label.tile",
      null,
      tileFace(icon("upload"), t("more.upload"), t("more.upload.text")),
      h("input.unseen", { type: "file", accept: ".json,application/json", onchange: upload }),
    ),
  ];
}

/** @param {{target: HTMLInputElement}} event */
async function upload({ target }) {
  const [file] = target.files ?? [];
  if (file) await enter("records", file).then((id) => location.assign(`#/t/${id}/review`), complain);
  target.value = "";
}
