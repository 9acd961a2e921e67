/** Talks to the server. It knows this browser by a cookie, which scripts cannot read. */

import { draw, h } from "./dom.js";
import { recall, remember } from "./storage.js";
import { hasText, t } from "./words.js";

const TIMEOUT = 8000;
const RETRY_WAITS = [300, 1000, 2000, 4000];
/** A limit that lifts within so many seconds is waited out without a word. */
const SHORT_LIMIT = 2;
/** What a proxy says while its server restarts. */
const OUTAGES = [502, 503, 504];
/** The meaning of a status that comes without the server's own reason. @type {Record<number, string>} */
const FROM_PROXY = { 413: "too_large", 429: "busy" };

/** @type {import("api").Server} */
export const server = {
  id: "",
  version: "",
  build: "",
  loopback: true,
  addresses: [],
  public_url: null,
  push_key: "",
  games: {},
  knows_you: false,
};

export class Refusal extends Error {
  /** @param {{code: string, message?: string, facts?: Record<string, unknown>}} reason @param {number} [status] */
  constructor({ code, message, facts = {} }, status = 0) {
    super(message);
    this.code = code;
    this.facts = facts;
    /** Whether the request or its answer was lost on the way. */
    this.dropped = code === "offline" || code === "storage" || OUTAGES.includes(status);
    /** Whether the same request may work later. */
    this.passing = this.dropped || status === 429;
    /** How long the server has asked to be left alone. */
    this.seconds = Math.ceil(Number(facts.seconds) || 1);
  }
}

/** Why something failed, in the player's language. @param {unknown} error @returns {string} */
export function reasonOf(error) {
  if (!(error instanceof Refusal)) throw error;
  const { code, message, seconds } = error;
  if (!hasText(`error.${code}`)) return t("error.other", { message });
  const facts = Object.entries(error.facts).map(([name, value]) => {
    const word = `fact.${value}`;
    return [name, hasText(word) ? t(word) : value];
  });
  const values = { ...Object.fromEntries(facts), message, seconds };
  if (code === "house_rule") values.rule = t(`${values.game}.house.${values.key}`);
  if (code === "invalid_record" && values.number && hasText(`error.${values.cause}`))
    return t("error.invalid_record.move", { ...values, why: t(`error.${values.cause}`, values) });
  return t(`error.${code}`, values);
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Nothing can be shown without the server, so this waits for it for as long as it takes. */
export async function meetServer() {
  try {
    Object.assign(server, await request("GET", "server"));
  } catch (error) {
    if (!(error instanceof Refusal && error.passing)) throw error;
    const root = document.getElementById("app");
    const words = hasText("error.other") && h("h1", null, reasonOf(error));
    if (root) draw(root, h("main.placeholder", null, words, h("div.spinner")));
    await pause(1000 * error.seconds);
    await meetServer();
  }
}

/** Only a browser that refuses the server's cookie keeps its token itself. @returns {string | null} */
export const token = () => recall(`token.${server.id}`, null);

export const cookieHolds = async () => (await requestAs(null, "GET", "server")).knows_you;

/** @type {Promise<unknown>} */
let introductions = Promise.resolve();

/**
 * Sends a request that gives a stranger a token. Until there is one they take turns, so that only one player is made.
 * @template {{token: string}} Answer @param {() => Promise<Answer>} send
 */
function withToken(send) {
  async function introduce() {
    const answer = await send();
    if (token() || !server.knows_you)
      remember(`token.${server.id}`, (await cookieHolds().catch(() => false)) ? null : answer.token);
    server.knows_you = true;
    return answer;
  }
  const answer = server.knows_you ? introduce() : introductions.then(introduce);
  introductions = answer.catch(() => {});
  return answer;
}

/** Makes this browser a player's first device, unless it is somebody's. */
export async function becomePlayer() {
  if (!server.knows_you) await withToken(() => request("POST", "me", undefined, true));
}

/** The requests for a seat that are on their way, by their path. @type {Map<string, Promise<string>>} */
const entering = new Map();

/**
 * Sends a request that seats this browser at a table, and gives the table's id. Asking again before the answer has
 * come sends nothing, and gives the same table.
 * @template {string} Path
 * @param {Path} path @param {import("api").Route<"POST", Path>["body"]} body
 */
export function enter(path, body) {
  const answer = entering.get(path) ?? takeSeat(path, body).finally(() => entering.delete(path));
  entering.set(path, answer);
  return answer;
}

/**
 * The same, and then goes to that table.
 * @template {string} Path
 * @param {Path} path @param {import("api").Route<"POST", Path>["body"]} body
 */
export const goToTable = (path, body) => enter(path, body).then((id) => location.assign(`#/t/${id}`));

/** @param {string} path @param {any} body */
async function takeSeat(path, body) {
  const answer = await withToken(
    () => /** @type {Promise<import("api").Access & Partial<import("api").Claimed>>} */ (request("POST", path, body)),
  );
  return answer.latest ?? answer.id;
}

/**
 * Repeats a request that was lost, if that is safe: one that only reads, or one with an id, which lands only once.
 * @template {string} Method @template {string} Path
 * @param {Method} method @param {Path} path @param {import("api").Route<Method, Path>["body"]} [body]
 * @returns {Promise<import("api").Route<Method, Path>["answer"]>}
 */
export function request(method, path, body, repeatable = method === "GET" || "id" in Object(body)) {
  const send = () => /** @type {Promise<any>} */ (requestAs(token(), method, path, body));
  return repeatable ? persistently(send) : send();
}

/** Tries again through an outage or a short limit. @template T @param {() => Promise<T>} send */
export async function persistently(send) {
  for (const wait of RETRY_WAITS) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.dropped) await pause(wait);
      else if (error.code === "too_fast" && error.seconds <= SHORT_LIMIT) await pause(1000 * error.seconds);
      else throw error;
    }
  }
  return send();
}

/**
 * One try, with this token or else with the cookie.
 * @template {string} Method @template {string} Path
 * @param {string | null} bearer
 * @param {Method} method @param {Path} path @param {import("api").Route<Method, Path>["body"]} [body]
 * @returns {Promise<import("api").Route<Method, Path>["answer"]>}
 */
export async function requestAs(bearer, method, path, body) {
  const response = await respondTo(method, path, body, TIMEOUT, bearer);
  return response.json().catch(lost);
}

/** @returns {never} */
export function lost() {
  throw new Refusal({ code: "offline" });
}

/** The server's answer, if it is no refusal. @param {string} method @param {string} path @param {unknown} [body] */
export async function respondTo(method, path, body, timeout = TIMEOUT, bearer = token()) {
  const isFile = body instanceof Blob;
  const headers = new Headers(body ? { "Content-Type": isFile ? "application/octet-stream" : "application/json" } : {});
  if (bearer) headers.set("Authorization", `Bearer ${bearer}`);
  const options = { method, headers, body: isFile ? body : JSON.stringify(body), signal: AbortSignal.timeout(timeout) };
  // The cookie counts only for a request that names this page, whatever a proxy's headers have asked for.
  const response = await fetch(`api/${path}`, { ...options, referrerPolicy: "same-origin" }).catch(lost);
  if (response.ok) return response;
  const answer = await response.json().catch(() => null);
  throw new Refusal(
    answer?.error?.code ? answer.error : { code: FROM_PROXY[response.status] ?? "offline" },
    response.status,
  );
}

/** Makes a request safe to repeat. `crypto.randomUUID` is missing over plain HTTP. */
export const requestId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
