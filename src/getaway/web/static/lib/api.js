/** Talks to the server. This browser has one token for all its tables there. */

import { recall, remember } from "./storage.js";
import { hasText, t } from "./words.js";

const TIMEOUT = 8000;
const COOKIE_SECONDS = 400 * 86_400;

/** @type {import("../types.js").ServerInfo} */
export const server = { id: "", loopback: true, addresses: [], games: {} };

export class Refusal extends Error {
  /** @param {{code: string, message?: string, facts?: Record<string, unknown>}} reason */
  constructor({ code, message, facts = {} }) {
    super(message);
    this.code = code;
    this.facts = facts;
  }
}

/** Why something failed, in the player's language. @param {unknown} error */
export function reasonOf(error) {
  if (!(error instanceof Refusal)) throw error;
  const key = `error.${error.code}`;
  if (!hasText(key)) return t("error.other", { message: error.message });
  const facts = Object.entries(error.facts).map(([name, value]) => {
    const word = `fact.${value}`;
    return [name, hasText(word) ? t(word) : value];
  });
  return t(key, Object.fromEntries(facts));
}

export async function meetServer() {
  Object.assign(server, await request("GET", "server"));
}

// On this machine the port can differ from one start to the next. localStorage is tied to the port, a cookie is not.
const onThisMachine = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** @returns {string | null} */
export function token() {
  const cookie = document.cookie.split("; ").find((pair) => pair.startsWith(`getaway-${server.id}=`));
  return recall(`token.${server.id}`, cookie?.split("=")[1] ?? null);
}

/** Sends a request that seats this browser at a table, and gives the table's id. @param {string} path @param {object} body */
export async function enter(path, body) {
  /** @type {{id: string, token: string}} */
  const answer = await request("POST", path, body);
  remember(`token.${server.id}`, answer.token);
  if (onThisMachine) {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on older tablets.
    document.cookie = `getaway-${server.id}=${answer.token}; max-age=${COOKIE_SECONDS}; samesite=strict`;
  }
  return answer.id;
}

/** @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
export async function request(method, path, body) {
  const isFile = body instanceof Blob;
  const headers = new Headers(body ? { "Content-Type": isFile ? "application/octet-stream" : "application/json" } : {});
  if (token()) headers.set("Authorization", `Bearer ${token()}`);
  let response, answer;
  try {
    const signal = AbortSignal.timeout(TIMEOUT);
    response = await fetch(`api/${path}`, { method, headers, body: isFile ? body : JSON.stringify(body), signal });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new Refusal({ code: "offline" });
  }
  if (!response.ok) throw new Refusal(answer.error ?? { code: "offline" });
  return answer;
}

/** Makes a request safe to repeat. `crypto.randomUUID` is missing over plain HTTP. */
export const requestId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
