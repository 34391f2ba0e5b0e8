// Arbiter's client, built from clients/typescript by `make clients`. Do not edit.

type Abort = {
    type: "abort";
    color?: Color | null;
    game_id: string;
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
/** Null while the review is pending, and for a side that never moved. */
type Accuracy = {
    white: number | null;
    black: number | null;
};
type AddTimeRequest = {
    color: Color;
    add_ms: number;
};
type AddedTime = {
    color: Color;
    ms: number;
};
/** Pass `next` as `cursor` until it is null. A page may be short of `limit`, or empty. */
type AdminGames = {
    games: Array<Game>;
    next: string | null;
};
/** `players` is how many members it has. */
type AdminGroup = {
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
type AdminPlayer = {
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
type AdminPlayers = {
    players: Array<AdminPlayer>;
    next: string | null;
};
type AnyAppEvent = GameStartedAppEvent | GameFinishedAppEvent | TurnWaitingAppEvent | ChallengeCreatedAppEvent | ChallengeDeclinedAppEvent | GameCorrectedAppEvent | GameRuledAppEvent | GameTimeAddedAppEvent | ChatPostedAppEvent | GroupUpdatedAppEvent | GroupDeletedAppEvent | PlayerGroupsChangedAppEvent | PlayerUpdatedAppEvent | PlayerDeletedAppEvent | PlayerTokenIssuedAppEvent | PlayerTokensRevokedAppEvent | ReportFiledAppEvent | ReportClosedAppEvent | BanSetAppEvent | BanLiftedAppEvent | ChatDeletedAppEvent | PlayerMergedAppEvent | CaseOpenedAppEvent | CaseClosedAppEvent | TournamentStartedAppEvent | TournamentRoundUpcomingAppEvent | TournamentRoundStartedAppEvent | TournamentResultSetAppEvent | TournamentFinishedAppEvent | TournamentCorrectedAppEvent;
type ArchiveStatus = {
    database: string | null;
    games: number;
    backlog: number;
    warning: string | null;
};
/** `white` and `black` are players' ids. `tags` go into the game's PGN. */
type ArrangedGameRequest = {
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
type Attempt = {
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
type AttemptRequest = {
    moves: Array<string>;
};
type AttemptStatus = "continue" | "solved" | "wrong";
/** Signs the socket in, or renews its token before that expires. */
type Auth = {
    type: "auth";
    token: string;
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
/** While `away` is true, this socket does not make its player present, so an opponent may claim the win. */
type Away = {
    type: "away";
    away: boolean;
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
/** `id` is the player's. `name` is null while they have no account. `created_at` is null for a very old ban. */
type Ban = {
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
type BanLifted = {
    player_id: string;
    expired: boolean;
    /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
    moderator?: string | null;
};
/** The operator has lifted a ban, or it has `expired`. */
type BanLiftedAppEvent = {
    type: "ban.lifted";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: BanLifted;
};
/** The player is shown the `reason`. Without `until` the ban lasts until it is lifted. */
type BanRequest = {
    /** By default `"all"` */
    scope?: BanScope;
    reason?: string | null;
    until?: number | null;
};
type BanScope = "all" | "chat" | "rated";
/** The operator has banned a player, or changed their ban. */
type BanSet = {
    player_id: string;
    scope: BanScope;
    reason: string | null;
    until: number | null;
    /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
    moderator?: string | null;
};
/** The operator has banned a player, or changed their ban. */
type BanSetAppEvent = {
    type: "ban.set";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: BanSet;
};
type BansPage = {
    bans: Array<Ban>;
    next: string | null;
};
/** `id` and `name` are the blocked player's. `name` is null once they are gone. */
type Block = {
    id: string;
    name: string | null;
    /** Unix time in milliseconds */
    blocked_at: number;
};
type BlocksPage = {
    blocks: Array<Block>;
    next: string | null;
};
type BoardResult = "0-0" | "0-1" | "1-0" | "1/2-1/2";
/** `0-0` gives neither a point. With `forfeit`, the game counts as not played, for pairing and tie-breaks. */
type BoardResultRequest = {
    result: BoardResult;
    /** By default `false` */
    forfeit?: boolean;
};
type BoardsPage = {
    pairings: Array<Pairing>;
    next: string | null;
};
type Bracket = {
    rounds: Array<BracketRound>;
};
/** One round from top to bottom: the winners of two neighbours meet. A match for `third_place` comes last. */
type BracketRound = {
    round: number;
    matches: Array<Match>;
};
/** The bye is for `round`, by default the next. `cancel` takes the request back. */
type ByeRequest = {
    round?: number | null;
    /** By default `false` */
    cancel?: boolean;
};
/** False only when it is proved that no series of legal moves lets that side give mate. */
type CanMate = {
    white: boolean;
    black: boolean;
};
type CancelSeek = {
    type: "cancel_seek";
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
/** `unlocked` is the highest level that a career game may have. */
type Career = {
    unlocked: number;
    beaten: Array<number>;
};
/** `player` is an id. `player_name` is null once they are deleted. `boosting` is a run of short games that gained points, and `sandbagging` one that lost them. Only an `engine` case has `figures`, from the last screening that found a suspect while it was open. `game_ids` has up to 50 games. */
type Case = {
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
type CaseClosed = {
    case_id: string;
    player_id: string;
    note: string | null;
    /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
    moderator: string | null;
};
/** A moderator has dealt with a case. */
type CaseClosedAppEvent = {
    type: "case.closed";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: CaseClosed;
};
type CaseKind = "boosting" | "engine" | "sandbagging";
/** A player's games are worth a moderator's look. Nothing has been done to the player. */
type CaseOpened = {
    case_id: string;
    player_id: string;
    kind: CaseKind;
};
/** A player's games are worth a moderator's look. Nothing has been done to the player. */
type CaseOpenedAppEvent = {
    type: "case.opened";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: CaseOpened;
};
type CasesPage = {
    cases: Array<Case>;
    next: string | null;
};
/** Once accepted, it has a `game_id`, which is its own id. `settings.color` is the challenger's. A seat is null only in an open challenge of the Lichess API, until somebody takes it. */
type Challenge = {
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
type ChallengeChanged = {
    type: "challenge";
    challenge: Challenge;
};
/** A player has challenged another. An open challenge has no `challenger` or `opponent` yet. */
type ChallengeCreated = {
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
type ChallengeCreatedAppEvent = {
    type: "challenge.created";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: ChallengeCreated;
};
/** A challenge was declined by its `opponent`, or for them when they were banned, merged or set a block. */
type ChallengeDeclined = {
    challenge_id: string;
    challenger: Seat;
    opponent: Seat;
    decline_reason: DeclineReason;
};
/** A challenge was declined by its `opponent`, or for them when they were banned, merged or set a block. */
type ChallengeDeclinedAppEvent = {
    type: "challenge.declined";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: ChallengeDeclined;
};
type ChallengeList = {
    challenges: Array<Challenge>;
};
/** `opponent` is a player's id, or a named player's name. `color` is the challenger's. */
type ChallengeRequest = {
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
type ChallengeStatus = "accepted" | "cancelled" | "declined" | "expired" | "pending";
/** The same `text` with the same `ref` is stored once in a game, so sending it again is safe. */
type Chat = {
    type: "chat";
    text: string;
    game_id: string;
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
type ChatAudience = "everyone" | "off" | "players";
/** The operator has deleted a line of chat. */
type ChatDeleted = {
    game_id: string;
    /** The number of the event, which rises by one from 1 */
    seq: number;
    /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
    moderator?: string | null;
};
/** The operator has deleted a line of chat. */
type ChatDeletedAppEvent = {
    type: "chat.deleted";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: ChatDeleted;
};
/** A line of chat. Show nothing if `text` is empty: the line was deleted, or is not for this reader. */
type ChatEvent = {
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
type ChatLine = {
    /** The number of the event, which rises by one from 1 */
    seq: number;
    by: Color;
    text: string;
    /** Unix time in milliseconds */
    at: number;
};
/** One request searches at most 200 games, so a page may be short or empty, and still have a `next`. */
type ChatPage = {
    /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
    chat: Array<Said>;
    next: string | null;
};
/** A player has written in a game's chat. `seq` is the line's event in that game. */
type ChatPosted = {
    game_id: string;
    /** The number of the event, which rises by one from 1 */
    seq: number;
    player: Seat;
    color: Color;
    text: string;
};
/** A player has written in a game's chat. `seq` is the line's event in that game. */
type ChatPostedAppEvent = {
    type: "chat.posted";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: ChatPosted;
};
type ChatRequest = {
    text: string;
};
/** If `may_write` is false, `reason` and `detail` are those with which a line would be refused. */
type ChatRights = {
    may_write: boolean;
    reason: string | null;
    detail: string | null;
};
type ClaimWin = {
    type: "claim_win";
    color?: Color | null;
    game_id: string;
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
type ClientMessage = Auth | Ping | Watch | Unwatch | Seek | CancelSeek | Away | WatchTournament | UnwatchTournament | WatchLists | Move | Draw | Takeback | Rematch | Resign | Abort | ClaimWin | TouchCommand | Chat;
/** Both clocks as of `at`. To show the running clock, subtract `max(0, now - at)` from its time. */
type Clock = {
    white_ms: number;
    black_ms: number;
    running: Color | null;
    /** Unix time in milliseconds */
    at: number;
};
/** The timers have changed. Time was given back for an outage or for the server's own delay, or the operator added time. `added` is present only when the operator did. */
type ClockEvent = {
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
type CloseCaseRequest = {
    note?: string | null;
};
type CloseReportRequest = {
    note?: string | null;
};
type Color = "black" | "white";
/** A queued command failed, or a move was refused as a possible late copy of one that was taken back. With the reason `position_in_play` the computer waits, because its opponent has this position in a live game. `code` and `reason` are an error's, without the reason's values. */
type CommandRefusedEvent = {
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
type Conduct = {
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
type CorrectedEvent = {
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
type CrosstablePage = {
    standings: Array<CrosstableRow>;
    next: string | null;
    final: boolean;
    note: string | null;
    /** The number of the event, which rises by one from 1 */
    seq: number;
    podium: Array<PodiumPlace>;
};
type CrosstableRow = {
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
type DecidedBy = "armageddon" | "bye" | "disqualification" | "next_round" | "score";
type DeclineReason = "casual" | "generic" | "later" | "no_bot" | "only_bot" | "rated" | "standard" | "time_control" | "too_fast" | "too_slow" | "variant";
/** `rated`, `casual` and `standard` name what the player would accept. */
type DeclineRequest = {
    /** By default `"generic"` */
    reason?: DeclineReason;
};
type DeletedLine = {
    game_id: string;
    /** The number of the event, which rises by one from 1 */
    seq: number;
};
type Draw = {
    type: "draw";
    action: DrawAction;
    /** The last ply that the sender saw, or the next */
    ply?: number | null;
    move?: string | null;
    game_id: string;
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
type DrawAction = "accept" | "claim" | "decline" | "offer";
type DrawDeclinedEvent = {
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
type DrawOfferedEvent = {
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
type DrawRequest = {
    action: DrawAction;
    /** The last ply that the sender saw, or the next */
    ply?: number | null;
    move?: string | null;
};
type Draws = "automatic" | "claim";
type EndReason = "completed" | "game_limit" | "idle" | "no_pairing" | "organiser" | "time_up" | "too_few_players";
/** A player or an organiser. `name` is as it was at the start, with a number if two entrants share it. */
type Entrant = {
    id: string;
    name: string;
};
/** A player who is `disqualified` is paired no more, is listed last, and is on no podium. */
type EntrantChanges = {
    name?: string | null;
    disqualified?: boolean | null;
};
/** One entrant's figures, from their last ten games in this tournament alone. `player` is their id. */
type EntrantScreening = {
    engine: string | null;
    games: number;
    moves: number;
    z: number | null;
    verdict: Verdict | null;
    rating: number | null;
    signals: Array<Signal$1>;
    heaviest_games: Array<HeavyGame>;
    honest_players: HonestPlayers | null;
    /** It is `none` until a screening is asked for, and `exempt` for a bot */
    status: ScreeningStatus;
    screened_at: number | null;
    player: string;
    name: string;
};
/** The entrants, in the order of the standings. `status` is `done` once all on this page are. */
type EntrantScreenings = {
    status: EntrantScreeningsStatus;
    players: Array<EntrantScreening>;
    next: string | null;
};
type EntrantScreeningsStatus = "done" | "none" | "pending";
type EntrantState = "bye" | "disqualified" | "eliminated" | "paused" | "playing" | "removed" | "waiting" | "withdrawn";
type EntryConditions = {
    min_rating: number | null;
    max_rating: number | null;
    groups: Array<string>;
    by_organiser: boolean;
};
type EntryConditionsView = {
    min_rating: number | null;
    max_rating: number | null;
    groups: Array<string>;
    by_organiser: boolean;
};
/** A refusal. The socket stays open. */
type ErrorMessage = {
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
type GameEvent = Snapshot | Started | MoveEvent | FinishedEvent | CorrectedEvent | SettledEvent | DrawOfferedEvent | DrawDeclinedEvent | TakebackOfferedEvent | TakebackDeclinedEvent | RematchOfferedEvent | RematchDeclinedEvent | RematchLapsedEvent | RematchStartedEvent | ClockEvent | PresenceEvent | TouchedEvent | ChatEvent | CommandRefusedEvent;
type Events = {
    events: Array<GameEvent>;
    /** Unix time in milliseconds */
    now: number;
};
type ExportedBan = {
    scope: BanScope;
    reason: string | null;
    until: number | null;
};
type ExportedBlock = {
    id: string;
    /** Unix time in milliseconds */
    blocked_at: number;
};
type ExportedBulk = {
    id: string;
    /** Unix time in milliseconds */
    scheduled_at: number;
    game_ids: Array<string>;
};
/** The latest games against strangers that the player aborted, left or stalled in, and their last cool-down. */
type ExportedConduct = {
    lapses: Array<ExportedLapse>;
    cool_down_ends_at: number | null;
};
/** An event of the feed that names the player. */
type ExportedEvent = {
    id: string;
    type: string;
    timestamp: string;
    data: Record<string, unknown>;
};
type ExportedGroup = {
    id: string;
    name: string | null;
};
/** A room or a challenge that names the player. A room's `id` is its code. */
type ExportedInvitation = {
    kind: ExportedInvitationKind;
    id: string;
};
type ExportedInvitationKind = "challenge" | "room";
type ExportedLapse = {
    game_id: string;
    kind: Lapse;
};
type ExportedPlayer = {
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
type ExportedRating = {
    rating: number;
    /** How uncertain the rating is (Glicko-2) */
    deviation: number;
    volatility: number;
    games: number;
};
type ExportedReport = {
    player: string;
    game_id: string | null;
    text: string;
    /** Unix time in milliseconds */
    created_at: number;
};
/** `points` is null for an organiser who did not play, and so is `entered_as` if they created the tournament. */
type ExportedTournament = {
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
type FairPlay = {
    engine: string | null;
    games: number;
    moves: number;
    z: number | null;
    verdict: Verdict | null;
    rating: number | null;
    signals: Array<Signal$1>;
    heaviest_games: Array<HeavyGame>;
    honest_players: HonestPlayers | null;
    /** It is `none` until a screening is asked for, and `exempt` for a bot */
    status: ScreeningStatus;
    screened_at: number | null;
    conduct: Conduct;
};
/** `next` is never null. Pass it as `after`: you have caught up when `events` is empty. */
type FeedPage = {
    events: Array<AnyAppEvent>;
    next: string;
};
/** The app events that wait in Redis to be written to the event feed. */
type FeedStatus = {
    backlog: number;
    oldest_wait_ms: number;
    warning: string | null;
};
/** What one engine found. `moves` leaves out openings, plain captures, forced moves and decided positions. `z` says how far their quality is above what the rating and speed predict, in standard deviations. `rating` is null if it was not established. `verdict` is null where the engine cannot support one. */
type Figures = {
    engine: string | null;
    games: number;
    moves: number;
    z: number | null;
    verdict: Verdict | null;
    rating: number | null;
    signals: Array<Signal$1>;
    heaviest_games: Array<HeavyGame>;
    honest_players: HonestPlayers | null;
};
type FiledReport = {
    id: string;
    player: string;
    game_id: string | null;
    text: string;
    /** Unix time in milliseconds */
    created_at: number;
};
/** The game has ended. This event follows every ending, even one by a move such as a mate. */
type FinishedEvent = {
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
type FinishedGameData = {
    game_id: string;
    game: Game;
    player?: Seat | null;
    color?: Color | null;
    /** By default `false` */
    reminder?: boolean;
    pgn: string;
};
/** A whole game, up to and including the event at `cursor`. */
type Game = {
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
type GameCorrected = {
    game_id: string;
    game: Game;
    pgn: string;
};
/** A finished game has a new result, and ratings have followed. */
type GameCorrectedAppEvent = {
    type: "game.corrected";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: GameCorrected;
};
/** A game has ended, and is settled. */
type GameFinishedAppEvent = {
    type: "game.finished";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: FinishedGameData;
};
/** The opponent has offered a rematch, or a game has a result that the player may have missed. That is a ruling, a correction, or the end of a game of days or without a clock. Watch the game for the details. Recent news is repeated after each `hello`, so an offer may have ended. A result has the instant `at` which it came about, so that you can show each one once. */
type GameNews = {
    type: "game_news";
    game_id: string;
    kind: GameNewsKind;
    at: number | null;
};
type GameNewsKind = "rematch_offered" | "result";
/** The operator has decided a game. `game.finished` or `game.corrected` follows. */
type GameRuled = {
    game_id: string;
    result: RuledResult;
    note: string;
    /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
    moderator?: string | null;
};
/** The operator has decided a game. `game.finished` or `game.corrected` follows. */
type GameRuledAppEvent = {
    type: "game.ruled";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: GameRuled;
};
/** A new game of the player's, however it began. Watch it from its `cursor`. */
type GameStarted = {
    type: "game_started";
    game_id: string;
    game: Game;
};
/** A game has started. */
type GameStartedAppEvent = {
    type: "game.started";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: WebhookData;
};
type GameStatus = "active" | "finished";
/** A game without its `moves`, `legal` and `chat_lines`. */
type GameSummary = {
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
type GameTimeAdded = {
    game_id: string;
    color: Color;
    add_ms: number;
    /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
    moderator?: string | null;
};
/** The operator has given a player more time. */
type GameTimeAddedAppEvent = {
    type: "game.time_added";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: GameTimeAdded;
};
/** Pass `next` as `cursor` for the page after this one. A page of very long games may be short of `limit`. */
type GamesPage = {
    games: Array<Game>;
    next: string | null;
};
type GamesTurn = "mine" | "theirs";
type GamesView = "full" | "summary";
type Group = {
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
type GroupDeleted = {
    group_id: string;
};
/** The admin has deleted a group. `player.groups_changed` follows for each of its members. */
type GroupDeletedAppEvent = {
    type: "group.deleted";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: GroupDeleted;
};
/** A field that is left out stays as it is, so a new name opens no group. A new group restricts nothing. Where a player's groups disagree, the strictest holds. */
type GroupRequest = {
    name?: string | null;
    /** Its members meet, hear from and are seen by only those who share a closed group with them */
    closed?: boolean;
    /** Whether its members' games have chat */
    chat?: boolean;
    /** Whether its members may create tournaments and bulk pairings */
    may_organise?: boolean;
};
/** The admin has made or changed a group. */
type GroupUpdated = {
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
type GroupUpdatedAppEvent = {
    type: "group.updated";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: GroupUpdated;
};
type GroupsPage = {
    groups: Array<AdminGroup>;
    next: string | null;
};
/** A game that adds much to `z`. `heaviest_moves` are first choices of the engine's that are hard to find. */
type HeavyGame = {
    game_id: string;
    moves: number;
    top_moves: number;
    heaviest_moves: Array<HeavyMove>;
};
type HeavyMove = {
    /** Half-moves played in this game, whatever its first FEN says */
    ply: number;
    san: string;
};
/** Follows a token. `games` are the ids of the player's active games. Unless `token_expires_at` is null, the socket is closed at that time if it has sent no fresher token. */
type Hello = {
    type: "hello";
    player: Player;
    games: Array<string>;
    /** Unix time in milliseconds */
    now: number;
    token_expires_at: number | null;
};
/** The piece to move next. */
type Hint = {
    square: string;
    piece: string;
};
/** How many real players were measured with this engine, and how many of them had a `z` as high. */
type HonestPlayers = {
    measured: number;
    as_high: number;
};
type HouseRules = {
    default_visibility: Visibility;
    default_chat: ChatAudience;
    guests_play_rated: boolean;
    max_visibility: Visibility;
    max_chat: ChatAudience;
};
/** `moves` is the main line and `fen` its last position. With an `error`, they stop before the fault. */
type ImportedGame = {
    tags: Record<string, string>;
    moves: Array<PlayedMove>;
    /** It names an en passant square only when the capture is legal */
    fen: string | null;
    result: Result;
    error: string | null;
    warnings: Array<string>;
};
/** `encoding` is the one that the file was read in, by Python's name for it, such as `cp1251`. */
type ImportedGames = {
    games: Array<ImportedGame>;
    encoding: string;
};
/** The token is shown only here. */
type IssuedToken = {
    token: string;
    /** Unix time in milliseconds */
    expires_at: number;
};
type Judgement = "blunder" | "inaccuracy" | "mistake";
type KeyHolder = {
    /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
    moderator: string | null;
};
type Lapse = "aborted" | "left" | "stalled";
type Leader = {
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
type Leaderboard = {
    /** Each has its own ratings, and so has Chess960. `correspondence` is a game of days, or without a clock */
    speed: RatingCategory;
    players: Array<Leader>;
    next: string | null;
};
/** `rating` is on the scale of Stockfish's UCI_Elo, which is not a human one. */
type Level = {
    /** The computer's strength, from 1 to 10 */
    level: number;
    name: string;
    rating: number;
};
type Levels = {
    levels: Array<Level>;
};
type LiftedBan = {
    id: string;
    was_banned: boolean;
};
/** A public game has begun, or a public tournament has changed. It comes at most once in 5 s for each list. */
type ListChanged = {
    type: "list_changed";
    list: ListName;
};
type ListName = "games" | "tournaments";
/** One player, as `PUT /v1/admin/players/{id}` takes them. */
type ListedPlayer = {
    name?: string | null;
    ratings?: Partial<Record<RatingCategory, number | RatingRequest>> | null;
    groups?: Array<string> | null;
    /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
    metadata?: Record<string, unknown> | null;
    id: string;
};
/** `moves` counts the moves stored by the processes that are running now, so it falls when one stops. `moves_per_s` and `move_delay` cover about the last 10 s. While `complete` is false, a shard's counts are missing. */
type LiveFigures = {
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
type Match = {
    match: number | null;
    sides: Array<Side | null>;
    games: Array<Pairing>;
    score: Array<number>;
    winner: string | null;
    decided_by: DecidedBy | null;
    status: MatchStatus;
    third_place: boolean;
};
type MatchStatus = "over" | "playing" | "suspended" | "to_come";
type MergeRequest = {
    guest_token: string;
};
type Mode = "arranged" | "computer" | "friend" | "local" | "random" | "tournament";
type Move = {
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
type MoveDelay = {
    mean_ms: number;
    p50_ms: number;
    p99_ms: number;
};
type MoveEvent = {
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
type MoveFigures = {
    stored: number;
    per_s: number;
    delay_counts: Array<number>;
    delay_sum_ms: number;
};
/** `ply` is the number that the move will have, 1 for the first. With it, sending again is safe. */
type MoveRequest = {
    /** UCI or SAN, as people type it */
    move: string;
    /** The number that the move will have: 1 for the first */
    ply?: number | null;
    /** The game's `seq` as the sender saw it. If a takeback has come since, the command does nothing */
    seen?: number | null;
};
type NewGameMode = "computer" | "local";
/** `level` is 1 by default, and in a career the highest that is unlocked. */
type NewGameRequest = {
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
type NextRoundRequest = {
    round?: number | null;
};
/** The command with this `ref` is stored. `queued`: it waits for the matchmaker, and an event will tell. A seek or its cancellation also has the `status` and `game_id` that HTTP would answer. */
type Ok = {
    type: "ok";
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref: string | number | null;
    /** By default `false` */
    queued?: boolean;
    status?: string | null;
    game_id?: string | null;
};
type OrganiserKey = {
    key: string;
};
/** The `key` follows a `#` in the `url`, so that a browser sends it to no log. */
type OrganiserLink = {
    url: string;
    key: string;
};
/** How a game ended. Only a draw by repetition has `plies`, which lists the plies after which the position stood. Ply 0 is the start. Only a result that has replaced an earlier one has `corrected`. */
type Outcome = {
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
type OwnEntry = {
    state: EntrantState;
    game_id: string | null;
    round: number | null;
    board: number | null;
    points: number;
    byes: Array<number>;
    next_bye_points: number | null;
    team: TeamName | null;
};
type OwnGroups = {
    groups: Array<Group>;
};
/** One board of a round. A board whose player had left is a `forfeit` with no game. A bye has no `black`, and neither has a win by `forfeit` against an empty board. An arena's game that ends after its time is not `counted`, nor is one that is `annulled` because a player left a round robin early. `corrected` means that the organiser set the result. `match` is the number of the board's match in its round, and `team_board` its place between two teams. An arena's `early_draw` came before move 10, and scores nothing. */
type Pairing = {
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
type Ping = {
    type: "ping";
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
type PlayedMove = {
    /** Castling is `e1g1`, and king to rook in Chess960 */
    uci: string;
    san: string;
};
type Player = {
    id: string;
    name: string;
    /** A program that somebody runs, and that is marked as one */
    bot: boolean;
    ratings: Partial<Record<RatingCategory, Rating>>;
};
/** A player has been deleted. Their id is erased too, so this holds only its SHA-256, in hex. */
type PlayerDeleted = {
    id_sha256: string;
};
/** A player has been deleted. Their id is erased too, so this holds only its SHA-256, in hex. */
type PlayerDeletedAppEvent = {
    type: "player.deleted";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: PlayerDeleted;
};
/** The `blocks` and `reports` are those that the player made. The `games` are newest first, with their chat. */
type PlayerExport = {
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
type PlayerGroupsChanged = {
    player_id: string;
    groups: Array<string>;
};
/** A player is now in these `groups`, through the admin, a JWT's claim or a merge. */
type PlayerGroupsChangedAppEvent = {
    type: "player.groups_changed";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: PlayerGroupsChanged;
};
type PlayerList = {
    players: Array<ListedPlayer>;
};
/** A guest has signed in. Their games pass to the account `player_id`, and the guest is then erased. */
type PlayerMerged = {
    player_id: string;
    guest_id: string;
};
/** A guest has signed in. Their games pass to the account `player_id`, and the guest is then erased. */
type PlayerMergedAppEvent = {
    type: "player.merged";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: PlayerMerged;
};
/** The admin has made a token for a player. */
type PlayerTokenIssuedAppEvent = {
    type: "player.token_issued";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: TokenIssued;
};
/** The admin has ended all of a player's tokens and connections, or has replaced a named player's token. A restore repeats the event, with the first one's `revoked_at`. That is null in events from before 1.0.0. */
type PlayerTokensRevokedAppEvent = {
    type: "player.tokens_revoked";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: TokensRevoked;
};
/** The admin has registered or changed a player. It holds what was given, and null for the rest. */
type PlayerUpdated = {
    player_id: string;
    name: string | null;
    ratings: Partial<Record<RatingCategory, number>>;
    /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
    metadata?: Record<string, unknown> | null;
};
/** The admin has registered or changed a player. It holds what was given, and null for the rest. */
type PlayerUpdatedAppEvent = {
    type: "player.updated";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: PlayerUpdated;
};
type PodiumPlace = {
    rank: number;
    player: Entrant;
    points: number;
};
type Points = {
    white: number;
    black: number;
};
type Pong = {
    type: "pong";
    /** Unix time in milliseconds */
    now: number;
};
/** `guests` is false on a server that is only for its app's users. */
type Pools = {
    pools: Array<string>;
    guests: boolean;
};
type Position = {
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
type PositionRequest = {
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
type Preferences = {
    /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
    chat: boolean;
    /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
    visibility?: Visibility | null;
    chat_audience?: ChatAudience | null;
};
/** A field that is left out stays as it is. A null `visibility` or `chat_audience` restores the server's default. */
type PreferencesRequest = {
    /** Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice */
    chat?: boolean | null;
    /** `public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice */
    visibility?: Visibility | null;
    chat_audience?: ChatAudience | null;
};
/** A player has gone or come back. `claim_win_at` is set while the player to move is away. */
type PresenceEvent = {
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
type Problem = {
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
type Process = {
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
type Profile = {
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
type Profiles = {
    players: Array<Profile>;
};
/** Without a token, `streak` is null and `solved` is false. `given_up` is true if the player saw today's solution before solving it. Solving it then adds nothing to their streak. */
type Puzzle = {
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
type Queue = {
    filed: number;
    due: number;
    oldest_wait_ms: number;
};
/** The matchmaker has not answered yet. The result comes as an event. */
type Queued = {
    status: "queued";
};
type Rating = {
    rating: number;
    /** How uncertain the rating is (Glicko-2) */
    deviation: number;
    games: number;
    /** The rating is too uncertain to mean much: its `deviation` is over 110, or it rests on very short games or on newcomers */
    provisional: boolean;
};
type RatingCategory = "blitz" | "bullet" | "chess960" | "classical" | "correspondence" | "rapid";
type RatingChanges = {
    white: number;
    black: number;
};
/** `rating` is as it stood after a game or a day, which moved it by `change`. A day starts at `at`. */
type RatingPoint = {
    /** Unix time in milliseconds */
    at: number;
    rating: number;
    change: number;
};
/** What is left out stays as it is. A new rating has a `deviation` of 150. */
type RatingRequest = {
    rating: number;
    /** How uncertain the rating is (Glicko-2) */
    deviation?: number | null;
    games?: number | null;
};
type RatingsPage = {
    /** Each has its own ratings, and so has Chess960. `correspondence` is a game of days, or without a clock */
    speed: RatingCategory;
    ratings: Array<RatingPoint>;
    next: string | null;
};
type Reason = "abandoned" | "aborted" | "agreement" | "checkmate" | "dead_position" | "fifty_moves" | "fivefold_repetition" | "forfeit" | "insufficient_material" | "move_limit" | "resignation" | "ruling" | "seventy_five_moves" | "stalemate" | "threefold_repetition" | "timeout" | "timeout_vs_insufficient_material";
type RedisReport = {
    address: string;
    state: string;
    version: string;
    memory_bytes: number;
    risks: Array<string>;
};
type RegisteredPlayers = {
    players: Array<AdminPlayer>;
};
type Rematch = {
    type: "rematch";
    action: RematchAction;
    game_id: string;
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
type RematchAction = "accept" | "cancel" | "decline" | "offer";
type RematchDeclinedEvent = {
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
type RematchLapsedEvent = {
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
type RematchOfferedEvent = {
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
type RematchRequest = {
    action: RematchAction;
};
type RematchStartedEvent = {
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
type RenameRequest = {
    name?: string | null;
};
/** `reporter` and `player` are ids. A name is null once its player is deleted, and a deleted reporter's id is `anonymous`. `chat` is a copy of what `player` wrote. The copy is kept while the report is open, whoever or whatever is deleted. */
type Report = {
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
type ReportClosed = {
    report_id: string;
    player_id: string;
    note: string | null;
    /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
    moderator?: string | null;
};
/** The operator has dealt with a report. */
type ReportClosedAppEvent = {
    type: "report.closed";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: ReportClosed;
};
/** A player has reported another. */
type ReportFiled = {
    report_id: string;
    reporter_id: string;
    player_id: string;
    game_id: string | null;
    text: string;
};
/** A player has reported another. */
type ReportFiledAppEvent = {
    type: "report.filed";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: ReportFiled;
};
/** `player` is an id. With a `game_id`, they must have played in that game. */
type ReportRequest = {
    player: string;
    game_id?: string | null;
    text: string;
};
type ReportStatus = "closed" | "open";
type ReportsPage = {
    reports: Array<Report>;
    next: string | null;
};
type RequestedBye = {
    player: Entrant;
    points: number;
};
type Resign = {
    type: "resign";
    color?: Color | null;
    game_id: string;
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
type Result = "*" | "0-1" | "1-0" | "1/2-1/2";
/** An organiser has set the result of one of the player's boards. Read that board to see what counts. */
type ResultSet = {
    type: "result_set";
    tournament_id: string;
    round: number;
    board: number;
};
/** While it is pending, `engine` is null and `moves` is empty. */
type Review = {
    status: ReviewStatus;
    engine: string | null;
    accuracy: Accuracy;
    moves: Array<ReviewedMove>;
};
type ReviewStatus = "done" | "pending";
/** One of `cp` and `mate` is set: White's view after the move, in hundredths of a pawn or in moves to mate. `mate` is negative if Black mates, and 0 for the mating move. `best` is the best move that the player had. */
type ReviewedMove = {
    /** Half-moves played in this game, whatever its first FEN says */
    ply: number;
    cp: number | null;
    mate: number | null;
    /** UCI or SAN, as people type it */
    best: string;
    judgement: Judgement | null;
};
/** `game_id` is set once a guest has joined. */
type Room = {
    code: string;
    invite_url: string;
    /** Unix time in milliseconds */
    expires_at: number;
    host: Seat;
    settings: Settings;
    game_id: string | null;
};
type RoomList = {
    rooms: Array<Room>;
};
/** One round. In an arena, a round is the pairs that were made at once. Knockouts and teams have `matches`. */
type Round = {
    round: number;
    pairings: Array<Pairing>;
    byes: Array<RequestedBye>;
    matches: Array<Match>;
};
type RuledResult = "0-1" | "1-0" | "1/2-1/2" | "void";
/** The ruling that stands, which only the admin API shows. `moderator` is null if it was the admin's. */
type Ruling = {
    /** The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used */
    moderator: string | null;
    note: string;
};
/** No player is shown the `note`. */
type RulingRequest = {
    result: RuledResult;
    note?: string | null;
};
type Said = {
    game_id: string;
    /** The number of the event, which rises by one from 1 */
    seq: number;
    player: string;
    by: Color;
    text: string;
    /** Unix time in milliseconds */
    at: number;
};
type ScreeningStatus = "done" | "exempt" | "none" | "pending";
type Seat = {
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
type SeatRequest = {
    color?: Color | null;
};
/** The match comes as `game_started`. The seek lapses with the socket. */
type Seek = {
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
type SeekEnded = {
    type: "seek_ended";
};
/** With `bots`, a bot will do as an opponent. The game gets the stricter `visibility` and `chat` of the two seeks. */
type SeekRequest = {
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
type SeekStatus = {
    status: SeekStatusStatus;
    game_id?: string | null;
};
type SeekStatusStatus = "cancelled" | "matched" | "waiting";
type ServerMessage = Hello | Pong | Synced | GameStarted | ChallengeChanged | SeekEnded | ResultSet | GameNews | ListChanged | Ok | ErrorMessage;
/** `color` is the creator's. */
type Settings = {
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
type SettingsColor = "black" | "random" | "white";
/** `color` is the creator's. Without `time_control` there is no clock. */
type SettingsRequest = {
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
type SettledEvent = {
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
type SheetEntry = {
    round: number;
    board: number | null;
    opponent: number | null;
    color: Color | null;
    points: number | null;
    kind: SheetKind;
    game_id: string | null;
};
type SheetKind = "annulled" | "bye" | "early_draw" | "forfeit" | "game" | "requested_bye" | "uncounted";
/** A player in a match, or in a team event a team. `seed` is the pairing number. */
type Side = {
    id: string;
    name: string;
    seed: number;
};
type SignUpRequest = {
    name?: string | null;
};
/** One figure, and what honest players would average in the same positions, if that is known. `top_moves` is the share of moves that were the engine's first choice, and `hard_top_moves` the same where the engine needed more than a glance. `mean_loss` is in winning chances, which run from -1 to 1. `time_variation` is the standard deviation of a game's move times over their mean, in the median game. */
type Signal$1 = {
    name: SignalName;
    value: number;
    honest: number | null;
};
type SignalName = "hard_top_moves" | "mean_loss" | "time_variation" | "top_moves";
/** The token is shown only here. */
type SignedUp = {
    player: Player;
    token: string;
};
/** Replaces all that the client holds of this game. A takeback is also sent as a snapshot. */
type Snapshot = {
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
type Solution = {
    moves: Array<PlayedMove>;
    streak: number | null;
};
type Spectating = "after" | "delayed" | "live";
/** One row of the standings. `number` is the pairing number, as in the TRF. With `on_streak`, the player's next arena game counts double. A row is `level` with its neighbour if only the pairing number parts them. The games of an `annulled` player count for nobody. Ranks are shared only in a knockout, and among a team event's players. */
type Standing = {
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
type StandingsPage = {
    standings: Array<Standing>;
    next: string | null;
    final: boolean;
    note: string | null;
    /** The number of the event, which rises by one from 1 */
    seq: number;
    podium: Array<PodiumPlace>;
};
/** Always the first event. */
type Started = {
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
type Status = {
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
type StatusQueuesKey = "announce" | "archive" | "ban" | "bulk" | "commands" | "deadline" | "engine" | "enrol" | "entrants" | "erase" | "event" | "forget" | "group" | "merge" | "pairing" | "presence" | "redact" | "regroup" | "result" | "review" | "round" | "screen_asked" | "screen_event" | "screen_routine" | "settle" | "shelve" | "start" | "tournament" | "turn" | "void" | "webhook";
/** Pass `next` as `cursor` for the page after this one. A page of very long games may be short of `limit`. */
type SummariesPage = {
    games: Array<GameSummary>;
    next: string | null;
};
/** Ends the replay that a `watch` with `since` asked for. */
type Synced = {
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
type System = "arena" | "knockout" | "round_robin" | "swiss";
type Takeback = {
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
type TakebackAction = "accept" | "decline" | "offer";
type TakebackDeclinedEvent = {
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
type TakebackOfferedEvent = {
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
type TakebackRequest = {
    action: TakebackAction;
    /** The game's `ply` as the sender saw it */
    ply?: number | null;
    /** The game's `seq` as the sender saw it. If a takeback has come since, the command does nothing */
    seen?: number | null;
};
/** One team in the standings, with its `players` in board order. The other fields are as for a player. */
type Team = {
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
type TeamName = {
    id: string;
    name: string;
};
type TeamPlayer = {
    id: string;
    name: string;
    rating: number | null;
    state: EntrantState;
    points: number;
};
type TeamPodiumPlace = {
    rank: number;
    team: TeamName;
    match_points: number;
};
/** `players` are ids in board order, with the reserves last. Those who have not joined are entered. A `group` stands for its present members, by rating. What is left out stays as it is. */
type TeamRequest = {
    name?: string | null;
    players?: Array<string> | null;
    group?: string | null;
};
/** The teams, best first. The other fields are as in the standings. */
type Teams = {
    teams: Array<Team>;
    final: boolean;
    note: string | null;
    /** The number of the event, which rises by one from 1 */
    seq: number;
    podium: Array<TeamPodiumPlace>;
};
/** Where a game's time went. No clock runs before both sides have moved, so the first two rows charge nothing. `last_turn` is the turn in which the game ended, and null while it goes on or if a move ended it. `flag` is the same row, where the game's outcome is that time ran out. */
type TimeAccount = {
    moves: Array<TurnTime>;
    flag: TurnTime | null;
    last_turn: TurnTime | null;
};
/** Time not charged: for the player's network, the server's own delay, and outages with their grace. */
type TimeCredits = {
    lag_ms: number;
    server_ms: number;
    outage_ms: number;
};
/** The admin has made a token for a player. */
type TokenIssued = {
    player_id: string;
    /** Unix time in milliseconds */
    expires_at: number;
};
/** By default a token lasts 30 days. */
type TokenRequest = {
    ttl_ms?: number | null;
};
/** The admin has ended all of a player's tokens and connections, or has replaced a named player's token. A restore repeats the event, with the first one's `revoked_at`. That is null in events from before 1.0.0. */
type TokensRevoked = {
    player_id: string;
    revoked_at?: number | null;
};
type TouchCommand = {
    type: "touch";
    square: string;
    game_id: string;
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
type TouchRequest = {
    square: string;
};
/** A player has touched a piece, and cannot claim a draw on this move. `square` is the first piece touched, even when a second touch narrows `legal`. */
type TouchedEvent = {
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
type Tournament = {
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
type TournamentBoard = {
    id: string;
    round: number;
    board: number;
};
type TournamentChange = "called" | "cancelled" | "created" | "extended" | "final" | "finished" | "organisers" | "paired" | "renamed" | "settings" | "started" | "teams" | "waiting";
/** The tournament has changed. Read it again to see what is new. */
type TournamentChangedEvent = {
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
type TournamentChanges = {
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
type TournamentCheckRequest = {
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
type TournamentCorrectedAppEvent = {
    type: "tournament.corrected";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: TournamentCorrectedData;
};
/** A result or a disqualification has changed after `tournament.finished`. The podium is the one that holds now. */
type TournamentCorrectedData = {
    tournament_id: string;
    title: string;
    podium: Array<PodiumPlace>;
    team_podium?: Array<TeamPodiumPlace>;
    /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
    metadata?: Record<string, unknown> | null;
};
type TournamentEvent = TournamentSnapshot | TournamentPlayerEvent | TournamentRoundEvent | TournamentResultEvent | TournamentChangedEvent;
type TournamentEvents = {
    events: Array<TournamentEvent>;
    /** Unix time in milliseconds */
    now: number;
};
/** A tournament has finished or was cancelled, and awaits no more results. */
type TournamentFinishedAppEvent = {
    type: "tournament.finished";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: TournamentFinishedData;
};
/** A tournament has finished or was cancelled, and awaits no more results. */
type TournamentFinishedData = {
    tournament_id: string;
    title: string;
    cancelled: boolean;
    ended_by: EndReason | null;
    podium: Array<PodiumPlace>;
    team_podium?: Array<TeamPodiumPlace>;
    /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
    metadata?: Record<string, unknown> | null;
};
type TournamentGamesPage = {
    games: Array<GameSummary>;
    next: string | null;
};
type TournamentPhase = "entries" | "over" | "pairing" | "pause" | "playing" | "waiting";
/** A player has joined, left, returned or changed their byes, or has been disqualified or reinstated. A no-show may be announced only by the `tournament_result` of their game. */
type TournamentPlayerEvent = {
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
type TournamentRequest = {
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
type TournamentResultEvent = {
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
type TournamentResultSetAppEvent = {
    type: "tournament.result_set";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: TournamentResultSetData;
};
/** An organiser has set a board's result. The standings count it in place of the game's own. */
type TournamentResultSetData = {
    tournament_id: string;
    pairing: Pairing;
    /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
    metadata?: Record<string, unknown> | null;
};
/** The games of this round have been started. */
type TournamentRoundEvent = {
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
type TournamentRoundStartedAppEvent = {
    type: "tournament.round_started";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: TournamentRoundStartedData;
};
/** The games of a round have started. An arena has no such event. */
type TournamentRoundStartedData = {
    tournament_id: string;
    round: number;
    boards: number;
    /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
    metadata?: Record<string, unknown> | null;
};
/** A round's start is known, or has moved. An arena's start is its round 1. `players` has the ids of up to 100 who are expected in the round, and to whom this start is news. */
type TournamentRoundUpcomingAppEvent = {
    type: "tournament.round_upcoming";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: TournamentRoundUpcomingData;
};
/** A round's start is known, or has moved. An arena's start is its round 1. `players` has the ids of up to 100 who are expected in the round, and to whom this start is news. */
type TournamentRoundUpcomingData = {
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
type TournamentSnapshot = {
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
type TournamentStartedAppEvent = {
    type: "tournament.started";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: TournamentStartedData;
};
/** A tournament has started. */
type TournamentStartedData = {
    tournament_id: string;
    title: string;
    system: System;
    players: number;
    /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
    metadata?: Record<string, unknown> | null;
};
type TournamentStatus = "cancelled" | "created" | "finished" | "running";
type TournamentWarning = {
    code: string;
    detail: string;
};
type TournamentWarnings = {
    warnings: Array<TournamentWarning>;
};
/** Follow `next` until it is null: a page may be short. */
type TournamentsPage = {
    tournaments: Array<Tournament>;
    next: string | null;
};
/** One turn's time. `elapsed_ms` is `charged_ms` plus the credits. `left_ms` is the clock after the turn, including the increment and `added_ms`. Time that the admin gave is in the `added_ms` of that side's next row, or until then of their latest. With days for each move, `left_ms` after a timed move is the full time, plus any that was added later. */
type TurnTime = {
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
type TurnWaitingAppEvent = {
    type: "turn.waiting";
    /** The same in the feed and in `webhook-id`, and whenever it is read */
    id: string;
    timestamp: string;
    data: WaitingTurnData;
};
type Unblocked = {
    id: string;
};
type Unwatch = {
    type: "unwatch";
    game_id: string;
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
type UnwatchTournament = {
    type: "unwatch_tournament";
    tournament_id: string;
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
/** What is left out stays as it is. `groups` replaces all of the player's, and a null `metadata` removes it. `ratings` are by speed, or `chess960`. A rating that is given just as it was last time changes nothing, so a repeat never undoes a game's effect. */
type UserRequest = {
    name?: string | null;
    ratings?: Partial<Record<RatingCategory, number | RatingRequest>> | null;
    groups?: Array<string> | null;
    /** The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks */
    metadata?: Record<string, unknown> | null;
};
type Variant = "chess960" | "standard";
type Verdict = "clear" | "suspect" | "too_few_moves";
type Visibility = "private" | "public" | "unlisted";
/** `since` is the earliest time at which a game may have begun. 0 takes them all. */
type VoidGamesRequest = {
    /** Unix time in milliseconds */
    since: number;
};
/** `voided` counts the games that this request voided. If it is not `done`, the rest follow by themselves. */
type VoidedGames = {
    voided: number;
    done: boolean;
};
type WaitReason = "most_away" | "no_pairing" | "too_few_present";
/** `player` is the player to move. `reminder` marks a turn's second `turn.waiting`, shortly before a game of days is lost on time. */
type WaitingTurnData = {
    game_id: string;
    game: Game;
    pgn?: string | null;
    /** By default `false` */
    reminder?: boolean;
    player: Seat;
    color: Color;
};
/** Answered with a snapshot, or with the events after `since` and then `synced`. Live events follow. */
type Watch = {
    type: "watch";
    game_id: string;
    /** A cursor, or a bare `seq`. Without one that can be replayed, the answer is a snapshot */
    since?: string | number | null;
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
/** Asks for `list_changed` about these lists, in place of any asked for before. It lasts as long as the socket. */
type WatchLists = {
    type: "watch_lists";
    lists: Array<ListName>;
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
/** Answered with a snapshot, or with the events after `since`. Live events follow. `tournament_id` may also be the tournament's code. */
type WatchTournament = {
    type: "watch_tournament";
    tournament_id: string;
    /** A cursor, or a bare `seq`. Without one that can be replayed, the answer is a snapshot */
    since?: string | number | null;
    /** Chosen by the client. A command that has one gets exactly one `ok` or `error` with it */
    ref?: string | number | null;
};
type Webhook = GameStartedAppEvent | GameFinishedAppEvent | TurnWaitingAppEvent;
/** `pgn` comes with `game.finished`. `player` and `color`, who is to move, come with `turn.waiting`. `reminder` marks a turn's second `turn.waiting`, shortly before the time runs out in a game of days. */
type WebhookData = {
    game_id: string;
    game: Game;
    pgn?: string | null;
    player?: Seat | null;
    color?: Color | null;
    /** By default `false` */
    reminder?: boolean;
};

/** A refusal by the server, or a failure to reach it. */
declare class ArbiterError extends Error {
    /** The server's stable code, or "unreachable", "unexpected_answer", "seek_ended" or "closed". */
    code: string;
    /** Under a broad code such as "not_allowed", the stable name of the cause. */
    reason: string | undefined;
    /** All that the server said, with the values that go with `reason`. */
    problem: Partial<Problem>;
    constructor(code: string, detail?: string, problem?: Partial<Problem>);
}

interface SocketListener {
    onOpen(): void;
    onText(text: string): void;
    /** Also called if the socket never opens. */
    onClose(): void;
}
interface Socket {
    send(text: string): void;
    close(): void;
}
/** The part of an `AbortSignal` that the client uses. */
interface Signal {
    readonly aborted: boolean;
    addEventListener(type: "abort", listener: () => void): void;
    removeEventListener(type: "abort", listener: () => void): void;
}
interface HttpRequest {
    method: string;
    url: string;
    headers: Record<string, string>;
    body: string | undefined;
    /** The request must fail if the server is silent for this long. */
    patienceMs: number;
    signal: Signal | undefined;
}
interface HttpResponse {
    status: number;
    isJson: boolean;
    text: string;
}
interface Platform {
    openSocket(url: string, listener: SocketListener): Socket;
    /** Rejects if no whole answer comes. */
    sendRequest(request: HttpRequest): Promise<HttpResponse>;
    /** Returns a function that stops the timer. */
    startTimer(delayMs: number, action: () => void): () => void;
    /** Returns roughly the Unix time in milliseconds. It must not jump when somebody sets the device's date. */
    nowMs(): number;
    /** Returns a number from 0 up to 1. */
    random(): number;
    /** Takes an error that no caller waits for, such as one that a listener has thrown. */
    reportError(error: unknown): void;
}

/** The `detail` of each event. */
interface ArbiterEvents {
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
type ArbiterEventMap = {
    [Name in keyof ArbiterEvents]: {
        type: Name;
        detail: ArbiterEvents[Name];
    };
};
interface ListenerOptions {
    once?: boolean;
    signal?: Signal;
}
declare class Emitter {
    #private;
    addEventListener<Name extends keyof ArbiterEvents>(type: Name, listener: (event: ArbiterEventMap[Name]) => void, { once, signal }?: ListenerOptions): void;
    removeEventListener<Name extends keyof ArbiterEvents>(type: Name, listener: (event: ArbiterEventMap[Name]) => void): void;
    /** Yields the listeners of an event, but for those that are added or removed while it is told. */
    protected listenersOf(type: string): Generator<(event: never) => void, void, unknown>;
}

/** Returns a fresh token, or null if the player has signed out. If it throws, it is called again later. */
type RenewToken = () => Promise<string | null> | string | null;
declare class Tokens {
    #private;
    current: string | null;
    /** `onEnd` is called when the token has been dropped, and there is no other to be had. */
    constructor(token: string | null, renewToken: RenewToken | undefined, platform: Platform, onEnd: (error: ArbiterError) => void);
    get canRenew(): boolean;
    set(token: string | null): void;
    /** Returns the token to use. One that the server has refused is renewed first. */
    usable(): Promise<string | null>;
    /** All who ask at the same time share one call of the app's callback. */
    renew(): Promise<void>;
    noteAccepted(token: string | null): void;
    /** Returns whether a try with a renewed token is worthwhile. */
    noteRefused(token: string, error: ArbiterError): boolean;
}

interface RequestOptions {
    /** Parameters for the address. A null or undefined one is left out. */
    query?: Record<string, string | number | boolean | null | undefined>;
    signal?: Signal;
}
/** Hears what the answers show about the current token. */
interface HttpOwner {
    onBan(ban: ArbiterError): void;
    onSuccess(method: string, path: string): void;
}
declare class Http {
    #private;
    constructor(url: string, platform: Platform, tokens: Tokens, owner: HttpOwner);
    /** Tries again while the server is away. Every try has the same key, so a command takes effect once. */
    request<Answer>(method: string, path: string, body?: unknown, options?: RequestOptions): Promise<Answer>;
}

declare class Api {
    #private;
    constructor(http: Http);
    /** Become a guest. */
    signUp(body?: SignUpRequest): Promise<SignedUp>;
    /** Read several players, in the order asked. Those who do not exist are left out. */
    listPlayers(query: {
        ids: string;
    }): Promise<Profiles>;
    /** Read your name and ratings. */
    getMe(): Promise<Player>;
    /** Change your name. Games that have begun keep the old one. */
    renameMe(body?: RenameRequest): Promise<Player>;
    /** Delete yourself. Live games are resigned, and past ones become anonymous. */
    deleteMe(): Promise<Player>;
    /** List your games, newest first. */
    listMyGames(query?: {
        status?: GameStatus | null;
        cursor?: string | null;
        limit?: number;
        turn?: GamesTurn | null;
        view?: GamesView;
    }): Promise<GamesPage | SummariesPage>;
    /** Download all your games as one PGN, newest first. */
    exportMyGames(): Promise<string>;
    /** List the groups that you are in, by id. There are at most 100, and only the operator changes them. */
    listMyGroups(): Promise<OwnGroups>;
    /** List the highest rated players of one speed. Provisional ratings are left out, unless you ask for them. The members of a closed group, and that group's own leaderboard, are shown only with the token of one of them. Such a token is shown nobody else. */
    getLeaderboard(query?: {
        speed?: RatingCategory;
        provisional?: boolean;
        group?: string | null;
        limit?: number;
        cursor?: string | null;
    }): Promise<Leaderboard>;
    /** List the public games that are being played, newest first. A page may be short, or empty. */
    listPublicGames(query?: {
        cursor?: string | null;
        limit?: number;
        status?: "active";
    }): Promise<SummariesPage>;
    /** Start a game on one device, or against the computer. */
    createGame(body: NewGameRequest): Promise<Game>;
    /** Read a player's name and ratings, and whether they are online. */
    getPlayer(playerId: string): Promise<Profile>;
    /** List a player's public games, newest first. That player and the admin get all their games. A page may be short, or empty. */
    listPlayerGames(playerId: string, query?: {
        cursor?: string | null;
        limit?: number;
    }): Promise<SummariesPage>;
    /** List a player's rating in one speed, newest first. That player and the admin get the rating after each game. Anybody else gets it after each day. */
    listPlayerRatings(playerId: string, query?: {
        speed?: RatingCategory;
        cursor?: string | null;
        limit?: number;
    }): Promise<RatingsPage>;
    /** List the time controls in which a random opponent can be sought. */
    listPools(): Promise<Pools>;
    /** Open a room for a friend, who joins by its code or link. Unused, it lasts a day. */
    openRoom(body?: SettingsRequest): Promise<Room>;
    /** List your rooms that nobody has joined yet, newest first. There are at most 100. */
    listMyRooms(): Promise<RoomList>;
    /** Read a room, or wait until somebody joins it. */
    getRoom(code: string, query?: {
        wait?: number;
    }): Promise<Room>;
    /** Close your room, before anybody has joined. */
    closeRoom(code: string): Promise<Room>;
    /** Join a room, which starts its game. The same guest gets the same game again. */
    joinRoom(code: string): Promise<Game>;
    /** Challenge a player or a bot. Unanswered, a challenge lasts a day. */
    createChallenge(body: ChallengeRequest): Promise<Challenge>;
    /** List your pending challenges, sent and received, newest first. */
    listChallenges(): Promise<ChallengeList>;
    /** Read a challenge of yours, or wait until it is answered. The admin reads any, and is never kept waiting. */
    getChallenge(challengeId: string, query?: {
        wait?: number;
    }): Promise<Challenge>;
    /** Withdraw your challenge, before it is answered. */
    cancelChallenge(challengeId: string): Promise<Challenge>;
    /** Accept a challenge, which starts its game. */
    acceptChallenge(challengeId: string): Promise<Challenge>;
    /** Decline a challenge. */
    declineChallenge(challengeId: string, body?: DeclineRequest): Promise<Challenge>;
    /** Read a game. */
    getGame(gameId: string): Promise<Game>;
    /** Download a game as PGN, with its clock times. */
    exportGame(gameId: string, query?: {
        annotated?: boolean;
    }): Promise<string>;
    /** Ask whether you may write in a game's chat. To read the chat, use the game's `chat_lines`. */
    getChatRights(gameId: string): Promise<ChatRights>;
    /** Read where a game's time went: for each move what passed, what was charged, and what was given back. Time that was given back after a move shows in that move's row. When the game is over, each side's last `left_ms`, which may be in `last_turn`, is what their clock shows. */
    getTimes(gameId: string): Promise<TimeAccount>;
    /** Have a finished game of up to 600 plies analysed. It is done once, whoever asks and however often. One caller may wait for 10 reviews. An address has 600 tokens an hour, and a new review costs one for each 10 plies. */
    requestReview(gameId: string, query?: {
        wait?: number;
    }): Promise<Review>;
    /** Read a review that somebody has asked for, or wait until it is done. */
    getReview(gameId: string, query?: {
        wait?: number;
    }): Promise<Review>;
    /** Play moves from a position, and describe the result. Nothing is stored. The outcome is that of the last position: the moves may go on past a draw by rule. */
    describePosition(body?: PositionRequest): Promise<Position>;
    /** Read a PGN file of up to 2 MiB. A game that cannot be read has an `error`. Nothing is stored. The encoding is guessed, unless the `charset` of the `Content-Type` names it. */
    readPgn(text: string): Promise<ImportedGames>;
    /** List the computer's levels. */
    listLevels(): Promise<Levels>;
    /** Read how far up the ladder of the computer's levels you are. */
    getCareer(): Promise<Career>;
    /** Read a day's puzzle: a mate in two or three, with one solution. */
    getDailyPuzzle(query?: {
        date?: string | null;
    }): Promise<Puzzle>;
    /** Have your moves judged. Solving today's puzzle adds to your streak. */
    attemptPuzzle(puzzleId: string, body: AttemptRequest): Promise<Attempt>;
    /** Learn which piece to move. It costs no streak. */
    getHint(puzzleId: string, query?: {
        moves?: string | null;
    }): Promise<Hint>;
    /** Read the whole solution. Today's needs a token, and reading it before you solve it ends your streak. */
    getSolution(puzzleId: string): Promise<Solution>;
    /** Block a player. No seek, challenge, room or rematch brings you together, and you have no chat. They are not told. */
    blockPlayer(playerId: string): Promise<Block>;
    /** Unblock a player. */
    unblockPlayer(playerId: string): Promise<Unblocked>;
    /** List the players whom you have blocked, newest first. */
    listBlocks(query?: {
        cursor?: string | null;
        limit?: number;
    }): Promise<BlocksPage>;
    /** Report a player to the operator. They are not told. The same report again that day is stored once. */
    reportPlayer(body: ReportRequest): Promise<FiledReport>;
    /** Read your preferences. */
    getPreferences(): Promise<Preferences>;
    /** Turn chat off or on for yourself, or choose who watches your games and reads their chat. */
    changePreferences(body?: PreferencesRequest): Promise<Preferences>;
    /** Take over a guest's games, career, puzzles and blocks, and their ratings where you have none. The guest's token ends. A long history goes on moving after the answer. Sending it again is safe. */
    mergeGuest(body: MergeRequest): Promise<Player>;
    /** Create a tournament, which you organise and need not play in. Share its `invite_url`. */
    createTournament(body: TournamentRequest): Promise<Tournament>;
    /** List the public tournaments and your own, newest first. The admin sees all. */
    listTournaments(query?: {
        status?: TournamentStatus | null;
        mine?: boolean;
        cursor?: string | null;
        limit?: number;
    }): Promise<TournamentsPage>;
    /** Check a tournament's settings, for a form. Nothing is created. */
    checkTournament(body: TournamentCheckRequest): Promise<TournamentWarnings>;
    /** Read a tournament, with your own part in it. The code of a private one invites whoever has it. */
    getTournament(tournamentId: string): Promise<Tournament>;
    /** Change your tournament, or hold it. */
    changeTournament(tournamentId: string, body?: TournamentChanges): Promise<Tournament>;
    /** Cancel your tournament. Games in play go on. */
    cancelTournament(tournamentId: string): Promise<Tournament>;
    /** Start your tournament now. */
    startTournament(tournamentId: string): Promise<Tournament>;
    /** Pair the next round now, once the last has ended. If it is `waiting_for` players, it goes on without them. */
    startNextRound(tournamentId: string, body?: NextRoundRequest): Promise<Tournament>;
    /** Finish your tournament now. Games in play count when they end, except in an arena. */
    finishTournament(tournamentId: string): Promise<Tournament>;
    /** Make a link with which anybody becomes an organiser too. It ends the link before it. */
    createOrganiserLink(tournamentId: string): Promise<OrganiserLink>;
    /** Become an organiser, with the key of an organiser's link. Name a private tournament by its code. */
    becomeOrganiser(tournamentId: string, body: OrganiserKey): Promise<Tournament>;
    /** Take the role from a co-organiser. This ends the organiser's link too. */
    dismissOrganiser(tournamentId: string, playerId: string): Promise<Tournament>;
    /** Join a tournament, or return to it after a withdrawal or a no-show. */
    joinTournament(tournamentId: string): Promise<Tournament>;
    /** Be paired no more, until you join again. Your points stay, and a game in play goes on. */
    withdrawFromTournament(tournamentId: string): Promise<Tournament>;
    /** Sit out a round of a Swiss. It is worth half a point up to the tournament's `byes`, but not in the last round. */
    askForBye(tournamentId: string, body?: ByeRequest): Promise<Tournament>;
    /** Enter a player, who need never have made a request themselves. An organiser may do so only with `entry.by_organiser`. Only the admin brings back one who has left or was removed. */
    enterPlayer(tournamentId: string, playerId: string): Promise<Tournament>;
    /** Change the name under which a player is shown, or disqualify them. Both work after the end too. */
    changeEntrant(tournamentId: string, playerId: string, body?: EntrantChanges): Promise<Tournament>;
    /** Remove a player, who cannot join again. A game in play goes on. In a round robin their games may be annulled. */
    removePlayer(tournamentId: string, playerId: string): Promise<Tournament>;
    /** Read the standings, best first. They follow each result. */
    getStandings(tournamentId: string, query?: {
        cursor?: string | null;
        limit?: number;
        player?: string | null;
    }): Promise<StandingsPage>;
    /** Read the standings with every player's results. */
    getCrosstable(tournamentId: string, query?: {
        cursor?: string | null;
        limit?: number;
        player?: string | null;
    }): Promise<CrosstablePage>;
    /** Read a team event's standings, with each team's players. */
    getTeams(tournamentId: string): Promise<Teams>;
    /** Make or change a team. A new order counts from the next boards that are paired. */
    setTeam(tournamentId: string, teamId: string, body?: TeamRequest): Promise<Teams>;
    /** Remove a team. After the start it stays in the standings, and plays no more. */
    removeTeam(tournamentId: string, teamId: string): Promise<Teams>;
    /** Read a round's pairings and results. */
    getRound(tournamentId: string, round: number): Promise<Round>;
    /** Read a knockout's bracket, with the rounds to come. Before the start it shows the seeding as it stands. */
    getBracket(tournamentId: string): Promise<Bracket>;
    /** Read one board, with the result that the standings count. A game's `tournament` names its board. */
    getBoard(tournamentId: string, round: number, board: number): Promise<Pairing>;
    /** Set or correct a result, for the standings. A game that is still in play is ended. Ratings do not follow. */
    setBoardResult(tournamentId: string, round: number, board: number, body: BoardResultRequest): Promise<Pairing>;
    /** List the boards in play, by round and board. */
    listBoards(tournamentId: string, query?: {
        cursor?: string | null;
        limit?: number;
    }): Promise<BoardsPage>;
    /** List the games, by round and board. */
    listTournamentGames(tournamentId: string, query?: {
        cursor?: string | null;
        limit?: number;
        status?: GameStatus | null;
    }): Promise<TournamentGamesPage>;
    /** Download all games as one PGN, by round and board. `Result` is the one that the standings count. */
    exportTournamentGames(tournamentId: string): Promise<string>;
    /** Download FIDE's tournament report file, of a Swiss or a round robin. */
    exportTrf(tournamentId: string): Promise<string>;
    /** Download the standings, for a spreadsheet. */
    exportStandings(tournamentId: string): Promise<string>;
    /** Download a team event's standings, for a spreadsheet. */
    exportTeams(tournamentId: string): Promise<string>;
    /** Screen the best 500 of a finished tournament for engine use, as an organiser who did not play in it. An organiser may have 1,000 entrants screened a day. A `suspect` verdict opens a case for the moderators. */
    screenTournament(tournamentId: string, query?: {
        wait?: number;
        cursor?: string | null;
        limit?: number;
    }): Promise<EntrantScreenings>;
    /** Read the entrants' screenings, or wait until those on the page are done. */
    getTournamentFairPlay(tournamentId: string, query?: {
        wait?: number;
        cursor?: string | null;
        limit?: number;
    }): Promise<EntrantScreenings>;
}

type SeekSettings = Omit<Seek, "type" | "ref" | "since">;

interface ArbiterOptions {
    /** The server's address, as in "https://chess.example.org". */
    url: string;
    token?: string | null;
    /** Is called for a token if there is none, shortly before it expires, and when the server refuses it. */
    renewToken?: RenewToken;
    /** Replaces the socket, the HTTP call, the timers or the source of chance. */
    platform?: Partial<Platform>;
}
type OnError = (error: ArbiterError) => void;
/** One player's client. Each command is sent until it is answered, and rejects with an ArbiterError. */
declare class Arbiter$1 extends Emitter {
    #private;
    /** A method for each HTTP route: rooms, challenges, the computer, puzzles, tournaments and the rest. */
    readonly api: Api;
    constructor({ url, token, renewToken, platform }: ArbiterOptions);
    /** Whether the socket is open and, if there is a token, signed in. */
    get online(): boolean;
    /** The error that told of the player's ban, until a later call finds the ban lifted. */
    get banned(): ArbiterError | null;
    get token(): string | null;
    set token(token: string | null);
    /** The player's id, once the socket has signed in. */
    get playerId(): string | null;
    /** The server's time in Unix milliseconds, for `remainingMs`. */
    now(): number;
    /** Makes a guest, and plays as them. Keep the token, since it is their only way back. */
    signUp(name?: string): Promise<SignedUp>;
    /** Calls an HTTP route, and tries a few times more while the server is away. Returns JSON, or else text. */
    request<Answer = unknown>(method: string, path: string, body?: unknown, options?: RequestOptions): Promise<Answer>;
    /** Opens the socket, or checks at once that it still works. Call this when the network changes. */
    connect(): void;
    /** Closes the socket once the player's last move is stored, so that the server can have them notified. */
    enterBackground(): void;
    /** Reconnects, and resumes every watch and the seek. */
    enterForeground(): void;
    /** Says that the player has left the board but not the app, or is back. Their opponent sees them as gone. */
    setAway(isAway: boolean): void;
    /** Ends every watch, command and seek. Later ones fail too, unless `connect` is called. */
    close(): void;
    /** Looks for an opponent, across reconnects. Rejects with the code "seek_ended" if the seek is cancelled. */
    findGame(settings: SeekSettings): Promise<Game>;
    /** Like `findGame`, but resolves once the seek stands. The event "game_started" or "seek_ended" follows. */
    seek(settings: SeekSettings): Promise<void>;
    /** Ends the seek. If it has just been matched, its game still comes as "game_started". */
    cancelSeek(): Promise<Ok | undefined>;
    /** Calls `onChange` with the whole Game, now and after each event. Returns a function that ends the watch. */
    watch(gameId: string, onChange: (game: Game, event: GameEvent | Synced) => void, onError?: OnError): () => void;
    /**
     * Calls `onTurn` once for each turn of the player's, in all their games, also those that start later.
     * Returns a function that stops it.
     */
    watchTurns(onTurn: (game: Game) => unknown): () => void;
    /**
     * Calls `onChange` with the whole Tournament and the events since its last call: now, and then about once a
     * second while it changes, or less often in a large field. Returns a function that ends the watch.
     */
    watchTournament(idOrCode: string, onChange: (tournament: Tournament, events: TournamentEvent[]) => void, onError?: OnError): () => undefined;
    /** Plays a move, in UCI or SAN, as the next move of `game`. It is refused if the game has moved on. */
    move(game: Game, move: string): Promise<Ok>;
    /** `ply` is the number that the move will have, so that it is played once however often it is sent. */
    move(gameId: string, move: string, ply: number): Promise<Ok>;
    /** Offers, answers or claims a draw. In a watched game, a resent copy cannot act in a later position. */
    draw(gameId: string, action?: DrawAction): Promise<Ok>;
    /** Asks for a takeback, or answers. In a watched game this takes effect once, even on a double click. */
    takeback(gameId: string, action?: TakebackAction): Promise<Ok>;
    rematch(gameId: string, action?: RematchAction): Promise<Ok>;
    /** Resigns. A game on one device needs the `color` that resigns. */
    resign(gameId: string, color?: Color): Promise<Ok>;
    abort(gameId: string): Promise<Ok>;
    claimWin(gameId: string): Promise<Ok>;
    touch(gameId: string, square: string): Promise<Ok>;
    chat(gameId: string, text: string): Promise<Ok>;
    /** Asks for the event "list_changed" about these public lists. Ask again at each "online". */
    watchLists(lists: ListName[]): Promise<Ok | undefined>;
    /** Sends any socket command. Resolves with nothing if a later command has taken its place. */
    send(command: ClientMessage): Promise<Ok | undefined>;
}

/** Returns the Game after one of its events. */
declare function applyEvent(game: Game, event: GameEvent | Synced): Game;
/**
 * Returns what one side's clock shows at the server's time `nowMs`. After an outage, `clock.at` lies in the
 * future.
 */
declare function remainingMs(clock: Clock, color: Color, nowMs: number): number;

declare class Arbiter extends Arbiter$1 {
    /** `url` is by default the origin that served the module. */
    constructor({ url, ...options }?: Partial<ArbiterOptions>);
}

export { Api, Arbiter, ArbiterError, applyEvent, remainingMs };
export type { Abort, Accuracy, AddTimeRequest, AddedTime, AdminGames, AdminGroup, AdminPlayer, AdminPlayers, AnyAppEvent, ArbiterEventMap, ArbiterOptions, ArchiveStatus, ArrangedGameRequest, Attempt, AttemptRequest, AttemptStatus, Auth, Away, Ban, BanLifted, BanLiftedAppEvent, BanRequest, BanScope, BanSet, BanSetAppEvent, BansPage, Block, BlocksPage, BoardResult, BoardResultRequest, BoardsPage, Bracket, BracketRound, ByeRequest, CanMate, CancelSeek, Career, Case, CaseClosed, CaseClosedAppEvent, CaseKind, CaseOpened, CaseOpenedAppEvent, CasesPage, Challenge, ChallengeChanged, ChallengeCreated, ChallengeCreatedAppEvent, ChallengeDeclined, ChallengeDeclinedAppEvent, ChallengeList, ChallengeRequest, ChallengeStatus, Chat, ChatAudience, ChatDeleted, ChatDeletedAppEvent, ChatEvent, ChatLine, ChatPage, ChatPosted, ChatPostedAppEvent, ChatRequest, ChatRights, ClaimWin, ClientMessage, Clock, ClockEvent, CloseCaseRequest, CloseReportRequest, Color, CommandRefusedEvent, Conduct, CorrectedEvent, CrosstablePage, CrosstableRow, DecidedBy, DeclineReason, DeclineRequest, DeletedLine, Draw, DrawAction, DrawDeclinedEvent, DrawOfferedEvent, DrawRequest, Draws, EndReason, Entrant, EntrantChanges, EntrantScreening, EntrantScreenings, EntrantScreeningsStatus, EntrantState, EntryConditions, EntryConditionsView, ErrorMessage, Events, ExportedBan, ExportedBlock, ExportedBulk, ExportedConduct, ExportedEvent, ExportedGroup, ExportedInvitation, ExportedInvitationKind, ExportedLapse, ExportedPlayer, ExportedRating, ExportedReport, ExportedTournament, FairPlay, FeedPage, FeedStatus, Figures, FiledReport, FinishedEvent, FinishedGameData, Game, GameCorrected, GameCorrectedAppEvent, GameEvent, GameFinishedAppEvent, GameNews, GameNewsKind, GameRuled, GameRuledAppEvent, GameStarted, GameStartedAppEvent, GameStatus, GameSummary, GameTimeAdded, GameTimeAddedAppEvent, GamesPage, GamesTurn, GamesView, Group, GroupDeleted, GroupDeletedAppEvent, GroupRequest, GroupUpdated, GroupUpdatedAppEvent, GroupsPage, HeavyGame, HeavyMove, Hello, Hint, HonestPlayers, HouseRules, HttpRequest, HttpResponse, ImportedGame, ImportedGames, IssuedToken, Judgement, KeyHolder, Lapse, Leader, Leaderboard, Level, Levels, LiftedBan, ListChanged, ListName, ListedPlayer, LiveFigures, Match, MatchStatus, MergeRequest, Mode, Move, MoveDelay, MoveEvent, MoveFigures, MoveRequest, NewGameMode, NewGameRequest, NextRoundRequest, Ok, OrganiserKey, OrganiserLink, Outcome, OwnEntry, OwnGroups, Pairing, Ping, Platform, PlayedMove, Player, PlayerDeleted, PlayerDeletedAppEvent, PlayerExport, PlayerGroupsChanged, PlayerGroupsChangedAppEvent, PlayerList, PlayerMerged, PlayerMergedAppEvent, PlayerTokenIssuedAppEvent, PlayerTokensRevokedAppEvent, PlayerUpdated, PlayerUpdatedAppEvent, PodiumPlace, Points, Pong, Pools, Position, PositionRequest, Preferences, PreferencesRequest, PresenceEvent, Problem, Process, Profile, Profiles, Puzzle, Queue, Queued, Rating, RatingCategory, RatingChanges, RatingPoint, RatingRequest, RatingsPage, Reason, RedisReport, RegisteredPlayers, Rematch, RematchAction, RematchDeclinedEvent, RematchLapsedEvent, RematchOfferedEvent, RematchRequest, RematchStartedEvent, RenameRequest, Report, ReportClosed, ReportClosedAppEvent, ReportFiled, ReportFiledAppEvent, ReportRequest, ReportStatus, ReportsPage, RequestedBye, Resign, Result, ResultSet, Review, ReviewStatus, ReviewedMove, Room, RoomList, Round, RuledResult, Ruling, RulingRequest, Said, ScreeningStatus, Seat, SeatRequest, Seek, SeekEnded, SeekRequest, SeekSettings, SeekStatus, SeekStatusStatus, ServerMessage, Settings, SettingsColor, SettingsRequest, SettledEvent, SheetEntry, SheetKind, Side, SignUpRequest, Signal$1 as Signal, SignalName, SignedUp, Snapshot, Socket, SocketListener, Solution, Spectating, Standing, StandingsPage, Started, Status, StatusQueuesKey, SummariesPage, Synced, System, Takeback, TakebackAction, TakebackDeclinedEvent, TakebackOfferedEvent, TakebackRequest, Team, TeamName, TeamPlayer, TeamPodiumPlace, TeamRequest, Teams, TimeAccount, TimeCredits, TokenIssued, TokenRequest, TokensRevoked, TouchCommand, TouchRequest, TouchedEvent, Tournament, TournamentBoard, TournamentChange, TournamentChangedEvent, TournamentChanges, TournamentCheckRequest, TournamentCorrectedAppEvent, TournamentCorrectedData, TournamentEvent, TournamentEvents, TournamentFinishedAppEvent, TournamentFinishedData, TournamentGamesPage, TournamentPhase, TournamentPlayerEvent, TournamentRequest, TournamentResultEvent, TournamentResultSetAppEvent, TournamentResultSetData, TournamentRoundEvent, TournamentRoundStartedAppEvent, TournamentRoundStartedData, TournamentRoundUpcomingAppEvent, TournamentRoundUpcomingData, TournamentSnapshot, TournamentStartedAppEvent, TournamentStartedData, TournamentStatus, TournamentWarning, TournamentWarnings, TournamentsPage, TurnTime, TurnWaitingAppEvent, Unblocked, Unwatch, UnwatchTournament, UserRequest, Variant, Verdict, Visibility, VoidGamesRequest, VoidedGames, WaitReason, WaitingTurnData, Watch, WatchLists, WatchTournament, Webhook, WebhookData };
