// The player's token, and its renewal through the app's callback.

import { ArbiterError } from "./errors.js";
import type { Platform } from "./platform.js";
import { sleep } from "./timers.js";

/** Returns a fresh token, or null if the player has signed out. If it throws, it is called again later. */
export type RenewToken = () => Promise<string | null> | string | null;

// After each refusal in a row, the app is asked once this wait has passed. Then the token is dropped. One refusal
// of a fresh token proves nothing: it may have expired while the phone slept, or come from the app's cache.
const RENEWAL_WAITS_MS = [0, 1_500, 3_000];
// The app's own request may hang on a dead link, so after this long the app is asked again.
const RENEWAL_PATIENCE_MS = 10_000;

export class Tokens {
  current: string | null = null;
  #renewToken: RenewToken | undefined;
  #platform: Platform;
  #onEnd: (error: ArbiterError) => void;
  #isSpent: boolean;
  #hasExpired = false;
  #refusals = 0;
  #renewal: Promise<void> | null = null;

  /** `onEnd` is called when the token has been dropped, and there is no other to be had. */
  constructor(
    token: string | null,
    renewToken: RenewToken | undefined,
    platform: Platform,
    onEnd: (error: ArbiterError) => void,
  ) {
    this.set(token);
    this.#renewToken = renewToken;
    this.#platform = platform;
    this.#onEnd = onEnd;
    this.#isSpent = !this.current && this.canRenew;
  }

  get canRenew() {
    return this.#renewToken !== undefined;
  }

  set(token: string | null) {
    this.current = token?.trim() || null;
    this.#isSpent = false;
    this.#refusals = 0;
  }

  /** Returns the token to use. One that the server has refused is renewed first. */
  async usable() {
    while (this.#isSpent) await this.renew();
    return this.current;
  }

  /** All who ask at the same time share one call of the app's callback. */
  renew() {
    return (this.#renewal ??= this.#askApp().finally(() => (this.#renewal = null)));
  }

  noteAccepted(token: string | null) {
    if (token === this.current) this.#refusals = 0;
  }

  /** Returns whether a try with a renewed token is worthwhile. */
  noteRefused(token: string, error: ArbiterError) {
    if (token === this.current && !this.#isSpent) this.#spend(error);
    return this.canRenew && this.current !== null;
  }

  async #askApp() {
    const old = this.current;
    if (this.#refusals > 1) await sleep(this.#platform, RENEWAL_WAITS_MS[this.#refusals - 1]);
    let stopTimer = () => {};
    const tooLate = new Promise<never>((_, reject) => {
      const error = new ArbiterError("unreachable", "The app's callback gave no token in time.");
      stopTimer = this.#platform.startTimer(RENEWAL_PATIENCE_MS, () => reject(error));
    });
    const asking = (async () => this.#renewToken?.())();
    const token = (await Promise.race([asking, tooLate]).finally(stopTimer))?.trim();
    if (this.current !== old) return; // The app has set a token itself meanwhile.
    const none = new ArbiterError("unauthorized", "The app has no fresh token for this player.");
    if (!token) return this.#end(none);
    if (token === old && this.#isSpent) {
      // An app that gives the expired token again has it in a cache, and will soon have a fresh one.
      if (this.#hasExpired) throw new ArbiterError("token_expired", "The app gave the expired token again.");
      return this.#spend(none);
    }
    this.current = token;
    this.#isSpent = false;
  }

  #spend(error: ArbiterError) {
    this.#hasExpired = error.code === "token_expired";
    this.#isSpent = this.canRenew && this.#refusals++ < RENEWAL_WAITS_MS.length;
    if (!this.#isSpent) this.#end(error);
  }

  #end(error: ArbiterError) {
    this.set(null);
    this.#onEnd(error);
  }
}
