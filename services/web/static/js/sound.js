// Short synthesised knocks, so that there are no audio files to load.
import { recall, remember } from "./storage.js";

// Each note is [pitch in Hz, start in seconds, length in seconds].
const SOUNDS = {
  move: [[210, 0, 0.07]],
  capture: [
    [300, 0, 0.05],
    [170, 0.04, 0.09],
  ],
  start: [
    [392, 0, 0.2],
    [587, 0.12, 0.3],
  ],
  notice: [[660, 0, 0.15]],
  end: [
    [523, 0, 0.25],
    [392, 0.14, 0.4],
  ],
};

/** @type {AudioContext | null} */
let audio = null;

export const isMuted = () => recall("muted") !== null;
/** @param {boolean} muted */
export const setMuted = (muted) => remember("muted", muted ? "yes" : null);

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (isMuted() || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  for (const [frequency, delay, length] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
