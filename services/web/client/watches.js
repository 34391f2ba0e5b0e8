// The watched games, each kept whole from its events and resumed from its cursor.

import { applyEvent } from "./game.js";
/** @import { Game, GameEvent, Synced } from "api" */
/** @import { Commands } from "./commands.js" */
/** @import { Connection } from "./connection.js" */
/** @import { ArbiterError } from "./errors.js" */

/**
 * @typedef {object} GameListener
 * @property {(game: Game, event: GameEvent | Synced) => void} onChange Its first event is a snapshot.
 * @property {(error: ArbiterError) => void} onError
 */

/**
 * @typedef {object} GameWatch
 * @property {Game} [game]
 * @property {Set<GameListener>} listeners
 * @property {Set<GameListener>} newcomers The listeners that still wait for their snapshot.
 * @property {boolean} [catchingUp]
 */

export class Watches {
  #connection;
  #commands;
  /** By game id. @type {Map<string, GameWatch>} */
  #watches = new Map();

  /** @param {Connection} connection @param {Commands} commands */
  constructor(connection, commands) {
    this.#connection = connection;
    this.#commands = commands;
  }

  /** Returns a function that removes the listener. @param {string} gameId @param {GameListener} listener */
  add(gameId, listener) {
    const watch = this.#watches.get(gameId) ?? { listeners: new Set(), newcomers: new Set() };
    this.#watches.set(gameId, watch);
    watch.listeners.add(listener);
    watch.newcomers.add(listener);
    this.#catchUp(gameId, watch);
    return () => {
      watch.newcomers.delete(listener);
      if (!watch.listeners.delete(listener) || watch.listeners.size || this.#watches.get(gameId) !== watch)
        return;
      this.#watches.delete(gameId);
      this.#connection.write({ type: "unwatch", game_id: gameId });
    };
  }

  /** Returns the Game as far as it is known, if it is watched. @param {string} gameId */
  game(gameId) {
    return this.#watches.get(gameId)?.game;
  }

  /**
   * Whether a clock runs in one of this player's games, other than a game of days.
   * @param {string | null} playerId
   */
  hasRunningClock(playerId) {
    return [...this.#watches.values()].some(
      ({ game }) =>
        game?.clock?.running &&
        !game.time_control?.endsWith("d") &&
        (game.white.id === playerId || game.black.id === playerId),
    );
  }

  /** Watches every game again, on a new socket. */
  resume() {
    for (const [gameId, watch] of this.#watches) this.#catchUp(gameId, watch);
  }

  clear() {
    this.#watches.clear();
  }

  /** @param {GameEvent | Synced} event */
  advance(event) {
    const watch = this.#watches.get(event.game_id);
    if (!watch) return;
    if (event.type === "snapshot" || event.type === "synced") watch.catchingUp = false;
    if (event.type === "snapshot") {
      watch.newcomers.clear();
      watch.game = event.game;
    } else {
      if (!watch.game) return;
      const expectedSeq = watch.game.seq + (event.type === "synced" ? 0 : 1);
      if (event.seq > expectedSeq && !watch.catchingUp) this.#catchUp(event.game_id, watch);
      if (event.seq !== expectedSeq) return;
      watch.game = applyEvent(watch.game, event);
    }
    const { game, listeners, newcomers } = watch;
    const told = [...listeners].filter((listener) => !newcomers.has(listener));
    told.forEach(({ onChange }) => onChange(game, event));
  }

  /** @param {string} gameId @param {GameWatch} watch */
  #catchUp(gameId, watch) {
    // Without `since`, the server answers with a snapshot.
    const since = watch.newcomers.size ? undefined : watch.game?.cursor;
    watch.catchingUp = true;
    this.#commands.withdraw((message) => message.type === "watch" && message.game_id === gameId);
    this.#commands.send({ type: "watch", game_id: gameId, since }).catch((error) => {
      if (error.code === "closed" || this.#watches.get(gameId) !== watch) return;
      this.#watches.delete(gameId);
      watch.listeners.forEach(({ onError }) => onError(error));
    });
  }
}
