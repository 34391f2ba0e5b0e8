// The watched games, each kept whole from its events and resumed from its cursor.

import { applyEvent } from "./game.js";

export class Watches {
  #connection;
  #commands;
  #watches = new Map(); // game id -> {game, listeners, newcomers, catchingUp}

  constructor(connection, commands) {
    this.#connection = connection;
    this.#commands = commands;
  }

  /** `listener` has `onChange`, whose first event is a snapshot, and `onError`. Returns a function that removes it. */
  add(gameId, listener) {
    const watch = this.#watches.get(gameId) ?? { game: null, listeners: new Set(), newcomers: new Set() };
    this.#watches.set(gameId, watch);
    watch.listeners.add(listener);
    watch.newcomers.add(listener);
    this.#catchUp(gameId);
    return () => {
      watch.newcomers.delete(listener);
      if (!watch.listeners.delete(listener) || watch.listeners.size || this.#watches.get(gameId) !== watch)
        return;
      this.#watches.delete(gameId);
      this.#connection.write({ type: "unwatch", game_id: gameId });
    };
  }

  /** The Game as far as it is known, if it is watched. */
  game(gameId) {
    return this.#watches.get(gameId)?.game;
  }

  /** Whether a clock of minutes runs in a game of this player's. */
  hasRunningClock(playerId) {
    return [...this.#watches.values()].some(
      ({ game }) =>
        game?.clock?.running &&
        !game.time_control.endsWith("d") &&
        [game.white.id, game.black.id].includes(playerId),
    );
  }

  /** On a new socket. */
  resume() {
    for (const gameId of this.#watches.keys()) this.#catchUp(gameId);
  }

  clear() {
    this.#watches.clear();
  }

  advance(event) {
    const watch = this.#watches.get(event.game_id);
    if (!watch) return;
    if (event.type === "snapshot" || event.type === "synced") watch.catchingUp = false;
    if (event.type === "snapshot") watch.newcomers.clear();
    else {
      if (!watch.game) return;
      const expectedSeq = watch.game.seq + (event.type === "synced" ? 0 : 1);
      if (event.seq > expectedSeq && !watch.catchingUp) this.#catchUp(event.game_id);
      if (event.seq !== expectedSeq) return;
    }
    watch.game = applyEvent(watch.game, event);
    const told = [...watch.listeners].filter((listener) => !watch.newcomers.has(listener));
    told.forEach(({ onChange }) => onChange(watch.game, event));
  }

  #catchUp(gameId) {
    const watch = this.#watches.get(gameId);
    const since = watch.newcomers.size ? undefined : watch.game.cursor; // with none, the answer is a snapshot
    watch.catchingUp = true;
    this.#commands.withdraw((message) => message.type === "watch" && message.game_id === gameId);
    this.#commands.send({ type: "watch", game_id: gameId, since }).catch((error) => {
      if (error.code === "closed" || this.#watches.get(gameId) !== watch) return;
      this.#watches.delete(gameId);
      watch.listeners.forEach(({ onError }) => onError(error));
    });
  }
}
