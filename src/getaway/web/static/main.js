/** Starts the page, and shows the screen that the address names. */

import { stayCurrent } from "./app/install.js";
import { keepSubscribed } from "./app/notifications.js";
import { watchTurns, withTurns } from "./app/turns.js";
import { resumeEvening } from "./club/evening/at-table.js";
import { watchClubs } from "./club/mine.js";
import { CATALOGUES, GAMES, hasBoard, PARTS } from "./games.js";
import { meetServer, server } from "./lib/api.js";
import { draw, h } from "./lib/dom.js";
import { rescueFocus, watchInput } from "./lib/input.js";
import { closeDialog, hush, overlays, watchBack } from "./lib/overlays.js";
import { preferences } from "./lib/preferences.js";
import { paintWith, redraw } from "./lib/redraw.js";
import { noteChanges } from "./lib/slips.js";
import { loadStyle } from "./lib/styles.js";
import "./lib/trail.js";
import { loadWords } from "./lib/words.js";
import { meetPlayer } from "./me/keeping/index.js";
import { claimScreen } from "./screens/claim.js";
import { homeScreen } from "./screens/home.js";
import {
  boardScreen,
  clubScreen,
  editorScreen,
  foundingScreen,
  guestScreen,
  joiningScreen,
  ladderScreen,
  lessonScreen,
  mistakesScreen,
  playerScreen,
  puzzleScreen,
  replayScreen,
  resultsScreen,
  reviewScreen,
  tableMistakesScreen,
  todayScreen,
} from "./screens/later.js";
import { moreScreen } from "./screens/more.js";
import { playScreen } from "./screens/play.js";
import { rulesScreen } from "./screens/rules.js";

/** @returns {import("./types.js").Screen} */
function screenForAddress() {
  const [, section, name, part, detail] = location.hash.split("/");
  if (section === "rules" && hasBoard(name)) return rulesScreen(GAMES[name]);
  if (section === "sets" && hasBoard(name)) return editorScreen(GAMES[name]);
  if (section === "today" && hasBoard(name)) return todayScreen(GAMES[name], part);
  if (section === "learn" && hasBoard(name)) return lessonScreen(GAMES[name], part);
  if (section === "puzzles" && hasBoard(name) && server.games[name].puzzles) return puzzleScreen(GAMES[name], part);
  if (section === "ladder" && hasBoard(name) && server.games[name].ladder.length)
    return ladderScreen(GAMES[name], part);
  if (section === "me") return playerScreen(name);
  if (section === "mistakes" && hasBoard(name)) return mistakesScreen(GAMES[name], part);
  if (section === "more") return moreScreen();
  if (section === "results") return resultsScreen();
  if (section === "c" && part === "board" && /^\w+$/.test(name)) return boardScreen(name);
  if (section === "c") return /^\w+$/.test(name ?? "") ? clubScreen(name) : foundingScreen();
  if (section === "join" && name) return joiningScreen(name);
  if (section !== "t" || !/^[\w-]+$/.test(name ?? "")) return homeScreen();
  if (part === "seat") return claimScreen(name, detail);
  if (part === "mistakes") return tableMistakesScreen(name, detail);
  if (/^[\da-f]{24}$/.test(part ?? "")) return guestScreen(name, part);
  if (part === "review") return reviewScreen(name);
  return part === "replay" ? replayScreen(name) : playScreen(name);
}

await Promise.all([loadWords(preferences.language, CATALOGUES), meetServer(), ...PARTS.map(loadStyle)]);
await meetPlayer();

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
let screen = screenForAddress();
/** Each screen gets fresh elements. It may rewrite its own address without losing them. */
let visits = 0;

paintWith(() => {
  draw(root, [h("div", { key: visits }, screen.render()), overlays()]);
  document.title = withTurns(screen.title());
  keepSubscribed();
  rescueFocus();
  noteChanges();
});
addEventListener("hashchange", () => {
  screen.close?.();
  screen = screenForAddress();
  visits++;
  closeDialog();
  hush();
  scrollTo(0, 0);
});
addEventListener("resize", redraw);
watchInput();
watchBack();
watchTurns();
watchClubs();
resumeEvening();
stayCurrent();
redraw();
