// Socket commands, each of which is sent until it is answered.

import type { Connection } from "./connection.js";
import { ArbiterError } from "./errors.js";
import type { ClientMessage, Ok } from "./generated/types.js";
import type { Platform } from "./platform.js";
import { Timers, backOffMs, randomKey } from "./timers.js";

/** A command's result is undefined if a later command has taken its place. */
export type CommandResult = Ok | ArbiterError | undefined;

interface Unanswered {
  message: ClientMessage;
  onResult: (result: CommandResult) => void;
  failures: number;
}

const TRY_AGAIN = new Set(["unavailable", "rate_limited"]);
const LONGEST_RESEND_MS = 1_000;
// The server closes the socket on a frame that is far too large, so resending one would never end.
const MOST_MESSAGE_CHARACTERS = 16_384;

export class Commands {
  #connection: Connection;
  #platform: Platform;
  #onAnswered: (message: ClientMessage) => void;
  #lastRef = 0;
  /** Commands and their retry timers are both kept by `ref`. */
  #unanswered = new Map<unknown, Unanswered>();
  #timers: Timers;

  constructor(connection: Connection, platform: Platform, onAnswered: (message: ClientMessage) => void) {
    this.#connection = connection;
    this.#platform = platform;
    this.#onAnswered = onAnswered;
    this.#timers = new Timers(platform);
  }

  get waiting() {
    return [...this.#unanswered.values()].map(({ message }) => message);
  }

  send(command: ClientMessage, onResult: Unanswered["onResult"] = () => {}) {
    // The server knows a resent line of chat by its `ref`, so that must differ from any earlier client's.
    const ref = (command.type === "chat" ? randomKey(this.#platform) : "") + ++this.#lastRef;
    const message = { ...command, ref };
    if (JSON.stringify(message).length > MOST_MESSAGE_CHARACTERS)
      return onResult(new ArbiterError("too_large", "A message on the socket may have 16 KiB."));
    this.#unanswered.set(ref, { message, onResult, failures: 0 });
    this.#connection.ask(message);
    this.#connection.openIfIdle();
  }

  /** Writes waiting commands to a new socket. */
  resend(messages: ClientMessage[]) {
    this.#timers.stopAll();
    for (const message of messages) this.#connection.ask(message);
  }

  /** Hands an answer to its command, if that still waits. */
  settle(ref: Ok["ref"], answer: Ok | ArbiterError) {
    const command = this.#unanswered.get(ref);
    if (!command) return;
    if (answer instanceof ArbiterError && TRY_AGAIN.has(answer.code)) {
      // A watched game may lie on a shard that is down, and no other service could reach it either.
      if (answer.code === "unavailable" && !command.message.type.startsWith("watch"))
        this.#connection.noteUnavailable();
      const waitMs = backOffMs(this.#platform, command.failures++, LONGEST_RESEND_MS);
      return this.#timers.start(ref, waitMs, () => this.#connection.ask(command.message));
    }
    this.#end(command, answer);
    this.#onAnswered(command.message);
  }

  /** Stops sending the commands that match. With an `error` they fail. */
  withdraw(matches: (message: ClientMessage) => boolean, error?: ArbiterError) {
    for (const command of [...this.#unanswered.values()])
      if (matches(command.message)) this.#end(command, error);
  }

  #end({ message: { ref }, onResult }: Unanswered, result: CommandResult) {
    this.#timers.stop(ref);
    if (this.#unanswered.delete(ref)) onResult(result);
  }
}
