/** Fetches a folder's style sheet, once. */

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} folder */
export function loadStyle(folder) {
  if (!sheets.has(folder)) sheets.set(folder, addLink(folder));
  return sheets.get(folder);
}

/** @param {string} folder */
function addLink(folder) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `static/${folder}/style.css` });
  document.head.append(link);
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => {
      link.remove();
      sheets.delete(folder);
      reject(new Error(`${link.href} did not load`));
    };
  });
}
