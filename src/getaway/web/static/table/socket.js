/** A table's socket, which reconnects for as long as it is wanted. */

import { Refusal, token } from "../lib/api.js";

const PING_EVERY = 15_000;
const ANSWER_WITHIN = 5000;
const LONGEST_WAIT = 4000;
const FINAL_ERRORS = ["no_table", "bad_token", "not_member", "sealed"];
const LIMITS = ["too_many", "too_fast"];
const WAIT_AT_LIMIT = 5000;

/**
 * @param {string} id
 * @param {object} listener
 * @param {() => number} listener.movesKnown
 * @param {(view: import("api").View) => void} listener.onView
 * @param {(limit?: Refusal) => void} listener.onLost
 * @param {(error: Refusal) => void} listener.onRefused
 * @returns {() => void} Closes it for good.
 */
export function watchTable(id, listener) {
  const address = new URL(`api/tables/${id}/socket`, location.href.split("#")[0].replace(/^http/, "ws"));
  const watching = new AbortController();
  /** @type {WebSocket} */
  let socket;
  let failures = 0;
  let timer = 0;

  /** @param {() => void} action @param {number} delay */
  function next(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function connect() {
    socket = new WebSocket(address);
    socket.onopen = () =>
      socket.send(JSON.stringify({ token: token(), log_from: listener.movesKnown(), looking: !document.hidden }));
    socket.onclose = ({ reason }) => retry(reason === "too_many" ? new Refusal({ code: reason }) : undefined);
    socket.onmessage = ({ data }) => {
      /** @type {import("api").SocketMessage} */
      const message = JSON.parse(data);
      next(check, PING_EVERY);
      if (message.type === "view") {
        failures = 0;
        listener.onView(message.view);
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
  return stop;
}
