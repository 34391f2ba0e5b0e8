// Waiting.

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3_000;

/**
 * Returns a wait that doubles with each failure. The jitter keeps clients that failed together from returning
 * together.
 * @param {number} failures
 */
export const backOffMs = (failures, longestMs = LONGEST_RETRY_MS) =>
  Math.min(longestMs, FIRST_RETRY_MS * 2 ** failures) * (1 - Math.random() / 2);

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Timers by name. Starting a timer replaces any other of the same name. */
export class Timers {
  /** @type {Map<unknown, number>} */
  #running = new Map();

  /** @param {unknown} name @param {number} delayMs @param {() => void} action */
  start(name, delayMs, action) {
    this.stop(name);
    const fire = () => {
      this.stop(name);
      action();
    };
    this.#running.set(name, setTimeout(fire, delayMs));
  }

  /** @param {unknown} name */
  isRunning(name) {
    return this.#running.has(name);
  }

  /** @param {unknown} name */
  stop(name) {
    clearTimeout(this.#running.get(name));
    this.#running.delete(name);
  }

  stopAll() {
    this.#running.forEach((timer) => clearTimeout(timer));
    this.#running.clear();
  }
}
