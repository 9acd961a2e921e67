// Sits on the page's sockets, also those that are open already, and holds its requests of the wanted types.

([types, impatient]) => {
  if (!globalThis.wire) {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) {
      const request = JSON.parse(data);
      if (!wire.types.includes(request.type)) return send.call(this, data);
      if (!wire.impatient) {
        const later = setTimeout;
        globalThis.setTimeout = () => void (globalThis.setTimeout = later); // The page's next timer is for the answer.
      }
      const answer = new Promise((resolve) =>
        this.addEventListener("message", ({ data }) => JSON.parse(data).id === request.id && resolve(JSON.parse(data))),
      );
      const deliver = () => {
        send.call(this, data);
        return answer;
      };
      wire.held.push({
        request,
        deliver,
        refuse: (error) =>
          this.dispatchEvent(new MessageEvent("message", { data: JSON.stringify({ type: "answer", id: request.id, error }) })),
        drop: () => this.close(),
        loseAnswer: async () => {
          this.onmessage = null;
          await deliver();
          this.close();
        },
      });
    };
  }
  globalThis.wire = { held: globalThis.wire?.held ?? [], types, impatient };
}
