/** `dom.js` skips a description that it has just drawn, so one that is reused costs next to nothing. */

/** @type {WeakMap<object, {inputs: unknown[], description: any}>} */
const latest = new WeakMap();

/**
 * The description that `owner` had last time, unless an input or the language has changed since.
 * @template T @param {object} owner @param {unknown[]} inputs @param {() => T} describe @returns {T}
 */
export function reuse(owner, inputs, describe) {
  const all = [document.documentElement.lang, ...inputs];
  const last = latest.get(owner);
  if (last?.inputs.length === all.length && last.inputs.every((input, index) => input === all[index]))
    return last.description;
  const description = describe();
  latest.set(owner, { inputs: all, description });
  return description;
}
