/** A club as its socket tells it, part by part. */

import { reloadIfUpgraded } from "../app/install.js";
import { redraw } from "../lib/redraw.js";
import { keepSocket } from "../lib/socket.js";

/**
 * The last message of each of the server's feeds. `results` and `today` only say that those have changed.
 * @typedef {import("api").ClubPage & {results: string, today: string[], evening?: import("api").EveningBoard | null}} ClubState
 */
/** What a panel of the club's page is drawn from. @typedef {{state: ClubState, you: import("api").ClubMember}} Visit */

const NEEDED = ["you", "club", "here", "tables"];

/** @param {string} id @param {(part: string, state: ClubState) => void} [onChange] Called once all that is needed has come. */
export function followClub(id, onChange) {
  /** @type {Record<string, any>} */
  const parts = {};
  const live = {
    /** @type {ClubState | null} */
    state: null,
    /** Why it cannot be shown. @type {unknown} */
    refusal: null,
    connected: true,
    stop: () => socket.stop(),
  };
  const socket = keepSocket(`clubs/${id}/socket`, {
    onMessage(message) {
      if (!live.connected) reloadIfUpgraded();
      live.connected = true;
      parts[message.type] = message[message.type];
      if (NEEDED.every((part) => part in parts)) {
        live.state = /** @type {ClubState} */ (parts);
        onChange?.(message.type, live.state);
      }
      redraw();
    },
    onLost() {
      live.connected = false;
      redraw();
    },
    onRefused(error) {
      live.refusal = error;
      redraw();
    },
  });
  return live;
}

/** @param {ClubState} state @param {string | null} id */
export const memberOf = (state, id) => state.club.members.find((member) => member.id === id);
