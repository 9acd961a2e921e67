import { redraw } from "./redraw.js";
import { recall, remember } from "./storage.js";

export const LANGUAGES = { de: "Deutsch", en: "English" };
/** Seconds that a bot waits before it moves. */
export const PACES = { slow: 2, normal: 1.1, fast: 0.3 };

const spoken = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code in LANGUAGES);
const defaults = {
  language: spoken ?? "en",
  theme: "auto",
  sound: true,
  reactions: true,
  odds: false,
  shortcuts: true,
  pace: PACES.normal,
  name: "",
};

export const preferences = { ...defaults, ...recall("preferences", {}) };

/** @param {Partial<typeof defaults>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  remember("preferences", { ...recall("preferences", {}), ...changes });
  applyTheme();
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  const system = darkSystem.matches ? "dark" : "light";
  document.documentElement.dataset.theme = preferences.theme === "auto" ? system : preferences.theme;
}

darkSystem.addEventListener("change", () => {
  applyTheme();
  redraw();
});
applyTheme();
