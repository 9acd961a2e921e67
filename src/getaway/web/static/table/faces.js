/** The bots as characters: an animal for each level, with a name and a face. */

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";

/** @typedef {"calm" | "glad" | "sad" | "startled"} Mood */
/** @typedef {keyof typeof HEADS} Character */

const INK = "#241c22";
const CREAM = "#fff6e6";

/**
 * Each shape is a fill and the path of its left half, in a square from -20 to 20. The right half is its mirror image.
 * `eye` is where the left eye is, and `mouth` how far down the mouth is, or `beak` for a bird.
 */
const HEADS = {
  hare: {
    eye: [-5, 3],
    mouth: 11.5,
    shapes: [
      ["#dcb98c", "M-2-3C-1-14-4-20-8-20s-6 8-1 19zM0-6C-9-6-13 2-13 8s6 10 13 10z"],
      ["#f2a0a8", "M-4.5-6C-4-13-6-17-7.7-17s-2.5 5 .2 12z"],
      [CREAM, "M0 6c-4 0-7 2-7 5.5S-4 17 0 17z"],
      ["#d9647a", "M0 7h-2.2L0 9.8z"],
    ],
  },
  hedgehog: {
    eye: [-5, 2],
    mouth: 12,
    shapes: [
      ["#5d4030", "M0-19l-3 5-5-4-1 6-6-2 1 6-5 1 3 4-4 4 5 2-3 5 6 0 0 4L0 14z"],
      ["#f3d3a4", "M0-3C-3-9-12-7-12 3c0 8 7 14 12 14z"],
      ["#eea08c", "M-9 6a2 1.5 0 100 3 2 1.5 0 000-3z"],
      [INK, "M0 5.5c-3.5 0-3.5 4.5 0 4.5z"],
    ],
  },
  owl: {
    eye: [-6.5, 0],
    beak: "M-2.8 5L0 2.5 2.8 5 0 11z",
    shapes: [
      ["#a9713c", "M0-12h-6l-9-5 1 9c-5 10-2 26 14 26z"],
      ["#e9c995", "M0 8c-4 0-8 2-9 7 2 2 5 3 9 3z"],
      [CREAM, "M0-2C-2-10-14-9-14 0S-2 10 0 4z"],
      ["#f7b928", "M-6.5-4.6a4.6 4.6 0 100 9.2 4.6 4.6 0 000-9.2z"],
    ],
  },
  badger: {
    eye: [-6.3, 0],
    mouth: 13,
    shapes: [
      ["#3d3b44", "M-12-15a5 5 0 100 10 5 5 0 000-10z"],
      [CREAM, "M-12-12.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM0-14C-10-14-16-6-16 3c0 7 9 15 16 15z"],
      ["#3d3b44", "M-3-13.8C-6-13.5-9-12-11-10c-1 8 0 15 6 19 3-6 2.5-14 2-22.8z"],
      [CREAM, "M-6.3-3.5a3.4 3.5 0 100 7 3.4 3.5 0 000-7z"],
      [INK, "M0 6.5c-4.5 0-4 4.5 0 4.5z"],
    ],
  },
  lynx: {
    eye: [-6, 0],
    mouth: 10.5,
    shapes: [
      [INK, "M-14-20l0 8 3-1z"],
      ["#e3b061", "M0-10h-5l-9-6-1 14-4 10 5-1-1 8 7-2c2 2 5 3 8 3z"],
      ["#7a4f26", "M-12.3-12.5L-8-9.5l-4.5 3.5zM-1.5-9h-1.7l.9 5zM-15 3l5 1-5.5 1.2z"],
      [CREAM, "M0 4c-4 0-6 3-9 3l-6 8 7-2c2 2 5 3 8 3z"],
      ["#b4534b", "M0 5h-2.8L0 8.5z"],
    ],
  },
  raven: {
    eye: [-6.2, -1],
    beak: "M-4.5 4L0 0l4.5 4L0 15z",
    shapes: [
      ["#2b3350", "M0-19l-2 5-5-3 1 5c-7 3-10 9-10 16l-1 7 4-1 0 5 4-1c3 3 6 4 9 4z"],
      ["#4f5d8e", "M0-11c-6 0-12 4-13 11 4-6 9-7 13-5z"],
      [CREAM, "M-6.2-5a4 4 0 100 8 4 4 0 000-8z"],
    ],
  },
  fox: {
    eye: [-6, 0],
    mouth: 12.5,
    shapes: [
      ["#ee7a26", "M0-10h-5l-10-8-1 16-3 7C-14 12-6 18 0 18z"],
      ["#5a2b17", "M-13.3-14L-8-9.5l-5.5 4z"],
      [CREAM, "M0 9C-3 8-4 3-10 3l-9 2C-14 12-6 18 0 18z"],
      [INK, "M0 7c-3.8 0-3.3 3.8 0 3.8z"],
    ],
  },
  wolf: {
    eye: [-6, -1],
    mouth: 12.5,
    shapes: [
      ["#98a2b3", "M0-11h-4l-9-8-3 15-3 8 3 0-2 6 5 0c4 5 8 8 13 8z"],
      ["#485064", "M-12.3-15L-7.5-10l-6.3 4zM0-11h-4l2 12 2 3z"],
      ["#eef1f6", "M0 3c-4 0-5 3-8 2l-8-1-2 6 5 0c4 5 8 8 13 8z"],
      ["#f7d154", "M-10.5-3.5L-2.8-1.5C-3 3.5-10 3.5-10.5-3.5z"],
      [INK, "M0 5.5c-5 0-4 4.5 0 4.5z"],
    ],
  },
};

/** @type {Record<string, Character>} */
const BY_LEVEL = {
  rookie: "hare",
  learner: "hedgehog",
  easy: "owl",
  steady: "badger",
  normal: "lynx",
  sharp: "raven",
  cunning: "fox",
  expert: "wolf",
};

/** Who steps in when a level's own character is already at the table. @type {Character[]} */
const RESERVES = ["badger", "fox", "raven", "hedgehog"];

/** @param {string} level */
export const characterOf = (level) => BY_LEVEL[level] ?? "hare";

/** A different character for each bot at a table. @param {(string | null)[]} levels Null for a seat without a bot. */
export function cast(levels) {
  const own = levels.map((level) => (level ? characterOf(level) : null));
  const reserves = RESERVES.filter((character) => !own.includes(character));
  return own.map((character, index) => (character && own.indexOf(character) < index ? reserves.shift() : character));
}

/** @param {Character} character */
export const characterName = (character) => t(`bot.name.${character}`);

/** The left eye, and the mouth, each round its own middle. */
const EXPRESSIONS = {
  calm: { eye: "M0-.7v1.4", width: 3.6, mouth: "M-3 0q3 2.4 6 0" },
  glad: { eye: "M-2.2 1Q0-2.6 2.2 1", width: 1.7, mouth: "M-3.6-.4h7.2a3.6 3.6 0 01-7.2 0z" },
  sad: { eye: "M-2.4 1.2L2-1M0 .5v1.3", width: 1.8, mouth: "M-3 2q3-2.6 6 0" },
  startled: { eye: "M0-1.1v2.2", width: 4.4, mouth: "M0-.6a1.6 2 0 100 4 1.6 2 0 000-4z" },
};

/** A description that is the same object is not compared again. @type {Record<string, import("../lib/dom.js").VNode>} */
const drawn = {};

/** Fills whatever holds it, such as an `.avatar`. @param {Character} character @param {Mood} mood */
export function face(character, mood = "calm") {
  drawn[`${character} ${mood}`] ??= drawFace(character, mood);
  return drawn[`${character} ${mood}`];
}

/** @param {Character} character @param {Mood} mood */
function drawFace(character, mood) {
  const head = HEADS[character];
  const { eye, width, mouth } = EXPRESSIONS[mood];
  const pen = { stroke: INK, "stroke-linecap": "round", "stroke-linejoin": "round" };
  // The hairline closes the seam between the halves.
  const shapes = head.shapes.flatMap(([fill, d]) =>
    [1, -1].map((side) => h("path", { d, fill, stroke: fill, "stroke-width": 0.5, transform: `scale(${side} 1)` })),
  );
  const eyes = [1, -1].map((side) =>
    h("path", {
      ...pen,
      d: eye,
      fill: "none",
      "stroke-width": width,
      transform: `scale(${side} 1)translate(${head.eye})`,
    }),
  );
  return h(
    `svg.bot-face.${mood}`,
    { viewBox: "-20 -20 40 40", "aria-hidden": true, "data-character": character },
    shapes,
    eyes,
    "beak" in head
      ? h("path", { ...pen, d: head.beak, fill: "#f59a23", "stroke-width": 0.7 })
      : h("path", {
          ...pen,
          d: mouth,
          fill: mouth.endsWith("z") ? "#8c2436" : "none",
          "stroke-width": 1.2,
          transform: `translate(0 ${head.mouth})`,
        }),
  );
}
