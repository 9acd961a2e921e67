/** Starts the page, and shows the screen that the address names. */

import { GAMES } from "./games.js";
import { meetServer } from "./lib/api.js";
import { draw, h } from "./lib/dom.js";
import { rescueFocus, watchInput } from "./lib/input.js";
import { closeDialog, hush, overlays } from "./lib/overlays.js";
import { preferences } from "./lib/preferences.js";
import { paintWith, redraw } from "./lib/redraw.js";
import { loadWords } from "./lib/words.js";
import { claimScreen } from "./screens/claim.js";
import { homeScreen } from "./screens/home.js";
import { playScreen } from "./screens/play.js";
import { replayScreen } from "./screens/replay.js";
import { rulesScreen } from "./screens/rules.js";

/** @returns {import("./types.js").Screen} */
function screenForAddress() {
  const [, section, name, part, secret] = location.hash.split("/");
  if (section === "rules" && Object.hasOwn(GAMES, name)) return rulesScreen(GAMES[name]);
  if (section !== "t" || !/^[\w-]+$/.test(name ?? "")) return homeScreen();
  if (part === "seat") return claimScreen(name, secret);
  return part === "replay" ? replayScreen(name) : playScreen(name);
}

/** @param {string} game */
function loadStyle(game) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `static/${game}/style.css` });
  document.head.append(link);
  return new Promise((resolve) => link.addEventListener("load", resolve));
}

const games = Object.keys(GAMES);
await Promise.all([loadWords(preferences.language, games), meetServer(), ...games.map(loadStyle)]);

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
let screen = screenForAddress();

paintWith(() => {
  draw(root, [h("div", { key: location.hash }, screen.render()), overlays()]);
  document.title = screen.title();
  rescueFocus();
});
addEventListener("hashchange", () => {
  screen.close?.();
  screen = screenForAddress();
  closeDialog();
  hush();
  scrollTo(0, 0);
});
addEventListener("resize", redraw);
watchInput();
redraw();
