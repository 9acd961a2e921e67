/** Starts the page, and shows the screen that the address names. */

import { editorScreen } from "./editor/index.js";
import { GAMES, PARTS } from "./games.js";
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
import { reviewScreen } from "./screens/review.js";
import { rulesScreen } from "./screens/rules.js";
import { resultsScreen, todayScreen } from "./today/index.js";

/** @returns {import("./types.js").Screen} */
function screenForAddress() {
  const [, section, name, part, secret] = location.hash.split("/");
  if (section === "rules" && Object.hasOwn(GAMES, name)) return rulesScreen(GAMES[name]);
  if (section === "sets" && Object.hasOwn(GAMES, name)) return editorScreen(GAMES[name]);
  if (section === "today" && Object.hasOwn(GAMES, name)) return todayScreen(GAMES[name]);
  if (section === "results") return resultsScreen();
  if (section !== "t" || !/^[\w-]+$/.test(name ?? "")) return homeScreen();
  if (part === "seat") return claimScreen(name, secret);
  if (part === "review") return reviewScreen(name);
  return part === "replay" ? replayScreen(name) : playScreen(name);
}

/** @param {string} part */
function loadStyle(part) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `static/${part}/style.css` });
  document.head.append(link);
  return new Promise((resolve) => link.addEventListener("load", resolve));
}

await Promise.all([loadWords(preferences.language, PARTS), meetServer(), ...PARTS.map(loadStyle)]);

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
