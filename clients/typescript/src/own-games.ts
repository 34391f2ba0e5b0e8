// The player's games. The app is told of each new one once, also if it began while the socket was down.

import type { ArbiterError } from "./errors.js";
import type { Game, Hello } from "./generated/types.js";
import type { Watches } from "./watches.js";

export class OwnGames {
  playerId: string | null = null;
  #watches: Watches;
  #onStart: (game: Game) => void;
  /** The id of each live game maps to whether `onStart` has had that game. */
  #isTold = new Map<string, boolean>();
  /** The id of each game whose snapshot is awaited maps to the function that ends its watch. */
  #fetches = new Map<string, () => void>();

  constructor(watches: Watches, onStart: (game: Game) => void) {
    this.#watches = watches;
    this.#onStart = onStart;
  }

  get ids() {
    return [...this.#isTold.keys()];
  }

  /** The games in a player's first `hello` are no news. In a later one, any further game is. */
  noteHello({ player, games }: Hello) {
    const before = player.id === this.playerId ? this.#isTold : null;
    this.playerId = player.id;
    this.#isTold = new Map(games.map((id) => [id, before?.get(id) ?? false]));
    for (const id of games) if (before && !before.has(id)) this.fetchAndTell(id);
  }

  noteStarted(game: Game) {
    if (!this.#isTold.get(game.id)) this.#tell(game);
  }

  noteFinished(gameId: string) {
    this.#isTold.delete(gameId);
  }

  /** Tells of a game that the server has named only by its id. */
  fetchAndTell(gameId: string, onError?: (error: ArbiterError) => void) {
    const stopEarlier = this.#fetches.get(gameId);
    const stop = this.#watches.add(gameId, {
      onChange: (game) => this.#tell(game),
      onError: (error) => {
        this.#fetches.delete(gameId);
        onError?.(error);
      },
    });
    this.#fetches.set(gameId, stop);
    stopEarlier?.();
  }

  #tell(game: Game) {
    const stopFetch = this.#fetches.get(game.id);
    this.#fetches.delete(game.id);
    this.#isTold.set(game.id, true);
    this.#onStart(game);
    stopFetch?.();
  }
}
