/** Small sounds, made on the spot. */

import { preferences } from "./preferences.js";

/** Each note is its pitch in hertz, its start and its length in seconds. */
const TUNES = {
  rattle: [
    [310, 0, 0.04],
    [420, 0.07, 0.04],
    [280, 0.15, 0.04],
    [380, 0.25, 0.04],
    [330, 0.37, 0.05],
  ],
  tap: [[240, 0, 0.07]],
  step: [
    [110, 0, 0.12],
    [98, 0.18, 0.14],
  ],
  heart: [
    [131, 0, 0.12],
    [110, 0.17, 0.2],
    [131, 0.7, 0.12],
    [110, 0.87, 0.2],
  ],
  racing: [
    [165, 0, 0.1],
    [131, 0.13, 0.14],
    [175, 0.42, 0.1],
    [139, 0.55, 0.14],
    [185, 0.84, 0.1],
    [147, 0.97, 0.14],
  ],
  good: [
    [523, 0, 0.12],
    [784, 0.1, 0.22],
  ],
  siren: [
    [740, 0, 0.16],
    [554, 0.16, 0.16],
    [740, 0.32, 0.16],
  ],
  turn: [[660, 0, 0.18]],
  won: [
    [523, 0, 0.14],
    [659, 0.14, 0.14],
    [784, 0.28, 0.14],
    [1047, 0.42, 0.45],
  ],
  lost: [
    [311, 0, 0.25],
    [262, 0.25, 0.25],
    [196, 0.5, 0.55],
  ],
};

const TOO_LATE = 500;

/** @typedef {keyof typeof TUNES} Tune */

/** @type {AudioContext | undefined} */
let audio;

/** WebKit lets audio start only during a gesture, and stops it again for a call or a locked screen. */
function wake() {
  if (!preferences.sound || navigator.userActivation?.isActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

for (const gesture of ["click", "touchend", "keydown"]) addEventListener(gesture, wake, true);

/** @param {Tune} tune */
export async function play(tune) {
  if (!preferences.sound || !audio) return;
  const due = performance.now();
  if (audio.state !== "running") await audio.resume().catch(() => {});
  // Tunes that had to wait for the next gesture would all sound at once.
  if (audio.state !== "running" || performance.now() - due > TOO_LATE) return;
  for (const [pitch, delay, length] of TUNES[tune]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
