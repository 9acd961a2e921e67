/** A game's rules with pictures, as a screen of its own and as a dialog at the table. */

import { showPrint } from "../editor/files.js";
import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { complain, openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { playNow } from "./setup.js";

/** @typedef {import("../types.js").Game} Game */

/** @param {Game} game @param {string} heading */
function sections({ name, rulePictures }, heading) {
  const parts = Object.entries(rulePictures).map(([part, picture]) =>
    h(
      "section",
      null,
      h(heading, null, t(`${name}.rules.${part}`)),
      h("div.picture", { "aria-hidden": true, inert: true }, picture()),
      h(
        "div",
        null,
        t(`${name}.rules.${part}.text`)
          .split("\n")
          .map((paragraph) => h("p", null, paragraph)),
      ),
    ),
  );
  return h(`div.rules.${name}`, { tabindex: 0 }, parts, h("p.muted", null, t(`${name}.credit`)));
}

/** @param {Game} game */
export function showRules(game) {
  openDialog(
    () => t("rules.title", { game: t(game.name) }),
    () => sections(game, "h3"),
  );
}

/** @param {Game} game @returns {import("../types.js").Screen} */
export function rulesScreen(game) {
  const title = () => t("rules.title", { game: t(game.name) });
  const print = () => request("GET", `sets/standard/${game.name}`).then(({ set }) => showPrint(set), complain);
  return {
    render: () => [
      h("header.bar", null, iconButton("back", t("back"), { href: "#/" }), h("h1", null, title())),
      h(
        "main.page.narrow",
        null,
        sections(game, "h2"),
        h(
          "div.actions.floating",
          null,
          h("button.button", { onclick: print }, icon("print"), t("editor.print")),
          h("button.button.primary", { onclick: () => playNow(game) }, icon("play"), t("home.play_now")),
        ),
      ),
    ],
    title: () => `${title()} · Getaway`,
  };
}
