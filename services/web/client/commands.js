// Socket commands, each of which is sent until it is answered.

import { ArbiterError } from "./errors.js";
import { randomKey } from "./http.js";
import { Timers, backOffMs } from "./timers.js";

const TRY_AGAIN = new Set(["unavailable", "rate_limited"]);

export class Commands {
  #connection;
  #lastRef = 0;
  #unanswered = new Map(); // ref -> {message, resolve, reject, failures}
  #timers = new Timers(); // by ref

  constructor(connection) {
    this.#connection = connection;
  }

  get waiting() {
    return [...this.#unanswered.values()].map(({ message }) => message);
  }

  send(command) {
    return new Promise((resolve, reject) => {
      // The server knows a resent line of chat by its `ref`, so that must differ from any earlier page's.
      const ref = command.type === "chat" ? randomKey() : String(++this.#lastRef);
      const message = { ...command, ref };
      this.#unanswered.set(message.ref, { message, resolve, reject, failures: 0 });
      this.transmit(message);
      this.#connection.openIfIdle();
    });
  }

  /** Write a waiting command now, and not at its next retry. */
  transmit(message) {
    this.#timers.stop(message.ref);
    this.#connection.ask(message);
  }

  /** Take an `ok` or an `error`. False if no command waits for it. */
  settle(answer) {
    const command = this.#unanswered.get(answer.ref);
    if (!command) return false;
    if (TRY_AGAIN.has(answer.code)) {
      this.#timers.start(answer.ref, backOffMs(command.failures++), () => this.transmit(command.message));
    } else {
      this.#forget(answer.ref);
      if (answer.type === "ok") command.resolve(answer);
      else command.reject(new ArbiterError(answer.code, answer.detail));
    }
    return true;
  }

  /** Stop sending commands that a later one has made pointless. */
  withdraw(matches) {
    for (const { message, resolve } of this.#unanswered.values()) {
      if (!matches(message)) continue;
      this.#forget(message.ref);
      resolve();
    }
  }

  rejectAll(error) {
    this.#unanswered.forEach(({ reject }) => reject(error));
    this.#unanswered.clear();
    this.#timers.stopAll();
  }

  #forget(ref) {
    this.#unanswered.delete(ref);
    this.#timers.stop(ref);
  }
}
