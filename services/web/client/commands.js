// Socket commands, each of which is sent until it is answered.

import { ArbiterError } from "./errors.js";
import { randomKey } from "./http.js";
import { Timers, backOffMs } from "./timers.js";
/** @import { ClientMessage, ErrorMessage, Ok } from "api" */
/** @import { Connection } from "./connection.js" */

/**
 * @typedef {object} Unanswered
 * @property {ClientMessage & { ref: string }} message
 * @property {(answer: Ok | undefined) => void} resolve
 * @property {(error: ArbiterError) => void} reject
 * @property {number} failures
 */

const TRY_AGAIN = new Set(["unavailable", "rate_limited"]);

export class Commands {
  #connection;
  #lastRef = 0;
  /** Commands and their retry timers are both kept by `ref`. @type {Map<Ok["ref"], Unanswered>} */
  #unanswered = new Map();
  #timers = new Timers();

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  get waiting() {
    return [...this.#unanswered.values()].map(({ message }) => message);
  }

  /** @param {ClientMessage} command @returns {Promise<Ok | undefined>} */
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

  /** Writes a waiting command now, and not at its next retry. @param {Unanswered["message"]} message */
  transmit(message) {
    this.#timers.stop(message.ref);
    this.#connection.ask(message);
  }

  /**
   * Hands an answer to its command. Returns false if no command waits for it.
   * @param {Ok | ErrorMessage} answer
   */
  settle(answer) {
    const command = this.#unanswered.get(answer.ref);
    if (!command) return false;
    if (answer.type === "error" && TRY_AGAIN.has(answer.code)) {
      this.#timers.start(answer.ref, backOffMs(command.failures++), () => this.transmit(command.message));
    } else {
      this.#forget(answer.ref);
      if (answer.type === "ok") command.resolve(answer);
      else command.reject(new ArbiterError(answer.code, answer.detail));
    }
    return true;
  }

  /**
   * Stops sending commands that a later command has made pointless.
   * @param {(message: ClientMessage) => boolean} matches
   */
  withdraw(matches) {
    for (const { message, resolve } of this.#unanswered.values()) {
      if (!matches(message)) continue;
      this.#forget(message.ref);
      resolve(undefined);
    }
  }

  /** @param {ArbiterError} error */
  rejectAll(error) {
    this.#unanswered.forEach(({ reject }) => reject(error));
    this.#unanswered.clear();
    this.#timers.stopAll();
  }

  /** @param {Ok["ref"]} ref */
  #forget(ref) {
    this.#unanswered.delete(ref);
    this.#timers.stop(ref);
  }
}
