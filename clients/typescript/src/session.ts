// Joins the parts of the protocol: passes each message to its part, and resumes them all on a new socket.

import { Commands } from "./commands.js";
import { Connection, type Incoming } from "./connection.js";
import { ArbiterError, BAD_TOKEN } from "./errors.js";
import type { ArbiterEvents } from "./events.js";
import { remainingMs } from "./game.js";
import { Api } from "./generated/api.js";
import type { ClientMessage, ErrorMessage, Game, Hello, TournamentEvent } from "./generated/types.js";
import { Http } from "./http.js";
import { OwnGames } from "./own-games.js";
import type { Platform } from "./platform.js";
import { Seeker } from "./seeker.js";
import { Timers } from "./timers.js";
import { type RenewToken, Tokens } from "./tokens.js";
import { TournamentWatches } from "./tournament-watches.js";
import { type TurnListener, Turns } from "./turns.js";
import { Watches } from "./watches.js";

type Emit = <Name extends keyof ArbiterEvents>(type: Name, detail: ArbiterEvents[Name]) => void;

// These commands apply only to the socket that carried them, so a new socket gets new ones and no copies.
const FOR_ONE_SOCKET = new Set(["auth", "watch", "watch_tournament", "watch_lists", "seek", "away"]);
const COLORS = ["white", "black"] as const;
const SHORT_OF_TIME_MS = 20_000;
// A token is renewed this long before it expires, or halfway there if it has less than twice that left.
const RENEWAL_LEAD_MS = 60_000;
// The least wait keeps the client from asking in a loop if the app returns the old token. The most keeps the
// delay within a 32-bit timer.
const RENEWAL_WAIT_MS = { least: 500, most: 86_400_000 };

export class Session {
  banned: ArbiterError | null = null;
  isClosed = false;
  tokens: Tokens;
  http: Http;
  api: Api;
  connection: Connection;
  commands: Commands;
  watches: Watches;
  tournaments: TournamentWatches;
  ownGames: OwnGames;
  seeker: Seeker;
  turns = new Set<Turns>();
  #platform: Platform;
  #emit: Emit;
  #timers: Timers;
  #isAway = false;
  #isInBackground = false;
  #isKnownOffline = false;

  constructor(
    url: string,
    token: string | null,
    renewToken: RenewToken | undefined,
    platform: Platform,
    emit: Emit,
  ) {
    this.#platform = platform;
    this.#emit = emit;
    this.#timers = new Timers(platform);
    this.tokens = new Tokens(token, renewToken, platform, (error) => {
      this.setToken(null); // The client carries on as a spectator, unless a listener sets a new token.
      emit("unauthorized", error);
      if (this.tokens.current) return;
      // The player's acts fail with the real cause, and not for want of a token on the next socket.
      this.seeker.end(error);
      commands.withdraw(({ type }) => !FOR_ONE_SOCKET.has(type), error);
    });
    this.http = new Http(url, platform, this.tokens, {
      onBan: (ban) => this.#noteBan(ban),
      onSuccess: (method, path) => this.#checkIfUnbanned(method, path),
    });
    this.api = new Api(this.http);
    const connection = new Connection(`${url.replace(/^http/, "ws")}/v1/ws`, platform, {
      permitOpening: () => this.#permitOpening(),
      token: () => this.tokens.usable(),
      isAwaitingAnswer: () => commands.waiting.length > 0,
      isShortOfTime: () => this.#isShortOfTime(),
      onOnline: () => this.#resume(),
      onMessage: (message) => this.#receive(message),
      onLost: () => this.#tellOffline(),
    });
    const commands: Commands = new Commands(connection, platform, (message) => this.#noteAnswered(message));
    this.connection = connection;
    this.commands = commands;
    this.watches = new Watches(connection, commands);
    this.tournaments = new TournamentWatches(connection, commands, platform, (id) =>
      this.api.getTournament(id),
    );
    this.ownGames = new OwnGames(this.watches, (game) => this.#noteNewGame(game));
    this.seeker = new Seeker(connection, commands, this.ownGames, () =>
      emit("seek_ended", { type: "seek_ended" }),
    );
  }

  setToken(token: string | null) {
    this.tokens.set(token);
    this.#timers.stop("renewal");
    if (!this.tokens.current) this.ownGames.playerId = null;
    if (this.banned) this.connection.openIfUsed();
    this.banned = null;
    this.connection.signInAgain();
  }

  /** Returns a function that stops it. */
  followTurns(listener: TurnListener) {
    const turns = new Turns(this.commands, this.watches, this.ownGames, listener);
    this.turns.add(turns);
    if (this.connection.online) for (const gameId of this.ownGames.ids) turns.follow(gameId);
    this.connection.openIfIdle();
    return () => {
      this.turns.delete(turns);
      turns.stop();
    };
  }

  setAway(isAway: boolean) {
    if (isAway === this.#isAway) return;
    this.#isAway = isAway;
    this.#tellAway();
  }

  enterBackground() {
    this.#isInBackground = true;
    this.#restIfIdle();
  }

  enterForeground() {
    if (this.#isInBackground && this.connection.online) this.seeker.place();
    this.#isInBackground = false;
    this.connection.probe();
  }

  close() {
    this.isClosed = true;
    this.turns.clear();
    this.#stop(new ArbiterError("closed", "The client was closed."));
  }

  /** A call that comes after the app has closed the client fails, and opens nothing. */
  #permitOpening() {
    if (this.isClosed) this.close();
    return !this.isClosed;
  }

  /** Closes the socket, and ends all that is under way with the error. */
  #stop(error: ArbiterError) {
    this.connection.close();
    this.#timers.stopAll();
    this.seeker.end(error);
    this.watches.failAll(error);
    this.tournaments.failAll(error);
    this.commands.withdraw(() => true, error);
  }

  #resume() {
    this.#isKnownOffline = false;
    this.commands.withdraw(({ type }) => FOR_ONE_SOCKET.has(type));
    const { waiting } = this.commands;
    // The games come first, so that the events of a resent move reach this socket.
    this.watches.resume();
    this.commands.resend(waiting);
    this.tournaments.resume();
    if (!this.#isInBackground) this.seeker.place();
    if (this.#isAway) this.#tellAway();
    this.#emit("online", null);
    this.#restIfIdle();
  }

  /** In the background the socket stays only until the player's last acts have been answered. */
  #restIfIdle() {
    if (!this.#isInBackground || this.commands.waiting.some(({ type }) => !FOR_ONE_SOCKET.has(type))) return;
    this.connection.close();
    this.#tellOffline();
  }

  #tellOffline() {
    if (this.#isKnownOffline) return;
    this.#isKnownOffline = true;
    this.#emit("offline", null);
  }

  #tellAway() {
    this.commands.withdraw(({ type }) => type === "away");
    if (this.connection.online && this.connection.token)
      this.commands.send({ type: "away", away: this.#isAway });
  }

  #receive(message: Incoming) {
    switch (message.type) {
      case "ok":
        return this.commands.settle(message.ref, message);
      case "error":
        return this.#noteError(message);
      case "hello":
        return this.#noteHello(message);
      case "challenge":
        return this.#emit("challenge", message);
      case "seek_ended":
        return this.seeker.noteEnded();
      case "result_set":
        return this.#emit("result_set", message);
      case "game_news":
        return this.#emit("game_news", message);
      case "list_changed":
        return this.#emit("list_changed", message);
      case "game_started":
        return this.ownGames.noteStarted(message.game);
    }
    if (isOfTournament(message)) return this.tournaments.advance(message, this.ownGames.playerId);
    if ("outcome" in message && message.outcome) this.ownGames.noteFinished(message.game_id);
    this.watches.advance(message);
  }

  #noteHello(hello: Hello) {
    this.banned = null;
    this.tokens.noteAccepted(this.connection.token);
    if (!this.connection.online) return; // The app is in the background, or a listener has closed the client.
    if (hello.token_expires_at && this.tokens.canRenew) this.#renewBefore(hello.token_expires_at);
    this.ownGames.noteHello(hello);
    for (const turns of this.turns) for (const gameId of hello.games) turns.follow(gameId);
    this.#emit("hello", hello);
  }

  #noteNewGame(game: Game) {
    if (game.mode === "random") this.seeker.end(game);
    if (game.tournament) this.tournaments.readAgain(game.tournament.id);
    for (const turns of this.turns) turns.follow(game.id);
    this.#emit("game_started", { type: "game_started", game_id: game.id, game });
  }

  #noteAnswered(message: ClientMessage) {
    if ("game_id" in message) for (const turns of this.turns) turns.check(message.game_id);
    this.#restIfIdle();
  }

  #noteError({ type, ref, ...problem }: ErrorMessage) {
    const error = new ArbiterError(problem.code, problem.detail, problem);
    const { token, online } = this.connection;
    if (error.code === "banned") return this.#noteBan(error);
    if (token && BAD_TOKEN.has(error.code)) {
      // A command that met this refusal is kept for the next socket.
      this.tokens.noteRefused(token, error);
      this.connection.signInAgain();
    } else if (!online) {
      this.connection.reconnect(); // Only `auth` has been sent so far, so the server could not check the token.
    } else if (ref !== null) {
      this.commands.settle(ref, error);
    } else if (error.code === "not_found" && problem.game_id) {
      this.watches.fail(problem.game_id, error);
    } else if (error.code === "not_found") {
      this.tournaments.resume(); // The server has ended a tournament's watch, and does not say which.
    }
  }

  #noteBan(ban: ArbiterError) {
    const isNews = !this.banned;
    this.banned = ban;
    this.#stop(ban);
    if (isNews) this.#emit("banned", ban);
  }

  /** Many routes answer a banned player too, but none under /v1/me does. After an act, the socket finds out. */
  #checkIfUnbanned(method: string, path: string) {
    if (!this.banned) return;
    if (path.startsWith("/v1/me")) this.banned = null;
    if (!this.banned || method !== "GET") this.connection.openIfUsed();
  }

  #renewBefore(expiresMs: number) {
    const leftMs = expiresMs - this.connection.time.nowMs();
    const waitMs = leftMs - Math.min(RENEWAL_LEAD_MS, leftMs / 2);
    const { least, most } = RENEWAL_WAIT_MS;
    this.#timers.start("renewal", Math.min(most, Math.max(least, waitMs)), () => this.#renew(expiresMs));
  }

  /** Gives the open socket a fresh token. A socket that opens later sets its own timer. */
  async #renew(expiresMs: number) {
    if (!this.connection.online) return;
    try {
      await this.tokens.renew();
    } catch (error) {
      this.#platform.reportError(error);
      if (this.connection.online) this.#renewBefore(expiresMs);
      return;
    }
    const token = this.tokens.current;
    if (!token || !this.connection.online) return;
    this.commands.send({ type: "auth", token }, (result) => {
      if (result instanceof ArbiterError) this.connection.signInAgain();
      else if (result) this.connection.token = token;
    });
  }

  #isShortOfTime() {
    const [nowMs, { playerId }] = [this.connection.time.nowMs(), this.ownGames];
    return this.watches.games.some((game) =>
      COLORS.some(
        (color) =>
          game[color].id === playerId &&
          game.clock?.running &&
          remainingMs(game.clock, color, nowMs) < SHORT_OF_TIME_MS,
      ),
    );
  }
}

const isOfTournament = (message: Incoming): message is TournamentEvent =>
  message.type.startsWith("tournament_");
