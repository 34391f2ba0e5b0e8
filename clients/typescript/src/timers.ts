// Waiting, and chance.

import type { Platform } from "./platform.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3_000;

/**
 * Returns a wait that doubles with each failure. The jitter keeps clients that failed together from returning
 * together.
 */
export const backOffMs = (platform: Platform, failures: number, longestMs = LONGEST_RETRY_MS) =>
  Math.min(longestMs, FIRST_RETRY_MS * 2 ** failures) * (1 - platform.random() / 2);

/** Returns a text that no other client of this player's will draw. It need not be secret. */
export const randomKey = (platform: Platform) =>
  [1, 2, 3].map(() => Math.floor(platform.random() * 2 ** 32).toString(36)).join("");

export const sleep = (platform: Platform, delayMs: number) =>
  new Promise<void>((resolve) => platform.startTimer(delayMs, resolve));

/** Timers by name. Starting a timer replaces any other of the same name. */
export class Timers {
  #platform: Platform;
  #running = new Map<unknown, () => void>();

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  start(name: unknown, delayMs: number, action: () => void) {
    this.stop(name);
    const fire = () => {
      this.#running.delete(name);
      action();
    };
    this.#running.set(name, this.#platform.startTimer(delayMs, fire));
  }

  startIfIdle(name: unknown, delayMs: number, action: () => void) {
    if (!this.isRunning(name)) this.start(name, delayMs, action);
  }

  isRunning(name: unknown) {
    return this.#running.has(name);
  }

  stop(name: unknown) {
    this.#running.get(name)?.();
    this.#running.delete(name);
  }

  stopAll() {
    this.#running.forEach((stop) => stop());
    this.#running.clear();
  }
}
