/**
 * Shows notifications, and says so when the server cannot be reached. It keeps no file, so it can show no old one.
 * The server gives it out beside the page, since it looks after only what lies below its own address.
 */

/** The page's type checker does not know a worker's globals. @type {any} */
const worker = self;
const HOME = new URL(worker.registration.scope);
/** What a proxy says while its server is away. */
const OUTAGES = [502, 503, 504];

// Nothing can be fetched for it, so it has its style and both languages in it.
const OFFLINE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="theme-color" content="#141c38">
<title>Getaway</title>
<style>
  html { background: #141c38; color: #f3ecdd; font: 1.0625rem/1.45 system-ui, sans-serif; text-align: center }
  main { display: grid; gap: 28px; align-content: center; max-width: 24rem; min-height: 90dvh; margin: auto; padding: 0 16px }
  h1 { margin: 0; color: #ffb84d; font-size: 1.5rem }
</style>
<main>
  <div>
    <h1>No connection</h1>
    <p>Your device is offline, or the computer that runs Getaway is switched off. Your games are safe, and this page goes on by itself.</p>
  </div>
  <div lang="de">
    <h1>Keine Verbindung</h1>
    <p>Dein Gerät ist offline, oder der Computer, auf dem Getaway läuft, ist aus. Deine Partien sind gespeichert, und es geht von selbst weiter.</p>
  </div>
</main>
<script>
  const again = () => fetch("healthz").then(({ ok }) => ok && location.reload(), () => {});
  addEventListener("online", again);
  setInterval(again, 2000);
</script>`;

/** @param {Request} request */
async function pageOrOffline(request) {
  const response = await fetch(request).catch(() => null);
  if (response && !OUTAGES.includes(response.status)) return response;
  return new Response(OFFLINE, { headers: { "Content-Type": "text/html" } });
}

/** The tabs that have the page open. @returns {Promise<any[]>} */
async function pages() {
  const all = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return all.filter((/** @type {{url: string}} */ { url }) => new URL(url).pathname === HOME.pathname);
}

/** @param {import("api").Notification} message */
async function notify({ title, body, table, url, turns }) {
  const pictures = { icon: "static/app/icon-192.png", badge: "static/app/icon-mono-96.png" };
  await worker.registration.showNotification(title, { body, tag: table, renotify: true, data: url, ...pictures });
  await navigator.setAppBadge?.(turns).catch(() => {});
  for (const page of await pages()) page.postMessage({});
}

/** It opens under this worker's own address, which is where the browser knows its player. @param {string} url */
async function follow(url) {
  const { hash } = new URL(url, HOME);
  const open = await pages();
  const page = open.find((one) => one.url.endsWith(hash)) ?? open[0];
  if (!page) return worker.clients.openWindow(HOME + hash);
  page.postMessage({ hash });
  return page.focus();
}

worker.oninstall = () => worker.skipWaiting();
worker.onfetch = (/** @type {any} */ event) => {
  const { mode, url } = event.request;
  if (mode === "navigate" && new URL(url).pathname === HOME.pathname) event.respondWith(pageOrOffline(event.request));
};
worker.onpush = (/** @type {any} */ event) => event.waitUntil(notify(event.data.json()));
worker.onnotificationclick = (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(follow(event.notification.data));
};
