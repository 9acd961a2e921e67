/** Applies a JSON Patch (RFC 6902) as the server writes it: each operation is `[op, path, value]`. */

/** @typedef {import("api").Operation} Operation */

/** The original stays as it is, and shares with the result all that has not changed. @template T @param {T} original @param {Operation[]} patch @returns {T} */
export function patched(original, patch) {
  return patch.reduce((value, operation) => {
    const keys = operation[1].split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    return changed(value, keys.slice(1), operation);
  }, original);
}

/** @param {any} parent @param {string[]} keys @param {Operation} operation @returns {any} */
function changed(parent, [key, ...deeper], operation) {
  const [op, , value] = operation;
  const copy = Array.isArray(parent) ? [...parent] : { ...parent };
  if (deeper.length) copy[key] = changed(parent[key], deeper, operation);
  else if (Array.isArray(copy) && op === "add") copy.splice(key === "-" ? copy.length : Number(key), 0, value);
  else if (Array.isArray(copy) && op === "remove") copy.splice(Number(key), 1);
  else if (op === "remove") delete copy[key];
  else copy[key] = value;
  return copy;
}
