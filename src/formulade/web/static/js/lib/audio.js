/** Tones and noise, made in the browser. All of it goes through one volume, which the mute turns down. */
import { prefer, preference } from "./preferences.js";

/** A value through a sound's length, as [part of the length, value] pairs from 0. @typedef {number[][]} Curve */
/** @typedef {{ seconds: number, after?: number, loudness: Curve, filter?: [BiquadFilterType, hertz: number, q: number] }} Shape */

const VOLUME = 0.5;
const WAKING_MS = 1000;

/** @type {{ audio: AudioContext, volume: GainNode, hiss: AudioBuffer } | undefined} */
let speaker;

export const soundIsOn = () => preference("sound", true);

/** @param {boolean} on */
export function turnSound(on) {
  prefer("sound", on);
  wake();
  speaker?.volume.gain.setTargetAtTime(on ? VOLUME : 0, speaker.audio.currentTime, 0.01);
}

let lastTouched = -Infinity;

/** Safari starts sound only while it handles a tap or a key, and stops it again when the screen locks. */
function wake() {
  if (!soundIsOn() || !("AudioContext" in window)) return;
  lastTouched = performance.now();
  if (!speaker) {
    const audio = new AudioContext();
    const hiss = new AudioBuffer({ length: audio.sampleRate / 2, sampleRate: audio.sampleRate });
    hiss.getChannelData(0).forEach((_silence, n, samples) => {
      samples[n] = 2 * Math.random() - 1;
    });
    speaker = { audio, volume: new GainNode(audio, { gain: VOLUME }), hiss };
    speaker.volume.connect(audio.destination);
  }
  if (speaker.audio.state !== "running") speaker.audio.resume().catch(() => {});
}
for (const type of ["click", "touchend", "keydown"]) addEventListener(type, wake, true);

function readySpeaker() {
  if (!soundIsOn() || !speaker) return null;
  if (speaker.audio.state === "running") return speaker;
  speaker.audio.resume().catch(() => {});
  // A speaker that stays asleep would hold the sounds back, and later play them all at once.
  return performance.now() - lastTouched < WAKING_MS ? speaker : null;
}

/** @param {AudioParam} parameter @param {Curve} curve @param {Shape} shape @param {number} now */
function follow(parameter, curve, { seconds, after = 0 }, now) {
  parameter.setValueAtTime(curve[0][1], now + after);
  for (const [part, value] of curve.slice(1)) parameter.linearRampToValueAtTime(value, now + after + part * seconds);
}

/** @param {AudioScheduledSourceNode} source @param {Shape} shape @param {AudioNode} out */
function play(source, shape, out) {
  const [audio, { seconds, after = 0, filter }] = [out.context, shape];
  const envelope = new GainNode(audio, { gain: 0 });
  follow(envelope.gain, shape.loudness, shape, audio.currentTime);
  const sieve = filter && new BiquadFilterNode(audio, { type: filter[0], frequency: filter[1], Q: filter[2] });
  (sieve ? source.connect(sieve) : source).connect(envelope).connect(out);
  source.onended = () => envelope.disconnect();
  source.start(audio.currentTime + after);
  source.stop(audio.currentTime + after + seconds);
}

/** @param {OscillatorType} type @param {Curve} hertz @param {Shape} shape */
export function tone(type, hertz, shape) {
  const ready = readySpeaker();
  if (!ready) return;
  const source = new OscillatorNode(ready.audio, { type, frequency: hertz[0][1] });
  follow(source.frequency, hertz, shape, ready.audio.currentTime);
  play(source, shape, ready.volume);
}

/** @param {Shape} shape */
export function noise(shape) {
  const ready = readySpeaker();
  if (ready) play(new AudioBufferSourceNode(ready.audio, { buffer: ready.hiss, loop: true }), shape, ready.volume);
}
