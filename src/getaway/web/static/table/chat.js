import { requestId } from "../lib/api.js";
import { submitting } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { hasText, t } from "../lib/words.js";
import { isolated } from "./seats.js";

/** @typedef {import("./live.js").LiveTable} LiveTable */

const PHRASES = ["hello", "luck", "nice", "oops", "moment", "again"];
const MAX_LENGTH = 200;

/** @param {import("api").ChatLine} line */
export function chatParts({ name, seat, text, phrase }) {
  return {
    name: name ? isolated(name) : t("player", { seat: seat ?? "" }),
    text: text ?? (hasText(`phrase.${phrase}`) ? t(`phrase.${phrase}`) : String(phrase)),
  };
}

/** @param {LiveTable} table */
export function chatPanel(table) {
  const items = table.view.chat.map((line) => {
    const { name, text } = chatParts(line);
    return h(`li.seat-${line.seat}`, { key: line.id }, h("b", null, name), " ", h("bdi", null, text));
  });
  const post = (/** @type {object} */ line) => table.change("POST", "/chat", { ...line, id: requestId() });
  const onsubmit = submitting(async (text, form) => {
    const input = /** @type {HTMLInputElement} */ (form.elements[0]);
    input.value = "";
    if (text && !(await post({ text }))) input.value ||= text;
  });
  const label = t("chat.write");
  return h(
    "div.chat",
    null,
    h("div.lines", { tabindex: 0, role: "group", "aria-label": t("chat") }, h("ol", null, items)),
    table.view.you && [
      h(
        "div.phrases",
        null,
        PHRASES.map((phrase) => h("button.chip", { onclick: () => post({ phrase }) }, t(`phrase.${phrase}`))),
      ),
      h(
        "form.row",
        { onsubmit },
        h("input", {
          "aria-label": label,
          placeholder: label,
          maxlength: MAX_LENGTH,
          dir: "auto",
          autocomplete: "off",
        }),
        iconButton("next", t("chat.send"), {}),
      ),
    ],
  );
}
