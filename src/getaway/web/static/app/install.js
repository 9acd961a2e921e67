/** The page as an app that stays open for days: its service worker, and a reload once the server has been upgraded. */

import { request, server } from "../lib/api.js";
import { loadTables } from "./turns.js";

/** Null over plain HTTP, and where the browser refuses one. @type {Promise<ServiceWorkerRegistration | null>} */
export const registration = register().catch(() => null);

async function register() {
  return (await navigator.serviceWorker?.register("service-worker.js")) ? navigator.serviceWorker.ready : null;
}

export async function reloadIfUpgraded() {
  const now = await request("GET", "server", undefined, false).catch(() => null);
  if (now && now.build !== server.build) location.reload();
}

export function stayCurrent() {
  addEventListener("hashchange", reloadIfUpgraded);
  document.addEventListener("visibilitychange", () => document.hidden || reloadIfUpgraded());
  if (!navigator.serviceWorker) return;
  // A notification has come, or has been tapped.
  navigator.serviceWorker.onmessage = ({ data }) =>
    data.hash ? location.assign(data.hash) : loadTables().catch(() => {});
}
