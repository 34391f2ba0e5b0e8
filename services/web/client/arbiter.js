// The client that an app holds.

import { Commands } from "./commands.js";
import { Connection } from "./connection.js";
import { ArbiterError, BAD_TOKEN } from "./errors.js";
import { fetchWithRetries } from "./http.js";
import { TournamentWatches } from "./tournament-watches.js";
import { Watches } from "./watches.js";
/** @import { Arbiter as Declared, ArbiterEventMap } from "/arbiter.js" */
/** @import { ClientMessage, ErrorMessage, Game, Ok, Seek, SeekEnded } from "api" */
/** @import { Owner } from "./connection.js" */

/** The public members take their types from arbiter.d.ts, which also lists the events of this class. */
export class Arbiter extends EventTarget {
  /**
   * The error that told of this player's ban. The socket then stays closed until a token is set.
   * @type {ArbiterError | null}
   */
  banned = null;
  #url;
  #token;
  /** @type {Connection} */
  #connection;
  /** @type {Commands} */
  #commands;
  /** @type {Watches} */
  #watches;
  #tournaments;
  /** @type {string | null} */
  #playerId = null;
  /** @type {Omit<Seek, "type" | "ref"> | null} */
  #seek = null;
  #isAway = false;

  /** @param {ConstructorParameters<typeof Declared>[0]} [options] */
  constructor({ url = new URL(import.meta.url).origin, token = null } = {}) {
    super();
    this.#url = url.replace(/\/+$/, "");
    this.#token = token;
    this.#connection = new Connection(`${this.#url.replace(/^http/, "ws")}/v1/ws`, {
      token: () => this.#token,
      isAwaitingAnswer: () => this.#commands.waiting.length > 0,
      isClockRunning: () => this.#watches.hasRunningClock(this.#playerId),
      onOnline: () => this.#resume(),
      onMessage: (message) => this.#receive(message),
      onLost: (code, reason) => this.#lost(code, reason),
    });
    this.#commands = new Commands(this.#connection);
    this.#watches = new Watches(this.#connection, this.#commands);
    this.#tournaments = new TournamentWatches(this.#connection, this.#commands, (path) =>
      this.request("GET", path),
    );
  }

  get online() {
    return this.#connection.online;
  }

  get token() {
    return this.#token;
  }

  set token(token) {
    const wasBanned = this.banned;
    this.#token = token;
    this.banned = null;
    if (wasBanned) this.#connection.openIfIdle();
    else this.#connection.signInAgain();
  }

  /** The server's time in Unix milliseconds. */
  now() {
    return this.#connection.time.now();
  }

  /**
   * Calls an HTTP route, and tries a few times more while the server is away. Returns JSON, or else text.
   * @type {Declared["request"]}
   */
  async request(method, path, body, { signal } = {}) {
    const token = this.#token;
    try {
      return await fetchWithRetries(method, this.#url + path, body, token, signal);
    } catch (error) {
      // A refused sign-up says nothing about the token.
      const isSignUp = method === "POST" && path === "/v1/players";
      if (error instanceof ArbiterError && token && token === this.#token && !isSignUp) this.#heed(error);
      throw error;
    }
  }

  /** Opens the socket, or checks at once that it still works. Call this when the device wakes. */
  connect() {
    if (!this.banned) this.#connection.probe();
  }

  close() {
    this.#connection.close();
    this.#seek = null;
    this.#watches.clear();
    this.#tournaments.clear();
    this.#commands.rejectAll(new ArbiterError("closed", "The client was closed."));
  }

  /**
   * Calls `onChange` with the whole Game, now and after each event. Returns a function that ends the watch.
   * @type {Declared["watch"]}
   */
  watch(gameId, onChange, onError = console.error) {
    const { banned } = this;
    if (!banned) return this.#watches.add(gameId, { onChange, onError });
    queueMicrotask(() => onError(banned));
    return () => {};
  }

  /**
   * Calls `onChange` with the whole Tournament, now and after changes: about once a second, and less often in
   * a large field. Returns a function that ends the watch.
   * @type {Declared["watchTournament"]}
   */
  watchTournament(idOrCode, onChange, onError = console.error) {
    const { banned } = this;
    if (!banned) return this.#tournaments.add(idOrCode, { onChange, onError });
    queueMicrotask(() => onError(banned));
    return () => {};
  }

  /**
   * Sends a socket command, as often as it takes. Resolves on its `ok`, and rejects with an ArbiterError.
   * @type {Declared["send"]}
   */
  send(command) {
    return this.banned ? Promise.reject(this.banned) : this.#commands.send(command);
  }

  /**
   * Says that the player has left the board but not the app, or is back. Their opponent sees them as gone.
   * @type {Declared["setAway"]}
   */
  setAway(isAway) {
    if (isAway === this.#isAway) return;
    this.#isAway = isAway;
    this.#tellAway();
  }

  #tellAway() {
    this.#commands.withdraw(({ type }) => type === "away");
    // If the server refuses this, the player counts as present.
    if (this.#token && this.online) this.send({ type: "away", away: this.#isAway }).catch(() => {});
  }

  /**
   * `ply` is the number that the move will have, so that it is played once however often it is sent.
   * @type {Declared["move"]}
   */
  move(gameId, move, ply) {
    return this.#sendToGame({ type: "move", game_id: gameId, move, ply, seen: this.#seen(gameId) });
  }

  /**
   * In a watched game the action takes effect once, even on a double click.
   * @type {Declared["takeback"]}
   */
  takeback(gameId, action = "offer") {
    return this.#sendToGame({ type: "takeback", game_id: gameId, action, seen: this.#seen(gameId) });
  }

  /** The line is stored once, however often it has to be sent. @type {Declared["chat"]} */
  chat(gameId, text) {
    return this.#sendToGame({ type: "chat", game_id: gameId, text });
  }

  /**
   * Sends a move, a takeback or a line of chat. These are never withdrawn, so success always brings an `Ok`.
   * @param {ClientMessage} command
   */
  #sendToGame(command) {
    return /** @type {Promise<Ok>} */ (this.send(command));
  }

  /**
   * Returns the latest `seq` of a watched game that allows takebacks. With it, the server can drop a command
   * that a takeback has overtaken.
   * @param {string} gameId
   */
  #seen(gameId) {
    const game = this.#watches.game(gameId);
    return game?.takebacks ? game.seq : undefined;
  }

  /**
   * Looks for an opponent, across reconnects, until "game_started", "seek_ended" or `cancelSeek`.
   * @type {Declared["seek"]}
   */
  async seek(settings) {
    this.#commands.withdraw(({ type }) => type === "seek" || type === "cancel_seek");
    this.#seek = settings;
    try {
      const answer = await this.send({ ...settings, type: "seek" });
      if (!answer?.game_id || this.#seek !== settings) return;
      // The match was made before this socket could hear of it.
      /** @type {Game} */
      const game = await this.request("GET", `/v1/games/${answer.game_id}`);
      if (this.#seek === settings) this.#receive({ type: "game_started", game_id: game.id, game });
    } catch (error) {
      if (this.#seek === settings) this.#seek = null;
      throw error;
    }
  }

  cancelSeek() {
    this.#endSeek();
    return this.send({ type: "cancel_seek" });
  }

  #endSeek() {
    this.#seek = null;
    this.#commands.withdraw(({ type }) => type === "seek");
  }

  #resume() {
    this.#commands.withdraw(({ type }) => ["watch", "watch_tournament", "away"].includes(type));
    const waiting = this.#commands.waiting;
    this.#watches.resume();
    this.#tournaments.resume();
    waiting.forEach((message) => this.#commands.transmit(message));
    // A seek lapses with its socket.
    if (this.#seek && !waiting.some(({ type }) => type === "seek"))
      this.seek(this.#seek).catch(console.error);
    if (this.#isAway) this.#tellAway();
    this.#emit("online");
  }

  /** @param {number} [code] @param {string} [reason] */
  #lost(code, reason) {
    // 1008 means that something we sent is unwelcome, so none of it is sent again.
    if (code === 1008)
      this.#commands.rejectAll(new ArbiterError("closed", reason || "The server closed the connection."));
    this.#emit("offline");
  }

  /** @param {Parameters<Owner["onMessage"]>[0]} message */
  #receive(message) {
    if (message.type === "hello") this.#playerId = message.player.id;
    if (message.type === "ok" || message.type === "error") this.#answer(message);
    else if (message.type === "hello" || message.type === "challenge") this.#emit(message.type, message);
    else if (message.type === "seek_ended") this.#loseSeek(message);
    else if (message.type === "game_started") {
      if (message.game.mode === "random") this.#endSeek();
      if (message.game.tournament) this.#tournaments.readAgain(message.game.tournament.id);
      this.#emit("game_started", message);
    } else if ("tournament_id" in message) this.#tournaments.advance(message, this.#playerId);
    else this.#watches.advance(message);
  }

  /** @param {SeekEnded} message */
  #loseSeek(message) {
    // While a newer seek is on its way, this message is about the seek before it.
    if (!this.#seek || this.#commands.waiting.some(({ type }) => type === "seek")) return;
    this.#seek = null;
    this.#emit("seek_ended", message);
  }

  /** @param {Ok | ErrorMessage} answer */
  #answer(answer) {
    if (answer.type === "error") {
      if (this.#token && this.#heed(new ArbiterError(answer.code, answer.detail))) return;
      // The server has ended a tournament's watch, and does not say which.
      if (answer.code === "not_found" && !answer.ref) this.#tournaments.readAgain();
    }
    // While offline the client has sent only its token, so an error means the server could not check it.
    if (!this.#commands.settle(answer) && !this.online) this.#connection.reconnect();
  }

  /**
   * Acts on a ban, or on a refusal of the token itself. Returns false for any other error.
   * @param {ArbiterError} error
   */
  #heed(error) {
    if (BAD_TOKEN.has(error.code)) {
      this.token = null; // The client carries on as a spectator, unless a listener sets a new token.
      this.#emit("unauthorized", error);
      return true;
    }
    if (error.code !== "banned") return false;
    if (this.banned) return true;
    this.banned = error;
    this.#commands.rejectAll(error);
    this.#connection.close();
    this.#seek = null;
    this.#emit("banned", error);
    return true;
  }

  /**
   * @template {keyof ArbiterEventMap} Name @param {Name} type
   * @param {ArbiterEventMap[Name]["detail"]} [detail]
   */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
