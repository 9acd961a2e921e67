/** Keeps the own sets in step with the server. A set that two devices have changed becomes two sets. */

import { deletedSets, drop, freeName, markDeleted, shelf, store } from "../../editor/shelf.js";
import { GAMES, hasBoard } from "../../games.js";
import { Refusal, request, requestId } from "../../lib/api.js";
import { say } from "../../lib/overlays.js";
import { recall } from "../../lib/storage.js";
import { t } from "../../lib/words.js";
import { agree, agreed, unlessRefused } from "./agreed.js";

/** @typedef {import("../../editor/shelf.js").Entry} Entry */
/** @typedef {import("api").OwnSet} OwnSet */

/** @param {string} key */
export const isOfSets = (key) => key.startsWith("set.");

/** Whether the server has this very data. @param {Entry} entry */
export const isKept = ({ id, data }) => agreed().sets?.[id] === JSON.stringify(data);

const entries = () => Object.keys(GAMES).flatMap(shelf);

/** A change that the server has never seen stays. */
export function forgetSets() {
  for (const entry of entries().filter(isKept)) drop(entry);
  tellEditor();
}

/** @param {OwnSet[]} theirs */
export async function keepSets(theirs) {
  const there = new Map(
    theirs.filter(({ set }) => hasBoard(String(set.game)) && typeof set.name === "string").map((own) => [own.id, own]),
  );
  for (const id of new Set([...entries().map(({ id }) => id), ...there.keys(), ...deletedSets()])) {
    await keepSet(id, there.get(id)).catch((error) => {
      // Another device was quicker just now, which the next exchange will see.
      if (error instanceof Refusal && error.code === "stale") throw new Refusal({ code: "offline" });
      unlessRefused(error);
    });
  }
  tellEditor();
}

/** @param {string} id @param {OwnSet} [there] */
async function keepSet(id, there) {
  const here = recall(`set.${id}`, /** @type {Entry | null} */ (null));
  const text = there && JSON.stringify(there.set);
  const changedThere = there && text !== agreed().sets?.[id] && text !== agreed().sent?.[id];
  if (!here) {
    const deleted = deletedSets().includes(id);
    if (there && deleted && !changedThere) await request("DELETE", `me/sets/${id}?version=${there.version}`);
    if (there && (changedThere || !deleted)) take(there);
    else note("sets", id, undefined);
    markDeleted(id, false);
  } else if (JSON.stringify(here.data) === text) {
    note("sets", id, text);
  } else if (!there && isKept(here)) {
    drop(here);
    note("sets", id, undefined);
  } else if (!there || !changedThere) {
    await send(here, there?.version);
  } else if (isKept(here)) {
    take(there);
  } else {
    await fork(here, there);
  }
}

/** @param {OwnSet} own */
function take({ id, set, valid }) {
  store({ id, data: set, valid });
  note("sets", id, JSON.stringify(set));
  tellEditor();
}

/** @param {Entry} entry @param {string} [version] */
async function send({ id, data }, version) {
  const text = JSON.stringify(data);
  note("sent", id, text);
  await request("PUT", `me/sets/${id}`, { set: data, version }, true);
  note("sets", id, text);
}

/** This device's changes go on in a copy, which an open editor follows. @param {Entry} here @param {OwnSet} there */
async function fork(here, there) {
  const name = here.data.name === there.set.name ? freeName(here.data) : here.data.name;
  const copy = { id: requestId(), data: { ...here.data, name }, valid: false };
  store(copy);
  tellEditor({ from: here.id, to: copy.id });
  take(there);
  say(t("me.set_forked", { name }));
  await send(copy);
}

/** @param {"sets" | "sent"} part @param {string} id @param {string | undefined} text */
function note(part, id, text) {
  const now = agreed();
  agree({ sent: { ...now.sent, [id]: undefined }, [part]: { ...now[part], [id]: text } });
}

/** @param {{from: string, to: string}} [fork] */
const tellEditor = (fork) => dispatchEvent(new CustomEvent("storage", { detail: fork }));
