// Someone who looks over the players' shoulders, and notes each sign of a hand that the document ever holds.
// FACES are the deck's cards, either way up.

globalThis.onlooker = (async () => {
  if (!location.host) return;
  const [{ card, cardLabel }, { draw }] = await Promise.all([
    import("/static/jailbreak/card.js"),
    import("/static/lib/dom.js"),
  ]);
  const PUBLIC = ".town .laid, .town-picture, .specimen, .unseen-cards";
  const TOLD = /(lays a card on place|On place) [^<]*/g;
  const DERIVED = [".hand-card", ".ghost-card", ".dragged", ".cell", ".hint"];
  const seen = new Set();
  let signs;

  function signsOf(face) {
    const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    draw(svg, card(face));
    return [face, cardLabel(face), svg.innerHTML];
  }

  function now() {
    // The cards' names are known once the page has drawn something.
    if (!document.querySelector("#app main")) return [];
    signs ??= FACES.map((face) => [face, signsOf(face)]);
    const copy = document.documentElement.cloneNode(true);
    for (const element of copy.querySelectorAll(PUBLIC)) element.remove();
    const text = copy.outerHTML.replace(TOLD, "");
    return [
      ...signs.filter(([, own]) => own.some((sign) => text.includes(sign))).map(([face]) => face),
      ...DERIVED.filter((selector) => copy.querySelector(selector)),
    ];
  }

  const note = () => now().forEach((sign) => seen.add(sign));
  new MutationObserver(note).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  return {
    now,
    /** All that was seen since the last report. */
    report() {
      note();
      const all = [...seen];
      seen.clear();
      return all;
    },
  };
})();
