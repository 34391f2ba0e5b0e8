// The player's token, and its renewal through the app's callback.

import { ArbiterError } from "./errors.js";

/** Returns a fresh token, or null if the player has signed out. If it throws, it is called again later. */
export type RenewToken = () => Promise<string | null> | string | null;

// A fresh token can expire unused while the phone sleeps, so one refusal of a fresh token proves nothing.
const MOST_RENEWALS_IN_VAIN = 2;

export class Tokens {
  current: string | null = null;
  #renewToken: RenewToken | undefined;
  #onEnd: (error: ArbiterError) => void;
  #isSpent: boolean;
  #renewalsInVain = 0;
  #renewal: Promise<void> | null = null;

  /** `onEnd` is called when the token has been dropped, and there is no other to be had. */
  constructor(
    token: string | null,
    renewToken: RenewToken | undefined,
    onEnd: (error: ArbiterError) => void,
  ) {
    this.current = token;
    this.#renewToken = renewToken;
    this.#onEnd = onEnd;
    this.#isSpent = !token && this.canRenew;
  }

  get canRenew() {
    return this.#renewToken !== undefined;
  }

  set(token: string | null) {
    this.current = token;
    this.#isSpent = false;
    this.#renewalsInVain = 0;
  }

  /** Returns the token to use. One that the server has refused is renewed first. */
  async usable() {
    if (this.#isSpent) await this.renew();
    return this.current;
  }

  /** All who ask at the same time share one call of the app's callback. */
  renew() {
    return (this.#renewal ??= this.#askApp().finally(() => (this.#renewal = null)));
  }

  noteAccepted(token: string | null) {
    if (token === this.current) this.#renewalsInVain = 0;
  }

  /** Returns whether a try with a renewed token is worthwhile. */
  noteRefused(token: string, error: ArbiterError) {
    if (token === this.current && !this.#isSpent) {
      if (this.canRenew && this.#renewalsInVain++ < MOST_RENEWALS_IN_VAIN) this.#isSpent = true;
      else this.#end(error);
    }
    return this.canRenew && this.current !== null;
  }

  async #askApp() {
    const old = this.current;
    const token = await this.#renewToken?.();
    if (this.current !== old) return; // The app has set a token itself meanwhile.
    if (!token) return this.#end(new ArbiterError("unauthorized", "The app has no token for this player."));
    this.current = token;
    this.#isSpent = false;
  }

  #end(error: ArbiterError) {
    this.set(null);
    this.#onEnd(error);
  }
}
