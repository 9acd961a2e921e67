/** What a table does because it is an evening's. Of this folder, it alone is part of the first page. */

import { h } from "../../lib/dom.js";
import { recall } from "../../lib/storage.js";
import { t } from "../../lib/words.js";

/** Whether the table on the screen is about to give way to the club's page. */
export const leaving = { soon: false };

/** @param {(usher: typeof import("./usher.js")) => void} use */
const withUsher = (use) => import("./usher.js").then(use, () => {});

/** Whoever has joined in an evening is fetched for its next round, also after a reload. */
export const resumeEvening = () => recall("evening", "") && withUsher(() => {});

/** @param {import("api").View} view */
export const followEvening = (view) => view.evening && withUsher(({ atTable }) => atTable(view));

/** Below the result. @param {import("api").View} view */
export function eveningNote({ evening }) {
  const text = leaving.soon ? t("evenings.returning") : evening?.sealed && t("evenings.sealed");
  return text && h("p.muted", { role: "status" }, text);
}

/** In place of a rematch. @param {import("api").View} view */
export const backToEvening = ({ club }) => h("a.button.primary", { href: `#/c/${club?.id}` }, t("evenings.back"));
