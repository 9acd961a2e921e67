/** A set's mistake in the player's language, with its place. */

import { Refusal, reasonOf } from "../lib/api.js";
import { hasText, t } from "../lib/words.js";

/** @param {import("./desk.js").Problem} problem @param {boolean} [inFile] Names a key as the file spells it. */
export function explain(problem, inFile = false) {
  const { code, facts } = problem;
  if (!hasText(`editor.error.${code}`)) return reasonOf(new Refusal(problem));
  const named = !inFile && hasText(`editor.key.${facts.key}`);
  const key = facts.key ? (named ? t(`editor.key.${facts.key}`) : `'${facts.key}'`) : t("editor.key.count");
  // The server lists the facts that say where a mistake is from the widest to the narrowest.
  const places = Object.keys(facts).filter((name) => hasText(`editor.place.${name}`));
  const place = places.map((name) => t(`editor.place.${name}`, facts));
  const what = t(facts.cause ? `editor.cause.${facts.cause}` : `editor.error.${code}`, { ...facts, key });
  const sentence = place.length ? `${place.join(", ")}: ${what}` : what;
  return sentence[0].toUpperCase() + sentence.slice(1);
}
