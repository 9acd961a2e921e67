/** Asking whether this device wants to be told of its turns, and keeping its subscription with the server. */

import { Refusal, request, server } from "../lib/api.js";
import { toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { complain, openDialog, say } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { recall, remember } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { banner, chip } from "../table/banner.js";
import { registration } from "./install.js";

/** An iPhone or iPad allows them only to an app on its home screen. */
const needsInstalling = isSecureContext && !("PushManager" in window) && Object(navigator).standalone === false;
/** Null where there can be none. @type {PushManager | null} */
let manager = null;
/** What this device has answered, if it has been asked. @type {boolean | null} */
let wanted = recall("notifications", null);
/** The language in which the server was last asked to write. */
let subscribedIn = "";
let subscribing = Promise.resolve();

registration.then(async (worker) => {
  manager = worker?.pushManager ?? null;
  if (await manager?.getSubscription().catch(() => null)) wanted ??= true;
  redraw();
});

const areOn = () => Boolean(wanted && manager && Notification.permission === "granted");

/** @param {boolean} answer */
function want(answer) {
  wanted = answer;
  remember("notifications", answer);
  redraw();
}

/** One after the other, so that the server keeps the language that was chosen last. */
function subscribe() {
  const language = /** @type {"de" | "en"} */ (document.documentElement.lang);
  subscribedIn = language;
  subscribing = subscribing.catch(() => {}).then(() => subscribeIn(language));
  return subscribing;
}

/** @param {"de" | "en"} language */
async function subscribeIn(language) {
  const pushing = manager;
  if (!pushing) return;
  const options = { userVisibleOnly: true, applicationServerKey: server.push_key };
  const subscription = await pushing.subscribe(options).catch(async (error) => {
    if (error.name !== "InvalidStateError") throw error;
    // It has one for another key, since the server has a new database.
    await (await pushing.getSubscription())?.unsubscribe();
    return pushing.subscribe(options);
  });
  const { endpoint, keys } = /** @type {any} */ (subscription.toJSON());
  await request("PUT", "me/subscription", { endpoint, keys, language }, true);
}

async function switchOn() {
  if (needsInstalling) return explainInstalling();
  if ((await Notification.requestPermission()) !== "granted") {
    want(false);
    return say(t("notify.blocked"));
  }
  try {
    if (server.knows_you) await subscribe();
    want(true);
    say(t("notify.on"));
  } catch (error) {
    if (error instanceof Refusal && error.passing) return complain(error);
    want(false);
    say(t("notify.failed"));
  }
}

async function switchOff() {
  want(false);
  // Either is enough to end them.
  const inBrowser = manager?.getSubscription().then((subscription) => subscription?.unsubscribe());
  await Promise.allSettled([inBrowser, server.knows_you && request("DELETE", "me/subscription", undefined, true)]);
}

function explainInstalling() {
  const steps = () => t("notify.install.steps").split("\n");
  want(false);
  openDialog(
    () => t("notify.install"),
    () => [
      h("p", null, t("notify.install.why")),
      h(
        "ol.steps-to-take",
        null,
        steps().map((step) => h("li", null, step)),
      ),
    ],
  );
}

/** Tells the server once a visit, since a browser may replace its subscription, and again for another language. */
export function keepSubscribed() {
  if (!server.knows_you) subscribedIn = "";
  else if (subscribedIn !== document.documentElement.lang && areOn()) subscribe().catch(() => {});
}

/** Asked once, when I first have to wait for someone who is not there. @param {import("api").View} view */
export function notificationOffer({ you, status, seats, waiting_for, acts_for }) {
  if (!you?.seats.length) return null;
  const absent = seats.filter(({ connected, bot }) => !connected && !bot);
  const mustWait =
    status === "waiting"
      ? absent.length > 0
      : !acts_for.length && absent.some(({ seat }) => waiting_for.includes(seat));
  return mustWait && offerNotifications(t("notify.offer"));
}

/** Unless this device has answered before. @param {string} question */
export function offerNotifications(question) {
  const possible = needsInstalling || (manager && Notification.permission !== "denied");
  return (
    wanted === null &&
    possible &&
    banner(
      "notify",
      question,
      chip(t("notify.no"), () => want(false)),
      chip(t("notify.yes"), switchOn, true),
    )
  );
}

/** For the settings. */
export const notificationSwitch = () =>
  (manager || needsInstalling) && toggle(t("notify"), null, areOn(), areOn() ? switchOff : switchOn);

/** A table's notification has done its work once the table is on the screen. @param {string} id */
export async function dismissNotifications(id) {
  const shown = areOn() && !document.hidden && (await (await registration)?.getNotifications({ tag: id }));
  for (const notification of shown || []) notification.close();
}
