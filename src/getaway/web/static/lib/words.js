/**
 * Everything that the page says. A text holds `{name}` for a value, and `{count?die|dice}` for a choice that takes
 * its first form when the value is 1 or true.
 */

/** @type {Record<string, string>} */
let texts = {};
/** The folders whose texts are in use. */
const loaded = new Set(["."]);

/** Sets the language, for the folders loaded before, too. @param {string} language @param {string[]} folders Those with texts of their own. */
export async function loadWords(language, folders) {
  for (const folder of folders) loaded.add(folder);
  texts = await fetchWords(language, [...loaded]);
  document.documentElement.lang = language;
}

/** Adds the texts of folders that the first page does without. @param {string[]} folders @returns {Promise<void>} */
export async function addWords(folders) {
  const language = document.documentElement.lang;
  const missing = folders.filter((folder) => !loaded.has(folder));
  const more = await fetchWords(language, missing);
  if (language !== document.documentElement.lang) return addWords(folders);
  Object.assign(texts, more);
  for (const folder of missing) loaded.add(folder);
}

/** @param {string} language @param {string[]} folders @returns {Promise<Record<string, string>>} */
async function fetchWords(language, folders) {
  const files = folders.map(async (folder) => {
    const response = await fetch(new URL(`../${folder}/${language}.json`, import.meta.url));
    return response.json();
  });
  return Object.assign({}, ...(await Promise.all(files)));
}

/** @param {string} key */
export const hasText = (key) => key in texts;

/** @param {string} key @param {Record<string, any>} [values] */
export function t(key, values = {}) {
  if (!hasText(key)) console.error(`There is no text for ${key}`);
  const text = texts[key] ?? key;
  if (!text.includes("{")) return text;
  return text.replace(/\{(\w+)(?:\?([^|}]*)\|([^}]*))?\}/g, (_, name, first, second) => {
    if (first === undefined) return String(values[name]);
    return values[name] === 1 || values[name] === true ? first : second;
  });
}

/** Making one takes far longer than using it. @type {Map<string, any>} */
const formats = new Map();

/**
 * One of `Intl`'s formats, in the page's language.
 * @template Format, Options @param {new (language: string, options?: Options) => Format} Kind @param {Options} [options]
 * @returns {Format}
 */
export function formatOf(Kind, options) {
  const { lang } = document.documentElement;
  const key = JSON.stringify([Kind.name, lang, options]);
  if (!formats.has(key)) formats.set(key, new Kind(lang, options));
  return formats.get(key);
}

/** @param {string[]} items */
export const listed = (items) => (items.length === 1 ? items[0] : formatOf(Intl.ListFormat).format(items));

/** @param {number} share */
export function percent(share) {
  const format = formatOf(Intl.NumberFormat, { style: "percent" });
  if (share < 1 && share >= 0.995) return `> ${format.format(0.99)}`;
  return share > 0 && share < 0.005 ? `< ${format.format(0.01)}` : format.format(share);
}

/** Rounded outwards, so that it holds all that lies between the two. @param {number} low @param {number} high */
export function percentRange(low, high) {
  const format = formatOf(Intl.NumberFormat, { style: "percent" });
  return `${Math.floor(low * 100)}–${format.format(Math.min(100, Math.ceil(high * 100)) / 100)}`;
}

/** @param {number} number @param {number} digits */
export function decimal(number, digits, signed = false) {
  const signDisplay = signed ? "exceptZero" : "auto";
  return formatOf(Intl.NumberFormat, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay,
  }).format(number);
}

/** Picks from what the server has said in every language. @param {Record<string, string>} sayings */
export const inMyLanguage = (sayings) => sayings[document.documentElement.lang];

/** @param {string} moment */
export function ago(moment) {
  const format = formatOf(Intl.RelativeTimeFormat, { numeric: "auto" });
  const minutes = Math.floor((Date.now() - Date.parse(moment)) / 60_000);
  if (minutes < 1) return format.format(0, "second");
  if (minutes < 60) return format.format(-minutes, "minute");
  return minutes < 1440
    ? format.format(-Math.round(minutes / 60), "hour")
    : format.format(-Math.round(minutes / 1440), "day");
}
