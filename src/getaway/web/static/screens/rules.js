/** A game's rules with pictures, as a screen of its own and as a dialog at the table. */

import { strategy } from "../coach/principles.js";
import { standardSet, tableSet } from "../editor/played.js";
import { reasonOf } from "../lib/api.js";
import { tile } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { isolated } from "../table/seats.js";
import { variationsPanel } from "../variations/notice.js";
import { bringsSet } from "../variations/rules.js";
import { printStandard } from "./later.js";
import { playNow } from "./setup.js";

/** @typedef {import("../types.js").Game} Game */

/** @param {Game} game @param {number} level Of their headings. @param {import("api").View} [view] The table whose set they describe. */
function sections({ name, rulePictures, ruleValues }, level, view) {
  const { answer, error } = view ? tableSet(view) : standardSet(name);
  if (!answer) return error ? h("p.warning", { role: "alert" }, reasonOf(error)) : h("div.spinner");
  const players = view?.seats.length;
  const values = ruleValues(answer.set, players);
  const parts = Object.entries(rulePictures).map(([part, picture]) =>
    h(
      "section",
      null,
      h(`h${level}`, null, t(`${name}.rules.${part}`)),
      h("div.picture", { "aria-hidden": true, inert: true }, picture(answer.set, players)),
      h(
        "div",
        null,
        t(`${name}.rules.${part}.text`, values)
          .split("\n")
          .map((paragraph) => h("p", null, paragraph)),
      ),
    ),
  );
  const isOwn = view && !view.standard_set && !bringsSet(name, view.settings.preset);
  const own = isOwn && h("p.banner", null, t("rules.own_set", { name: isolated(answer.set.name) }));
  return h(
    `div.rules.${name}`,
    { tabindex: 0 },
    own,
    view && variationsPanel(view),
    parts,
    strategy(name, level),
    h("p.muted", null, t(`${name}.credit`)),
  );
}

/** @param {Game} game @param {import("../table/table.js").Table} [table] Without one, the rules are the standard set's. */
export function showRules(game, table) {
  openDialog(
    () => t("rules.title", { game: t(game.name) }),
    () => sections(game, 3, table?.view),
  );
}

/** @param {Game} game @returns {import("../types.js").Screen} */
export function rulesScreen(game) {
  const title = () => t("rules.title", { game: t(game.name) });
  return {
    render: () => [
      h("header.bar.staying", null, iconButton("back", t("back"), { href: "#/" }), h("h1", null, title())),
      h(
        "main.page.narrow",
        null,
        h("div.rather", null, tile(`#/learn/${game.name}`, icon("bulb"), t("rules.learn"), t("rules.learn.text"))),
        sections(game, 2),
        h(
          "div.actions.floating",
          null,
          h("button.button", { onclick: () => printStandard(game.name) }, icon("print"), t("editor.print")),
          h("button.button.primary", { onclick: () => playNow(game) }, icon("play"), t("home.play_now")),
        ),
      ),
    ],
    title: () => `${title()} · Getaway`,
  };
}
