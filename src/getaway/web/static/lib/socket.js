/** A socket to the server, which reconnects for as long as it is wanted. */

import { Refusal, token } from "./api.js";

export const ANSWER_WITHIN = 5000;
const PING_EVERY = 15_000;
const LONGEST_WAIT = 4000;
const FINAL_ERRORS = ["no_table", "bad_token", "not_member", "sealed"];
const LIMITS = ["too_many", "too_fast"];
const WAIT_AT_LIMIT = 5000;

/**
 * @param {string} path Below api/.
 * @param {object} listener
 * @param {object} [listener.hello] What its first message holds beside the token.
 * @param {(message: any) => void} listener.onMessage All but errors and pongs.
 * @param {() => void} [listener.onDropped] Each connection's end, for whatever reason.
 * @param {(limit?: Refusal) => void} listener.onLost
 * @param {(error: Refusal) => void} listener.onRefused It is closed for good.
 */
export function keepSocket(path, listener) {
  const address = new URL(`api/${path}`, location.href.split("#")[0].replace(/^http/, "ws"));
  const watching = new AbortController();
  /** @type {WebSocket} */
  let socket;
  let failures = 0;
  let timer = 0;

  /** @param {object} message */
  const send = (message) => socket.send(JSON.stringify(message));

  /** @param {() => void} action @param {number} delay */
  function next(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function connect() {
    socket = new WebSocket(address);
    socket.onopen = () => send({ token: token(), looking: !document.hidden, ...listener.hello });
    socket.onclose = ({ reason }) => retry(reason === "too_many" ? new Refusal({ code: reason }) : undefined);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      next(check, PING_EVERY);
      if (message.type === "error") refused(new Refusal(message.error));
      else if (message.type !== "pong") {
        failures = 0;
        listener.onMessage(message);
      }
    };
    next(retry, 2 * ANSWER_WITHIN);
  }

  /** @param {Refusal} error */
  function refused(error) {
    if (FINAL_ERRORS.includes(error.code)) {
      stop();
      listener.onRefused(error);
    } else if (LIMITS.includes(error.code)) retry(error);
  }

  function drop() {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
    listener.onDropped?.();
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
      send({ type: "ping", looking: !document.hidden });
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
  return { send, retry, stop };
}
