/** Makes the network slow and uneven, to bring out races. `LAG` is the longest delay in milliseconds. */

(() => {
  const later = setTimeout; // A test may stop the page's clock.
  const lag = () => new Promise((resolve) => later(resolve, Math.random() * globalThis.LAG));
  const fetchAtOnce = fetch;
  globalThis.fetch = async (address, options) => {
    await lag();
    return fetchAtOnce(address, options).finally(lag);
  };
  globalThis.WebSocket = class extends WebSocket {
    #sent = Promise.resolve();

    send(data) {
      this.#sent = Promise.all([this.#sent, lag()]).then(() => this.readyState === WebSocket.OPEN && super.send(data));
    }

    set onmessage(listener) {
      let last = Promise.resolve();
      super.onmessage = (event) => {
        last = Promise.all([last, lag()]).then(() => listener?.(event));
      };
    }
  };
})();
