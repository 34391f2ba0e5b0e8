// The player's seek, which stands across sockets until it has led to one game.

import type { CommandResult, Commands } from "./commands.js";
import type { Connection } from "./connection.js";
import { ArbiterError } from "./errors.js";
import type { Game, Seek } from "./generated/types.js";
import type { OwnGames } from "./own-games.js";

export type SeekSettings = Omit<Seek, "type" | "ref" | "since">;

export interface SeekListener {
  onPlaced?(): void;
  /** The code is "seek_ended" if the seek was cancelled or replaced. */
  onEnd(result: Game | ArbiterError): void;
}

interface Standing {
  settings: SeekSettings;
  listener: SeekListener;
  /** The server's time at which the seek was first sent. */
  since?: number;
  /** The server may still hold an earlier seek, which a refusal of this one leaves standing. */
  isReplacement: boolean;
  wasPlaced?: boolean;
  isMatched?: boolean;
}

const ended = () => new ArbiterError("seek_ended", "The seek was cancelled or replaced.");

export class Seeker {
  #connection: Connection;
  #commands: Commands;
  #ownGames: OwnGames;
  #onLost: () => void;
  #standing: Standing | null = null;

  /** `onLost` is called when a seek that was placed ends without a game, and not at the app's wish. */
  constructor(connection: Connection, commands: Commands, ownGames: OwnGames, onLost: () => void) {
    this.#connection = connection;
    this.#commands = commands;
    this.#ownGames = ownGames;
    this.#onLost = onLost;
  }

  start(settings: SeekSettings, listener: SeekListener) {
    const since = this.#standing?.since; // The seek that this one replaces may have been matched unheard.
    const isCancelling = this.#commands.waiting.some(({ type }) => type === "cancel_seek");
    const isReplacement = this.#standing !== null || isCancelling;
    this.end(ended());
    this.#commands.withdraw(({ type }) => type === "cancel_seek");
    this.#standing = { settings, listener, since, isReplacement };
    if (this.#connection.online) this.place();
    else this.#connection.openIfIdle();
  }

  /** Sends the standing seek, if any. With `since`, the server answers with a game that it has led to. */
  place() {
    const seek = this.#standing;
    if (!seek || seek.isMatched) return;
    const { settings, since } = seek;
    seek.since ??= this.#connection.time.nowMs();
    this.#commands.withdraw(({ type }) => type === "seek");
    this.#commands.send({ ...settings, type: "seek", since }, (result) => {
      if (result instanceof ArbiterError) {
        this.#lose(seek, result);
        // A listener may have started a further seek, which then replaces the earlier one itself.
        if (seek.isReplacement && !this.#standing) this.cancel(() => {});
        return;
      }
      if (!result) return;
      seek.wasPlaced = true;
      if (!result.game_id) return seek.listener.onPlaced?.();
      seek.isMatched = true;
      this.#ownGames.fetchAndTell(result.game_id, (error) => this.#lose(seek, error));
    });
  }

  cancel(onResult: (result: CommandResult) => void) {
    this.end(ended());
    this.#commands.send({ type: "cancel_seek" }, (result) => {
      const gameId = result instanceof ArbiterError ? null : result?.game_id;
      if (gameId && !this.#ownGames.ids.includes(gameId)) this.#ownGames.fetchAndTell(gameId);
      onResult(result);
    });
  }

  /** Takes the server's `seek_ended`. While a newer seek is on its way, that is about the seek before it. */
  noteEnded() {
    if (this.#standing && !this.#commands.waiting.some(({ type }) => type === "seek"))
      this.#lose(this.#standing, ended());
  }

  end(result: Game | ArbiterError) {
    const seek = this.#standing;
    this.#standing = null;
    this.#commands.withdraw(({ type }) => type === "seek");
    seek?.listener.onEnd(result);
  }

  #lose(seek: Standing, error: ArbiterError) {
    if (seek !== this.#standing) return;
    this.end(error);
    if (seek.wasPlaced) this.#onLost();
  }
}
