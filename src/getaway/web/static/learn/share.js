/** A puzzle's own link. */

import { submitting } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { openDialog, say } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { publicAddress } from "../table/links.js";

/** @param {string} route */
export function showLink(route) {
  const address = publicAddress();
  const link = (address ?? location.href.split("#")[0]) + route;
  const onsubmit = submitting(async (_, form) => {
    form.querySelector("input")?.select();
    try {
      await navigator.clipboard.writeText(link);
      say(t("link.copied"));
    } catch {
      // Over plain HTTP there is no clipboard API.
      say(t(document.execCommand("copy") ? "link.copied" : "link.copy_yourself"));
    }
  });
  openDialog(
    () => t("puzzle.share"),
    () => [
      h("p", null, t(address ? "puzzle.share.text" : "puzzle.share.local")),
      h(
        "form.row",
        { onsubmit },
        h("input", { readonly: true, value: link, "aria-label": t("link") }),
        h("button.button", null, icon("copy"), t("link.copy")),
      ),
    ],
  );
}
