/** What the race sounds like: engines, dice, tyres, and the button that mutes them. */
import { noise, soundIsOn, tone, turnSound } from "../lib/audio.js";
import { byId } from "../lib/dom.js";
import { pace } from "./pace.js";

/** The engine's note in each gear, in hertz. They make a pentatonic scale, so that a field of cars stays in tune. */
const NOTES = [82, 98, 110, 131, 147, 175, 196];
/** Other people's cars are heard from further off. */
const FAR = 0.45;
/** Anything shorter would be only a click. */
const SHORTEST_SECONDS = 0.06;

/** A curve through evenly spaced values. @param {number[]} values */
const through = (...values) => values.map((value, n) => [n / (values.length - 1), value]);

/** The loudness of something hit. @param {number} peak */
const struck = (peak) => through(0, peak, peak / 2, peak / 4, peak / 8, peak / 16, peak / 32, 0);

/** How long `ms` lasts at the viewer's pace: nothing while skipping, or at instant pace. @param {number} ms */
function secondsOf(ms) {
  const seconds = (ms * pace.factor) / 1000;
  return seconds < SHORTEST_SECONDS ? 0 : seconds;
}

/** A car pulling through a move. @param {number} gear @param {number} ms @param {boolean} near */
export function engine(gear, ms, near) {
  if (!secondsOf(ms)) return;
  const [note, peak] = [NOTES[gear], near ? 0.12 : 0.12 * FAR];
  /** @type {import("../lib/audio.js").Shape} */
  const shape = {
    seconds: secondsOf(ms) + 0.15,
    loudness: through(0, peak, peak, peak, peak / 2, 0),
    filter: ["lowpass", 5 * note, 2],
  };
  // Two voices a little apart beat against each other, like cylinders.
  for (const hertz of [note, note * 1.012]) {
    tone("sawtooth", through(hertz, 1.25 * hertz, 1.45 * hertz, 1.5 * hertz, 1.3 * hertz), shape);
  }
}

/** A die on the table, its bounces coming closer and softer. @param {number} ms @param {boolean} near */
export function rattle(ms, near) {
  const seconds = secondsOf(ms);
  const bounces = Math.min(Math.ceil(seconds / 0.08), 7);
  for (let n = 0; n < bounces; n++) {
    noise({
      seconds: 0.035,
      after: seconds * 0.85 * (1 - (1 - n / bounces) ** 1.5),
      loudness: struck((near ? 0.9 : 0.9 * FAR) * 0.82 ** n),
      filter: ["bandpass", 1500 + 900 * Math.random(), 4],
    });
  }
}

/** Tyres at the limit. @param {number} ms @param {boolean} near */
export function squeal(ms, near) {
  const [seconds, peak] = [secondsOf(ms), near ? 1 : FAR];
  if (!seconds) return;
  const swell = (/** @type {number} */ level) => through(0, level, 0.8 * level, 0.5 * level, 0);
  tone("triangle", through(980, 1060, 990, 1040, 950, 1000, 900, 860), { seconds, loudness: swell(0.05 * peak) });
  noise({ seconds, loudness: swell(0.35 * peak), filter: ["bandpass", 1900, 12] });
}

/** A knock to the car. @param {boolean} near */
export function thud(near) {
  const [seconds, peak] = [Math.min(secondsOf(250), 0.25), near ? 0.3 : 0.3 * FAR];
  if (!seconds) return;
  tone("sine", through(130, 70, 50), { seconds, loudness: struck(peak) });
  noise({ seconds, loudness: struck(peak), filter: ["lowpass", 700, 1] });
}

/** It calls someone who is looking elsewhere, so it sounds at any pace. */
export function chime() {
  [660, 880].forEach((hertz, n) => {
    tone("sine", [[0, hertz]], { seconds: 0.4, after: 0.13 * n, loudness: struck(0.3) });
  });
}

export function offerMute() {
  const button = byId("mute");
  const show = () => {
    button.ariaPressed = String(!soundIsOn());
    button.querySelector("use")?.setAttribute("href", `/static/icons.svg#${soundIsOn() ? "sound" : "muted"}`);
  };
  button.onclick = () => {
    turnSound(!soundIsOn());
    show();
    chime();
  };
  show();
}
