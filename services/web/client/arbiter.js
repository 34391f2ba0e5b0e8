// The client that an app holds.

import { Commands } from "./commands.js";
import { Connection } from "./connection.js";
import { ArbiterError, BAD_TOKEN } from "./errors.js";
import { fetchWithRetries } from "./http.js";
import { TournamentWatches } from "./tournament-watches.js";
import { Watches } from "./watches.js";

/**
 * Emits "online" and "offline"; "hello", "game_started", "challenge" and "seek_ended", with the message as
 * `detail`; and "unauthorized" and "banned", with an ArbiterError.
 */
export class Arbiter extends EventTarget {
  /** The ArbiterError that told of this player's ban. The socket then stays closed until a token is set. */
  banned = null;
  #url;
  #token;
  #connection;
  #commands;
  #watches;
  #tournaments;
  #playerId = null;
  #seek = null;
  #isAway = false;

  constructor({ url = new URL(import.meta.url).origin, token = null } = {}) {
    super();
    this.#url = url.replace(/\/+$/, "");
    this.#token = token;
    this.#connection = new Connection(`${this.#url.replace(/^http/, "ws")}/v1/ws`, {
      token: () => this.#token,
      isUrgent: () => this.#commands.waiting.length > 0 || this.#watches.hasRunningClock(this.#playerId),
      onOnline: () => this.#resume(),
      onMessage: (message) => this.#receive(message),
      onLost: (code, reason) => this.#lost(code, reason),
    });
    this.#commands = new Commands(this.#connection);
    this.#watches = new Watches(this.#connection, this.#commands);
    const get = (path) => this.request("GET", path);
    this.#tournaments = new TournamentWatches(this.#connection, this.#commands, get);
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

  /** Call an HTTP route, and try a few times more while the server is away. Gives JSON, or else text. */
  async request(method, path, body, { signal } = {}) {
    const token = this.#token;
    try {
      return await fetchWithRetries(method, this.#url + path, body, token, signal);
    } catch (error) {
      const isSignUp = method === "POST" && path === "/v1/players"; // its refusal is never about the token
      if (token && token === this.#token && !isSignUp) this.#heed(error);
      throw error;
    }
  }

  /** Open the socket, or check at once that it still works: call this when the device wakes. */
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

  /** Call `onChange(game, event)` with the whole Game, now and after each event. Returns a function that stops it. */
  watch(gameId, onChange, onError = console.error) {
    if (!this.banned) return this.#watches.add(gameId, { onChange, onError });
    queueMicrotask(() => onError(this.banned));
    return () => {};
  }

  /**
   * Call `onChange(tournament, events)` with the whole Tournament, now and after changes: about once a second,
   * and less often in a large field. Returns a function that stops it.
   */
  watchTournament(idOrCode, onChange, onError = console.error) {
    if (!this.banned) return this.#tournaments.add(idOrCode, { onChange, onError });
    queueMicrotask(() => onError(this.banned));
    return () => {};
  }

  /** Send a socket command, as often as it takes. Resolves on its `ok`, and rejects with an ArbiterError. */
  send(command) {
    return this.banned ? Promise.reject(this.banned) : this.#commands.send(command);
  }

  /** Say that the player has left the board but not the app, or is back. Their opponent sees them as gone. */
  setAway(isAway) {
    if (isAway === this.#isAway) return;
    this.#isAway = isAway;
    this.#tellAway();
  }

  #tellAway() {
    this.#commands.withdraw(({ type }) => type === "away");
    // An older server refuses it, and the player then counts as present.
    if (this.#token && this.online) this.send({ type: "away", away: this.#isAway }).catch(() => {});
  }

  /** `ply` is the number that the move will have, so that it is played once however often it is sent. */
  move(gameId, move, ply) {
    return this.send({ type: "move", game_id: gameId, move, ply, seen: this.#seen(gameId) });
  }

  /** `action` is "offer", "accept" or "decline". In a watched game it takes effect once, even on a double click. */
  takeback(gameId, action = "offer") {
    return this.send({ type: "takeback", game_id: gameId, action, seen: this.#seen(gameId) });
  }

  /** The line is stored once, however often it has to be sent. */
  chat(gameId, text) {
    return this.send({ type: "chat", game_id: gameId, text });
  }

  /** Lets the server drop a command that a takeback has overtaken. An older server knows neither. */
  #seen(gameId) {
    const game = this.#watches.game(gameId);
    return game?.takebacks ? game.seq : undefined;
  }

  /** Look for an opponent, across reconnects, until "game_started", "seek_ended" or `cancelSeek`. */
  async seek(settings) {
    this.#commands.withdraw(({ type }) => type === "seek" || type === "cancel_seek");
    this.#seek = settings;
    try {
      const answer = await this.send({ ...settings, type: "seek" });
      if (!answer?.game_id || this.#seek !== settings) return;
      // The match was made before this socket could hear of it.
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

  #lost(code, reason) {
    // 1008 means that something we sent is unwelcome, so none of it is sent again.
    if (code === 1008)
      this.#commands.rejectAll(new ArbiterError("closed", reason || "The server closed the connection."));
    this.#emit("offline");
  }

  #receive(message) {
    if (message.type === "hello") this.#playerId = message.player.id;
    if (message.type === "ok" || message.type === "error") this.#answer(message);
    else if (message.type === "hello" || message.type === "challenge") this.#emit(message.type, message);
    else if (message.type === "seek_ended") this.#loseSeek(message);
    else if (message.type === "game_started") {
      if (message.game.mode === "random") this.#endSeek();
      if (message.game.tournament) this.#tournaments.readAgain(message.game.tournament.id);
      this.#emit("game_started", message);
    } else if (message.tournament_id) this.#tournaments.advance(message, this.#playerId);
    else this.#watches.advance(message);
  }

  #loseSeek(message) {
    // While a newer seek is on its way, this is about the one before it.
    if (!this.#seek || this.#commands.waiting.some(({ type }) => type === "seek")) return;
    this.#seek = null;
    this.#emit("seek_ended", message);
  }

  #answer(answer) {
    if (answer.code && this.#token && this.#heed(new ArbiterError(answer.code, answer.detail))) return;
    // The server has ended a watch, and does not say which.
    if (answer.code === "not_found" && !answer.ref) this.#tournaments.readAgain();
    // While offline we have sent only the token, so the server could not check it.
    if (!this.#commands.settle(answer) && !this.online) this.#connection.reconnect();
  }

  /** Act on a refusal of the token itself. False for any other. */
  #heed(error) {
    if (BAD_TOKEN.has(error.code)) {
      this.token = null; // carry on as a spectator, unless a listener sets a new one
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

  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
