import { announce } from "../lib/announcer.js";
import { requestId } from "../lib/api.js";
import { submitting } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { hush, openDialog, say } from "../lib/overlays.js";
import { redraw } from "../lib/redraw.js";
import { recall, remember } from "../lib/storage.js";
import { hasText, t } from "../lib/words.js";
import { isolated } from "./seats.js";

/** @typedef {import("./live.js").LiveTable} LiveTable */

const PHRASES = ["hello", "luck", "nice", "oops", "moment", "again"];
const MAX_LENGTH = 200;
/** The table itself says these, in the name of a seat. */
const NOTICES = ["seat_granted", "seats_joined"];
const TABLES_REMEMBERED = 40;

/** @param {import("api").ChatLine} line */
function chatParts({ name, seat, text, phrase }) {
  return {
    name: name ? isolated(name) : t("player", { seat: seat ?? "" }),
    text: text ?? (hasText(`phrase.${phrase}`) ? t(`phrase.${phrase}`) : String(phrase)),
  };
}

/** @param {LiveTable} table @param {import("api").ChatLine} line */
const isMine = (table, { seat, phrase }) => table.mySeats.includes(seat ?? 0) && !NOTICES.includes(phrase ?? "");

/** Tells of a line that has just come. An open chat shows it by itself. @param {LiveTable} table @param {import("api").View} before */
export function tellOfChat(table, before) {
  const line = table.view.chat.at(-1);
  const isNew = line && line.id > (before.chat.at(-1)?.id ?? 0) && !isMine(table, line);
  if (isNew && document.querySelector("dialog .chat")) announce(t("chat.line", chatParts(line)));
  else if (isNew) say(t("chat.line", chatParts(line)));
}

/** The last line that was seen at each table, the latest table first. @returns {[string, number][]} */
const bookmarks = () => recall("read_chat", []);

/** @param {LiveTable} table */
function unread(table) {
  const { id, chat } = table.view;
  const seen = bookmarks().find(([other]) => other === id)?.[1] ?? 0;
  return chat.filter((line) => line.id > seen && !isMine(table, line)).length;
}

/** @param {LiveTable} table @param {HTMLElement} panel A narrow screen's side panel is there, but hidden. */
function markRead(table, panel) {
  const { id, chat } = table.view;
  if (!unread(table) || !panel.offsetParent) return;
  const others = bookmarks().filter(([other]) => other !== id);
  remember("read_chat", [[id, chat.at(-1)?.id], ...others].slice(0, TABLES_REMEMBERED));
  redraw();
}

/** @param {LiveTable} table */
export function chatButton(table) {
  const count = unread(table);
  const onclick = () => {
    hush();
    openDialog(
      () => t("chat"),
      () => chatPanel(table),
    );
  };
  return iconButton("chat", t(count ? "chat.unread" : "chat", { count }), {
    onclick,
    class: { "narrow-only": true },
    "data-unread": count > 9 ? "9+" : count || null,
  });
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
    // A dialog opens only after its content is drawn.
    { after: (/** @type {HTMLElement} */ panel) => queueMicrotask(() => markRead(table, panel)) },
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
        iconButton("send", t("chat.send"), {}),
      ),
    ],
  );
}
