/** Takes a player to their table when a round begins, from whichever screen they are on, and back when it is played. */

import { redraw } from "../../lib/redraw.js";
import { play } from "../../lib/sound.js";
import { recall, remember } from "../../lib/storage.js";
import { followClub } from "../live.js";
import { leaving } from "./at-table.js";

/** @typedef {import("../live.js").ClubState} ClubState */

const RETURN_AFTER = 8000;

/** The last table that this page has been at. Whoever leaves it is not led there again. */
let visited = { id: "", ended: true };
/** The club's socket, while the screen has none of its own. @type {{club: string, stop: () => void} | null} */
let listening = null;

/** @param {ClubState} state */
export function myTable({ evening, you }) {
  const tables = evening?.stage === "playing" ? evening.tables : [];
  return tables.find(({ seats }) => seats.includes(you));
}

/** For each state of a club whose evening the player may be in. @param {ClubState} state */
export function usher(state) {
  const { evening, club, you } = state;
  if (evening === undefined) return;
  const isIn = evening !== null && evening.stage !== "over" && evening.signed_in.includes(you);
  if (isIn || recall("evening", "") === club.id) remember("evening", isIn ? club.id : "");
  const table = myTable(state);
  if (isIn && table && !table.ended && table.id !== visited.id) {
    visited = { id: table.id, ended: false };
    play("turn");
    location.assign(`#/t/${table.id}`);
  }
  listen();
}

/** For each view of an evening's table. @param {import("api").View} view */
export function atTable({ id, club, evening, over, you }) {
  if (!you || !club || !evening || !(evening.sealed || id === visited.id)) return;
  if (id === visited.id && over && !visited.ended) returnSoon(`#/t/${id}`, `#/c/${club.id}`);
  if (!over) remember("evening", club.id);
  visited = { id, ended: over };
  listen();
}

/** Unless the player is doing something, such as looking at the last position. @param {string} from @param {string} to */
function returnSoon(from, to) {
  if (location.hash !== from) return;
  const waiting = new AbortController();
  const timer = setTimeout(() => {
    waiting.abort();
    if (location.hash === from) location.assign(to);
  }, RETURN_AFTER);
  waiting.signal.onabort = () => {
    clearTimeout(timer);
    leaving.soon = false;
    redraw();
  };
  for (const type of ["click", "keydown", "hashchange"]) {
    addEventListener(type, () => waiting.abort(), { signal: waiting.signal });
  }
  leaving.soon = true;
  redraw();
}

function listen() {
  const [, section, name] = location.hash.split("/");
  const evening = recall("evening", "");
  const isThere = section === "c" ? name === evening : name === visited.id && !visited.ended;
  const club = isThere ? "" : evening;
  if (club === (listening?.club ?? "")) return;
  listening?.stop();
  listening = null;
  if (!club) return;
  const live = followClub(club, (_, state) => usher(state));
  const stop = () => {
    live.stop();
    if (live.refusal && recall("evening", "") === club) remember("evening", "");
  };
  listening = { club, stop };
}

addEventListener("hashchange", listen);
listen();
