/** A table's socket, which reconnects for as long as it is wanted. Each connection gets the whole view, and then patches. */

import { Refusal, token } from "../lib/api.js";
import { patched } from "../lib/patch.js";

/** @typedef {import("api").View} View */
/** @typedef {import("api").Answer & {view: View}} Answer It comes with the view that it refers to. */
/** @typedef {(request: {type: "moves" | "preview" | "pick", id: string} & Record<string, unknown>) => Promise<Answer> | null} Ask Null while there is no connection. */

const PING_EVERY = 15_000;
const ANSWER_WITHIN = 5000;
const LONGEST_WAIT = 4000;
const FINAL_ERRORS = ["no_table", "bad_token", "not_member", "sealed"];
const LIMITS = ["too_many", "too_fast"];
const WAIT_AT_LIMIT = 5000;

/**
 * @param {string} id
 * @param {object} listener
 * @param {(view: View) => void} listener.onView
 * @param {(limit?: Refusal) => void} listener.onLost
 * @param {(error: Refusal) => void} listener.onRefused
 * @returns {{stop: () => void, ask: Ask}}
 */
export function watchTable(id, listener) {
  const address = new URL(`api/tables/${id}/socket`, location.href.split("#")[0].replace(/^http/, "ws"));
  const watching = new AbortController();
  /** @type {WebSocket} */
  let socket;
  /** As this connection has it. @type {View | null} */
  let view = null;
  /** By the ids of the requests that wait. Null says that the connection is lost. @type {Map<string, (answer: Answer | null) => void>} */
  const waiting = new Map();
  let failures = 0;
  let timer = 0;

  /** @param {() => void} action @param {number} delay */
  function next(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function connect() {
    socket = new WebSocket(address);
    socket.onopen = () => socket.send(JSON.stringify({ token: token(), patches: true, looking: !document.hidden }));
    socket.onclose = ({ reason }) => retry(reason === "too_many" ? new Refusal({ code: reason }) : undefined);
    socket.onmessage = ({ data }) => {
      /** @type {import("api").SocketMessage} */
      const message = JSON.parse(data);
      next(check, PING_EVERY);
      if (message.type === "view") {
        failures = 0;
        ({ view } = message);
        listener.onView(view);
      } else if (view && (message.type === "patch" || message.type === "answer")) {
        view = patched(view, message.patch ?? []);
        if (message.type === "answer") waiting.get(message.id)?.({ ...message, view });
        if (message.patch) listener.onView(view);
      } else if (message.type === "error" && FINAL_ERRORS.includes(message.error.code)) {
        stop();
        listener.onRefused(new Refusal(message.error));
      } else if (message.type === "error" && LIMITS.includes(message.error.code)) {
        retry(new Refusal(message.error));
      }
    };
    next(retry, 2 * ANSWER_WITHIN);
  }

  function drop() {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
    view = null;
    for (const settle of waiting.values()) settle(null);
  }

  /** @type {Ask} */
  function ask(request) {
    if (!view) return null;
    socket.send(JSON.stringify(request));
    return new Promise((resolve, reject) => {
      const impatience = setTimeout(retry, ANSWER_WITHIN);
      waiting.set(request.id, (answer) => {
        clearTimeout(impatience);
        waiting.delete(request.id);
        if (answer && !answer.error) resolve(answer);
        else reject(new Refusal(answer?.error ?? { code: "offline" }));
      });
    });
  }

  /** @param {Refusal} [limit] Why the server turned the socket away. */
  function retry(limit) {
    drop();
    listener.onLost(limit);
    const backOff = Math.min(LONGEST_WAIT, 250 * 2 ** failures++);
    next(connect, limit ? Math.max(WAIT_AT_LIMIT, 1000 * limit.seconds) : backOff);
  }

  // After a phone has slept, a dead socket can still look open. The ping also tells the server whether to notify.
  function check() {
    if (socket.readyState === WebSocket.OPEN) {
      socket.send(JSON.stringify({ type: "ping", looking: !document.hidden }));
      next(retry, ANSWER_WITHIN);
    } else if (socket.readyState !== WebSocket.CONNECTING) {
      drop();
      connect();
    }
  }

  function stop() {
    watching.abort();
    clearTimeout(timer);
    drop();
  }

  addEventListener("online", check, { signal: watching.signal });
  document.addEventListener("visibilitychange", check, { signal: watching.signal });
  connect();
  return { stop, ask };
}
