/** The invitation, and the private link that carries a seat to another device. */

import { request, server } from "../lib/api.js";
import { copyableLink } from "../lib/clipboard.js";
import { h } from "../lib/dom.js";
import { complain, openDialog } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { t } from "../lib/words.js";

const QUIET_ZONE = 3;
const LOCAL_NAMES = ["localhost", "127.0.0.1", "[::1]"];

/** The page's address as other devices can open it, or null if they cannot. */
export function publicAddress() {
  if (!LOCAL_NAMES.includes(location.hostname)) return location.href.split("#")[0];
  return server.addresses.length ? server.addresses[0].replace(/\/?$/, "/") : null;
}

/** @type {Map<string, string[] | null>} */
const codes = new Map();

/** @param {string} link */
function qrCode(link) {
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

/** @param {string} route */
export function linkPanel(route) {
  const address = publicAddress();
  const link = (address ?? location.href.split("#")[0]) + route;
  return h(
    "div.link-panel",
    null,
    address
      ? qrCode(link)
      : h(
          "div.warning",
          null,
          h("p", null, t("link.loopback")),
          h("code", null, "./play --lan"),
          h("code", null, "getaway serve --lan"),
        ),
    copyableLink(link),
  );
}

/** @param {string} id */
export const invitation = (id) => linkPanel(`#/t/${id}`);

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
