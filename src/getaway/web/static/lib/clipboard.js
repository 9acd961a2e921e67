/** Copying, also over plain HTTP, where there is no clipboard API. */

import { submitting } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { say } from "./overlays.js";
import { t } from "./words.js";

/** Whether it worked. The text must be selected on the page already. @param {string} text */
export async function copySelected(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/** A link with its button. @param {string} link */
export function copyableLink(link) {
  const onsubmit = submitting(async (_, form) => {
    form.querySelector("input")?.select();
    say(t((await copySelected(link)) ? "link.copied" : "link.copy_yourself"));
  });
  return h(
    "form.row",
    { onsubmit },
    h("input", { readonly: true, value: link, "aria-label": t("link") }),
    h("button.button", null, icon("copy"), t("link.copy")),
  );
}
