/** Runs in the page for taps.py, and notes how long each tap takes to show. */

(() => {
  let changes = 0;
  const count = (selector) => () => document.querySelectorAll(selector).length;
  const anyChange = () => changes;
  const moves = () => document.querySelector(".table")?.dataset.moves;

  /** A tap's name, what is tapped, and the value that its effect changes. The first that fits counts. */
  const KINDS = [
    ["Play now, to the board", ".home .quick .primary", count(".dock")],
    ["More", "a[href='#/more']", count(".more")],
    ["Back", ".bar > a", count(".home")],
    ["open a dialog", ".home button, .bar > button", count("dialog")],
    ["close a dialog", ".dialog-head button", count("dialog")],
    ["write a number", "[data-field]", count("[data-field].filled, dialog")],
    ["pick or turn a card", ".hand-card", anyChange],
    ["try a place", "[data-cell]", anyChange],
    ["pick a die or a sum", ".dock [aria-pressed]", anyChange],
    ["confirm a move", ".dock .primary", () => `${moves()} ${count("dialog")()}`],
  ];

  /** Where the effect needs the server, the button shows meanwhile that it has been pressed. */
  const WAITING = [
    ["Play now, to the busy button", ".home .quick .primary", count("[data-busy]")],
    ["confirm, to the busy button", ".dock .primary", count("[data-busy]")],
  ];

  globalThis.taps = [];
  let awaited = [];
  let start = null;

  function look() {
    const shown = start ? awaited.filter(({ value, before }) => value() !== before) : [];
    awaited = awaited.filter((effect) => !shown.includes(effect));
    for (const { name } of shown) noteOncePainted(name, start);
  }

  function noteOncePainted(name, since) {
    // A task that is queued in an animation frame runs once that frame is painted.
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => globalThis.taps.push([name, performance.now() - since]);
      port2.postMessage(null);
    });
  }

  function press({ target }) {
    start = null;
    awaited = [KINDS, WAITING]
      .map((kinds) => kinds.find(([, selector]) => target.closest(selector)))
      .filter(Boolean)
      .map(([name, , value]) => ({ name, value, before: value() }));
  }

  function release({ timeStamp }) {
    start = timeStamp;
    look();
  }

  addEventListener("pointerdown", press, true);
  addEventListener("pointerup", release, true);
  new MutationObserver(() => {
    changes++;
    look();
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
})();
