/** Logs each conflict with its reason, but for a move that crossed a team-mate's winning one, which no page can avoid. */

(() => {
  const fetchQuietly = fetch;
  globalThis.fetch = async (address, options) => {
    const response = await fetchQuietly(address, options);
    if (response.status === 409) {
      const { code } = (await response.clone().json()).error;
      const crossed = code === "game_over" && /\/(moves|preview)\b/.test(address);
      if (!crossed) console.error(`A status of 4xx, ${code}, for ${address} ${options.body}`);
    }
    return response;
  };
  // The browser logs a refusal by a route itself, but not one on a socket.
  globalThis.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => {
        const { type, error } = JSON.parse(data);
        if (type !== "answer" || !error || error.code === "game_over") return;
        console.error(`A status of ${error.code === "storage" ? 503 : "4xx"}, ${error.code}, on the socket`);
      });
    }
  };
})();
