// What a client emits. React Native has no `EventTarget`, so this is the part of one that apps use.

import type { ArbiterError } from "./errors.js";
import type {
  ChallengeChanged,
  GameNews,
  GameStarted,
  Hello,
  ListChanged,
  ResultSet,
  SeekEnded,
} from "./generated/types.js";
import type { Signal } from "./platform.js";

/** The `detail` of each event. */
export interface ArbiterEvents {
  online: null;
  offline: null;
  /** The socket has signed in. `games` has the ids of the player's live games. */
  hello: Hello;
  /** A new game of the player's, also one that began while the socket was down. */
  game_started: GameStarted;
  challenge: ChallengeChanged;
  /** The seek has ended without a game, and not by this client's wish. */
  seek_ended: SeekEnded;
  /** An organiser has set the result of one of the player's boards. `api.getBoard` gives what counts. */
  result_set: ResultSet;
  /** A finished game of the player's has an offer of a rematch, or a new result. Watch it to see. */
  game_news: GameNews;
  /** A list that was named in `watchLists` has changed. */
  list_changed: ListChanged;
  /** The token was refused and has been dropped. */
  unauthorized: ArbiterError;
  banned: ArbiterError;
}

/** What a listener is given, by the name that `addEventListener` takes. */
export type ArbiterEventMap = { [Name in keyof ArbiterEvents]: { type: Name; detail: ArbiterEvents[Name] } };

export interface ListenerOptions {
  once?: boolean;
  signal?: Signal;
}

export class Emitter {
  #listeners = new Map<string, Map<unknown, (event: never) => void>>();

  addEventListener<Name extends keyof ArbiterEvents>(
    type: Name,
    listener: (event: ArbiterEventMap[Name]) => void,
    { once, signal }: ListenerOptions = {},
  ) {
    if (signal?.aborted) return;
    const remove = () => this.removeEventListener(type, listener);
    const listeners = this.#listeners.get(type) ?? new Map();
    this.#listeners.set(type, listeners);
    listeners.set(listener, (event: ArbiterEventMap[Name]) => {
      if (once) remove();
      listener(event);
    });
    signal?.addEventListener("abort", remove);
  }

  removeEventListener<Name extends keyof ArbiterEvents>(
    type: Name,
    listener: (event: ArbiterEventMap[Name]) => void,
  ) {
    this.#listeners.get(type)?.delete(listener);
  }

  /** Yields the listeners of an event, but for those that are added or removed while it is told. */
  protected *listenersOf(type: string) {
    const listeners = this.#listeners.get(type);
    for (const [key, call] of [...(listeners ?? [])]) if (listeners?.has(key)) yield call;
  }
}
