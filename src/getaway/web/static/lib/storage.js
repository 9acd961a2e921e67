/** localStorage, which a browser may refuse: then values last as long as the tab. */

/** @type {Map<string, string>} */
const fallback = new Map();
/** @type {(key: string) => void} */
let listener = () => {};

/** Has the listener told of each value that this tab changes. @param {typeof listener} told */
export function onRemember(told) {
  listener = told;
}

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise) {
  try {
    return JSON.parse(fallback.get(key) ?? localStorage.getItem(`getaway.${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value Null forgets it. */
export function remember(key, value) {
  const changes = JSON.stringify(recall(key, null)) !== JSON.stringify(value);
  try {
    if (value === null) localStorage.removeItem(`getaway.${key}`);
    else localStorage.setItem(`getaway.${key}`, JSON.stringify(value));
    fallback.delete(key);
  } catch {
    fallback.set(key, JSON.stringify(value));
  }
  if (changes) listener(key);
}
