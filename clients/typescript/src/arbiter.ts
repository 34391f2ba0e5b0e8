// The client that an app holds.

import type { CommandResult } from "./commands.js";
import { ArbiterError } from "./errors.js";
import { Emitter } from "./events.js";
import type { Api } from "./generated/api.js";
import type * as Wire from "./generated/types.js";
import type { ClientMessage, Game, Ok } from "./generated/types.js";
import type { RequestOptions } from "./http.js";
import { type Platform, usualPlatform } from "./platform.js";
import type { SeekSettings } from "./seeker.js";
import { Session } from "./session.js";
import type { RenewToken } from "./tokens.js";

export interface ArbiterOptions {
  /** The server's address, as in "https://chess.example.org". */
  url: string;
  token?: string | null;
  /** Is called for a token if there is none, shortly before it expires, and when the server refuses it. */
  renewToken?: RenewToken;
  /** Replaces the socket, the HTTP call, the timers or the source of chance. */
  platform?: Partial<Platform>;
}

type OnError = (error: ArbiterError) => void;

/** One player's client. Each command is sent until it is answered, and rejects with an ArbiterError. */
export class Arbiter extends Emitter {
  /** A method for each HTTP route: rooms, challenges, the computer, puzzles, tournaments and the rest. */
  readonly api: Api;
  #platform: Platform;
  #session: Session;

  constructor({ url, token = null, renewToken, platform }: ArbiterOptions) {
    super();
    if (!/^https?:\/\/./.test(url.trim())) throw new TypeError("`url` must begin with http:// or https://.");
    this.#platform = { ...usualPlatform(), ...platform };
    this.#session = new Session(
      url.trim().replace(/\/+$/, ""),
      token,
      renewToken,
      this.#platform,
      (type, detail) => {
        for (const listener of this.listenersOf(type)) this.#guarded(listener)({ type, detail } as never);
      },
    );
    this.api = this.#session.api;
  }

  /** Whether the socket is open and, if there is a token, signed in. */
  get online() {
    return this.#session.connection.online;
  }

  /** The error that told of the player's ban, until a later call finds the ban lifted. */
  get banned() {
    return this.#session.banned;
  }

  get token() {
    return this.#session.tokens.current;
  }

  set token(token) {
    this.#session.setToken(token);
  }

  /** The player's id, once the socket has signed in. */
  get playerId() {
    return this.#session.ownGames.playerId;
  }

  /** The server's time in Unix milliseconds, for `remainingMs`. */
  now() {
    return this.#session.connection.time.nowMs();
  }

  /** Makes a guest, and plays as them. Keep the token, since it is their only way back. */
  async signUp(name?: string) {
    const guest = await this.api.signUp({ name });
    this.token = guest.token;
    return guest;
  }

  /** Calls an HTTP route, and tries a few times more while the server is away. Returns JSON, or else text. */
  request<Answer = unknown>(method: string, path: string, body?: unknown, options?: RequestOptions) {
    return this.#session.http.request<Answer>(method, path, body, options);
  }

  /** Opens the socket, or checks at once that it still works. Call this when the network changes. */
  connect() {
    this.#session.isClosed = false;
    this.#session.connection.probe();
  }

  /** Closes the socket once the player's last move is stored, so that the server can have them notified. */
  enterBackground() {
    this.#session.enterBackground();
  }

  /** Reconnects, and resumes every watch and the seek. */
  enterForeground() {
    this.#session.enterForeground();
  }

  /** Says that the player has left the board but not the app, or is back. Their opponent sees them as gone. */
  setAway(isAway: boolean) {
    this.#session.setAway(isAway);
  }

  /** Ends every watch, command and seek. Later ones fail too, unless `connect` is called. */
  close() {
    this.#session.close();
  }

  /** Looks for an opponent, across reconnects. Rejects with the code "seek_ended" if the seek is cancelled. */
  findGame(settings: SeekSettings) {
    return new Promise<Game>((resolve, reject) =>
      this.#session.seeker.start(settings, {
        onEnd: (result) => (result instanceof ArbiterError ? reject(result) : resolve(result)),
      }),
    );
  }

  /** Like `findGame`, but resolves once the seek stands. The event "game_started" or "seek_ended" follows. */
  seek(settings: SeekSettings) {
    return new Promise<void>((resolve, reject) =>
      this.#session.seeker.start(settings, {
        onPlaced: resolve,
        onEnd: (result) =>
          result instanceof ArbiterError && result.code !== "seek_ended" ? reject(result) : resolve(),
      }),
    );
  }

  /** Ends the seek. If it has just been matched, its game still comes as "game_started". */
  cancelSeek() {
    return resultOf((onResult) => this.#session.seeker.cancel(onResult));
  }

  /** Calls `onChange` with the whole Game, now and after each event. Returns a function that ends the watch. */
  watch(
    gameId: string,
    onChange: (game: Game, event: Wire.GameEvent | Wire.Synced) => void,
    onError?: OnError,
  ) {
    return this.#session.watches.add(gameId, this.#listener(onChange, onError));
  }

  /**
   * Calls `onTurn` once for each turn of the player's, in all their games, also those that start later.
   * Returns a function that stops it.
   */
  watchTurns(onTurn: (game: Game) => unknown) {
    // The event "banned" tells of a ban once, and not for each game.
    const report = (error: ArbiterError) => error.code === "banned" || this.#platform.reportError(error);
    return this.#session.followTurns(this.#listener(onTurn, report));
  }

  /**
   * Calls `onChange` with the whole Tournament and the events since its last call: now, and then about once a
   * second while it changes, or less often in a large field. Returns a function that ends the watch.
   */
  watchTournament(
    idOrCode: string,
    onChange: (tournament: Wire.Tournament, events: Wire.TournamentEvent[]) => void,
    onError?: OnError,
  ) {
    return this.#session.tournaments.add(idOrCode, this.#listener(onChange, onError));
  }

  /** Plays a move, in UCI or SAN, as the next move of `game`. It is refused if the game has moved on. */
  move(game: Game, move: string): Promise<Ok>;
  /** `ply` is the number that the move will have, so that it is played once however often it is sent. */
  move(gameId: string, move: string, ply: number): Promise<Ok>;
  move(gameOrId: Game | string, move: string, ply?: number) {
    const isId = typeof gameOrId === "string";
    const [gameId, game] = isId ? [gameOrId, this.#session.watches.game(gameOrId)] : [gameOrId.id, gameOrId];
    for (const turns of this.#session.turns) turns.noteMove(gameId);
    return this.#act({
      type: "move",
      game_id: gameId,
      move,
      ply: isId ? ply : gameOrId.ply + 1,
      seen: seenIn(game),
    });
  }

  /** Offers, answers or claims a draw. In a watched game, a resent copy cannot act in a later position. */
  draw(gameId: string, action: Wire.DrawAction = "offer") {
    return this.#act({ type: "draw", game_id: gameId, action, ply: this.#session.watches.game(gameId)?.ply });
  }

  /** Asks for a takeback, or answers. In a watched game this takes effect once, even on a double click. */
  takeback(gameId: string, action: Wire.TakebackAction = "offer") {
    return this.#act({
      type: "takeback",
      game_id: gameId,
      action,
      seen: seenIn(this.#session.watches.game(gameId)),
    });
  }

  rematch(gameId: string, action: Wire.RematchAction = "offer") {
    return this.#act({ type: "rematch", game_id: gameId, action });
  }

  /** Resigns. A game on one device needs the `color` that resigns. */
  resign(gameId: string, color?: Wire.Color) {
    return this.#act({ type: "resign", game_id: gameId, color });
  }

  abort(gameId: string) {
    return this.#act({ type: "abort", game_id: gameId });
  }

  claimWin(gameId: string) {
    return this.#act({ type: "claim_win", game_id: gameId });
  }

  touch(gameId: string, square: string) {
    return this.#act({ type: "touch", game_id: gameId, square });
  }

  chat(gameId: string, text: string) {
    return this.#act({ type: "chat", game_id: gameId, text });
  }

  /** Asks for the event "list_changed" about these public lists. Ask again at each "online". */
  watchLists(lists: Wire.ListName[]) {
    return this.send({ type: "watch_lists", lists });
  }

  /** Sends any socket command. Resolves with nothing if a later command has taken its place. */
  send(command: ClientMessage) {
    return resultOf((onResult) => this.#session.commands.send(command, onResult));
  }

  /** A game's command is never superseded, so it never resolves with undefined. */
  #act(command: ClientMessage) {
    return this.send(command) as Promise<Ok>;
  }

  #listener<Change extends unknown[]>(onChange: (...change: Change) => void, onError?: OnError) {
    const fail = this.#guarded(onError ?? this.#platform.reportError);
    return {
      onChange: this.#guarded(onChange),
      onError: (error: ArbiterError) => isClosing(error) || fail(error),
    };
  }

  /** An error in the app's function, or its rejected promise, must not break off the handling of a message. */
  #guarded<Given extends unknown[]>(call: (...given: Given) => unknown) {
    const report = (error: unknown) => isClosing(error) || this.#platform.reportError(error);
    return (...given: Given) => void (async () => call(...given))().catch(report);
  }
}

/** The app has itself closed the client, and need not be told. */
const isClosing = (error: unknown) => error instanceof ArbiterError && error.code === "closed";

/** With the `seq` that the player has seen, the server can drop a command that a takeback has overtaken. */
const seenIn = (game: Game | undefined) => (game?.takebacks ? game.seq : undefined);

const resultOf = (start: (onResult: (result: CommandResult) => void) => void) =>
  new Promise<Ok | undefined>((resolve, reject) =>
    start((result) => (result instanceof ArbiterError ? reject(result) : resolve(result))),
  );
