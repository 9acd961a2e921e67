/** Release 0.1 kept the token in localStorage, and on the server's own machine in a cookie that scripts can read. */

import { cookieHolds, Refusal, requestAs, server, token } from "../../lib/api.js";
import { remember } from "../../lib/storage.js";

/** Makes such a token the server's own cookie. It is forgotten only once that cookie is seen to work. */
export async function moveTokenOver() {
  const key = `token.${server.id}`;
  const readable = document.cookie.split("; ").find((pair) => pair.startsWith(`getaway-${server.id}=`));
  if (readable) {
    remember(key, token() ?? readable.split("=")[1]);
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on older tablets.
    document.cookie = `getaway-${server.id}=; max-age=0`;
  }
  const old = token();
  if (!old) return;
  const holds = (await requestAs(old, "GET", "server")).knows_you;
  if (holds) await adopt(old);
  const byCookie = await cookieHolds();
  if (byCookie || !holds) remember(key, null);
  server.knows_you = byCookie || holds;
}

/** @param {string} old */
async function adopt(old) {
  try {
    if (await cookieHolds()) {
      // Another port of this machine has moved over already, perhaps with another token.
      const { long_code } = await requestAs(null, "POST", "me/pairing");
      await requestAs(old, "POST", "me/pair", { code: long_code });
    } else {
      await requestAs(old, "POST", "me");
    }
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "private_link")) throw error;
    await claimSeats(old);
  }
}

/** The server cannot tell a browser that has only ever opened private links from such a link. @param {string} old */
async function claimSeats(old) {
  const own = (await requestAs(null, "POST", "me")).token;
  for (const { id } of (await requestAs(old, "GET", "tables")).tables)
    await requestAs(own, "POST", `tables/${id}/claim`, { token: old });
  remember(`token.${server.id}`, own);
}
