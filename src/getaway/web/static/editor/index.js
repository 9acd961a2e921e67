/** The door to the set editor. The first page loads only this; the editor comes when it is opened. */

import { reasonOf } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";

/** @param {import("../types.js").Game} game @returns {import("../types.js").Screen} */
export function editorScreen(game) {
  /** @type {{render: () => import("../types.js").Child} | null} */
  let editor = null;
  let trouble = "";
  const closing = new AbortController();
  import("./screen.js")
    .then((module) => module.openEditor(game, closing.signal))
    .then(
      (opened) => {
        editor = opened;
      },
      (error) => {
        trouble = error instanceof TypeError ? t("error.offline") : reasonOf(error);
      },
    )
    .finally(redraw);
  const waiting = () =>
    trouble
      ? [h("h1", null, trouble), h("a.button", { href: "#/" }, t("home"))]
      : h("div.spinner", { role: "img", "aria-label": t("loading") });
  return {
    render: () => editor?.render() ?? h("main.placeholder", null, waiting()),
    title: () => `${t("editor.title", { game: t(game.name) })} · Getaway`,
    close: () => closing.abort(),
  };
}
