// Follows all of the player's games, and says once for each turn that it is theirs.

import type { Commands } from "./commands.js";
import type { ArbiterError } from "./errors.js";
import type { Game } from "./generated/types.js";
import type { OwnGames } from "./own-games.js";
import type { Watches } from "./watches.js";

export interface TurnListener {
  onChange(game: Game): void;
  /** One game can no longer be followed, until the next sign-in. */
  onError(error: ArbiterError): void;
}

interface Followed {
  stop: () => void;
  /** The position of the last turn that the app was told of. It is cleared when the app moves. */
  ponderedFen: string | null;
  /** The position has changed since the app was last told of a turn. */
  isNew: boolean;
}

export class Turns {
  #commands: Commands;
  #watches: Watches;
  #ownGames: OwnGames;
  #listener: TurnListener;
  /** By game id. */
  #followed = new Map<string, Followed>();

  constructor(commands: Commands, watches: Watches, ownGames: OwnGames, listener: TurnListener) {
    this.#commands = commands;
    this.#watches = watches;
    this.#ownGames = ownGames;
    this.#listener = listener;
  }

  follow(gameId: string) {
    if (this.#followed.has(gameId)) return;
    const stop = this.#watches.add(gameId, {
      onChange: (game, { type }) => {
        if (game.outcome) return this.#leave(gameId);
        if ((type === "move" || type === "snapshot") && game.fen !== followed.ponderedFen)
          Object.assign(followed, { ponderedFen: null, isNew: true });
        this.check(gameId);
      },
      onError: (error) => {
        this.#leave(gameId);
        this.#listener.onError(error);
      },
    });
    const followed: Followed = { stop, ponderedFen: null, isNew: false };
    this.#followed.set(gameId, followed);
  }

  /** If the position comes back after this move, as by a takeback, that is a new turn. */
  noteMove(gameId: string) {
    const followed = this.#followed.get(gameId);
    if (followed) followed.ponderedFen = null;
  }

  /** Tells of a new turn, unless the position may be an old one or its move is already on its way. */
  check(gameId: string) {
    const [followed, game] = [this.#followed.get(gameId), this.#watches.game(gameId)];
    if (!followed?.isNew || !game || game[game.turn].id !== this.#ownGames.playerId) return;
    const hasMoved = this.#commands.waiting.some(
      (sent) => sent.type === "move" && sent.game_id === gameId && sent.ply === game.ply + 1,
    );
    if (hasMoved || this.#watches.isCatchingUp(gameId)) return;
    Object.assign(followed, { ponderedFen: game.fen, isNew: false });
    this.#listener.onChange(game);
  }

  stop() {
    for (const gameId of [...this.#followed.keys()]) this.#leave(gameId);
  }

  #leave(gameId: string) {
    this.#followed.get(gameId)?.stop();
    this.#followed.delete(gameId);
  }
}
