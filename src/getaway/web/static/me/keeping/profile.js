/** Keeps the name, the preferences and the puzzles in step with the server. */

import { CATALOGUES, GAMES } from "../../games.js";
import { lost, request } from "../../lib/api.js";
import { LANGUAGES, prefer, preferences } from "../../lib/preferences.js";
import { recall, remember } from "../../lib/storage.js";
import { loadWords } from "../../lib/words.js";
import { agree, agreed, same, unlessRefused } from "./agreed.js";

const games = Object.keys(GAMES);
const setups = games.flatMap((game) => [`alone.${game}`, `shared.${game}`, `rules.${game}`]);
/** Preferences that have keys of their own in localStorage. The server has them beside the others. */
const APART = ["paper", "results.game", ...setups, ...games.map((game) => `finished.${game}`)];
const PUZZLES = games.flatMap((game) => [`puzzles.${game}`, `puzzles.${game}.seen`]);

/** @param {string} key */
export const isOfProfile = (key) => ["preferences", ...APART, ...PUZZLES].includes(key);

/** Whether there is more to keep than how the page looks. */
export const hasProfile = () => "name" in stored() || [...setups, ...PUZZLES].some((key) => recall(key, null));

/** How the page looks and sounds stays as it is. */
export function forgetProfile() {
  for (const key of [...APART, ...PUZZLES, "read_chat"]) remember(key, null);
  prefer({ name: "" });
}

/** @param {import("api").Player} player @param {string | undefined} device */
export async function keepProfile(player, device) {
  const before = agreed().preferences;
  const here = stored();
  // At the first meeting, the player's own choices win over this browser's.
  const known = before ?? flat(player);
  const changed = Object.entries(here).filter(([key, value]) => (before ? !same(value, known[key]) : !(key in known)));
  let now = player;
  if (changed.length) {
    const { name, ...others } = Object.fromEntries(changed);
    now = (await request("PATCH", "me", { name, preferences: others }, true).catch(unlessRefused)) ?? now;
  }
  // What has been changed meanwhile is sent next time.
  const meanwhile = stored();
  const news = Object.entries(flat(now)).filter(
    ([key, value]) => !same(value, here[key]) && same(meanwhile[key], here[key]),
  );
  for (const [key, value] of news) {
    if (APART.includes(key)) remember(key, value);
    else if (key !== "language" || Object.hasOwn(LANGUAGES, value)) prefer({ [key]: value });
  }
  agree({ device, preferences: flat(now) });
  for (const game of games) await keepPuzzles(game, now.puzzles[game] ?? { solved: [], seen: [] });
  if (preferences.language !== document.documentElement.lang)
    await loadWords(preferences.language, CATALOGUES).catch(lost);
  return now;
}

/** @returns {Record<string, any>} */
function stored() {
  const all = [...Object.entries(recall("preferences", {})), ...APART.map((key) => [key, recall(key, null)])];
  return Object.fromEntries(all.filter(([, value]) => value !== null && value !== ""));
}

/** @param {import("api").Player} player @returns {Record<string, any>} */
const flat = ({ name, preferences }) => ({ ...preferences, ...(name && { name }) });

/** Both lists only grow. @param {string} game @param {import("api").PuzzleProgress} there */
async function keepPuzzles(game, there) {
  /** Adds the server's numbers here, and gives those that it lacks. @param {string} key @param {number[]} numbers */
  function exchange(key, numbers) {
    const here = recall(key, /** @type {number[]} */ ([]));
    if (numbers.some((number) => !here.includes(number))) remember(key, [...new Set([...here, ...numbers])]);
    return here.filter((number) => !numbers.includes(number));
  }
  const solved = exchange(`puzzles.${game}`, there.solved);
  const seen = exchange(`puzzles.${game}.seen`, there.seen);
  if (solved.length || seen.length)
    await request("POST", `me/puzzles/${game}`, { solved, seen }, true).catch(unlessRefused);
}
