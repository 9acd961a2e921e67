/** A table's socket. Each connection gets the whole view, and then patches. */

import { Refusal } from "../lib/api.js";
import { patched } from "../lib/patch.js";
import { ANSWER_WITHIN, keepSocket } from "../lib/socket.js";

/** @typedef {import("api").View} View */
/** @typedef {import("api").Answer & {view: View}} Answer It comes with the view that it refers to. */
/** @typedef {(request: {type: "moves" | "preview" | "pick", id: string} & Record<string, unknown>) => Promise<Answer> | null} Ask Null while there is no connection. */

/**
 * @param {string} id
 * @param {object} listener
 * @param {(view: View) => void} listener.onView
 * @param {(limit?: Refusal) => void} listener.onLost
 * @param {(error: Refusal) => void} listener.onRefused
 * @returns {{stop: () => void, ask: Ask}}
 */
export function watchTable(id, listener) {
  /** As this connection has it. @type {View | null} */
  let view = null;
  /** By the ids of the requests that wait. Null says that the connection is lost. @type {Map<string, (answer: Answer | null) => void>} */
  const waiting = new Map();

  const socket = keepSocket(`tables/${id}/socket`, {
    hello: { patches: true },
    /** @param {import("api").SocketMessage} message */
    onMessage(message) {
      if (message.type === "view") {
        ({ view } = message);
        listener.onView(view);
      } else if (view && (message.type === "patch" || message.type === "answer")) {
        view = patched(view, message.patch ?? []);
        if (message.type === "answer") waiting.get(message.id)?.({ ...message, view });
        if (message.patch) listener.onView(view);
      }
    },
    onDropped() {
      view = null;
      for (const settle of waiting.values()) settle(null);
    },
    onLost: listener.onLost,
    onRefused: listener.onRefused,
  });

  /** @type {Ask} */
  function ask(request) {
    if (!view) return null;
    socket.send(request);
    return new Promise((resolve, reject) => {
      const impatience = setTimeout(socket.retry, ANSWER_WITHIN);
      waiting.set(request.id, (answer) => {
        clearTimeout(impatience);
        waiting.delete(request.id);
        if (answer && !answer.error) resolve(answer);
        else reject(new Refusal(answer?.error ?? { code: "offline" }));
      });
    });
  }

  return { stop: socket.stop, ask };
}
