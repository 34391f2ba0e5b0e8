// The types of arbiter.js. Keep the two files side by side, and take both from the same server.

/** What an Arbiter emits, by the name that `addEventListener` takes. */
export interface ArbiterEventMap {
  online: CustomEvent<null>;
  offline: CustomEvent<null>;
  hello: CustomEvent<Hello>;
  game_started: CustomEvent<GameStarted>;
  challenge: CustomEvent<ChallengeChanged>;
  seek_ended: CustomEvent<SeekEnded>;
  unauthorized: CustomEvent<ArbiterError>;
  banned: CustomEvent<ArbiterError>;
}

export class Arbiter extends EventTarget {
  /** `url` is by default the origin that served the module. */
  constructor(options?: { url?: string; token?: string | null });

  /** The error that told of this player's ban. The socket then stays closed until a token is set. */
  banned: ArbiterError | null;
  readonly online: boolean;
  token: string | null;

  /** The server's time in Unix milliseconds. */
  now(): number;
  /** Calls an HTTP route, and tries a few times more while the server is away. Returns JSON, or else text. */
  request<Answer = unknown>(
    method: string,
    path: string,
    body?: unknown,
    options?: { signal?: AbortSignal },
  ): Promise<Answer>;
  /** Opens the socket, or checks at once that it still works. Call this when the device wakes. */
  connect(): void;
  close(): void;
  /** `onChange` gets the whole Game, now and after each event. Returns a function that ends the watch. */
  watch(
    gameId: string,
    onChange: (game: Game, event: GameEvent | Synced) => void,
    onError?: (error: ArbiterError) => void,
  ): () => void;
  /**
   * `onChange` gets the whole Tournament, now and after changes, with the events since its last call.
   * That is about once a second, and less often in a large field. Returns a function that ends the watch.
   */
  watchTournament(
    idOrCode: string,
    onChange: (tournament: Tournament, events: TournamentEvent[]) => void,
    onError?: (error: ArbiterError) => void,
  ): () => void;
  /** Sends a command as often as it takes. Resolves with nothing if a later command has taken its place. */
  send(command: ClientMessage): Promise<Ok | undefined>;
  /** Says that the player has left the board but not the app, or is back. */
  setAway(isAway: boolean): void;
  /** `ply` is the number that the move will have, so that it is played once however often it is sent. */
  move(gameId: string, move: string, ply: number): Promise<Ok>;
  takeback(gameId: string, action?: Takeback["action"]): Promise<Ok>;
  chat(gameId: string, text: string): Promise<Ok>;
  /** Looks for an opponent, across reconnects, until "game_started", "seek_ended" or `cancelSeek`. */
  seek(settings: Omit<Seek, "type" | "ref">): Promise<void>;
  cancelSeek(): Promise<Ok | undefined>;

  addEventListener<Name extends keyof ArbiterEventMap>(
    type: Name,
    listener: (event: ArbiterEventMap[Name]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...rest: Parameters<EventTarget["addEventListener"]>): void;
  removeEventListener<Name extends keyof ArbiterEventMap>(
    type: Name,
    listener: (event: ArbiterEventMap[Name]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(...rest: Parameters<EventTarget["removeEventListener"]>): void;
}

/** A refusal. */
export class ArbiterError extends Error {
  constructor(code: string, detail?: string);
  /** The server's stable code, or "unreachable", "unexpected_answer" or "closed". */
  code: string;
}

/** The Game after one of its events. */
export function applyEvent(game: Game, event: GameEvent | Synced): Game;

/** What one side's clock shows at the server's time `nowMs`. */
export function remainingMs(clock: Clock, color: Color, nowMs: number): number;

// The server adds the types of its messages here.
