// The WebSocket, which is replaced when it closes, falls silent or leads to a service that cannot serve.

import { ServerTime } from "./server-time.js";
import { Timers, backOffMs } from "./timers.js";
/** @import { ClientMessage, GameEvent, ServerMessage, TournamentEvent } from "api" */

/** @typedef {ServerMessage | GameEvent | TournamentEvent} Incoming */

/**
 * @typedef {object} Owner
 * @property {() => string | null} token
 * @property {() => boolean} isAwaitingAnswer Whether a command has yet to be answered.
 * @property {() => boolean} isClockRunning Whether a clock runs in a game of the player's.
 * @property {() => void} onOnline
 * @property {(message: Exclude<Incoming, { type: "pong" }>) => void} onMessage
 * @property {(code?: number, reason?: string) => void} onLost
 */

const QUIET_LIMIT_MS = 5_000; // The client pings after this much quiet.
// While a command awaits its answer it pings sooner, so that it stays with a service that is only slow.
const SLOW_ANSWER_MS = 1_000;
// The page's loading slows the very first ping, so better samples of the time follow soon.
const FIRST_PINGS_EVERY_MS = 500;
// A busy socket is never quiet, so it is pinged this often to keep the estimate of the server's time fresh.
const TIME_PING_EVERY_MS = 60_000;
const SILENCE_LIMIT_MS = 10_000;
// The client leaves a service that says nothing for this long after a request.
const ANSWER_LIMIT_MS = 2_500;
// After a fault the clocks wait 5 s. These two limits leave time to give up on a service and try two more.
const UNAVAILABLE_LIMIT_MS = 1_500;
const LONGEST_RECONNECT_MS = 1_500;

export class Connection {
  time = new ServerTime();
  /** Whether the socket is open and, if there is a token, signed in. */
  online = false;
  #url;
  #owner;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  /** @type {number | null} */
  #pingSentAt = null;
  #timers = new Timers();

  /** @param {string} url @param {Owner} owner */
  constructor(url, owner) {
    this.#url = url;
    this.#owner = owner;
  }

  /** Opens the socket, unless it is open or a reconnect is due. */
  openIfIdle() {
    if (!this.#socket && !this.#timers.isRunning("reconnect")) this.#open();
  }

  /** A socket signs in once, as it opens, so a new token needs a new socket. */
  signInAgain() {
    if (this.#socket && this.#socket.readyState !== WebSocket.CONNECTING) this.#open();
  }

  /** Opens the socket now, or gives an open socket a short time to answer a ping. */
  probe() {
    if (!this.#socket) this.#open();
    if (!this.online) return;
    this.#ping();
    this.#awaitWord();
  }

  /**
   * Writes a request. The socket outlasts a slow answer, as long as the service answers a ping meanwhile.
   * @param {ClientMessage} message
   */
  ask(message) {
    if (!this.online) return;
    this.write(message);
    this.#awaitWord();
    if (!this.#timers.isRunning("slow")) this.#mindSlowAnswer();
  }

  #awaitWord(limitMs = ANSWER_LIMIT_MS) {
    if (!this.#timers.isRunning("answer")) this.#timers.start("answer", limitMs, () => this.reconnect());
  }

  #mindSlowAnswer() {
    this.#timers.start("slow", SLOW_ANSWER_MS, () => this.#owner.isAwaitingAnswer() && this.probe());
  }

  #mindQuiet() {
    this.#mindSlowAnswer();
    // A dead socket must be noticed within seconds only while it could cost the player time.
    const check = () => (this.#owner.isClockRunning() ? this.probe() : this.#ping());
    this.#timers.start("quiet", QUIET_LIMIT_MS, check);
  }

  /** While offline the message is dropped. @param {ClientMessage} message */
  write(message) {
    if (this.online && this.#socket?.readyState === WebSocket.OPEN)
      this.#socket.send(JSON.stringify(message));
  }

  /** @param {number} [code] @param {string} [reason] */
  reconnect(code, reason) {
    this.close();
    this.#timers.start("reconnect", backOffMs(this.#failures++, LONGEST_RECONNECT_MS), () => this.#open());
    this.#owner.onLost(code, reason);
  }

  close() {
    this.#timers.stopAll();
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = this.#pingSentAt = null;
    this.online = false;
  }

  #open() {
    this.close();
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onopen = () => {
      const token = this.#owner.token();
      if (token) socket.send(JSON.stringify({ type: "auth", token }));
      else this.#goOnline();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => this.reconnect(code, reason);
    // The limit grows with each failure, since a poor network may need longer to get through at all.
    this.#awaitWord(Math.min(SILENCE_LIMIT_MS, ANSWER_LIMIT_MS * (1 + this.#failures)));
  }

  #goOnline() {
    this.online = true;
    this.time.distrust(); // The device may have slept.
    this.#ping();
    this.#owner.onOnline();
  }

  /** @param {Incoming} message */
  #receive(message) {
    this.#timers.stop("answer");
    this.#mindQuiet();
    if (message.type === "pong") return this.#pong(message.now);
    // A service that has lost Redis still answers pings, so only other messages show that it works.
    if (message.type !== "error" || message.code !== "unavailable") this.#timers.stop("unavailable");
    else if (!this.#timers.isRunning("unavailable"))
      this.#timers.start("unavailable", UNAVAILABLE_LIMIT_MS, () => this.reconnect());
    if (message.type === "hello") this.#goOnline();
    this.#owner.onMessage(message);
  }

  #ping() {
    if (this.#pingSentAt !== null) return;
    this.#pingSentAt = Date.now();
    this.write({ type: "ping" });
    this.#timers.start("silence", SILENCE_LIMIT_MS, () => this.reconnect());
  }

  /** @param {number} serverMs */
  #pong(serverMs) {
    if (this.#pingSentAt === null) return;
    this.time.addSample(serverMs, Date.now() - this.#pingSentAt);
    this.#pingSentAt = null;
    this.#failures = 0;
    this.#timers.stop("silence");
    const nextPingMs = this.time.sampleCount < 3 ? FIRST_PINGS_EVERY_MS : TIME_PING_EVERY_MS;
    this.#timers.start("ping", nextPingMs, () => this.#ping());
  }
}
