/** A game's puzzles by group, with those that I have solved. */

import { h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { afterRedraw, redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";
import { cover } from "../screens/cover.js";
import { fetchCollection, groupOf, lastOpened, nextPuzzle } from "./collection.js";
import { puzzleTally, seenIn, solvedIn } from "./progress.js";

/** A larger collection begins with its groups folded. */
const SHOWN_AT_ONCE = 60;

/** @type {import("../screens/later.js").Opener} */
export async function open(kind) {
  const game = kind.name;
  const collection = await fetchCollection(game);
  const last = lastOpened[game];
  const unfolded = new Set(
    collection.count > SHOWN_AT_ONCE ? [groupOf(collection, last)] : Object.keys(collection.groups),
  );
  let arriving = true;

  /** @param {HTMLElement} element */
  function arrive(element) {
    if (arriving) element.scrollIntoView({ block: "center" });
    arriving = false;
  }

  /** @param {number} number @param {"solved" | "seen" | "new"} state */
  function link(number, state) {
    const props = {
      href: `#/puzzles/${game}/${number}`,
      "aria-label": t(`puzzle.state.${state}`, { number }),
      class: { [state]: true, last: number === last },
      after: number === last ? arrive : undefined,
    };
    return h("li", null, h("a", props, number, state !== "new" && icon(state === "solved" ? "check" : "bulb")));
  }

  /** @param {[string, number[]]} group */
  function section([name, numbers]) {
    const [solved, seen] = [solvedIn(game), seenIn(game)];
    const tally = { solved: numbers.filter((number) => solved.includes(number)).length, count: numbers.length };
    const complete = tally.solved === tally.count;
    /** @param {Event} event */
    const onclick = ({ currentTarget }) => {
      if (!unfolded.delete(name)) unfolded.add(name);
      const group = /** @type {Element} */ (currentTarget).closest("section");
      afterRedraw(() => group?.scrollIntoView({ block: "nearest" }));
      redraw();
    };
    const heading = h(
      "button",
      { "aria-expanded": unfolded.has(name), onclick },
      h("b", null, t(`${game}.puzzle.group.${name}`)),
      h("span", null, complete && icon("check"), t("puzzle.count", tally)),
      h("i", { style: { "--share": tally.solved / tally.count } }),
      icon("next"),
    );
    const links = () =>
      numbers.map((number) =>
        link(number, solved.includes(number) ? "solved" : seen.includes(number) ? "seen" : "new"),
      );
    return h(
      "section",
      { key: name, class: { complete } },
      h("h2", null, heading),
      unfolded.has(name) && h("ul", null, links()),
    );
  }

  function top() {
    const tally = puzzleTally(game);
    const tick = h("span.tick", { role: "img", "aria-label": t("puzzle.solved") }, icon("check"));
    return h(
      "div",
      null,
      h("div.scenery", null, cover(kind), h("p", null, t("puzzle.count.solved", tally))),
      h(
        "div.actions",
        null,
        h(
          "a.button.primary",
          { href: `#/puzzles/${game}/${nextPuzzle(game, collection)}` },
          icon("play"),
          t(tally.solved ? "puzzle.go_on" : "puzzle.begin"),
        ),
        h(
          "a.button",
          { href: `#/puzzles/${game}` },
          solvedIn(game).includes(collection.today) && tick,
          t("puzzle.today"),
        ),
      ),
    );
  }

  const title = () => t("puzzle.title", { game: t(game) });
  return {
    render: () => [
      h("header.bar", null, iconButton("back", t("back"), { href: "#/" }), h("h1", null, title())),
      h("main.page.narrow.puzzle-list", null, top(), Object.entries(collection.groups).map(section)),
    ],
    title: () => `${title()} · Getaway`,
  };
}
