// The server's time, estimated from pings.

import type { Platform } from "./platform.js";

const TIME_SAMPLES = 8;

export class ServerTime {
  #platform: Platform;
  #samples: { roundTripMs: number; offsetMs: number }[] = [];
  #offsetMs = 0;

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  get sampleCount() {
    return this.#samples.length;
  }

  nowMs() {
    return Math.round(this.#platform.nowMs() + this.#offsetMs);
  }

  /** Forgets the samples, since the device may have slept. `serverMs` serves until the next sample. */
  restart(serverMs = this.nowMs()) {
    this.#samples = [];
    this.#offsetMs = serverMs - this.#platform.nowMs();
  }

  /** The quickest of the recent pings sets the time, since it has the smallest error. */
  addSample(serverMs: number, roundTripMs: number) {
    const offsetMs = serverMs + roundTripMs / 2 - this.#platform.nowMs();
    // An old sample that contradicts the new one dates from before a sleep, in which the device's timer stood.
    const agreeing = this.#samples.filter(
      (old) => Math.abs(old.offsetMs - offsetMs) <= roundTripMs + old.roundTripMs + 2,
    );
    this.#samples = [{ roundTripMs, offsetMs }, ...agreeing].slice(0, TIME_SAMPLES);
    this.#offsetMs = this.#samples.reduce((a, b) => (b.roundTripMs < a.roundTripMs ? b : a)).offsetMs;
  }
}
