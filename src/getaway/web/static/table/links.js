/** The invitation, and the private link that carries a seat to another device. */

import { request, server } from "../lib/api.js";
import { copyableLink } from "../lib/clipboard.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { complain, openDialog } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";

const QUIET_ZONE = 3;
const LOCAL_NAMES = ["localhost", "127.0.0.1", "[::1]"];
const AT_HOME = /^http:\/\/(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|[\w-]+(\.local|\.fritz\.box)?[:/])/;

/** Whoever has the page open at the server's own keyboard has most likely started it. */
const startedHere = () => LOCAL_NAMES.includes(location.hostname) && (server.loopback || server.addresses.length > 0);

/** The page's address as other devices can open it, or null if they cannot. */
export function publicAddress() {
  if (server.public_url) return server.public_url;
  if (!LOCAL_NAMES.includes(location.hostname)) return location.href.split("#")[0];
  return server.addresses.length ? server.addresses[0].replace(/\/?$/, "/") : null;
}

/** @type {Map<string, string[] | null>} */
const codes = new Map();

/** @param {string} link */
export function qrCode(link) {
  if (!codes.has(link)) {
    codes.set(link, null);
    request("POST", "qr", { text: link }).then(({ rows }) => {
      codes.set(link, rows);
      redraw();
    }, complain);
  }
  const rows = codes.get(link) ?? [];
  const d = rows.flatMap((row, y) => [...row].map((dot, x) => (dot === "1" ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return h("svg.qr", { viewBox, role: "img", "aria-label": t("link.qr") }, h("path", { d }));
}

/** For a link that no other device can open. @param {boolean} advise */
function thisComputerOnly(advise) {
  const commands = [h("code", null, "./play --lan"), h("code", null, "getaway serve --lan")];
  return h(
    "div.warning",
    null,
    h("p", null, t("link.loopback")),
    advise &&
      h("details", null, h("summary", null, t("link.loopback.how")), h("p", null, t("link.loopback.start")), commands),
  );
}

/** For a link that holds on the home network. @param {boolean} advise */
function atHomeOnly(advise) {
  const command = h("code", null, "getaway serve --public-url https://…");
  return [
    h("p.muted", null, t("link.at_home")),
    advise && h("details", null, h("summary", null, t("link.far")), h("p", null, t("link.far.how")), command),
  ];
}

/**
 * @param {string} route
 * @param {string} [greeting] With it, the link can be sent by the device's share sheet.
 * @param {boolean} [forGuest] A guest is not told how to start the server.
 */
export function linkPanel(route, greeting, forGuest) {
  const advise = !forGuest && startedHere();
  const address = publicAddress();
  const link = (address ?? location.href.split("#")[0]) + route;
  // Closing the sheet without sending is an error too.
  const share = () => navigator.share({ text: greeting, url: link }).catch(() => {});
  return h(
    "div.link-panel",
    null,
    address && [greeting && h("p", null, t("link.invite")), qrCode(link)],
    address &&
      greeting &&
      "share" in navigator &&
      h("button.button.primary", { onclick: share }, icon("share"), t("link.share")),
    copyableLink(link),
    address ? AT_HOME.test(address) && atHomeOnly(advise) : thisComputerOnly(advise),
  );
}

/** @param {import("api").View} view */
export const invitation = ({ id, you }) => linkPanel(`#/t/${id}`, t("link.share.text"), !you?.host);

/** @param {string} id */
export async function showPrivateLink(id) {
  try {
    const { token } = await request("POST", `tables/${id}/link`);
    openDialog(
      () => t("menu.move_device"),
      () => [h("p", null, t("link.private")), linkPanel(`#/t/${id}/seat/${token}`)],
    );
  } catch (error) {
    complain(error);
  }
}
