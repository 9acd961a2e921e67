/** A puzzle's own link. */

import { copyableLink } from "../lib/clipboard.js";
import { h } from "../lib/dom.js";
import { openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { publicAddress } from "../table/links.js";

/** @param {string} route */
export function showLink(route) {
  const address = publicAddress();
  const link = (address ?? location.href.split("#")[0]) + route;
  openDialog(
    () => t("puzzle.share"),
    () => [h("p", null, t(address ? "puzzle.share.text" : "puzzle.share.local")), copyableLink(link)],
  );
}
