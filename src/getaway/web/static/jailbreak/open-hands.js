/** Everyone's cards, at a table that plays with open hands. */

import { h } from "../lib/dom.js";
import { openDialog } from "../lib/overlays.js";
import { t } from "../lib/words.js";
import { cardKeys, cardLabel, cardPicture } from "./card.js";

/** @typedef {import("./curtain.js").Curtain} Curtain */

const LONGEST_ROW = 6;

/** Small, each under its player. A tap shows them large. @param {Curtain} curtain */
export function openHands(curtain) {
  const { table } = curtain;
  const { hands } = curtain.scene;
  const { settings, seats, status } = table.view;
  if (!settings.open_hands || (table.live && status !== "playing")) return null;
  const onclick = () =>
    openDialog(
      () => t("variations.open_hands"),
      () => seats.map(({ seat }) => largeHand(curtain, seat)),
    );
  const smallHands = seats.map(({ seat }) => {
    // Whoever has the device to themselves sees their own in the dock.
    const cards = table.live && String(table.mySeats) === String(seat) ? [] : hands[seat];
    const keys = cardKeys(cards);
    const style = { "--row": Math.min(LONGEST_ROW, cards.length || 1) };
    return h(
      "span",
      { style },
      cards.map(([face], place) => cardPicture(face, keys[place])),
    );
  });
  const label = t("jailbreak.open_hands");
  return h("button.open-hands", { onclick, "aria-label": label, title: label, "aria-keyshortcuts": "O" }, smallHands);
}

/** @param {Curtain} curtain @param {number} seat */
function largeHand({ table, scene }, seat) {
  const cards = scene.hands[seat].map(([face]) =>
    h("li", null, h("span", { role: "img", "aria-label": cardLabel(face) }, cardPicture(face))),
  );
  const content = cards.length ? h("ul", null, cards) : h("p.muted", null, t("jailbreak.hand.empty"));
  return h(
    "div.all-hands",
    { tabindex: 0, role: "group", "aria-label": table.name(seat) },
    table.nameplate(seat),
    content,
  );
}
