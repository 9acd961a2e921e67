import { notificationSwitch } from "../app/notifications.js";
import { CATALOGUES } from "../games.js";
import { choice, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { openDialog, say } from "../lib/overlays.js";
import { LANGUAGES, PACES, prefer, preferences } from "../lib/preferences.js";
import { redraw } from "../lib/redraw.js";
import { loadWords, t } from "../lib/words.js";

const SWITCHES = /** @type {const} */ (["sound", "reactions", "odds"]);

/** @param {string} language */
export async function speak(language) {
  try {
    await loadWords(language, CATALOGUES);
    prefer({ language });
  } catch {
    say(t("error.offline"));
  }
  redraw();
}

/** @param {import("../table/live.js").LiveTable | null} table The table whose bots also take a new pace. */
export function showSettings(table) {
  /** @param {number} pace */
  function setPace(pace) {
    prefer({ pace });
    if (table?.view.status === "playing") table.change("PATCH", "", { pace });
  }
  /** @template T @param {[T, string][]} options @returns {[T, string][]} */
  const worded = (options) => options.map(([value, key]) => [value, t(`settings.${key}`)]);
  const flip = (/** @type {typeof SWITCHES[number]} */ key) =>
    toggle(t(`settings.${key}`), null, preferences[key], () => prefer({ [key]: !preferences[key] }));
  openDialog(
    () => t("menu.settings"),
    () => [
      choice(t("settings.language"), Object.entries(LANGUAGES), preferences.language, speak),
      choice(
        t("settings.theme"),
        worded([
          ["auto", "auto"],
          ["light", "light"],
          ["dark", "dark"],
        ]),
        preferences.theme,
        (theme) => prefer({ theme }),
      ),
      choice(
        t("settings.pace"),
        worded(Object.entries(PACES).map(([key, pace]) => [pace, key])),
        preferences.pace,
        setPace,
      ),
      h("div.switches", null, SWITCHES.map(flip), notificationSwitch()),
    ],
  );
}
