// The WebSocket, which is replaced when it closes, falls silent or leads to a service that cannot serve.

import type { ClientMessage, GameEvent, Hello, ServerMessage, TournamentEvent } from "./generated/types.js";
import type { Platform, Socket } from "./platform.js";
import { ServerTime } from "./server-time.js";
import { Timers, backOffMs } from "./timers.js";

export type Incoming = Exclude<ServerMessage | GameEvent | TournamentEvent, { type: "pong" }>;

export interface ConnectionOwner {
  /** Is asked before each socket is opened. */
  permitOpening(): boolean;
  token(): Promise<string | null>;
  /** Returns whether a command has yet to be answered. */
  isAwaitingAnswer(): boolean;
  isShortOfTime(): boolean;
  onOnline(): void;
  onMessage(message: Incoming): void;
  onLost(): void;
}

const QUIET_LIMIT_MS = 5_000; // The client pings after this much quiet.
// The client pings sooner while a command awaits its answer, and while the player is short of time.
const SHORT_QUIET_LIMIT_MS = 1_000;
// An app that is starting slows the very first ping, so better samples of the time follow soon.
const FIRST_PINGS_EVERY_MS = 500;
// A busy socket is never quiet, so it is pinged this often to keep the estimate of the server's time fresh.
const TIME_PING_EVERY_MS = 60_000;
const SILENCE_LIMIT_MS = 10_000; // The client never waits longer than this for a pong or a handshake.
// The client leaves a service that says nothing for this long after a request.
const ANSWER_LIMIT_MS = 2_500;
// After a server's fault the clocks stand for 5 s. In that time the client can leave one service and try two.
const UNAVAILABLE_LIMIT_MS = 1_500;
const LONGEST_RECONNECT_MS = 1_500;

export class Connection {
  time: ServerTime;
  /** Whether the socket is open and, if there is a token, signed in. */
  online = false;
  /** The token that this socket has presented. */
  token: string | null = null;
  #url: string;
  #platform: Platform;
  #owner: ConnectionOwner;
  #timers: Timers;
  #socket: Socket | null = null;
  #isUsed = false;
  #isOpen = false;
  #failures = 0;
  #pingSentMs: number | null = null;

  constructor(url: string, platform: Platform, owner: ConnectionOwner) {
    this.time = new ServerTime(platform);
    this.#url = url;
    this.#platform = platform;
    this.#owner = owner;
    this.#timers = new Timers(platform);
  }

  /** Opens the socket, unless it is open or a reconnect is due. */
  openIfIdle() {
    if (!this.#socket && !this.#timers.isRunning("reconnect")) this.#open();
  }

  /** A client that has only ever used HTTP gets no socket. */
  openIfUsed() {
    if (this.#isUsed) this.openIfIdle();
  }

  /** A socket belongs to one player, so a token that may be another's needs a new socket. */
  signInAgain() {
    if (this.#isOpen) this.#open();
  }

  /** Opens the socket now, or gives an open socket a short time to answer a ping. */
  probe() {
    // A try that follows a failure may hang on a network that has just been replaced.
    if (!this.#socket || (!this.online && this.#failures)) this.#open();
    if (!this.online) return;
    this.#ping();
    this.#awaitWord();
  }

  /** Writes a request. The socket outlasts a slow answer, as long as the service answers a ping meanwhile. */
  ask(message: ClientMessage) {
    if (!this.online) return;
    this.write(message);
    this.#awaitWord();
    if (!this.#timers.isRunning("short quiet")) this.#mindShortQuiet();
  }

  /** While offline the message is dropped. */
  write(message: ClientMessage) {
    if (this.online) this.#socket?.send(JSON.stringify(message));
  }

  /** The service is left, unless it soon shows that it works. */
  noteUnavailable() {
    this.#timers.startIfIdle("unavailable", UNAVAILABLE_LIMIT_MS, () => this.reconnect());
  }

  reconnect() {
    this.close();
    const waitMs = backOffMs(this.#platform, this.#failures++, LONGEST_RECONNECT_MS);
    this.#timers.start("reconnect", waitMs, () => this.#open());
    this.#owner.onLost();
  }

  close() {
    const socket = this.#socket;
    this.#timers.stopAll();
    this.#socket = this.#pingSentMs = this.token = null;
    this.online = this.#isOpen = false;
    socket?.close();
  }

  #open() {
    this.close();
    if (!this.#owner.permitOpening()) return;
    const socket: Socket = this.#platform.openSocket(this.#url, {
      onOpen: () => socket === this.#socket && this.#signIn(socket),
      onText: (text) => socket === this.#socket && this.#receive(JSON.parse(text)),
      onClose: () => socket === this.#socket && this.reconnect(),
    });
    this.#socket = socket;
    this.#isUsed = true;
    // The limit grows with each failure, since a poor network may need longer to get through at all.
    this.#awaitWord(Math.min(SILENCE_LIMIT_MS, ANSWER_LIMIT_MS * (1 + this.#failures)));
  }

  async #signIn(socket: Socket) {
    this.#isOpen = true;
    let token;
    try {
      token = await this.#owner.token();
    } catch (error) {
      this.#platform.reportError(error);
      if (socket === this.#socket) this.reconnect(); // The next socket asks the app for a token again.
      return;
    }
    if (socket !== this.#socket) return;
    this.token = token;
    if (token) socket.send(JSON.stringify({ type: "auth", token }));
    else this.#goOnline();
  }

  #goOnline(hello?: Hello) {
    this.online = true;
    this.time.restart(hello?.now);
    this.#ping();
    this.#owner.onOnline();
  }

  #receive(message: Incoming | { type: "pong"; now: number }) {
    this.#timers.stop("answer");
    this.#mindQuiet();
    if (message.type === "pong") return this.#pong(message.now);
    // A service that has lost Redis still answers pings, so only other messages show that it works.
    if (message.type !== "error" || message.code !== "unavailable") this.#timers.stop("unavailable");
    // A socket that is online gets another `hello` for each renewed token, and has missed nothing.
    if (message.type === "hello" && !this.online) this.#goOnline(message);
    this.#owner.onMessage(message);
  }

  #awaitWord(limitMs = ANSWER_LIMIT_MS) {
    this.#timers.startIfIdle("answer", limitMs, () => this.reconnect());
  }

  #mindQuiet() {
    this.#mindShortQuiet();
    this.#timers.start("quiet", QUIET_LIMIT_MS, () => this.#check());
  }

  /** A player's game can start at any time. Only a spectator, who has no clock, gives a ping longer. */
  #check() {
    if (this.token) this.probe();
    else this.#ping();
  }

  #mindShortQuiet() {
    this.#timers.start("short quiet", SHORT_QUIET_LIMIT_MS, () => {
      if (this.#owner.isShortOfTime() || this.#owner.isAwaitingAnswer()) this.probe();
    });
  }

  #ping() {
    if (this.#pingSentMs !== null) return;
    this.#pingSentMs = this.#platform.nowMs();
    this.write({ type: "ping" });
    this.#timers.start("silence", SILENCE_LIMIT_MS, () => this.reconnect());
  }

  #pong(serverMs: number) {
    if (this.#pingSentMs === null) return;
    this.time.addSample(serverMs, this.#platform.nowMs() - this.#pingSentMs);
    this.#pingSentMs = null;
    this.#failures = 0;
    this.#timers.stop("silence");
    const nextPingMs = this.time.sampleCount < 3 ? FIRST_PINGS_EVERY_MS : TIME_PING_EVERY_MS;
    this.#timers.start("ping", nextPingMs, () => this.#check());
  }
}
