// The server's time, estimated from pings.

const TIME_SAMPLES = 8;

export class ServerTime {
  /** @type {{ roundTripMs: number, offsetMs: number }[]} */
  #samples = [];

  get sampleCount() {
    return this.#samples.length;
  }

  /** Returns the server's time by the quickest of the recent pings, which has the smallest error. */
  now() {
    const [best] = [...this.#samples].sort((a, b) => a.roundTripMs - b.roundTripMs);
    return Date.now() + (best?.offsetMs ?? 0);
  }

  /** @param {number} serverMs @param {number} roundTripMs */
  addSample(serverMs, roundTripMs) {
    const offsetMs = serverMs + roundTripMs / 2 - Date.now();
    // An old sample that contradicts the new one dates from before the device's clock was set.
    const agreeing = this.#samples.filter(
      (old) => Math.abs(old.offsetMs - offsetMs) <= roundTripMs + old.roundTripMs + 2,
    );
    this.#samples = [{ roundTripMs, offsetMs }, ...agreeing].slice(0, TIME_SAMPLES);
  }

  /** Makes the next sample count for more than all those so far. */
  distrust() {
    this.#samples.forEach((sample) => (sample.roundTripMs = Infinity));
  }
}
