// Generated from the server's descriptions by `make clients`. Do not edit.

export type Abort = {
  type: "abort";
  color?: Color | null;
  game_id: string;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

/** Null while the review is pending, and for a side that never moved. */
export type Accuracy = {
  white: number | null;
  black: number | null;
};

export type AddTimeRequest = {
  color: Color;
  add_ms: number;
};

export type AddedTime = {
  color: Color;
  ms: number;
};

/** Pass `next` as `cursor` until it is null. A page may be short of `limit`, or empty. */
export type AdminGames = {
  games: Array<Game>;
  next: string | null;
};

/** `players` is how many members it has. */
export type AdminGroup = {
  id: string;
  name: string | null;
  /** Its members meet, hear from and are seen by only those who share a closed group with them */
  closed: boolean;
  /** Whether its members' games have chat */
  chat: boolean;
  /** Whether its members may create tournaments and bulk pairings */
  may_organise: boolean;
  players: number;
};

/** A player, with what only the operator is told. A moderator gets neither `groups` nor `metadata`. */
export type AdminPlayer = {
  id: string;
  name: string;
  /** A program that somebody runs, and that is marked as one */
  bot: boolean;
  ratings: Partial<Record<RatingCategory, Rating>>;
  /** Unix time in milliseconds */
  created_at: number;
  guest: boolean;
  banned: boolean;
  groups?: Array<string>;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
};

/** Pass `next` as `cursor` until it is null. A page may be short of `limit`, or empty. */
export type AdminPlayers = {
  players: Array<AdminPlayer>;
  next: string | null;
};

export type AnyAppEvent = GameStartedAppEvent | GameFinishedAppEvent | TurnWaitingAppEvent | ChallengeCreatedAppEvent | ChallengeDeclinedAppEvent | GameCorrectedAppEvent | GameRuledAppEvent | GameTimeAddedAppEvent | ChatPostedAppEvent | GroupUpdatedAppEvent | GroupDeletedAppEvent | PlayerGroupsChangedAppEvent | PlayerUpdatedAppEvent | PlayerDeletedAppEvent | PlayerTokenIssuedAppEvent | PlayerTokensRevokedAppEvent | ReportFiledAppEvent | ReportClosedAppEvent | BanSetAppEvent | BanLiftedAppEvent | ChatDeletedAppEvent | PlayerMergedAppEvent | CaseOpenedAppEvent | CaseClosedAppEvent | TournamentStartedAppEvent | TournamentRoundUpcomingAppEvent | TournamentRoundStartedAppEvent | TournamentResultSetAppEvent | TournamentFinishedAppEvent | TournamentCorrectedAppEvent;

export type ArchiveStatus = {
  database: string | null;
  games: number;
  backlog: number;
  warning: string | null;
};

/** `white` and `black` are players' ids. `tags` go into the game's PGN. */
export type ArrangedGameRequest = {
  /** Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock */
  time_control?: string | null;
  /** It names an en passant square only when the capture is legal */
  fen?: string | null;
  /** By default `"standard"` */
  variant?: Variant;
  /** By default `false` */
  rated?: boolean;
  /** Whether a third repetition and fifty moves end the game at once, or must be claimed. By default `"automatic"` */
  draws?: Draws;
  /** Whether the first piece touched binds the player. By default `false` */
  touch_move?: boolean;
  /** Whether moves may be taken back. Never in a rated or career game. By default `false` */
  takebacks?: boolean;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility?: Visibility | null;
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat?: ChatAudience | null;
  /** Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move. By default `"live"` */
  spectators?: Spectating;
  white: string;
  black: string;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
  tags?: Record<string, string> | null;
  first_move_ms?: number | null;
  /** Black's starting time, if it is not that of `time_control`. The increment is the same. Never in a rated game */
  black_initial_ms?: number | null;
};

/** `reply` is the best defence to the last move, and `fen` the position after it. */
export type Attempt = {
  status: AttemptStatus;
  reply: PlayedMove | null;
  /** It names an en passant square only when the capture is legal */
  fen: string;
  /** The legal moves in UCI, with all four promotions. Empty once the game is over */
  legal: Array<string>;
  /** The squares of the pieces that give check */
  checkers: Array<string>;
  streak: number | null;
};

/** The solver's own moves so far, without the replies. */
export type AttemptRequest = {
  moves: Array<string>;
};

export type AttemptStatus = "continue" | "solved" | "wrong";

/** Signs the socket in, or renews its token before that expires. */
export type Auth = {
  type: "auth";
  token: string;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

/** While `away` is true, this socket does not make its player present, so an opponent may claim the win. */
export type Away = {
  type: "away";
  away: boolean;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

/** `id` is the player's. `name` is null while they have no account. `created_at` is null for a very old ban. */
export type Ban = {
  id: string;
  name: string | null;
  scope: BanScope;
  reason: string | null;
  until: number | null;
  created_at: number | null;
  /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
  moderator: string | null;
};

/** The operator has lifted a ban, or it has `expired`. */
export type BanLifted = {
  player_id: string;
  expired: boolean;
  /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
  moderator?: string | null;
};

/** The operator has lifted a ban, or it has `expired`. */
export type BanLiftedAppEvent = {
  type: "ban.lifted";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: BanLifted;
};

/** The player is shown the `reason`. Without `until` the ban lasts until it is lifted. */
export type BanRequest = {
  /** By default `"all"` */
  scope?: BanScope;
  reason?: string | null;
  until?: number | null;
};

export type BanScope = "all" | "chat" | "rated";

/** The operator has banned a player, or changed their ban. */
export type BanSet = {
  player_id: string;
  scope: BanScope;
  reason: string | null;
  until: number | null;
  /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
  moderator?: string | null;
};

/** The operator has banned a player, or changed their ban. */
export type BanSetAppEvent = {
  type: "ban.set";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: BanSet;
};

export type BansPage = {
  bans: Array<Ban>;
  next: string | null;
};

/** `id` and `name` are the blocked player's. `name` is null once they are gone. */
export type Block = {
  id: string;
  name: string | null;
  /** Unix time in milliseconds */
  blocked_at: number;
};

export type BlocksPage = {
  blocks: Array<Block>;
  next: string | null;
};

export type BoardResult = "0-0" | "0-1" | "1-0" | "1/2-1/2";

/** `0-0` gives neither a point. With `forfeit`, the game counts as not played, for pairing and tie-breaks. */
export type BoardResultRequest = {
  result: BoardResult;
  /** By default `false` */
  forfeit?: boolean;
};

export type BoardsPage = {
  pairings: Array<Pairing>;
  next: string | null;
};

export type Bracket = {
  rounds: Array<BracketRound>;
};

/** One round from top to bottom: the winners of two neighbours meet. A match for `third_place` comes last. */
export type BracketRound = {
  round: number;
  matches: Array<Match>;
};

/** The bye is for `round`, by default the next. `cancel` takes the request back. */
export type ByeRequest = {
  round?: number | null;
  /** By default `false` */
  cancel?: boolean;
};

/** False only when it is proved that no series of legal moves lets that side give mate. */
export type CanMate = {
  white: boolean;
  black: boolean;
};

export type CancelSeek = {
  type: "cancel_seek";
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

/** `unlocked` is the highest level that a career game may have. */
export type Career = {
  unlocked: number;
  beaten: Array<number>;
};

/** `player` is an id. `player_name` is null once they are deleted. `boosting` is a run of short games that gained points, and `sandbagging` one that lost them. Only an `engine` case has `figures`, from the last screening that found a suspect while it was open. `game_ids` has up to 50 games. */
export type Case = {
  id: string;
  kind: CaseKind;
  status: ReportStatus;
  player: string;
  player_name: string | null;
  game_ids: Array<string>;
  figures: Figures | null;
  /** Unix time in milliseconds */
  created_at: number;
  closed_at: number | null;
  note: string | null;
  /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
  moderator: string | null;
};

/** A moderator has dealt with a case. */
export type CaseClosed = {
  case_id: string;
  player_id: string;
  note: string | null;
  /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
  moderator: string | null;
};

/** A moderator has dealt with a case. */
export type CaseClosedAppEvent = {
  type: "case.closed";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: CaseClosed;
};

export type CaseKind = "boosting" | "engine" | "sandbagging";

/** A player's games are worth a moderator's look. Nothing has been done to the player. */
export type CaseOpened = {
  case_id: string;
  player_id: string;
  kind: CaseKind;
};

/** A player's games are worth a moderator's look. Nothing has been done to the player. */
export type CaseOpenedAppEvent = {
  type: "case.opened";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: CaseOpened;
};

export type CasesPage = {
  cases: Array<Case>;
  next: string | null;
};

/** Once accepted, it has a `game_id`, which is its own id. `settings.color` is the challenger's. A seat is null only in an open challenge of the Lichess API, until somebody takes it. */
export type Challenge = {
  id: string;
  status: ChallengeStatus;
  challenger: Seat | null;
  opponent: Seat | null;
  settings: Settings;
  /** Unix time in milliseconds */
  created_at: number;
  /** Unix time in milliseconds */
  expires_at: number;
  decline_reason: DeclineReason | null;
  game_id: string | null;
};

/** A challenge to or from the player: each pending one after `hello`, then each new one or new `status`. */
export type ChallengeChanged = {
  type: "challenge";
  challenge: Challenge;
};

/** A player has challenged another. An open challenge has no `challenger` or `opponent` yet. */
export type ChallengeCreated = {
  challenge_id: string;
  creator_id: string;
  challenger: Seat | null;
  opponent: Seat | null;
  /** Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock */
  time_control: string | null;
  rated: boolean;
  variant: Variant;
  /** Unix time in milliseconds */
  expires_at: number;
};

/** A player has challenged another. An open challenge has no `challenger` or `opponent` yet. */
export type ChallengeCreatedAppEvent = {
  type: "challenge.created";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: ChallengeCreated;
};

/** A challenge was declined by its `opponent`, or for them when they were banned, merged or set a block. */
export type ChallengeDeclined = {
  challenge_id: string;
  challenger: Seat;
  opponent: Seat;
  decline_reason: DeclineReason;
};

/** A challenge was declined by its `opponent`, or for them when they were banned, merged or set a block. */
export type ChallengeDeclinedAppEvent = {
  type: "challenge.declined";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: ChallengeDeclined;
};

export type ChallengeList = {
  challenges: Array<Challenge>;
};

/** `opponent` is a player's id, or a named player's name. `color` is the challenger's. */
export type ChallengeRequest = {
  /** Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock */
  time_control?: string | null;
  /** It names an en passant square only when the capture is legal */
  fen?: string | null;
  /** By default `"standard"` */
  variant?: Variant;
  /** By default `false` */
  rated?: boolean;
  /** Whether a third repetition and fifty moves end the game at once, or must be claimed. By default `"automatic"` */
  draws?: Draws;
  /** Whether the first piece touched binds the player. By default `false` */
  touch_move?: boolean;
  /** Whether moves may be taken back. Never in a rated or career game. By default `false` */
  takebacks?: boolean;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility?: Visibility | null;
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat?: ChatAudience | null;
  /** Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move. By default `"live"` */
  spectators?: Spectating;
  /** By default `"random"` */
  color?: SettingsColor;
  opponent: string;
};

export type ChallengeStatus = "accepted" | "cancelled" | "declined" | "expired" | "pending";

/** The same `text` with the same `ref` is stored once in a game, so sending it again is safe. */
export type Chat = {
  type: "chat";
  text: string;
  game_id: string;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

export type ChatAudience = "everyone" | "off" | "players";

/** The operator has deleted a line of chat. */
export type ChatDeleted = {
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
  moderator?: string | null;
};

/** The operator has deleted a line of chat. */
export type ChatDeletedAppEvent = {
  type: "chat.deleted";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: ChatDeleted;
};

/** A line of chat. Show nothing if `text` is empty: the line was deleted, or is not for this reader. */
export type ChatEvent = {
  type: "chat";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  by: Color;
  text: string;
  /** Unix time in milliseconds */
  at: number;
};

/** A line of chat. `seq` is that of its `chat` event. */
export type ChatLine = {
  /** The number of the event, which rises by one from 1 */
  seq: number;
  by: Color;
  text: string;
  /** Unix time in milliseconds */
  at: number;
};

/** One request searches at most 200 games, so a page may be short or empty, and still have a `next`. */
export type ChatPage = {
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat: Array<Said>;
  next: string | null;
};

/** A player has written in a game's chat. `seq` is the line's event in that game. */
export type ChatPosted = {
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  player: Seat;
  color: Color;
  text: string;
};

/** A player has written in a game's chat. `seq` is the line's event in that game. */
export type ChatPostedAppEvent = {
  type: "chat.posted";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: ChatPosted;
};

export type ChatRequest = {
  text: string;
};

/** If `may_write` is false, `reason` and `detail` are those with which a line would be refused. */
export type ChatRights = {
  may_write: boolean;
  reason: string | null;
  detail: string | null;
};

export type ClaimWin = {
  type: "claim_win";
  color?: Color | null;
  game_id: string;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

export type ClientMessage = Auth | Ping | Watch | Unwatch | Seek | CancelSeek | Away | WatchTournament | UnwatchTournament | WatchLists | Move | Draw | Takeback | Rematch | Resign | Abort | ClaimWin | TouchCommand | Chat;

/** Both clocks as of `at`. To show the running clock, subtract `max(0, now - at)` from its time. */
export type Clock = {
  white_ms: number;
  black_ms: number;
  running: Color | null;
  /** Unix time in milliseconds */
  at: number;
};

/** The timers have changed. Time was given back for an outage or for the server's own delay, or the operator added time. `added` is present only when the operator did. */
export type ClockEvent = {
  type: "clock";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  /** Null in a game without a clock */
  clock: Clock | null;
  /** When the game is aborted, or an arranged one forfeited, unless the first move comes, in Unix milliseconds */
  abort_at: number | null;
  /** From when the opponent of an absent player to move may claim the win, in Unix milliseconds */
  claim_win_at: number | null;
  added?: AddedTime;
  /** Unix time in milliseconds */
  at: number;
};

export type CloseCaseRequest = {
  note?: string | null;
};

export type CloseReportRequest = {
  note?: string | null;
};

export type Color = "black" | "white";

/** A queued command failed, or a move was refused as a possible late copy of one that was taken back. With the reason `position_in_play` the computer waits, because its opponent has this position in a live game. `code` and `reason` are an error's, without the reason's values. */
export type CommandRefusedEvent = {
  type: "command_refused";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  by: Color;
  command: string;
  code: string;
  reason?: string;
  /** Unix time in milliseconds */
  at: number;
};

/** How the player's last ten games against strangers ended, and their last ten rated games. A short game has at most 20 plies. `cooling_until` is set while they may not seek. */
export type Conduct = {
  games_with_strangers: number;
  aborted: number;
  left: number;
  stalled: number;
  rated_games: number;
  short_wins: number;
  short_losses: number;
  cooling_until: number | null;
};

/** The operator has changed the result. Another `settled` follows. */
export type CorrectedEvent = {
  type: "corrected";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  outcome: Outcome | null;
  /** Unix time in milliseconds */
  at: number;
};

/** The standings, each with its player's results. In an arena those are the last 30. */
export type CrosstablePage = {
  standings: Array<CrosstableRow>;
  next: string | null;
  final: boolean;
  note: string | null;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  podium: Array<PodiumPlace>;
};

export type CrosstableRow = {
  rank: number;
  number: number;
  player: Entrant;
  rating: number | null;
  /** A program that somebody runs, and that is marked as one */
  bot: boolean;
  points: number;
  tiebreaks: Record<string, number>;
  state: EntrantState;
  games: number;
  on_streak: boolean;
  /** The computer's strength, from 1 to 10 */
  level: boolean;
  annulled: boolean;
  team: TeamName | null;
  results: Array<SheetEntry>;
};

export type DecidedBy = "armageddon" | "bye" | "disqualification" | "next_round" | "score";

export type DeclineReason = "casual" | "generic" | "later" | "no_bot" | "only_bot" | "rated" | "standard" | "time_control" | "too_fast" | "too_slow" | "variant";

/** `rated`, `casual` and `standard` name what the player would accept. */
export type DeclineRequest = {
  /** By default `"generic"` */
  reason?: DeclineReason;
};

export type DeletedLine = {
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
};

export type Draw = {
  type: "draw";
  action: DrawAction;
  /** The last ply that the sender saw, or the next */
  ply?: number | null;
  move?: string | null;
  game_id: string;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

export type DrawAction = "accept" | "claim" | "decline" | "offer";

export type DrawDeclinedEvent = {
  type: "draw_declined";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  by: Color;
  /** Unix time in milliseconds */
  at: number;
};

export type DrawOfferedEvent = {
  type: "draw_offered";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  by: Color;
  /** Unix time in milliseconds */
  at: number;
};

/** `ply` is the last ply that the sender saw, or the next. `move` goes only with a claim. */
export type DrawRequest = {
  action: DrawAction;
  /** The last ply that the sender saw, or the next */
  ply?: number | null;
  move?: string | null;
};

export type Draws = "automatic" | "claim";

export type EndReason = "completed" | "game_limit" | "idle" | "no_pairing" | "organiser" | "time_up" | "too_few_players";

/** A player or an organiser. `name` is as it was at the start, with a number if two entrants share it. */
export type Entrant = {
  id: string;
  name: string;
};

/** A player who is `disqualified` is paired no more, is listed last, and is on no podium. */
export type EntrantChanges = {
  name?: string | null;
  disqualified?: boolean | null;
};

/** One entrant's figures, from their last ten games in this tournament alone. `player` is their id. */
export type EntrantScreening = {
  engine: string | null;
  games: number;
  moves: number;
  z: number | null;
  verdict: Verdict | null;
  rating: number | null;
  signals: Array<Signal>;
  heaviest_games: Array<HeavyGame>;
  honest_players: HonestPlayers | null;
  /** It is `none` until a screening is asked for, and `exempt` for a bot */
  status: ScreeningStatus;
  screened_at: number | null;
  player: string;
  name: string;
};

/** The entrants, in the order of the standings. `status` is `done` once all on this page are. */
export type EntrantScreenings = {
  status: EntrantScreeningsStatus;
  players: Array<EntrantScreening>;
  next: string | null;
};

export type EntrantScreeningsStatus = "done" | "none" | "pending";

export type EntrantState = "bye" | "disqualified" | "eliminated" | "paused" | "playing" | "removed" | "waiting" | "withdrawn";

export type EntryConditions = {
  min_rating: number | null;
  max_rating: number | null;
  groups: Array<string>;
  by_organiser: boolean;
};

export type EntryConditionsView = {
  min_rating: number | null;
  max_rating: number | null;
  groups: Array<string>;
  by_organiser: boolean;
};

/** A refusal. The socket stays open. */
export type ErrorMessage = {
  type: "error";
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref: string | number | null;
  code: string;
  detail: string;
  /** The cause, under a broad `code`. The introduction lists them, and releases add more */
  reason?: string;
  /** The field, parameter or header at fault, such as `tags.Event` */
  field?: string;
  /** The most that is allowed */
  limit?: number;
  /** The largest size that is allowed */
  limit_bytes?: number;
  /** How long to wait before trying again */
  wait_ms?: number;
  /** How many moves of your own to make before trying again */
  wait_moves?: number;
  /** When the refusal's cause ends, in Unix milliseconds */
  until?: number;
  /** What the moderator wrote for the banned player */
  ban_reason?: string;
  /** The game concerned */
  game_id?: string;
  /** The player whom the refusal is about */
  player_id?: string;
  /** The number of a tournament's round, from 1 */
  round?: number;
  /** A number of players */
  players?: number;
  /** The rating that a condition names */
  rating?: number;
  /** A number of games */
  games?: number;
  /** The number of a list's row, from 1, as a spreadsheet shows it */
  row?: number;
};

export type GameEvent = Snapshot | Started | MoveEvent | FinishedEvent | CorrectedEvent | SettledEvent | DrawOfferedEvent | DrawDeclinedEvent | TakebackOfferedEvent | TakebackDeclinedEvent | RematchOfferedEvent | RematchDeclinedEvent | RematchLapsedEvent | RematchStartedEvent | ClockEvent | PresenceEvent | TouchedEvent | ChatEvent | CommandRefusedEvent;

export type Events = {
  events: Array<GameEvent>;
  /** Unix time in milliseconds */
  now: number;
};

export type ExportedBan = {
  scope: BanScope;
  reason: string | null;
  until: number | null;
};

export type ExportedBlock = {
  id: string;
  /** Unix time in milliseconds */
  blocked_at: number;
};

export type ExportedBulk = {
  id: string;
  /** Unix time in milliseconds */
  scheduled_at: number;
  game_ids: Array<string>;
};

/** The latest games against strangers that the player aborted, left or stalled in, and their last cool-down. */
export type ExportedConduct = {
  lapses: Array<ExportedLapse>;
  cool_down_ends_at: number | null;
};

/** An event of the feed that names the player. */
export type ExportedEvent = {
  id: string;
  type: string;
  timestamp: string;
  data: Record<string, unknown>;
};

export type ExportedGroup = {
  id: string;
  name: string | null;
};

/** A room or a challenge that names the player. A room's `id` is its code. */
export type ExportedInvitation = {
  kind: ExportedInvitationKind;
  id: string;
};

export type ExportedInvitationKind = "challenge" | "room";

export type ExportedLapse = {
  game_id: string;
  kind: Lapse;
};

export type ExportedPlayer = {
  id: string;
  name: string;
  /** A program that somebody runs, and that is marked as one */
  bot: boolean;
  guest: boolean;
  /** Unix time in milliseconds */
  created_at: number;
  ratings: Partial<Record<RatingCategory, ExportedRating>>;
  levels_beaten: Array<number>;
  puzzles_solved: Array<string>;
  wants_chat: boolean;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility: Visibility | null;
  chat_audience: ChatAudience | null;
};

export type ExportedRating = {
  rating: number;
  /** How uncertain the rating is (Glicko-2) */
  deviation: number;
  volatility: number;
  games: number;
};

export type ExportedReport = {
  player: string;
  game_id: string | null;
  text: string;
  /** Unix time in milliseconds */
  created_at: number;
};

/** `points` is null for an organiser who did not play, and so is `entered_as` if they created the tournament. */
export type ExportedTournament = {
  id: string;
  name: string;
  /** Unix time in milliseconds */
  created_at: number;
  organiser: boolean;
  entered_as: string | null;
  points: number | null;
  /** The name of the player's team */
  team: string | null;
  disqualified: boolean;
};

/** A player's screening, and their conduct. */
export type FairPlay = {
  engine: string | null;
  games: number;
  moves: number;
  z: number | null;
  verdict: Verdict | null;
  rating: number | null;
  signals: Array<Signal>;
  heaviest_games: Array<HeavyGame>;
  honest_players: HonestPlayers | null;
  /** It is `none` until a screening is asked for, and `exempt` for a bot */
  status: ScreeningStatus;
  screened_at: number | null;
  conduct: Conduct;
};

/** `next` is never null. Pass it as `after`: you have caught up when `events` is empty. */
export type FeedPage = {
  events: Array<AnyAppEvent>;
  next: string;
};

/** The app events that wait in Redis to be written to the event feed. */
export type FeedStatus = {
  backlog: number;
  oldest_wait_ms: number;
  warning: string | null;
};

/** What one engine found. `moves` leaves out openings, plain captures, forced moves and decided positions. `z` says how far their quality is above what the rating and speed predict, in standard deviations. `rating` is null if it was not established. `verdict` is null where the engine cannot support one. */
export type Figures = {
  engine: string | null;
  games: number;
  moves: number;
  z: number | null;
  verdict: Verdict | null;
  rating: number | null;
  signals: Array<Signal>;
  heaviest_games: Array<HeavyGame>;
  honest_players: HonestPlayers | null;
};

export type FiledReport = {
  id: string;
  player: string;
  game_id: string | null;
  text: string;
  /** Unix time in milliseconds */
  created_at: number;
};

/** The game has ended. This event follows every ending, even one by a move such as a mate. */
export type FinishedEvent = {
  type: "finished";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  outcome: Outcome | null;
  /** Null in a game without a clock */
  clock: Clock | null;
  /** Unix time in milliseconds */
  at: number;
};

export type FinishedGameData = {
  game_id: string;
  game: Game;
  player?: Seat | null;
  color?: Color | null;
  /** By default `false` */
  reminder?: boolean;
  pgn: string;
};

/** A whole game, up to and including the event at `cursor`. */
export type Game = {
  id: string;
  mode: Mode;
  status: GameStatus;
  white: Seat;
  black: Seat;
  variant: Variant;
  /** Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock */
  time_control: string | null;
  rated: boolean;
  /** Whether a third repetition and fifty moves end the game at once, or must be claimed */
  draws: Draws;
  /** Whether the first piece touched binds the player */
  touch_move: boolean;
  /** The computer's strength, from 1 to 10 */
  level: number | null;
  /** Whether a win against the computer unlocks the next level */
  career: boolean;
  /** Unix time in milliseconds */
  created_at: number;
  initial_fen: string;
  /** It names an en passant square only when the capture is legal */
  fen: string;
  turn: Color;
  /** Half-moves played in this game, whatever its first FEN says */
  ply: number;
  /** The last event that this view includes */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  moves: Array<PlayedMove>;
  /** The legal moves in UCI, with all four promotions. Empty once the game is over */
  legal: Array<string>;
  /** The squares of the pieces that give check */
  checkers: Array<string>;
  /** The square of the piece that binds the player to move */
  touched: string | null;
  /** With `draws: "claim"`, the reason for which the player to move may claim a draw now */
  claimable: string | null;
  /** Null in a game without a clock */
  clock: Clock | null;
  /** Unix time in milliseconds */
  now: number;
  /** When the game is aborted, or an arranged one forfeited, unless the first move comes, in Unix milliseconds */
  abort_at: number | null;
  /** From when the opponent of an absent player to move may claim the win, in Unix milliseconds */
  claim_win_at: number | null;
  /** The colour whose offer stands */
  draw_offer: Color | null;
  /** The colour whose offer stands */
  rematch_offer: Color | null;
  /** The id of the next game */
  rematch_game: string | null;
  /** The id of the game before */
  rematch_of: string | null;
  /** Points from the earlier games of a run of rematches, by this game's colours */
  series: Points;
  outcome: Outcome | null;
  /** Whether ratings and career are up to date with this game */
  settled: boolean;
  /** Set once a rated game is settled */
  rating_changes: RatingChanges | null;
  /** When the last move in `moves` was made, in Unix milliseconds */
  last_move_at: number | null;
  /** When the game ended, in Unix milliseconds */
  finished_at: number | null;
  /** Whether moves may be taken back. Never in a rated or career game */
  takebacks: boolean;
  /** The colour whose offer stands. Any move ends it */
  takeback_offer: Color | null;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility: Visibility;
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat: ChatAudience;
  tournament: TournamentBoard | null;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
  ruling?: Ruling;
  /** The lines that the reader may see, oldest first */
  chat_lines: Array<ChatLine>;
  /** Black's starting time, if it is not that of `time_control`. The increment is the same. Never in a rated game */
  black_initial_ms?: number | null;
  /** Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move */
  spectators?: Spectating;
};

/** A finished game has a new result, and ratings have followed. */
export type GameCorrected = {
  game_id: string;
  game: Game;
  pgn: string;
};

/** A finished game has a new result, and ratings have followed. */
export type GameCorrectedAppEvent = {
  type: "game.corrected";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: GameCorrected;
};

/** A game has ended, and is settled. */
export type GameFinishedAppEvent = {
  type: "game.finished";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: FinishedGameData;
};

/** The opponent has offered a rematch, or a game has a result that the player may have missed. That is a ruling, a correction, or the end of a game of days or without a clock. Watch the game for the details. Recent news is repeated after each `hello`, so an offer may have ended. A result has the instant `at` which it came about, so that you can show each one once. */
export type GameNews = {
  type: "game_news";
  game_id: string;
  kind: GameNewsKind;
  at: number | null;
};

export type GameNewsKind = "rematch_offered" | "result";

/** The operator has decided a game. `game.finished` or `game.corrected` follows. */
export type GameRuled = {
  game_id: string;
  result: RuledResult;
  note: string;
  /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
  moderator?: string | null;
};

/** The operator has decided a game. `game.finished` or `game.corrected` follows. */
export type GameRuledAppEvent = {
  type: "game.ruled";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: GameRuled;
};

/** A new game of the player's, however it began. Watch it from its `cursor`. */
export type GameStarted = {
  type: "game_started";
  game_id: string;
  game: Game;
};

/** A game has started. */
export type GameStartedAppEvent = {
  type: "game.started";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: WebhookData;
};

export type GameStatus = "active" | "finished";

/** A game without its `moves`, `legal` and `chat_lines`. */
export type GameSummary = {
  id: string;
  mode: Mode;
  status: GameStatus;
  white: Seat;
  black: Seat;
  variant: Variant;
  /** Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock */
  time_control: string | null;
  rated: boolean;
  /** Whether a third repetition and fifty moves end the game at once, or must be claimed */
  draws: Draws;
  /** Whether the first piece touched binds the player */
  touch_move: boolean;
  /** The computer's strength, from 1 to 10 */
  level: number | null;
  /** Whether a win against the computer unlocks the next level */
  career: boolean;
  /** Unix time in milliseconds */
  created_at: number;
  initial_fen: string;
  /** It names an en passant square only when the capture is legal */
  fen: string;
  turn: Color;
  /** Half-moves played in this game, whatever its first FEN says */
  ply: number;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  /** The squares of the pieces that give check */
  checkers: Array<string>;
  /** The square of the piece that binds the player to move */
  touched: string | null;
  /** With `draws: "claim"`, the reason for which the player to move may claim a draw now */
  claimable: string | null;
  /** Null in a game without a clock */
  clock: Clock | null;
  /** Unix time in milliseconds */
  now: number;
  /** When the game is aborted, or an arranged one forfeited, unless the first move comes, in Unix milliseconds */
  abort_at: number | null;
  /** From when the opponent of an absent player to move may claim the win, in Unix milliseconds */
  claim_win_at: number | null;
  /** The colour whose offer stands */
  draw_offer: Color | null;
  /** The colour whose offer stands */
  rematch_offer: Color | null;
  /** The id of the next game */
  rematch_game: string | null;
  /** The id of the game before */
  rematch_of: string | null;
  /** Points from the earlier games of a run of rematches, by this game's colours */
  series: Points;
  outcome: Outcome | null;
  /** Whether ratings and career are up to date with this game */
  settled: boolean;
  /** Set once a rated game is settled */
  rating_changes: RatingChanges | null;
  /** When the last move in `moves` was made, in Unix milliseconds */
  last_move_at: number | null;
  /** When the game ended, in Unix milliseconds */
  finished_at: number | null;
  /** Whether moves may be taken back. Never in a rated or career game */
  takebacks: boolean;
  /** The colour whose offer stands. Any move ends it */
  takeback_offer: Color | null;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility: Visibility;
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat: ChatAudience;
  tournament: TournamentBoard | null;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
  ruling?: Ruling;
  /** Black's starting time, if it is not that of `time_control`. The increment is the same. Never in a rated game */
  black_initial_ms?: number | null;
  /** Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move */
  spectators?: Spectating;
};

/** The operator has given a player more time. */
export type GameTimeAdded = {
  game_id: string;
  color: Color;
  add_ms: number;
  /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
  moderator?: string | null;
};

/** The operator has given a player more time. */
export type GameTimeAddedAppEvent = {
  type: "game.time_added";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: GameTimeAdded;
};

/** Pass `next` as `cursor` for the page after this one. A page of very long games may be short of `limit`. */
export type GamesPage = {
  games: Array<Game>;
  next: string | null;
};

export type GamesTurn = "mine" | "theirs";

export type GamesView = "full" | "summary";

export type Group = {
  id: string;
  name: string | null;
  /** Its members meet, hear from and are seen by only those who share a closed group with them */
  closed: boolean;
  /** Whether its members' games have chat */
  chat: boolean;
  /** Whether its members may create tournaments and bulk pairings */
  may_organise: boolean;
};

/** The admin has deleted a group. `player.groups_changed` follows for each of its members. */
export type GroupDeleted = {
  group_id: string;
};

/** The admin has deleted a group. `player.groups_changed` follows for each of its members. */
export type GroupDeletedAppEvent = {
  type: "group.deleted";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: GroupDeleted;
};

/** A field that is left out stays as it is, so a new name opens no group. A new group restricts nothing. Where a player's groups disagree, the strictest holds. */
export type GroupRequest = {
  name?: string | null;
  /** Its members meet, hear from and are seen by only those who share a closed group with them */
  closed?: boolean;
  /** Whether its members' games have chat */
  chat?: boolean;
  /** Whether its members may create tournaments and bulk pairings */
  may_organise?: boolean;
};

/** The admin has made or changed a group. */
export type GroupUpdated = {
  group_id: string;
  name: string | null;
  /** Its members meet, hear from and are seen by only those who share a closed group with them */
  closed: boolean;
  /** Whether its members' games have chat */
  chat: boolean;
  /** Whether its members may create tournaments and bulk pairings */
  may_organise: boolean;
};

/** The admin has made or changed a group. */
export type GroupUpdatedAppEvent = {
  type: "group.updated";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: GroupUpdated;
};

export type GroupsPage = {
  groups: Array<AdminGroup>;
  next: string | null;
};

/** A game that adds much to `z`. `heaviest_moves` are first choices of the engine's that are hard to find. */
export type HeavyGame = {
  game_id: string;
  moves: number;
  top_moves: number;
  heaviest_moves: Array<HeavyMove>;
};

export type HeavyMove = {
  /** Half-moves played in this game, whatever its first FEN says */
  ply: number;
  san: string;
};

/** Follows a token. `games` are the ids of the player's active games. Unless `token_expires_at` is null, the socket is closed at that time if it has sent no fresher token. */
export type Hello = {
  type: "hello";
  player: Player;
  games: Array<string>;
  /** Unix time in milliseconds */
  now: number;
  token_expires_at: number | null;
};

/** The piece to move next. */
export type Hint = {
  square: string;
  piece: string;
};

/** How many real players were measured with this engine, and how many of them had a `z` as high. */
export type HonestPlayers = {
  measured: number;
  as_high: number;
};

export type HouseRules = {
  default_visibility: Visibility;
  default_chat: ChatAudience;
  guests_play_rated: boolean;
  max_visibility: Visibility;
  max_chat: ChatAudience;
};

/** `moves` is the main line and `fen` its last position. With an `error`, they stop before the fault. */
export type ImportedGame = {
  tags: Record<string, string>;
  moves: Array<PlayedMove>;
  /** It names an en passant square only when the capture is legal */
  fen: string | null;
  result: Result;
  error: string | null;
  warnings: Array<string>;
};

/** `encoding` is the one that the file was read in, by Python's name for it, such as `cp1251`. */
export type ImportedGames = {
  games: Array<ImportedGame>;
  encoding: string;
};

/** The token is shown only here. */
export type IssuedToken = {
  token: string;
  /** Unix time in milliseconds */
  expires_at: number;
};

export type Judgement = "blunder" | "inaccuracy" | "mistake";

export type KeyHolder = {
  /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
  moderator: string | null;
};

export type Lapse = "aborted" | "left" | "stalled";

export type Leader = {
  id: string;
  name: string;
  /** A program that somebody runs, and that is marked as one */
  bot: boolean;
  rating: number;
  /** How uncertain the rating is (Glicko-2) */
  deviation: number;
  games: number;
  /** The rating is too uncertain to mean much: its `deviation` is over 110, or it rests on very short games or on newcomers */
  provisional: boolean;
};

export type Leaderboard = {
  /** Each has its own ratings, and so has Chess960. `correspondence` is a game of days, or without a clock */
  speed: RatingCategory;
  players: Array<Leader>;
  next: string | null;
};

/** `rating` is on the scale of Stockfish's UCI_Elo, which is not a human one. */
export type Level = {
  /** The computer's strength, from 1 to 10 */
  level: number;
  name: string;
  rating: number;
};

export type Levels = {
  levels: Array<Level>;
};

export type LiftedBan = {
  id: string;
  was_banned: boolean;
};

/** A public game has begun, or a public tournament has changed. It comes at most once in 5 s for each list. */
export type ListChanged = {
  type: "list_changed";
  list: ListName;
};

export type ListName = "games" | "tournaments";

/** One player, as `PUT /v1/admin/players/{id}` takes them. */
export type ListedPlayer = {
  name?: string | null;
  ratings?: Partial<Record<RatingCategory, number | RatingRequest>> | null;
  groups?: Array<string> | null;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
  id: string;
};

/** `moves` counts the moves stored by the processes that are running now, so it falls when one stops. `moves_per_s` and `move_delay` cover about the last 10 s. While `complete` is false, a shard's counts are missing. */
export type LiveFigures = {
  /** Unix time in milliseconds */
  now: number;
  live_games: number;
  seekers: number;
  processes: number;
  moves: number;
  moves_per_s: number;
  move_delay: MoveDelay | null;
  queues: Partial<Record<StatusQueuesKey, Queue>>;
  complete: boolean;
};

/** Two `sides`, of which one is null at a bye, and either while it is not yet known. `score` has their game points, without an Armageddon game. `winner` is a side's id, and is null while the match is not `over`, after a draw, and if both lost. A `suspended` match goes on when a player comes back. `decided_by` is `next_round` if the score was corrected after the winner had been paired again. */
export type Match = {
  match: number | null;
  sides: Array<Side | null>;
  games: Array<Pairing>;
  score: Array<number>;
  winner: string | null;
  decided_by: DecidedBy | null;
  status: MatchStatus;
  third_place: boolean;
};

export type MatchStatus = "over" | "playing" | "suspended" | "to_come";

export type MergeRequest = {
  guest_token: string;
};

export type Mode = "arranged" | "computer" | "friend" | "local" | "random" | "tournament";

export type Move = {
  type: "move";
  /** UCI or SAN, as people type it */
  move: string;
  /** The number that the move will have: 1 for the first */
  ply?: number | null;
  /** The game's `seq` as the sender saw it. If a takeback has come since, the command does nothing */
  seen?: number | null;
  game_id: string;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

/** The time from taking up a move to having stored and sent it. A percentile is the upper bound of its histogram bucket, and is at most 2,500. */
export type MoveDelay = {
  mean_ms: number;
  p50_ms: number;
  p99_ms: number;
};

export type MoveEvent = {
  type: "move";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  /** Half-moves played in this game, whatever its first FEN says */
  ply: number;
  /** Castling is `e1g1`, and king to rook in Chess960 */
  uci: string;
  san: string;
  /** It names an en passant square only when the capture is legal */
  fen: string;
  turn: Color;
  /** The legal moves in UCI, with all four promotions. Empty once the game is over */
  legal: Array<string>;
  /** The squares of the pieces that give check */
  checkers: Array<string>;
  /** Null in a game without a clock */
  clock: Clock | null;
  /** The colour whose offer stands */
  draw_offer: Color | null;
  /** With `draws: "claim"`, the reason for which the player to move may claim a draw now */
  claimable: string | null;
  /** When the game is aborted, or an arranged one forfeited, unless the first move comes, in Unix milliseconds */
  abort_at: number | null;
  /** From when the opponent of an absent player to move may claim the win, in Unix milliseconds */
  claim_win_at: number | null;
  outcome: Outcome | null;
  /** Unix time in milliseconds */
  at: number;
};

/** One process's moves. `stored` counts from its start, and the rest cover its last few sign-ins. */
export type MoveFigures = {
  stored: number;
  per_s: number;
  delay_counts: Array<number>;
  delay_sum_ms: number;
};

/** `ply` is the number that the move will have, 1 for the first. With it, sending again is safe. */
export type MoveRequest = {
  /** UCI or SAN, as people type it */
  move: string;
  /** The number that the move will have: 1 for the first */
  ply?: number | null;
  /** The game's `seq` as the sender saw it. If a takeback has come since, the command does nothing */
  seen?: number | null;
};

export type NewGameMode = "computer" | "local";

/** `level` is 1 by default, and in a career the highest that is unlocked. */
export type NewGameRequest = {
  /** Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock */
  time_control?: string | null;
  /** It names an en passant square only when the capture is legal */
  fen?: string | null;
  /** By default `"standard"` */
  variant?: Variant;
  /** By default `false` */
  rated?: boolean;
  /** Whether a third repetition and fifty moves end the game at once, or must be claimed. By default `"automatic"` */
  draws?: Draws;
  /** Whether the first piece touched binds the player. By default `false` */
  touch_move?: boolean;
  /** Whether moves may be taken back. Never in a rated or career game. By default `false` */
  takebacks?: boolean;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility?: Visibility | null;
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat?: ChatAudience | null;
  /** Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move. By default `"live"` */
  spectators?: Spectating;
  /** By default `"random"` */
  color?: SettingsColor;
  mode: NewGameMode;
  /** The computer's strength, from 1 to 10 */
  level?: number | null;
  /** Whether a win against the computer unlocks the next level. By default `false` */
  career?: boolean;
};

/** With the number of the `round` that is meant, sending again is safe. */
export type NextRoundRequest = {
  round?: number | null;
};

/** The command with this `ref` is stored. `queued`: it waits for the matchmaker, and an event will tell. A seek or its cancellation also has the `status` and `game_id` that HTTP would answer. */
export type Ok = {
  type: "ok";
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref: string | number | null;
  /** By default `false` */
  queued?: boolean;
  status?: string | null;
  game_id?: string | null;
};

export type OrganiserKey = {
  key: string;
};

/** The `key` follows a `#` in the `url`, so that a browser sends it to no log. */
export type OrganiserLink = {
  url: string;
  key: string;
};

/** How a game ended. Only a draw by repetition has `plies`, which lists the plies after which the position stood. Ply 0 is the start. Only a result that has replaced an earlier one has `corrected`. */
export type Outcome = {
  result: Result;
  winner: Color | null;
  reason: Reason;
  /** Null for an aborted or void game. 0 for both in a `forfeit` to which neither came, whose `result` is `*` */
  score: Points | null;
  plies?: Array<number>;
  /** The colour that aborted, resigned, left or did not come. Otherwise null */
  by?: Color | null;
  /** By default `false` */
  corrected?: boolean;
};

/** The caller's own part in the tournament. The state `paused` follows a no-show, and joining again ends it. `byes` are the rounds that the caller has asked to sit out, and `next_bye_points` is what one more would be worth in the next round that is open. */
export type OwnEntry = {
  state: EntrantState;
  game_id: string | null;
  round: number | null;
  board: number | null;
  points: number;
  byes: Array<number>;
  next_bye_points: number | null;
  team: TeamName | null;
};

export type OwnGroups = {
  groups: Array<Group>;
};

/** One board of a round. A board whose player had left is a `forfeit` with no game. A bye has no `black`, and neither has a win by `forfeit` against an empty board. An arena's game that ends after its time is not `counted`, nor is one that is `annulled` because a player left a round robin early. `corrected` means that the organiser set the result. `match` is the number of the board's match in its round, and `team_board` its place between two teams. An arena's `early_draw` came before move 10, and scores nothing. */
export type Pairing = {
  round: number;
  board: number;
  white: Entrant;
  black: Entrant | null;
  game_id: string | null;
  result: BoardResult | null;
  forfeit: boolean;
  counted: boolean;
  corrected: boolean;
  annulled: boolean;
  match: number | null;
  team_board: number | null;
  white_team: TeamName | null;
  black_team: TeamName | null;
  armageddon: boolean;
  early_draw: boolean;
};

/** Answered with `pong`. */
export type Ping = {
  type: "ping";
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

export type PlayedMove = {
  /** Castling is `e1g1`, and king to rook in Chess960 */
  uci: string;
  san: string;
};

export type Player = {
  id: string;
  name: string;
  /** A program that somebody runs, and that is marked as one */
  bot: boolean;
  ratings: Partial<Record<RatingCategory, Rating>>;
};

/** A player has been deleted. Their id is erased too, so this holds only its SHA-256, in hex. */
export type PlayerDeleted = {
  id_sha256: string;
};

/** A player has been deleted. Their id is erased too, so this holds only its SHA-256, in hex. */
export type PlayerDeletedAppEvent = {
  type: "player.deleted";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: PlayerDeleted;
};

/** The `blocks` and `reports` are those that the player made. The `games` are newest first, with their chat. */
export type PlayerExport = {
  /** Unix time in milliseconds */
  exported_at: number;
  player: ExportedPlayer;
  groups: Array<ExportedGroup>;
  ban: ExportedBan | null;
  conduct: ExportedConduct;
  blocks: Array<ExportedBlock>;
  reports: Array<ExportedReport>;
  invitations: Array<ExportedInvitation>;
  bulk_pairings: Array<ExportedBulk>;
  tournaments: Array<ExportedTournament>;
  games: Array<Game>;
  events: Array<ExportedEvent>;
};

/** A player is now in these `groups`, through the admin, a JWT's claim or a merge. */
export type PlayerGroupsChanged = {
  player_id: string;
  groups: Array<string>;
};

/** A player is now in these `groups`, through the admin, a JWT's claim or a merge. */
export type PlayerGroupsChangedAppEvent = {
  type: "player.groups_changed";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: PlayerGroupsChanged;
};

export type PlayerList = {
  players: Array<ListedPlayer>;
};

/** A guest has signed in. Their games pass to the account `player_id`, and the guest is then erased. */
export type PlayerMerged = {
  player_id: string;
  guest_id: string;
};

/** A guest has signed in. Their games pass to the account `player_id`, and the guest is then erased. */
export type PlayerMergedAppEvent = {
  type: "player.merged";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: PlayerMerged;
};

/** The admin has made a token for a player. */
export type PlayerTokenIssuedAppEvent = {
  type: "player.token_issued";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: TokenIssued;
};

/** The admin has ended all of a player's tokens and connections, or has replaced a named player's token. A restore repeats the event, with the first one's `revoked_at`. That is null in events from before 1.0.0. */
export type PlayerTokensRevokedAppEvent = {
  type: "player.tokens_revoked";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: TokensRevoked;
};

/** The admin has registered or changed a player. It holds what was given, and null for the rest. */
export type PlayerUpdated = {
  player_id: string;
  name: string | null;
  ratings: Partial<Record<RatingCategory, number>>;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
};

/** The admin has registered or changed a player. It holds what was given, and null for the rest. */
export type PlayerUpdatedAppEvent = {
  type: "player.updated";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: PlayerUpdated;
};

export type PodiumPlace = {
  rank: number;
  player: Entrant;
  points: number;
};

export type Points = {
  white: number;
  black: number;
};

export type Pong = {
  type: "pong";
  /** Unix time in milliseconds */
  now: number;
};

/** `guests` is false on a server that is only for its app's users. */
export type Pools = {
  pools: Array<string>;
  guests: boolean;
};

export type Position = {
  /** It names an en passant square only when the capture is legal */
  fen: string;
  turn: Color;
  moves: Array<PlayedMove>;
  /** The legal moves in UCI, with all four promotions. Empty once the game is over */
  legal: Array<string>;
  /** The squares of the pieces that give check */
  checkers: Array<string>;
  outcome: Outcome | null;
  can_mate?: CanMate | null;
};

export type PositionRequest = {
  /** It names an en passant square only when the capture is legal */
  fen?: string | null;
  /** By default `"standard"` */
  variant?: Variant;
  /** Whether a third repetition and fifty moves end the game at once, or must be claimed. By default `"automatic"` */
  draws?: Draws;
  moves?: Array<string>;
  include?: Array<"can_mate">;
};

/** While `chat` is false, neither you nor your opponent can write in a game of yours. `visibility` and `chat_audience`, if set, are the default `visibility` and `chat` of the games that you start. No rematch of yours is more open than these preferences. */
export type Preferences = {
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat: boolean;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility?: Visibility | null;
  chat_audience?: ChatAudience | null;
};

/** A field that is left out stays as it is. A null `visibility` or `chat_audience` restores the server's default. */
export type PreferencesRequest = {
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat?: boolean | null;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility?: Visibility | null;
  chat_audience?: ChatAudience | null;
};

/** A player has gone or come back. `claim_win_at` is set while the player to move is away. */
export type PresenceEvent = {
  type: "presence";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  by: Color;
  present: boolean;
  /** From when the opponent of an absent player to move may claim the win, in Unix milliseconds */
  claim_win_at: number | null;
  /** Unix time in milliseconds */
  at: number;
};

/** `code`, `reason` and the reason's values are stable, for programs. `detail` names the cause, for people. */
export type Problem = {
  type: string;
  title: string;
  status: number;
  code: string;
  detail: string;
  /** The cause, under a broad `code`. The introduction lists them, and releases add more */
  reason?: string;
  /** The field, parameter or header at fault, such as `tags.Event` */
  field?: string;
  /** The most that is allowed */
  limit?: number;
  /** The largest size that is allowed */
  limit_bytes?: number;
  /** How long to wait before trying again */
  wait_ms?: number;
  /** How many moves of your own to make before trying again */
  wait_moves?: number;
  /** When the refusal's cause ends, in Unix milliseconds */
  until?: number;
  /** What the moderator wrote for the banned player */
  ban_reason?: string;
  /** The game concerned */
  game_id?: string;
  /** The player whom the refusal is about */
  player_id?: string;
  /** The number of a tournament's round, from 1 */
  round?: number;
  /** A number of players */
  players?: number;
  /** The rating that a condition names */
  rating?: number;
  /** A number of games */
  games?: number;
  /** The number of a list's row, from 1, as a spreadsheet shows it */
  row?: number;
};

export type Process = {
  host: string;
  pid: number;
  version: string;
  roles: Array<string>;
  seen_ms: number;
  reads_format: number;
  moves: MoveFigures;
  house_rules: HouseRules | null;
  retention_ms: number | null;
  feed_retention_ms: number | null;
  log_failure: string | null;
};

/** A player as others see them. `online`: they hold a connection, or made a request in the last 10 s. */
export type Profile = {
  id: string;
  name: string;
  /** A program that somebody runs, and that is marked as one */
  bot: boolean;
  ratings: Partial<Record<RatingCategory, Rating>>;
  guest: boolean;
  online: boolean;
  /** Unix time in milliseconds */
  created_at: number;
};

export type Profiles = {
  players: Array<Profile>;
};

/** Without a token, `streak` is null and `solved` is false. `given_up` is true if the player saw today's solution before solving it. Solving it then adds nothing to their streak. */
export type Puzzle = {
  id: string;
  date: string;
  /** It names an en passant square only when the capture is legal */
  fen: string;
  turn: Color;
  /** The legal moves in UCI, with all four promotions. Empty once the game is over */
  legal: Array<string>;
  /** The squares of the pieces that give check */
  checkers: Array<string>;
  mate_in: number;
  streak: number | null;
  solved: boolean;
  given_up: boolean;
};

export type Queue = {
  filed: number;
  due: number;
  oldest_wait_ms: number;
};

/** The matchmaker has not answered yet. The result comes as an event. */
export type Queued = {
  status: "queued";
};

export type Rating = {
  rating: number;
  /** How uncertain the rating is (Glicko-2) */
  deviation: number;
  games: number;
  /** The rating is too uncertain to mean much: its `deviation` is over 110, or it rests on very short games or on newcomers */
  provisional: boolean;
};

export type RatingCategory = "blitz" | "bullet" | "chess960" | "classical" | "correspondence" | "rapid";

export type RatingChanges = {
  white: number;
  black: number;
};

/** `rating` is as it stood after a game or a day, which moved it by `change`. A day starts at `at`. */
export type RatingPoint = {
  /** Unix time in milliseconds */
  at: number;
  rating: number;
  change: number;
};

/** What is left out stays as it is. A new rating has a `deviation` of 150. */
export type RatingRequest = {
  rating: number;
  /** How uncertain the rating is (Glicko-2) */
  deviation?: number | null;
  games?: number | null;
};

export type RatingsPage = {
  /** Each has its own ratings, and so has Chess960. `correspondence` is a game of days, or without a clock */
  speed: RatingCategory;
  ratings: Array<RatingPoint>;
  next: string | null;
};

export type Reason = "abandoned" | "aborted" | "agreement" | "checkmate" | "dead_position" | "fifty_moves" | "fivefold_repetition" | "forfeit" | "insufficient_material" | "move_limit" | "resignation" | "ruling" | "seventy_five_moves" | "stalemate" | "threefold_repetition" | "timeout" | "timeout_vs_insufficient_material";

export type RedisReport = {
  address: string;
  state: string;
  version: string;
  memory_bytes: number;
  risks: Array<string>;
};

export type RegisteredPlayers = {
  players: Array<AdminPlayer>;
};

export type Rematch = {
  type: "rematch";
  action: RematchAction;
  game_id: string;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

export type RematchAction = "accept" | "cancel" | "decline" | "offer";

export type RematchDeclinedEvent = {
  type: "rematch_declined";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  by: Color;
  /** Unix time in milliseconds */
  at: number;
};

/** One of the players started another game. `by` had made the offer. */
export type RematchLapsedEvent = {
  type: "rematch_lapsed";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  by: Color;
  /** Unix time in milliseconds */
  at: number;
};

export type RematchOfferedEvent = {
  type: "rematch_offered";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  by: Color;
  /** Unix time in milliseconds */
  at: number;
};

/** `cancel` withdraws your own offer, if it still stands. The event is `rematch_lapsed`. */
export type RematchRequest = {
  action: RematchAction;
};

export type RematchStartedEvent = {
  type: "rematch_started";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  /** The id of the next game */
  rematch_game: string;
  /** Unix time in milliseconds */
  at: number;
};

export type RenameRequest = {
  name?: string | null;
};

/** `reporter` and `player` are ids. A name is null once its player is deleted, and a deleted reporter's id is `anonymous`. `chat` is a copy of what `player` wrote. The copy is kept while the report is open, whoever or whatever is deleted. */
export type Report = {
  id: string;
  status: ReportStatus;
  reporter: string;
  reporter_name: string | null;
  player: string;
  player_name: string | null;
  game_id: string | null;
  text: string;
  /** Unix time in milliseconds */
  created_at: number;
  closed_at: number | null;
  note: string | null;
  /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
  moderator: string | null;
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat: Array<Said>;
};

/** The operator has dealt with a report. */
export type ReportClosed = {
  report_id: string;
  player_id: string;
  note: string | null;
  /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
  moderator?: string | null;
};

/** The operator has dealt with a report. */
export type ReportClosedAppEvent = {
  type: "report.closed";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: ReportClosed;
};

/** A player has reported another. */
export type ReportFiled = {
  report_id: string;
  reporter_id: string;
  player_id: string;
  game_id: string | null;
  text: string;
};

/** A player has reported another. */
export type ReportFiledAppEvent = {
  type: "report.filed";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: ReportFiled;
};

/** `player` is an id. With a `game_id`, they must have played in that game. */
export type ReportRequest = {
  player: string;
  game_id?: string | null;
  text: string;
};

export type ReportStatus = "closed" | "open";

export type ReportsPage = {
  reports: Array<Report>;
  next: string | null;
};

export type RequestedBye = {
  player: Entrant;
  points: number;
};

export type Resign = {
  type: "resign";
  color?: Color | null;
  game_id: string;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

export type Result = "*" | "0-1" | "1-0" | "1/2-1/2";

/** An organiser has set the result of one of the player's boards. Read that board to see what counts. */
export type ResultSet = {
  type: "result_set";
  tournament_id: string;
  round: number;
  board: number;
};

/** While it is pending, `engine` is null and `moves` is empty. */
export type Review = {
  status: ReviewStatus;
  engine: string | null;
  accuracy: Accuracy;
  moves: Array<ReviewedMove>;
};

export type ReviewStatus = "done" | "pending";

/** One of `cp` and `mate` is set: White's view after the move, in hundredths of a pawn or in moves to mate. `mate` is negative if Black mates, and 0 for the mating move. `best` is the best move that the player had. */
export type ReviewedMove = {
  /** Half-moves played in this game, whatever its first FEN says */
  ply: number;
  cp: number | null;
  mate: number | null;
  /** UCI or SAN, as people type it */
  best: string;
  judgement: Judgement | null;
};

/** `game_id` is set once a guest has joined. */
export type Room = {
  code: string;
  invite_url: string;
  /** Unix time in milliseconds */
  expires_at: number;
  host: Seat;
  settings: Settings;
  game_id: string | null;
};

export type RoomList = {
  rooms: Array<Room>;
};

/** One round. In an arena, a round is the pairs that were made at once. Knockouts and teams have `matches`. */
export type Round = {
  round: number;
  pairings: Array<Pairing>;
  byes: Array<RequestedBye>;
  matches: Array<Match>;
};

export type RuledResult = "0-1" | "1-0" | "1/2-1/2" | "void";

/** The ruling that stands, which only the admin API shows. `moderator` is null if it was the admin's. */
export type Ruling = {
  /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
  moderator: string | null;
  note: string;
};

/** No player is shown the `note`. */
export type RulingRequest = {
  result: RuledResult;
  note?: string | null;
};

export type Said = {
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  player: string;
  by: Color;
  text: string;
  /** Unix time in milliseconds */
  at: number;
};

export type ScreeningStatus = "done" | "exempt" | "none" | "pending";

export type Seat = {
  id: string;
  name: string;
  /** As the game began */
  rating: number | null;
  /** The server's own engine */
  computer: boolean;
  /** A program that somebody runs, and that is marked as one */
  bot: boolean;
};

/** Resigning a local game needs `color`. */
export type SeatRequest = {
  color?: Color | null;
};

/** The match comes as `game_started`. The seek lapses with the socket. */
export type Seek = {
  type: "seek";
  /** Minutes and increment seconds, or days for each move, as in `3d` */
  time_control: string;
  /** By default `false` */
  rated?: boolean;
  /** By default `false` */
  bots?: boolean;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility?: Visibility | null;
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat?: ChatAudience | null;
  /** A cursor, or a bare `seq`. Without one that can be replayed, the answer is a snapshot */
  since?: number | null;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

/** This socket's seek has lapsed, or another connection has cancelled or replaced it. The message comes within 5 s. */
export type SeekEnded = {
  type: "seek_ended";
};

/** With `bots`, a bot will do as an opponent. The game gets the stricter `visibility` and `chat` of the two seeks. */
export type SeekRequest = {
  /** Minutes and increment seconds, or days for each move, as in `3d` */
  time_control: string;
  /** By default `false` */
  rated?: boolean;
  /** By default `false` */
  bots?: boolean;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility?: Visibility | null;
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat?: ChatAudience | null;
  /** A cursor, or a bare `seq`. Without one that can be replayed, the answer is a snapshot */
  since?: number | null;
};

/** The status is `cancelled` in answer to a cancellation, or if another request cancelled a held seek. */
export type SeekStatus = {
  status: SeekStatusStatus;
  game_id?: string | null;
};

export type SeekStatusStatus = "cancelled" | "matched" | "waiting";

export type ServerMessage = Hello | Pong | Synced | GameStarted | ChallengeChanged | SeekEnded | ResultSet | GameNews | ListChanged | Ok | ErrorMessage;

/** `color` is the creator's. */
export type Settings = {
  /** Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock */
  time_control: string | null;
  color: SettingsColor;
  /** It names an en passant square only when the capture is legal */
  fen: string | null;
  variant: Variant;
  rated: boolean;
  /** Whether a third repetition and fifty moves end the game at once, or must be claimed */
  draws: Draws;
  /** Whether the first piece touched binds the player */
  touch_move: boolean;
  /** Whether moves may be taken back. Never in a rated or career game */
  takebacks: boolean;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility: Visibility;
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat: ChatAudience;
  /** Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move */
  spectators: Spectating;
};

export type SettingsColor = "black" | "random" | "white";

/** `color` is the creator's. Without `time_control` there is no clock. */
export type SettingsRequest = {
  /** Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock */
  time_control?: string | null;
  /** It names an en passant square only when the capture is legal */
  fen?: string | null;
  /** By default `"standard"` */
  variant?: Variant;
  /** By default `false` */
  rated?: boolean;
  /** Whether a third repetition and fifty moves end the game at once, or must be claimed. By default `"automatic"` */
  draws?: Draws;
  /** Whether the first piece touched binds the player. By default `false` */
  touch_move?: boolean;
  /** Whether moves may be taken back. Never in a rated or career game. By default `false` */
  takebacks?: boolean;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility?: Visibility | null;
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat?: ChatAudience | null;
  /** Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move. By default `"live"` */
  spectators?: Spectating;
  /** By default `"random"` */
  color?: SettingsColor;
};

/** Ratings and career are now up to date. */
export type SettledEvent = {
  type: "settled";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  /** Set once a rated game is settled */
  rating_changes: RatingChanges | null;
  /** Unix time in milliseconds */
  at: number;
};

/** One player's round. `opponent` is a pairing number. `points` is null until the result is known. */
export type SheetEntry = {
  round: number;
  board: number | null;
  opponent: number | null;
  color: Color | null;
  points: number | null;
  kind: SheetKind;
  game_id: string | null;
};

export type SheetKind = "annulled" | "bye" | "early_draw" | "forfeit" | "game" | "requested_bye" | "uncounted";

/** A player in a match, or in a team event a team. `seed` is the pairing number. */
export type Side = {
  id: string;
  name: string;
  seed: number;
};

export type SignUpRequest = {
  name?: string | null;
};

/** One figure, and what honest players would average in the same positions, if that is known. `top_moves` is the share of moves that were the engine's first choice, and `hard_top_moves` the same where the engine needed more than a glance. `mean_loss` is in winning chances, which run from -1 to 1. `time_variation` is the standard deviation of a game's move times over their mean, in the median game. */
export type Signal = {
  name: SignalName;
  value: number;
  honest: number | null;
};

export type SignalName = "hard_top_moves" | "mean_loss" | "time_variation" | "top_moves";

/** The token is shown only here. */
export type SignedUp = {
  player: Player;
  token: string;
};

/** Replaces all that the client holds of this game. A takeback is also sent as a snapshot. */
export type Snapshot = {
  type: "snapshot";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  game: Game;
  /** Unix time in milliseconds */
  at: number;
};

/** The solver's moves, with the best defence between them. */
export type Solution = {
  moves: Array<PlayedMove>;
  streak: number | null;
};

export type Spectating = "after" | "delayed" | "live";

/** One row of the standings. `number` is the pairing number, as in the TRF. With `on_streak`, the player's next arena game counts double. A row is `level` with its neighbour if only the pairing number parts them. The games of an `annulled` player count for nobody. Ranks are shared only in a knockout, and among a team event's players. */
export type Standing = {
  rank: number;
  number: number;
  player: Entrant;
  rating: number | null;
  /** A program that somebody runs, and that is marked as one */
  bot: boolean;
  points: number;
  tiebreaks: Record<string, number>;
  state: EntrantState;
  games: number;
  on_streak: boolean;
  /** The computer's strength, from 1 to 10 */
  level: boolean;
  annulled: boolean;
  team: TeamName | null;
};

/** The standings include every event up to `seq`. `note` says why the tournament ended, and which games do not count. `podium` is empty until the standings are `final`, and in a team event. */
export type StandingsPage = {
  standings: Array<Standing>;
  next: string | null;
  final: boolean;
  note: string | null;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  podium: Array<PodiumPlace>;
};

/** Always the first event. */
export type Started = {
  type: "started";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  /** Unix time in milliseconds */
  at: number;
};

/** What `arbiter status --json` prints. Fields are added and never renamed. */
export type Status = {
  roles: Record<string, number>;
  processes: Array<Process>;
  live_games: number;
  seekers: number;
  queues: Partial<Record<StatusQueuesKey, Queue>>;
  topology: string;
  redis: Array<RedisReport>;
  problems: Array<string>;
  format: number;
  players: number | null;
  games_in_redis: number | null;
  archive: ArchiveStatus;
  feed: FeedStatus;
  is_format_held: boolean;
};

export type StatusQueuesKey = "announce" | "archive" | "ban" | "bulk" | "commands" | "deadline" | "engine" | "enrol" | "entrants" | "erase" | "event" | "forget" | "group" | "merge" | "pairing" | "presence" | "redact" | "regroup" | "result" | "review" | "round" | "screen_asked" | "screen_event" | "screen_routine" | "settle" | "shelve" | "start" | "tournament" | "turn" | "void" | "webhook";

/** Pass `next` as `cursor` for the page after this one. A page of very long games may be short of `limit`. */
export type SummariesPage = {
  games: Array<GameSummary>;
  next: string | null;
};

/** Ends the replay that a `watch` with `since` asked for. */
export type Synced = {
  type: "synced";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  /** Null in a game without a clock */
  clock: Clock | null;
  /** Unix time in milliseconds */
  now: number;
};

export type System = "arena" | "knockout" | "round_robin" | "swiss";

export type Takeback = {
  type: "takeback";
  action: TakebackAction;
  /** The game's `ply` as the sender saw it */
  ply?: number | null;
  /** The game's `seq` as the sender saw it. If a takeback has come since, the command does nothing */
  seen?: number | null;
  game_id: string;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

export type TakebackAction = "accept" | "decline" | "offer";

export type TakebackDeclinedEvent = {
  type: "takeback_declined";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  by: Color;
  /** Unix time in milliseconds */
  at: number;
};

/** The offer stands until it is answered, or until anybody moves. */
export type TakebackOfferedEvent = {
  type: "takeback_offered";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  by: Color;
  /** Unix time in milliseconds */
  at: number;
};

/** With `ply` or `seen`, sending again is safe. If both players offer, the takeback is agreed. */
export type TakebackRequest = {
  action: TakebackAction;
  /** The game's `ply` as the sender saw it */
  ply?: number | null;
  /** The game's `seq` as the sender saw it. If a takeback has come since, the command does nothing */
  seen?: number | null;
};

/** One team in the standings, with its `players` in board order. The other fields are as for a player. */
export type Team = {
  id: string;
  name: string;
  rank: number;
  number: number;
  rating: number | null;
  match_points: number;
  game_points: number;
  tiebreaks: Record<string, number>;
  players: Array<TeamPlayer>;
  /** The computer's strength, from 1 to 10 */
  level: boolean;
  annulled: boolean;
  eliminated: boolean;
  removed: boolean;
};

export type TeamName = {
  id: string;
  name: string;
};

export type TeamPlayer = {
  id: string;
  name: string;
  rating: number | null;
  state: EntrantState;
  points: number;
};

export type TeamPodiumPlace = {
  rank: number;
  team: TeamName;
  match_points: number;
};

/** `players` are ids in board order, with the reserves last. Those who have not joined are entered. A `group` stands for its present members, by rating. What is left out stays as it is. */
export type TeamRequest = {
  name?: string | null;
  players?: Array<string> | null;
  group?: string | null;
};

/** The teams, best first. The other fields are as in the standings. */
export type Teams = {
  teams: Array<Team>;
  final: boolean;
  note: string | null;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  podium: Array<TeamPodiumPlace>;
};

/** Where a game's time went. No clock runs before both sides have moved, so the first two rows charge nothing. `last_turn` is the turn in which the game ended, and null while it goes on or if a move ended it. `flag` is the same row, where the game's outcome is that time ran out. */
export type TimeAccount = {
  moves: Array<TurnTime>;
  flag: TurnTime | null;
  last_turn: TurnTime | null;
};

/** Time not charged: for the player's network, the server's own delay, and outages with their grace. */
export type TimeCredits = {
  lag_ms: number;
  server_ms: number;
  outage_ms: number;
};

/** The admin has made a token for a player. */
export type TokenIssued = {
  player_id: string;
  /** Unix time in milliseconds */
  expires_at: number;
};

/** By default a token lasts 30 days. */
export type TokenRequest = {
  ttl_ms?: number | null;
};

/** The admin has ended all of a player's tokens and connections, or has replaced a named player's token. A restore repeats the event, with the first one's `revoked_at`. That is null in events from before 1.0.0. */
export type TokensRevoked = {
  player_id: string;
  revoked_at?: number | null;
};

export type TouchCommand = {
  type: "touch";
  square: string;
  game_id: string;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

export type TouchRequest = {
  square: string;
};

/** A player has touched a piece, and cannot claim a draw on this move. `square` is the first piece touched, even when a second touch narrows `legal`. */
export type TouchedEvent = {
  type: "touched";
  game_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` to get the events that follow */
  cursor: string;
  by: Color;
  square: string;
  /** The legal moves in UCI, with all four promotions. Empty once the game is over */
  legal: Array<string>;
  /** Unix time in milliseconds */
  at: number;
};

/** A tournament, up to and including the event at `cursor`. `organiser` is null for the admin. `note` says why the tournament waits or ended, and which games do not count. `final` is true once it is over and awaits no result. In a list, `me` is always null. Only the admin gets `metadata`. */
export type Tournament = {
  id: string;
  code: string;
  invite_url: string;
  name: string;
  system: System;
  status: TournamentStatus;
  phase: TournamentPhase;
  waiting_for: WaitReason | null;
  organiser: Entrant | null;
  co_organisers: Array<Entrant>;
  /** Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock */
  time_control: string;
  rated: boolean;
  variant: Variant;
  /** It names an en passant square only when the capture is legal */
  fen: string | null;
  /** Whether a third repetition and fifty moves end the game at once, or must be claimed */
  draws: Draws;
  /** Whether the first piece touched binds the player */
  touch_move: boolean;
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat: ChatAudience;
  /** Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move */
  spectators: Spectating;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility: Visibility;
  bots: boolean;
  max_players: number | null;
  rounds: number | null;
  cycles: number | null;
  duration_ms: number | null;
  games: number | null;
  third_place: boolean;
  team_boards: number | null;
  entry: EntryConditions;
  keep_apart: string | null;
  byes: number | null;
  starts_at: number | null;
  pause_ms: number | null;
  first_move_ms: number;
  tiebreaks: Array<string>;
  held: boolean;
  players: number;
  teams: number;
  round: number;
  games_in_play: number;
  /** Unix time in milliseconds */
  created_at: number;
  started_at: number | null;
  next_round_at: number | null;
  ends_at: number | null;
  /** When the game ended, in Unix milliseconds */
  finished_at: number | null;
  reason: EndReason | null;
  note: string | null;
  final: boolean;
  warnings: Array<TournamentWarning>;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` */
  cursor: string;
  /** Unix time in milliseconds */
  now: number;
  organising: boolean;
  me: OwnEntry | null;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
};

/** A game's place in a tournament. `id` is the tournament's id. */
export type TournamentBoard = {
  id: string;
  round: number;
  board: number;
};

export type TournamentChange = "called" | "cancelled" | "created" | "extended" | "final" | "finished" | "organisers" | "paired" | "renamed" | "settings" | "started" | "teams" | "waiting";

/** The tournament has changed. Read it again to see what is new. */
export type TournamentChangedEvent = {
  type: "tournament_changed";
  tournament_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` */
  cursor: string;
  /** Unix time in milliseconds */
  at: number;
  change: TournamentChange;
};

/** After the start, only `name`, `pause_ms`, `rounds`, `max_players`, `metadata` and `held` can change. While the tournament is `held`, nothing starts by itself. Games in play go on, and so does an arena's time. */
export type TournamentChanges = {
  /** Minutes and increment seconds, or days for each move, as in `3d` */
  time_control?: string;
  /** It names an en passant square only when the capture is legal */
  fen?: string | null;
  variant?: Variant;
  rated?: boolean;
  /** Whether a third repetition and fifty moves end the game at once, or must be claimed */
  draws?: Draws;
  /** Whether the first piece touched binds the player */
  touch_move?: boolean;
  /** Whether moves may be taken back. Never in a rated or career game */
  takebacks?: boolean;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility?: Visibility | null;
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat?: ChatAudience | null;
  /** Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move */
  spectators?: Spectating;
  name?: string;
  system?: System;
  rounds?: number | null;
  cycles?: number | null;
  duration_ms?: number | null;
  starts_at?: number | null;
  pause_ms?: number | null;
  first_move_ms?: number | null;
  tiebreaks?: Array<string> | null;
  bots?: boolean;
  max_players?: number | null;
  games?: number | null;
  third_place?: boolean;
  team_boards?: number | null;
  entry?: EntryConditions | null;
  keep_apart?: string | null;
  byes?: number | null;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
  held?: boolean;
};

/** `players` is how many are expected. In a team event it counts the teams. */
export type TournamentCheckRequest = {
  /** Minutes and increment seconds, or days for each move, as in `3d` */
  time_control: string;
  /** It names an en passant square only when the capture is legal */
  fen?: string | null;
  /** By default `"standard"` */
  variant?: Variant;
  /** By default `false` */
  rated?: boolean;
  /** Whether a third repetition and fifty moves end the game at once, or must be claimed. By default `"automatic"` */
  draws?: Draws;
  /** Whether the first piece touched binds the player. By default `false` */
  touch_move?: boolean;
  /** Whether moves may be taken back. Never in a rated or career game. By default `false` */
  takebacks?: boolean;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility?: Visibility | null;
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat?: ChatAudience | null;
  /** Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move. By default `"live"` */
  spectators?: Spectating;
  name: string;
  system: System;
  rounds?: number | null;
  cycles?: number | null;
  duration_ms?: number | null;
  starts_at?: number | null;
  /** By default `30000` */
  pause_ms?: number | null;
  first_move_ms?: number | null;
  tiebreaks?: Array<string> | null;
  /** By default `false` */
  bots?: boolean;
  max_players?: number | null;
  games?: number | null;
  /** By default `false` */
  third_place?: boolean;
  team_boards?: number | null;
  entry?: EntryConditions | null;
  keep_apart?: string | null;
  byes?: number | null;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
  players?: number | null;
};

/** A result or a disqualification has changed after `tournament.finished`. The podium is the one that holds now. */
export type TournamentCorrectedAppEvent = {
  type: "tournament.corrected";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: TournamentCorrectedData;
};

/** A result or a disqualification has changed after `tournament.finished`. The podium is the one that holds now. */
export type TournamentCorrectedData = {
  tournament_id: string;
  title: string;
  podium: Array<PodiumPlace>;
  team_podium?: Array<TeamPodiumPlace>;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
};

export type TournamentEvent = TournamentSnapshot | TournamentPlayerEvent | TournamentRoundEvent | TournamentResultEvent | TournamentChangedEvent;

export type TournamentEvents = {
  events: Array<TournamentEvent>;
  /** Unix time in milliseconds */
  now: number;
};

/** A tournament has finished or was cancelled, and awaits no more results. */
export type TournamentFinishedAppEvent = {
  type: "tournament.finished";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: TournamentFinishedData;
};

/** A tournament has finished or was cancelled, and awaits no more results. */
export type TournamentFinishedData = {
  tournament_id: string;
  title: string;
  cancelled: boolean;
  ended_by: EndReason | null;
  podium: Array<PodiumPlace>;
  team_podium?: Array<TeamPodiumPlace>;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
};

export type TournamentGamesPage = {
  games: Array<GameSummary>;
  next: string | null;
};

export type TournamentPhase = "entries" | "over" | "pairing" | "pause" | "playing" | "waiting";

/** A player has joined, left, returned or changed their byes, or has been disqualified or reinstated. A no-show may be announced only by the `tournament_result` of their game. */
export type TournamentPlayerEvent = {
  type: "tournament_player";
  tournament_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` */
  cursor: string;
  /** Unix time in milliseconds */
  at: number;
  player: Entrant;
  state: EntrantState;
};

/** With a null `starts_at` or `pause_ms`, the organiser says when. A field of another `system` is ignored. Only the admin may give `metadata`. */
export type TournamentRequest = {
  /** Minutes and increment seconds, or days for each move, as in `3d` */
  time_control: string;
  /** It names an en passant square only when the capture is legal */
  fen?: string | null;
  /** By default `"standard"` */
  variant?: Variant;
  /** By default `false` */
  rated?: boolean;
  /** Whether a third repetition and fifty moves end the game at once, or must be claimed. By default `"automatic"` */
  draws?: Draws;
  /** Whether the first piece touched binds the player. By default `false` */
  touch_move?: boolean;
  /** Whether moves may be taken back. Never in a rated or career game. By default `false` */
  takebacks?: boolean;
  /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
  visibility?: Visibility | null;
  /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
  chat?: ChatAudience | null;
  /** Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move. By default `"live"` */
  spectators?: Spectating;
  name: string;
  system: System;
  rounds?: number | null;
  cycles?: number | null;
  duration_ms?: number | null;
  starts_at?: number | null;
  /** By default `30000` */
  pause_ms?: number | null;
  first_move_ms?: number | null;
  tiebreaks?: Array<string> | null;
  /** By default `false` */
  bots?: boolean;
  max_players?: number | null;
  games?: number | null;
  /** By default `false` */
  third_place?: boolean;
  team_boards?: number | null;
  entry?: EntryConditions | null;
  keep_apart?: string | null;
  byes?: number | null;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
};

/** A game has ended, or its result was set or corrected. */
export type TournamentResultEvent = {
  type: "tournament_result";
  tournament_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` */
  cursor: string;
  /** Unix time in milliseconds */
  at: number;
  pairing: Pairing;
};

/** An organiser has set a board's result. The standings count it in place of the game's own. */
export type TournamentResultSetAppEvent = {
  type: "tournament.result_set";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: TournamentResultSetData;
};

/** An organiser has set a board's result. The standings count it in place of the game's own. */
export type TournamentResultSetData = {
  tournament_id: string;
  pairing: Pairing;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
};

/** The games of this round have been started. */
export type TournamentRoundEvent = {
  type: "tournament_round";
  tournament_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` */
  cursor: string;
  /** Unix time in milliseconds */
  at: number;
  round: number;
  boards: number;
};

/** The games of a round have started. An arena has no such event. */
export type TournamentRoundStartedAppEvent = {
  type: "tournament.round_started";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: TournamentRoundStartedData;
};

/** The games of a round have started. An arena has no such event. */
export type TournamentRoundStartedData = {
  tournament_id: string;
  round: number;
  boards: number;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
};

/** A round's start is known, or has moved. An arena's start is its round 1. `players` has the ids of up to 100 who are expected in the round, and to whom this start is news. */
export type TournamentRoundUpcomingAppEvent = {
  type: "tournament.round_upcoming";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: TournamentRoundUpcomingData;
};

/** A round's start is known, or has moved. An arena's start is its round 1. `players` has the ids of up to 100 who are expected in the round, and to whom this start is news. */
export type TournamentRoundUpcomingData = {
  tournament_id: string;
  title: string;
  round: number;
  players: Array<string>;
  /** Unix time in milliseconds */
  starts_at: number;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
};

/** The whole tournament. It replaces all events up to its `cursor`. */
export type TournamentSnapshot = {
  type: "tournament_snapshot";
  tournament_id: string;
  /** The number of the event, which rises by one from 1 */
  seq: number;
  /** Opaque. Pass it as `since` */
  cursor: string;
  /** Unix time in milliseconds */
  at: number;
  tournament: Tournament;
};

/** A tournament has started. */
export type TournamentStartedAppEvent = {
  type: "tournament.started";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: TournamentStartedData;
};

/** A tournament has started. */
export type TournamentStartedData = {
  tournament_id: string;
  title: string;
  system: System;
  players: number;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
};

export type TournamentStatus = "cancelled" | "created" | "finished" | "running";

export type TournamentWarning = {
  code: string;
  detail: string;
};

export type TournamentWarnings = {
  warnings: Array<TournamentWarning>;
};

/** Follow `next` until it is null: a page may be short. */
export type TournamentsPage = {
  tournaments: Array<Tournament>;
  next: string | null;
};

/** One turn's time. `elapsed_ms` is `charged_ms` plus the credits. `left_ms` is the clock after the turn, including the increment and `added_ms`. Time that the admin gave is in the `added_ms` of that side's next row, or until then of their latest. With days for each move, `left_ms` after a timed move is the full time, plus any that was added later. */
export type TurnTime = {
  /** Half-moves played in this game, whatever its first FEN says */
  ply: number;
  color: Color;
  elapsed_ms: number;
  charged_ms: number;
  credits: TimeCredits;
  left_ms: number;
  added_ms: number;
};

/** The player to move is not connected. */
export type TurnWaitingAppEvent = {
  type: "turn.waiting";
  /** The same in the feed and in `webhook-id`, and whenever it is read */
  id: string;
  timestamp: string;
  data: WaitingTurnData;
};

export type Unblocked = {
  id: string;
};

export type Unwatch = {
  type: "unwatch";
  game_id: string;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

export type UnwatchTournament = {
  type: "unwatch_tournament";
  tournament_id: string;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

/** What is left out stays as it is. `groups` replaces all of the player's, and a null `metadata` removes it. `ratings` are by speed, or `chess960`. A rating that is given just as it was last time changes nothing, so a repeat never undoes a game's effect. */
export type UserRequest = {
  name?: string | null;
  ratings?: Partial<Record<RatingCategory, number | RatingRequest>> | null;
  groups?: Array<string> | null;
  /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
  metadata?: Record<string, unknown> | null;
};

export type Variant = "chess960" | "standard";

export type Verdict = "clear" | "suspect" | "too_few_moves";

export type Visibility = "private" | "public" | "unlisted";

/** `since` is the earliest time at which a game may have begun. 0 takes them all. */
export type VoidGamesRequest = {
  /** Unix time in milliseconds */
  since: number;
};

/** `voided` counts the games that this request voided. If it is not `done`, the rest follow by themselves. */
export type VoidedGames = {
  voided: number;
  done: boolean;
};

export type WaitReason = "most_away" | "no_pairing" | "too_few_present";

/** `player` is the player to move. `reminder` marks a turn's second `turn.waiting`, shortly before a game of days is lost on time. */
export type WaitingTurnData = {
  game_id: string;
  game: Game;
  pgn?: string | null;
  /** By default `false` */
  reminder?: boolean;
  player: Seat;
  color: Color;
};

/** Answered with a snapshot, or with the events after `since` and then `synced`. Live events follow. */
export type Watch = {
  type: "watch";
  game_id: string;
  /** A cursor, or a bare `seq`. Without one that can be replayed, the answer is a snapshot */
  since?: string | number | null;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

/** Asks for `list_changed` about these lists, in place of any asked for before. It lasts as long as the socket. */
export type WatchLists = {
  type: "watch_lists";
  lists: Array<ListName>;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

/** Answered with a snapshot, or with the events after `since`. Live events follow. `tournament_id` may also be the tournament's code. */
export type WatchTournament = {
  type: "watch_tournament";
  tournament_id: string;
  /** A cursor, or a bare `seq`. Without one that can be replayed, the answer is a snapshot */
  since?: string | number | null;
  /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
  ref?: string | number | null;
};

export type Webhook = GameStartedAppEvent | GameFinishedAppEvent | TurnWaitingAppEvent;

/** `pgn` comes with `game.finished`. `player` and `color`, who is to move, come with `turn.waiting`. `reminder` marks a turn's second `turn.waiting`, shortly before the time runs out in a game of days. */
export type WebhookData = {
  game_id: string;
  game: Game;
  pgn?: string | null;
  player?: Seat | null;
  color?: Color | null;
  /** By default `false` */
  reminder?: boolean;
};
