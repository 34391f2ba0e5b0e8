// The watched games, each kept whole from its events and resumed from its cursor.

import type { Commands } from "./commands.js";
import type { Connection } from "./connection.js";
import { ArbiterError } from "./errors.js";
import { applyEvent } from "./game.js";
import type { ClientMessage, Game, GameEvent, Synced } from "./generated/types.js";

export interface GameListener {
  /** The first event is a snapshot. */
  onChange(game: Game, event: GameEvent | Synced): void;
  /** The watch has ended. */
  onError(error: ArbiterError): void;
}

interface GameWatch {
  game?: Game;
  listeners: Set<GameListener>;
  /** The listeners that still wait for their snapshot. */
  newcomers: Set<GameListener>;
}

const isWatchOf = (gameId: string) => (message: ClientMessage) =>
  message.type === "watch" && message.game_id === gameId;

export class Watches {
  #connection: Connection;
  #commands: Commands;
  /** By game id. */
  #watches = new Map<string, GameWatch>();

  constructor(connection: Connection, commands: Commands) {
    this.#connection = connection;
    this.#commands = commands;
  }

  /** Returns a function that removes the listener. */
  add(gameId: string, listener: GameListener) {
    const watch = this.#watches.get(gameId) ?? { listeners: new Set(), newcomers: new Set() };
    this.#watches.set(gameId, watch);
    watch.listeners.add(listener);
    watch.newcomers.add(listener);
    this.#catchUp(gameId, watch);
    return () => {
      watch.newcomers.delete(listener);
      if (!watch.listeners.delete(listener) || watch.listeners.size) return;
      this.#watches.delete(gameId);
      this.#commands.withdraw(isWatchOf(gameId));
      this.#connection.write({ type: "unwatch", game_id: gameId });
    };
  }

  /** Returns the Game as far as it is known, if it is watched. */
  game(gameId: string) {
    return this.#watches.get(gameId)?.game;
  }

  get games() {
    return [...this.#watches.values()].flatMap(({ game }) => game ?? []);
  }

  /** Until a `watch` has its `ok`, the events may be a replay of the past. */
  isCatchingUp(gameId: string) {
    return this.#commands.waiting.some(isWatchOf(gameId));
  }

  /** Watches every game again, on a new socket. */
  resume() {
    for (const [gameId, watch] of this.#watches) this.#catchUp(gameId, watch);
  }

  failAll(error: ArbiterError) {
    for (const gameId of [...this.#watches.keys()]) this.fail(gameId, error);
  }

  advance(event: GameEvent | Synced) {
    const gameId = event.game_id;
    const watch = this.#watches.get(gameId);
    if (!watch) return;
    if (event.type === "snapshot") {
      if (watch.game && event.game.ply < watch.game.ply) this.#dropMovesAfter(event.game);
      watch.newcomers.clear();
      watch.game = event.game;
    } else {
      if (!watch.game) return;
      const expectedSeq = watch.game.seq + (event.type === "synced" ? 0 : 1);
      if (event.seq > expectedSeq && !this.isCatchingUp(gameId)) this.#catchUp(gameId, watch);
      if (event.seq !== expectedSeq) return;
      watch.game = applyEvent(watch.game, event);
    }
    const { game, listeners, newcomers } = watch;
    // One listener may remove another, which must then hear no more.
    for (const listener of [...listeners])
      if (listeners.has(listener) && !newcomers.has(listener)) listener.onChange(game, event);
  }

  /** The game has gone back. Its next move may still be stored, but a later one has lost its position. */
  #dropMovesAfter({ id, ply }: Game) {
    this.#commands.withdraw(
      (message) => message.type === "move" && message.game_id === id && (message.ply ?? Infinity) > ply + 1,
      new ArbiterError("stale_ply", "The game has gone back to before this move."),
    );
  }

  #catchUp(gameId: string, watch: GameWatch) {
    // Without `since`, the server answers with a snapshot.
    const since = watch.newcomers.size ? undefined : watch.game?.cursor;
    this.#commands.withdraw(isWatchOf(gameId));
    this.#commands.send({ type: "watch", game_id: gameId, since }, (result) => {
      if (result instanceof ArbiterError) this.fail(gameId, result);
    });
  }

  fail(gameId: string, error: ArbiterError) {
    const watch = this.#watches.get(gameId);
    if (!watch) return;
    const listeners = [...watch.listeners];
    this.#watches.delete(gameId);
    watch.listeners.clear();
    for (const listener of listeners) listener.onError(error);
  }
}
