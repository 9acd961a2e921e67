/**
 * Keeps this browser and the server in step. The page reads and writes localStorage, which works at once and offline.
 * Beside it lies what both sides last agreed on, which tells who has changed what since.
 */

import { shelf } from "../../editor/shelf.js";
import { GAMES } from "../../games.js";
import { becomePlayer, cookieHolds, Refusal, request, server } from "../../lib/api.js";
import { redraw } from "../../lib/redraw.js";
import { onRemember, recall, remember } from "../../lib/storage.js";
import { agreed, agreedKey, unlessRefused } from "./agreed.js";
import { forgetProfile, hasProfile, isOfProfile, keepProfile } from "./profile.js";
import { moveTokenOver } from "./release.js";
import { forgetSets, isOfSets, keepSets } from "./sets.js";

const DELAY = 400;
const RETRY_DELAY = 10_000;

/** The player as the server last told, or null while this browser is nobody's. @type {import("api").Player | null} */
export let me = null;

let timer = 0;
let latest = Promise.resolve();

/** @param {import("api").Player} player */
export function showPlayer(player) {
  me = player;
  redraw();
}

/** Fetches the player before the first screen, and keeps up from then on. */
export async function meetPlayer() {
  await moveTokenOver().catch(unlessOutage);
  await keepUp();
  onRemember((key) => {
    if (isOfProfile(key) || isOfSets(key)) soon(DELAY);
  });
  document.addEventListener("visibilitychange", () => {
    if (timer || !document.hidden) keepUp();
  });
  addEventListener("online", keepUp);
  // The first seat makes a player.
  addEventListener("hashchange", () => server.knows_you && !me && soon(DELAY));
  addEventListener("storage", ({ key, newValue }) => {
    if (key === `getaway.${agreedKey()}`) server.knows_you = newValue !== null;
  });
}

/** Sends what has changed here, and takes what has changed elsewhere. Calls take turns. */
export function keepUp() {
  clearTimeout(timer);
  timer = 0;
  latest = latest.then(exchange).catch(unlessOutage);
  return latest;
}

/** This browser is no longer the player's. It drops what the server has, or had. */
export function signOut() {
  forget();
  remember(`token.${server.id}`, null);
  server.knows_you = false;
  me = null;
  redraw();
}

function forget() {
  forgetProfile();
  forgetSets();
  remember(agreedKey(), null);
}

/** @param {number} delay */
function soon(delay) {
  clearTimeout(timer);
  timer = setTimeout(keepUp, delay);
}

/** @param {unknown} error */
function unlessOutage(error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.code === "bad_token") signOut();
  else if (error.passing) soon(RETRY_DELAY);
}

/** @returns {Promise<void>} */
async function exchange() {
  if (!server.knows_you && agreed().device) {
    server.knows_you = await cookieHolds();
    if (!server.knows_you) signOut();
  }
  // Somebody who only looks around is not stored.
  if (hasProfile() || Object.keys(GAMES).some((game) => shelf(game).length)) await becomePlayer();
  if (!server.knows_you) return;
  const before = JSON.stringify(agreed());
  let [player, { sets }] = await Promise.all([request("GET", "me"), request("GET", "me/sets")]);
  // Another tab has been quicker, so these answers may be out of date.
  if (JSON.stringify(agreed()) !== before) return exchange();
  const device = player.devices.find(({ current }) => current)?.id;
  if (agreed().device && agreed().device !== device) forget();
  if (!agreed().device) {
    for (const name of namesOfSharedGames())
      player = (await request("POST", "me/people", { name }).catch(unlessRefused)) ?? player;
  }
  showPlayer(await keepProfile(player, device));
  await keepSets(sets);
}

/** Of the last games on this device, from before it had a player. @returns {Set<string>} */
const namesOfSharedGames = () =>
  new Set(Object.keys(GAMES).flatMap((game) => recall(`shared.${game}`, { names: [] }).names?.filter(Boolean) ?? []));
