/** Runs before the page's own scripts. Keeps every error, and has the bots move without a pause. */

globalThis.errors = [];
const keep = (error) => globalThis.errors.push(String(error));

addEventListener("error", ({ message, target }) => keep(message ?? `not loaded: ${target.src ?? target.href}`), true);
addEventListener("unhandledrejection", ({ reason }) => keep(reason));
addEventListener("securitypolicyviolation", ({ violatedDirective }) => keep(violatedDirective));
console.error = keep;

localStorage["getaway.preferences"] = JSON.stringify({ pace: 0, language: "en" });
