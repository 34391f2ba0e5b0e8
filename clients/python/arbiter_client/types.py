"""The shapes of the server's JSON. A newer server may add fields, values and types of event.

Generated from the server's descriptions by `make clients`. Do not edit.
"""

from typing import Any, Literal, NotRequired, TypedDict


class Accuracy(TypedDict):
    """Null while the review is pending, and for a side that never moved."""

    white: float | None
    black: float | None


class AdminGroup(TypedDict):
    """`players` is how many members it has."""

    id: str
    name: str | None
    closed: bool
    """Its members meet, hear from and are seen by only those who share a closed group with them"""
    chat: bool
    """Whether its members' games have chat"""
    may_organise: bool
    """Whether its members may create tournaments and bulk pairings"""
    players: int


class ArchiveStatus(TypedDict):
    database: str | None
    games: int
    backlog: int
    warning: str | None


class AttemptRequest(TypedDict):
    """The solver's own moves so far, without the replies."""

    moves: list[str]


AttemptStatus = Literal["continue", "solved", "wrong"]


class Auth(TypedDict):
    """Signs the socket in, or renews its token before that expires."""

    type: Literal["auth"]
    token: str
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class Away(TypedDict):
    """While `away` is true, this socket does not make its player present, so an opponent may claim the win."""

    type: Literal["away"]
    away: bool
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class BanLifted(TypedDict):
    """The operator has lifted a ban, or it has `expired`."""

    player_id: str
    expired: bool
    moderator: NotRequired[str | None]
    """The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used"""


BanScope = Literal["all", "chat", "rated"]


class Block(TypedDict):
    """`id` and `name` are the blocked player's. `name` is null once they are gone."""

    id: str
    name: str | None
    blocked_at: int
    """Unix time in milliseconds"""


BoardResult = Literal["0-0", "0-1", "1-0", "1/2-1/2"]


class ByeRequest(TypedDict):
    """The bye is for `round`, by default the next. `cancel` takes the request back."""

    round: NotRequired[int | None]
    cancel: NotRequired[bool]
    """By default `false`"""


class CanMate(TypedDict):
    """False only when it is proved that no series of legal moves lets that side give mate."""

    white: bool
    black: bool


class CancelSeek(TypedDict):
    type: Literal["cancel_seek"]
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class Career(TypedDict):
    """`unlocked` is the highest level that a career game may have."""

    unlocked: int
    beaten: list[int]


class CaseClosed(TypedDict):
    """A moderator has dealt with a case."""

    case_id: str
    player_id: str
    note: str | None
    moderator: str | None
    """The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used"""


CaseKind = Literal["boosting", "engine", "sandbagging"]

ChallengeStatus = Literal["accepted", "cancelled", "declined", "expired", "pending"]


class Chat(TypedDict):
    """The same `text` with the same `ref` is stored once in a game, so sending it again is safe."""

    type: Literal["chat"]
    text: str
    game_id: str
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


ChatAudience = Literal["everyone", "off", "players"]


class ChatDeleted(TypedDict):
    """The operator has deleted a line of chat."""

    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    moderator: NotRequired[str | None]
    """The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used"""


class ChatRequest(TypedDict):
    text: str


class ChatRights(TypedDict):
    """If `may_write` is false, `reason` and `detail` are those with which a line would be refused."""

    may_write: bool
    reason: str | None
    detail: str | None


class CloseCaseRequest(TypedDict):
    note: NotRequired[str | None]


class CloseReportRequest(TypedDict):
    note: NotRequired[str | None]


Color = Literal["black", "white"]


class Conduct(TypedDict):
    """How the player's last ten games against strangers ended, and their last ten rated games. A short game has at most 20 plies. `cooling_until` is set while they may not seek."""

    games_with_strangers: int
    aborted: int
    left: int
    stalled: int
    rated_games: int
    short_wins: int
    short_losses: int
    cooling_until: int | None


DecidedBy = Literal["armageddon", "bye", "disqualification", "next_round", "score"]

DeclineReason = Literal[
    "casual",
    "generic",
    "later",
    "no_bot",
    "only_bot",
    "rated",
    "standard",
    "time_control",
    "too_fast",
    "too_slow",
    "variant",
]


class DeletedLine(TypedDict):
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""


DrawAction = Literal["accept", "claim", "decline", "offer"]

Draws = Literal["automatic", "claim"]

EndReason = Literal[
    "completed", "game_limit", "idle", "no_pairing", "organiser", "time_up", "too_few_players"
]


class Entrant(TypedDict):
    """A player or an organiser. `name` is as it was at the start, with a number if two entrants share it."""

    id: str
    name: str


class EntrantChanges(TypedDict):
    """A player who is `disqualified` is paired no more, is listed last, and is on no podium."""

    name: NotRequired[str | None]
    disqualified: NotRequired[bool | None]


EntrantScreeningsStatus = Literal["done", "none", "pending"]

EntrantState = Literal[
    "bye", "disqualified", "eliminated", "paused", "playing", "removed", "waiting", "withdrawn"
]


class EntryConditions(TypedDict):
    min_rating: int | None
    max_rating: int | None
    groups: list[str]
    by_organiser: bool


class EntryConditionsView(TypedDict):
    min_rating: int | None
    max_rating: int | None
    groups: list[str]
    by_organiser: bool


class ErrorMessage(TypedDict):
    """A refusal. The socket stays open."""

    type: Literal["error"]
    ref: str | int | None
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""
    code: str
    detail: str
    reason: NotRequired[str]
    """The cause, under a broad `code`. The introduction lists them, and releases add more"""
    field: NotRequired[str]
    """The field, parameter or header at fault, such as `tags.Event`"""
    limit: NotRequired[int]
    """The most that is allowed"""
    limit_bytes: NotRequired[int]
    """The largest size that is allowed"""
    wait_ms: NotRequired[int]
    """How long to wait before trying again"""
    wait_moves: NotRequired[int]
    """How many moves of your own to make before trying again"""
    until: NotRequired[int]
    """When the refusal's cause ends, in Unix milliseconds"""
    ban_reason: NotRequired[str]
    """What the moderator wrote for the banned player"""
    game_id: NotRequired[str]
    """The game concerned"""
    player_id: NotRequired[str]
    """The player whom the refusal is about"""
    round: NotRequired[int]
    """The number of a tournament's round, from 1"""
    players: NotRequired[int]
    """A number of players"""
    rating: NotRequired[int]
    """The rating that a condition names"""
    games: NotRequired[int]
    """A number of games"""
    row: NotRequired[int]
    """The number of a list's row, from 1, as a spreadsheet shows it"""


class ExportedBlock(TypedDict):
    id: str
    blocked_at: int
    """Unix time in milliseconds"""


class ExportedBulk(TypedDict):
    id: str
    scheduled_at: int
    """Unix time in milliseconds"""
    game_ids: list[str]


class ExportedEvent(TypedDict):
    """An event of the feed that names the player."""

    id: str
    type: str
    timestamp: str
    data: dict[str, Any]


class ExportedGroup(TypedDict):
    id: str
    name: str | None


ExportedInvitationKind = Literal["challenge", "room"]


class ExportedRating(TypedDict):
    rating: float
    deviation: float
    """How uncertain the rating is (Glicko-2)"""
    volatility: float
    games: int


class ExportedReport(TypedDict):
    player: str
    game_id: str | None
    text: str
    created_at: int
    """Unix time in milliseconds"""


class ExportedTournament(TypedDict):
    """`points` is null for an organiser who did not play, and so is `entered_as` if they created the tournament."""

    id: str
    name: str
    created_at: int
    """Unix time in milliseconds"""
    organiser: bool
    entered_as: str | None
    points: float | None
    team: str | None
    """The name of the player's team"""
    disqualified: bool


class FeedStatus(TypedDict):
    """The app events that wait in Redis to be written to the event feed."""

    backlog: int
    oldest_wait_ms: int
    warning: str | None


class FiledReport(TypedDict):
    id: str
    player: str
    game_id: str | None
    text: str
    created_at: int
    """Unix time in milliseconds"""


GameNewsKind = Literal["rematch_offered", "result"]

GameStatus = Literal["active", "finished"]

GamesTurn = Literal["mine", "theirs"]

GamesView = Literal["full", "summary"]


class Group(TypedDict):
    id: str
    name: str | None
    closed: bool
    """Its members meet, hear from and are seen by only those who share a closed group with them"""
    chat: bool
    """Whether its members' games have chat"""
    may_organise: bool
    """Whether its members may create tournaments and bulk pairings"""


class GroupDeleted(TypedDict):
    """The admin has deleted a group. `player.groups_changed` follows for each of its members."""

    group_id: str


class GroupRequest(TypedDict):
    """A field that is left out stays as it is, so a new name opens no group. A new group restricts nothing. Where a player's groups disagree, the strictest holds."""

    name: NotRequired[str | None]
    closed: NotRequired[bool]
    """Its members meet, hear from and are seen by only those who share a closed group with them"""
    chat: NotRequired[bool]
    """Whether its members' games have chat"""
    may_organise: NotRequired[bool]
    """Whether its members may create tournaments and bulk pairings"""


class GroupUpdated(TypedDict):
    """The admin has made or changed a group."""

    group_id: str
    name: str | None
    closed: bool
    """Its members meet, hear from and are seen by only those who share a closed group with them"""
    chat: bool
    """Whether its members' games have chat"""
    may_organise: bool
    """Whether its members may create tournaments and bulk pairings"""


class HeavyMove(TypedDict):
    ply: int
    """Half-moves played in this game, whatever its first FEN says"""
    san: str


class Hint(TypedDict):
    """The piece to move next."""

    square: str
    piece: str


class HonestPlayers(TypedDict):
    """How many real players were measured with this engine, and how many of them had a `z` as high."""

    measured: int
    as_high: int


class IssuedToken(TypedDict):
    """The token is shown only here."""

    token: str
    expires_at: int
    """Unix time in milliseconds"""


Judgement = Literal["blunder", "inaccuracy", "mistake"]


class KeyHolder(TypedDict):
    moderator: str | None
    """The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used"""


Lapse = Literal["aborted", "left", "stalled"]


class Leader(TypedDict):
    id: str
    name: str
    bot: bool
    """A program that somebody runs, and that is marked as one"""
    rating: int
    deviation: int
    """How uncertain the rating is (Glicko-2)"""
    games: int
    provisional: bool
    """The rating is too uncertain to mean much: its `deviation` is over 110, or it rests on very short games or on newcomers"""


class Level(TypedDict):
    """`rating` is on the scale of Stockfish's UCI_Elo, which is not a human one."""

    level: int
    """The computer's strength, from 1 to 10"""
    name: str
    rating: int


class LiftedBan(TypedDict):
    id: str
    was_banned: bool


ListName = Literal["games", "tournaments"]

MatchStatus = Literal["over", "playing", "suspended", "to_come"]


class MergeRequest(TypedDict):
    guest_token: str


Mode = Literal["arranged", "computer", "friend", "local", "random", "tournament"]


class Move(TypedDict):
    type: Literal["move"]
    move: str
    """UCI or SAN, as people type it"""
    ply: NotRequired[int | None]
    """The number that the move will have: 1 for the first"""
    seen: NotRequired[int | None]
    """The game's `seq` as the sender saw it. If a takeback has come since, the command does nothing"""
    game_id: str
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class MoveDelay(TypedDict):
    """The time from taking up a move to having stored and sent it. A percentile is the upper bound of its histogram bucket, and is at most 2,500."""

    mean_ms: float
    p50_ms: float
    p99_ms: float


class MoveFigures(TypedDict):
    """One process's moves. `stored` counts from its start, and the rest cover its last few sign-ins."""

    stored: int
    per_s: float
    delay_counts: list[int]
    delay_sum_ms: float


class MoveRequest(TypedDict):
    """`ply` is the number that the move will have, 1 for the first. With it, sending again is safe."""

    move: str
    """UCI or SAN, as people type it"""
    ply: NotRequired[int | None]
    """The number that the move will have: 1 for the first"""
    seen: NotRequired[int | None]
    """The game's `seq` as the sender saw it. If a takeback has come since, the command does nothing"""


NewGameMode = Literal["computer", "local"]


class NextRoundRequest(TypedDict):
    """With the number of the `round` that is meant, sending again is safe."""

    round: NotRequired[int | None]


class Ok(TypedDict):
    """The command with this `ref` is stored. `queued`: it waits for the matchmaker, and an event will tell. A seek or its cancellation also has the `status` and `game_id` that HTTP would answer."""

    type: Literal["ok"]
    ref: str | int | None
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""
    queued: NotRequired[bool]
    """By default `false`"""
    status: NotRequired[str | None]
    game_id: NotRequired[str | None]


class OrganiserKey(TypedDict):
    key: str


class OrganiserLink(TypedDict):
    """The `key` follows a `#` in the `url`, so that a browser sends it to no log."""

    url: str
    key: str


class Ping(TypedDict):
    """Answered with `pong`."""

    type: Literal["ping"]
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class PlayedMove(TypedDict):
    uci: str
    """Castling is `e1g1`, and king to rook in Chess960"""
    san: str


class PlayerDeleted(TypedDict):
    """A player has been deleted. Their id is erased too, so this holds only its SHA-256, in hex."""

    id_sha256: str


class PlayerGroupsChanged(TypedDict):
    """A player is now in these `groups`, through the admin, a JWT's claim or a merge."""

    player_id: str
    groups: list[str]


class PlayerMerged(TypedDict):
    """A guest has signed in. Their games pass to the account `player_id`, and the guest is then erased."""

    player_id: str
    guest_id: str


class Points(TypedDict):
    white: float
    black: float


class Pong(TypedDict):
    type: Literal["pong"]
    now: int
    """Unix time in milliseconds"""


class Pools(TypedDict):
    """`guests` is false on a server that is only for its app's users."""

    pools: list[str]
    guests: bool


class Problem(TypedDict):
    """`code`, `reason` and the reason's values are stable, for programs. `detail` names the cause, for people."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    reason: NotRequired[str]
    """The cause, under a broad `code`. The introduction lists them, and releases add more"""
    field: NotRequired[str]
    """The field, parameter or header at fault, such as `tags.Event`"""
    limit: NotRequired[int]
    """The most that is allowed"""
    limit_bytes: NotRequired[int]
    """The largest size that is allowed"""
    wait_ms: NotRequired[int]
    """How long to wait before trying again"""
    wait_moves: NotRequired[int]
    """How many moves of your own to make before trying again"""
    until: NotRequired[int]
    """When the refusal's cause ends, in Unix milliseconds"""
    ban_reason: NotRequired[str]
    """What the moderator wrote for the banned player"""
    game_id: NotRequired[str]
    """The game concerned"""
    player_id: NotRequired[str]
    """The player whom the refusal is about"""
    round: NotRequired[int]
    """The number of a tournament's round, from 1"""
    players: NotRequired[int]
    """A number of players"""
    rating: NotRequired[int]
    """The rating that a condition names"""
    games: NotRequired[int]
    """A number of games"""
    row: NotRequired[int]
    """The number of a list's row, from 1, as a spreadsheet shows it"""


class Queue(TypedDict):
    filed: int
    due: int
    oldest_wait_ms: int


class Queued(TypedDict):
    """The matchmaker has not answered yet. The result comes as an event."""

    status: Literal["queued"]


class Rating(TypedDict):
    rating: int
    deviation: int
    """How uncertain the rating is (Glicko-2)"""
    games: int
    provisional: bool
    """The rating is too uncertain to mean much: its `deviation` is over 110, or it rests on very short games or on newcomers"""


RatingCategory = Literal["blitz", "bullet", "chess960", "classical", "correspondence", "rapid"]


class RatingChanges(TypedDict):
    white: int
    black: int


class RatingPoint(TypedDict):
    """`rating` is as it stood after a game or a day, which moved it by `change`. A day starts at `at`."""

    at: int
    """Unix time in milliseconds"""
    rating: int
    change: int


class RatingRequest(TypedDict):
    """What is left out stays as it is. A new rating has a `deviation` of 150."""

    rating: int
    deviation: NotRequired[int | None]
    """How uncertain the rating is (Glicko-2)"""
    games: NotRequired[int | None]


Reason = Literal[
    "abandoned",
    "aborted",
    "agreement",
    "checkmate",
    "dead_position",
    "fifty_moves",
    "fivefold_repetition",
    "forfeit",
    "insufficient_material",
    "move_limit",
    "resignation",
    "ruling",
    "seventy_five_moves",
    "stalemate",
    "threefold_repetition",
    "timeout",
    "timeout_vs_insufficient_material",
]


class RedisReport(TypedDict):
    address: str
    state: str
    version: str
    memory_bytes: int
    risks: list[str]


RematchAction = Literal["accept", "cancel", "decline", "offer"]


class RematchStartedEvent(TypedDict):
    type: Literal["rematch_started"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    rematch_game: str
    """The id of the next game"""
    at: int
    """Unix time in milliseconds"""


class RenameRequest(TypedDict):
    name: NotRequired[str | None]


class ReportClosed(TypedDict):
    """The operator has dealt with a report."""

    report_id: str
    player_id: str
    note: str | None
    moderator: NotRequired[str | None]
    """The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used"""


class ReportFiled(TypedDict):
    """A player has reported another."""

    report_id: str
    reporter_id: str
    player_id: str
    game_id: str | None
    text: str


class ReportRequest(TypedDict):
    """`player` is an id. With a `game_id`, they must have played in that game."""

    player: str
    game_id: NotRequired[str | None]
    text: str


ReportStatus = Literal["closed", "open"]

Result = Literal["*", "0-1", "1-0", "1/2-1/2"]


class ResultSet(TypedDict):
    """An organiser has set the result of one of the player's boards. Read that board to see what counts."""

    type: Literal["result_set"]
    tournament_id: str
    round: int
    board: int


ReviewStatus = Literal["done", "pending"]

RuledResult = Literal["0-1", "1-0", "1/2-1/2", "void"]


class Ruling(TypedDict):
    """The ruling that stands, which only the admin API shows. `moderator` is null if it was the admin's."""

    moderator: str | None
    """The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used"""
    note: str


ScreeningStatus = Literal["done", "exempt", "none", "pending"]


class Seat(TypedDict):
    id: str
    name: str
    rating: int | None
    """As the game began"""
    computer: bool
    """The server's own engine"""
    bot: bool
    """A program that somebody runs, and that is marked as one"""


class SeekEnded(TypedDict):
    """This socket's seek has lapsed, or another connection has cancelled or replaced it. The message comes within 5 s."""

    type: Literal["seek_ended"]


SeekStatusStatus = Literal["cancelled", "matched", "waiting"]

SettingsColor = Literal["black", "random", "white"]

SheetKind = Literal["annulled", "bye", "early_draw", "forfeit", "game", "requested_bye", "uncounted"]


class Side(TypedDict):
    """A player in a match, or in a team event a team. `seed` is the pairing number."""

    id: str
    name: str
    seed: int


class SignUpRequest(TypedDict):
    name: NotRequired[str | None]


SignalName = Literal["hard_top_moves", "mean_loss", "time_variation", "top_moves"]

Spectating = Literal["after", "delayed", "live"]


class Started(TypedDict):
    """Always the first event."""

    type: Literal["started"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    at: int
    """Unix time in milliseconds"""


StatusQueuesKey = Literal[
    "announce",
    "archive",
    "ban",
    "bulk",
    "commands",
    "deadline",
    "engine",
    "enrol",
    "entrants",
    "erase",
    "event",
    "forget",
    "group",
    "merge",
    "pairing",
    "presence",
    "redact",
    "regroup",
    "result",
    "review",
    "round",
    "screen_asked",
    "screen_event",
    "screen_routine",
    "settle",
    "shelve",
    "start",
    "tournament",
    "turn",
    "void",
    "webhook",
]

System = Literal["arena", "knockout", "round_robin", "swiss"]

TakebackAction = Literal["accept", "decline", "offer"]


class TeamName(TypedDict):
    id: str
    name: str


class TeamRequest(TypedDict):
    """`players` are ids in board order, with the reserves last. Those who have not joined are entered. A `group` stands for its present members, by rating. What is left out stays as it is."""

    name: NotRequired[str | None]
    players: NotRequired[list[str] | None]
    group: NotRequired[str | None]


class TimeCredits(TypedDict):
    """Time not charged: for the player's network, the server's own delay, and outages with their grace."""

    lag_ms: int
    server_ms: int
    outage_ms: int


class TokenIssued(TypedDict):
    """The admin has made a token for a player."""

    player_id: str
    expires_at: int
    """Unix time in milliseconds"""


class TokenRequest(TypedDict):
    """By default a token lasts 30 days."""

    ttl_ms: NotRequired[int | None]


class TokensRevoked(TypedDict):
    """The admin has ended all of a player's tokens and connections, or has replaced a named player's token. A restore repeats the event, with the first one's `revoked_at`. That is null in events from before 1.0.0."""

    player_id: str
    revoked_at: NotRequired[int | None]


class TouchCommand(TypedDict):
    type: Literal["touch"]
    square: str
    game_id: str
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class TouchRequest(TypedDict):
    square: str


class TournamentBoard(TypedDict):
    """A game's place in a tournament. `id` is the tournament's id."""

    id: str
    round: int
    board: int


TournamentChange = Literal[
    "called",
    "cancelled",
    "created",
    "extended",
    "final",
    "finished",
    "organisers",
    "paired",
    "renamed",
    "settings",
    "started",
    "teams",
    "waiting",
]

TournamentPhase = Literal["entries", "over", "pairing", "pause", "playing", "waiting"]


class TournamentRoundEvent(TypedDict):
    """The games of this round have been started."""

    type: Literal["tournament_round"]
    tournament_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since`"""
    at: int
    """Unix time in milliseconds"""
    round: int
    boards: int


class TournamentRoundStartedData(TypedDict):
    """The games of a round have started. An arena has no such event."""

    tournament_id: str
    round: int
    boards: int
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""


class TournamentRoundUpcomingData(TypedDict):
    """A round's start is known, or has moved. An arena's start is its round 1. `players` has the ids of up to 100 who are expected in the round, and to whom this start is news."""

    tournament_id: str
    title: str
    round: int
    players: list[str]
    starts_at: int
    """Unix time in milliseconds"""
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""


TournamentStatus = Literal["cancelled", "created", "finished", "running"]


class TournamentWarning(TypedDict):
    code: str
    detail: str


class Unblocked(TypedDict):
    id: str


class Unwatch(TypedDict):
    type: Literal["unwatch"]
    game_id: str
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class UnwatchTournament(TypedDict):
    type: Literal["unwatch_tournament"]
    tournament_id: str
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


Variant = Literal["chess960", "standard"]

Verdict = Literal["clear", "suspect", "too_few_moves"]

Visibility = Literal["private", "public", "unlisted"]


class VoidGamesRequest(TypedDict):
    """`since` is the earliest time at which a game may have begun. 0 takes them all."""

    since: int
    """Unix time in milliseconds"""


class VoidedGames(TypedDict):
    """`voided` counts the games that this request voided. If it is not `done`, the rest follow by themselves."""

    voided: int
    done: bool


WaitReason = Literal["most_away", "no_pairing", "too_few_present"]


class Watch(TypedDict):
    """Answered with a snapshot, or with the events after `since` and then `synced`. Live events follow."""

    type: Literal["watch"]
    game_id: str
    since: NotRequired[str | int | None]
    """A cursor, or a bare `seq`. Without one that can be replayed, the answer is a snapshot"""
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class WatchTournament(TypedDict):
    """Answered with a snapshot, or with the events after `since`. Live events follow. `tournament_id` may also be the tournament's code."""

    type: Literal["watch_tournament"]
    tournament_id: str
    since: NotRequired[str | int | None]
    """A cursor, or a bare `seq`. Without one that can be replayed, the answer is a snapshot"""
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class Abort(TypedDict):
    type: Literal["abort"]
    color: NotRequired[Color | None]
    game_id: str
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class AddTimeRequest(TypedDict):
    color: Color
    add_ms: int


class AddedTime(TypedDict):
    color: Color
    ms: int


class Ban(TypedDict):
    """`id` is the player's. `name` is null while they have no account. `created_at` is null for a very old ban."""

    id: str
    name: str | None
    scope: BanScope
    reason: str | None
    until: int | None
    created_at: int | None
    moderator: str | None
    """The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used"""


class BanLiftedAppEvent(TypedDict):
    """The operator has lifted a ban, or it has `expired`."""

    type: Literal["ban.lifted"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: BanLifted


class BanRequest(TypedDict):
    """The player is shown the `reason`. Without `until` the ban lasts until it is lifted."""

    scope: NotRequired[BanScope]
    """By default `\"all\"`"""
    reason: NotRequired[str | None]
    until: NotRequired[int | None]


class BanSet(TypedDict):
    """The operator has banned a player, or changed their ban."""

    player_id: str
    scope: BanScope
    reason: str | None
    until: int | None
    moderator: NotRequired[str | None]
    """The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used"""


class BlocksPage(TypedDict):
    blocks: list[Block]
    next: str | None


class BoardResultRequest(TypedDict):
    """`0-0` gives neither a point. With `forfeit`, the game counts as not played, for pairing and tie-breaks."""

    result: BoardResult
    forfeit: NotRequired[bool]
    """By default `false`"""


class CaseClosedAppEvent(TypedDict):
    """A moderator has dealt with a case."""

    type: Literal["case.closed"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: CaseClosed


class CaseOpened(TypedDict):
    """A player's games are worth a moderator's look. Nothing has been done to the player."""

    case_id: str
    player_id: str
    kind: CaseKind


class ChatDeletedAppEvent(TypedDict):
    """The operator has deleted a line of chat."""

    type: Literal["chat.deleted"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: ChatDeleted


class ChatEvent(TypedDict):
    """A line of chat. Show nothing if `text` is empty: the line was deleted, or is not for this reader."""

    type: Literal["chat"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    by: Color
    text: str
    at: int
    """Unix time in milliseconds"""


class ChatLine(TypedDict):
    """A line of chat. `seq` is that of its `chat` event."""

    seq: int
    """The number of the event, which rises by one from 1"""
    by: Color
    text: str
    at: int
    """Unix time in milliseconds"""


class ClaimWin(TypedDict):
    type: Literal["claim_win"]
    color: NotRequired[Color | None]
    game_id: str
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class Clock(TypedDict):
    """Both clocks as of `at`. To show the running clock, subtract `max(0, now - at)` from its time."""

    white_ms: int
    black_ms: int
    running: Color | None
    at: int
    """Unix time in milliseconds"""


class CommandRefusedEvent(TypedDict):
    """A queued command failed, or a move was refused as a possible late copy of one that was taken back. With the reason `position_in_play` the computer waits, because its opponent has this position in a live game. `code` and `reason` are an error's, without the reason's values."""

    type: Literal["command_refused"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    by: Color
    command: str
    code: str
    reason: NotRequired[str]
    at: int
    """Unix time in milliseconds"""


class DeclineRequest(TypedDict):
    """`rated`, `casual` and `standard` name what the player would accept."""

    reason: NotRequired[DeclineReason]
    """By default `\"generic\"`"""


class Draw(TypedDict):
    type: Literal["draw"]
    action: DrawAction
    ply: NotRequired[int | None]
    """The last ply that the sender saw, or the next"""
    move: NotRequired[str | None]
    game_id: str
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class DrawDeclinedEvent(TypedDict):
    type: Literal["draw_declined"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    by: Color
    at: int
    """Unix time in milliseconds"""


class DrawOfferedEvent(TypedDict):
    type: Literal["draw_offered"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    by: Color
    at: int
    """Unix time in milliseconds"""


class DrawRequest(TypedDict):
    """`ply` is the last ply that the sender saw, or the next. `move` goes only with a claim."""

    action: DrawAction
    ply: NotRequired[int | None]
    """The last ply that the sender saw, or the next"""
    move: NotRequired[str | None]


class ExportedBan(TypedDict):
    scope: BanScope
    reason: str | None
    until: int | None


class ExportedInvitation(TypedDict):
    """A room or a challenge that names the player. A room's `id` is its code."""

    kind: ExportedInvitationKind
    id: str


class ExportedLapse(TypedDict):
    game_id: str
    kind: Lapse


class GameNews(TypedDict):
    """The opponent has offered a rematch, or a game has a result that the player may have missed. That is a ruling, a correction, or the end of a game of days or without a clock. Watch the game for the details. Recent news is repeated after each `hello`, so an offer may have ended. A result has the instant `at` which it came about, so that you can show each one once."""

    type: Literal["game_news"]
    game_id: str
    kind: GameNewsKind
    at: int | None


class GameRuled(TypedDict):
    """The operator has decided a game. `game.finished` or `game.corrected` follows."""

    game_id: str
    result: RuledResult
    note: str
    moderator: NotRequired[str | None]
    """The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used"""


class GameTimeAdded(TypedDict):
    """The operator has given a player more time."""

    game_id: str
    color: Color
    add_ms: int
    moderator: NotRequired[str | None]
    """The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used"""


class GroupDeletedAppEvent(TypedDict):
    """The admin has deleted a group. `player.groups_changed` follows for each of its members."""

    type: Literal["group.deleted"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: GroupDeleted


class GroupUpdatedAppEvent(TypedDict):
    """The admin has made or changed a group."""

    type: Literal["group.updated"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: GroupUpdated


class GroupsPage(TypedDict):
    groups: list[AdminGroup]
    next: str | None


class HeavyGame(TypedDict):
    """A game that adds much to `z`. `heaviest_moves` are first choices of the engine's that are hard to find."""

    game_id: str
    moves: int
    top_moves: int
    heaviest_moves: list[HeavyMove]


class Levels(TypedDict):
    levels: list[Level]


class ListChanged(TypedDict):
    """A public game has begun, or a public tournament has changed. It comes at most once in 5 s for each list."""

    type: Literal["list_changed"]
    list: ListName


class OwnGroups(TypedDict):
    groups: list[Group]


class PlayerDeletedAppEvent(TypedDict):
    """A player has been deleted. Their id is erased too, so this holds only its SHA-256, in hex."""

    type: Literal["player.deleted"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: PlayerDeleted


class PlayerGroupsChangedAppEvent(TypedDict):
    """A player is now in these `groups`, through the admin, a JWT's claim or a merge."""

    type: Literal["player.groups_changed"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: PlayerGroupsChanged


class PlayerMergedAppEvent(TypedDict):
    """A guest has signed in. Their games pass to the account `player_id`, and the guest is then erased."""

    type: Literal["player.merged"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: PlayerMerged


class PlayerTokenIssuedAppEvent(TypedDict):
    """The admin has made a token for a player."""

    type: Literal["player.token_issued"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: TokenIssued


class PlayerTokensRevokedAppEvent(TypedDict):
    """The admin has ended all of a player's tokens and connections, or has replaced a named player's token. A restore repeats the event, with the first one's `revoked_at`. That is null in events from before 1.0.0."""

    type: Literal["player.tokens_revoked"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: TokensRevoked


class PlayerUpdated(TypedDict):
    """The admin has registered or changed a player. It holds what was given, and null for the rest."""

    player_id: str
    name: str | None
    ratings: dict[RatingCategory, int]
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""


class PodiumPlace(TypedDict):
    rank: int
    player: Entrant
    points: float


class PresenceEvent(TypedDict):
    """A player has gone or come back. `claim_win_at` is set while the player to move is away."""

    type: Literal["presence"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    by: Color
    present: bool
    claim_win_at: int | None
    """From when the opponent of an absent player to move may claim the win, in Unix milliseconds"""
    at: int
    """Unix time in milliseconds"""


class Puzzle(TypedDict):
    """Without a token, `streak` is null and `solved` is false. `given_up` is true if the player saw today's solution before solving it. Solving it then adds nothing to their streak."""

    id: str
    date: str
    fen: str
    """It names an en passant square only when the capture is legal"""
    turn: Color
    legal: list[str]
    """The legal moves in UCI, with all four promotions. Empty once the game is over"""
    checkers: list[str]
    """The squares of the pieces that give check"""
    mate_in: int
    streak: int | None
    solved: bool
    given_up: bool


class Rematch(TypedDict):
    type: Literal["rematch"]
    action: RematchAction
    game_id: str
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class RematchDeclinedEvent(TypedDict):
    type: Literal["rematch_declined"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    by: Color
    at: int
    """Unix time in milliseconds"""


class RematchLapsedEvent(TypedDict):
    """One of the players started another game. `by` had made the offer."""

    type: Literal["rematch_lapsed"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    by: Color
    at: int
    """Unix time in milliseconds"""


class RematchOfferedEvent(TypedDict):
    type: Literal["rematch_offered"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    by: Color
    at: int
    """Unix time in milliseconds"""


class RematchRequest(TypedDict):
    """`cancel` withdraws your own offer, if it still stands. The event is `rematch_lapsed`."""

    action: RematchAction


class ReportClosedAppEvent(TypedDict):
    """The operator has dealt with a report."""

    type: Literal["report.closed"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: ReportClosed


class ReportFiledAppEvent(TypedDict):
    """A player has reported another."""

    type: Literal["report.filed"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: ReportFiled


class RequestedBye(TypedDict):
    player: Entrant
    points: float


class Resign(TypedDict):
    type: Literal["resign"]
    color: NotRequired[Color | None]
    game_id: str
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class ReviewedMove(TypedDict):
    """One of `cp` and `mate` is set: White's view after the move, in hundredths of a pawn or in moves to mate. `mate` is negative if Black mates, and 0 for the mating move. `best` is the best move that the player had."""

    ply: int
    """Half-moves played in this game, whatever its first FEN says"""
    cp: int | None
    mate: int | None
    best: str
    """UCI or SAN, as people type it"""
    judgement: Judgement | None


class RulingRequest(TypedDict):
    """No player is shown the `note`."""

    result: RuledResult
    note: NotRequired[str | None]


class Said(TypedDict):
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    player: str
    by: Color
    text: str
    at: int
    """Unix time in milliseconds"""


class SeatRequest(TypedDict):
    """Resigning a local game needs `color`."""

    color: NotRequired[Color | None]


class SeekStatus(TypedDict):
    """The status is `cancelled` in answer to a cancellation, or if another request cancelled a held seek."""

    status: SeekStatusStatus
    game_id: NotRequired[str | None]


class SettledEvent(TypedDict):
    """Ratings and career are now up to date."""

    type: Literal["settled"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    rating_changes: RatingChanges | None
    """Set once a rated game is settled"""
    at: int
    """Unix time in milliseconds"""


class Signal(TypedDict):
    """One figure, and what honest players would average in the same positions, if that is known. `top_moves` is the share of moves that were the engine's first choice, and `hard_top_moves` the same where the engine needed more than a glance. `mean_loss` is in winning chances, which run from -1 to 1. `time_variation` is the standard deviation of a game's move times over their mean, in the median game."""

    name: SignalName
    value: float
    honest: float | None


class Solution(TypedDict):
    """The solver's moves, with the best defence between them."""

    moves: list[PlayedMove]
    streak: int | None


class Takeback(TypedDict):
    type: Literal["takeback"]
    action: TakebackAction
    ply: NotRequired[int | None]
    """The game's `ply` as the sender saw it"""
    seen: NotRequired[int | None]
    """The game's `seq` as the sender saw it. If a takeback has come since, the command does nothing"""
    game_id: str
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class TakebackDeclinedEvent(TypedDict):
    type: Literal["takeback_declined"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    by: Color
    at: int
    """Unix time in milliseconds"""


class TakebackOfferedEvent(TypedDict):
    """The offer stands until it is answered, or until anybody moves."""

    type: Literal["takeback_offered"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    by: Color
    at: int
    """Unix time in milliseconds"""


class TakebackRequest(TypedDict):
    """With `ply` or `seen`, sending again is safe. If both players offer, the takeback is agreed."""

    action: TakebackAction
    ply: NotRequired[int | None]
    """The game's `ply` as the sender saw it"""
    seen: NotRequired[int | None]
    """The game's `seq` as the sender saw it. If a takeback has come since, the command does nothing"""


class TeamPlayer(TypedDict):
    id: str
    name: str
    rating: int | None
    state: EntrantState
    points: float


class TeamPodiumPlace(TypedDict):
    rank: int
    team: TeamName
    match_points: float


class TouchedEvent(TypedDict):
    """A player has touched a piece, and cannot claim a draw on this move. `square` is the first piece touched, even when a second touch narrows `legal`."""

    type: Literal["touched"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    by: Color
    square: str
    legal: list[str]
    """The legal moves in UCI, with all four promotions. Empty once the game is over"""
    at: int
    """Unix time in milliseconds"""


class TournamentChangedEvent(TypedDict):
    """The tournament has changed. Read it again to see what is new."""

    type: Literal["tournament_changed"]
    tournament_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since`"""
    at: int
    """Unix time in milliseconds"""
    change: TournamentChange


class TournamentRoundStartedAppEvent(TypedDict):
    """The games of a round have started. An arena has no such event."""

    type: Literal["tournament.round_started"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: TournamentRoundStartedData


class TournamentRoundUpcomingAppEvent(TypedDict):
    """A round's start is known, or has moved. An arena's start is its round 1. `players` has the ids of up to 100 who are expected in the round, and to whom this start is news."""

    type: Literal["tournament.round_upcoming"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: TournamentRoundUpcomingData


class TournamentStartedData(TypedDict):
    """A tournament has started."""

    tournament_id: str
    title: str
    system: System
    players: int
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""


class TournamentWarnings(TypedDict):
    warnings: list[TournamentWarning]


class WatchLists(TypedDict):
    """Asks for `list_changed` about these lists, in place of any asked for before. It lasts as long as the socket."""

    type: Literal["watch_lists"]
    lists: list[ListName]
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class AdminPlayer(TypedDict):
    """A player, with what only the operator is told. A moderator gets neither `groups` nor `metadata`."""

    id: str
    name: str
    bot: bool
    """A program that somebody runs, and that is marked as one"""
    ratings: dict[RatingCategory, Rating]
    created_at: int
    """Unix time in milliseconds"""
    guest: bool
    banned: bool
    groups: NotRequired[list[str]]
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""


class Attempt(TypedDict):
    """`reply` is the best defence to the last move, and `fen` the position after it."""

    status: AttemptStatus
    reply: PlayedMove | None
    fen: str
    """It names an en passant square only when the capture is legal"""
    legal: list[str]
    """The legal moves in UCI, with all four promotions. Empty once the game is over"""
    checkers: list[str]
    """The squares of the pieces that give check"""
    streak: int | None


class BanSetAppEvent(TypedDict):
    """The operator has banned a player, or changed their ban."""

    type: Literal["ban.set"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: BanSet


class BansPage(TypedDict):
    bans: list[Ban]
    next: str | None


class CaseOpenedAppEvent(TypedDict):
    """A player's games are worth a moderator's look. Nothing has been done to the player."""

    type: Literal["case.opened"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: CaseOpened


class ChallengeCreated(TypedDict):
    """A player has challenged another. An open challenge has no `challenger` or `opponent` yet."""

    challenge_id: str
    creator_id: str
    challenger: Seat | None
    opponent: Seat | None
    time_control: str | None
    """Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock"""
    rated: bool
    variant: Variant
    expires_at: int
    """Unix time in milliseconds"""


class ChallengeDeclined(TypedDict):
    """A challenge was declined by its `opponent`, or for them when they were banned, merged or set a block."""

    challenge_id: str
    challenger: Seat
    opponent: Seat
    decline_reason: DeclineReason


class ChatPage(TypedDict):
    """One request searches at most 200 games, so a page may be short or empty, and still have a `next`."""

    chat: list[Said]
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    next: str | None


class ChatPosted(TypedDict):
    """A player has written in a game's chat. `seq` is the line's event in that game."""

    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    player: Seat
    color: Color
    text: str


class ExportedConduct(TypedDict):
    """The latest games against strangers that the player aborted, left or stalled in, and their last cool-down."""

    lapses: list[ExportedLapse]
    cool_down_ends_at: int | None


class GameRuledAppEvent(TypedDict):
    """The operator has decided a game. `game.finished` or `game.corrected` follows."""

    type: Literal["game.ruled"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: GameRuled


class GameTimeAddedAppEvent(TypedDict):
    """The operator has given a player more time."""

    type: Literal["game.time_added"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: GameTimeAdded


class HouseRules(TypedDict):
    default_visibility: Visibility
    default_chat: ChatAudience
    guests_play_rated: bool
    max_visibility: Visibility
    max_chat: ChatAudience


class ImportedGame(TypedDict):
    """`moves` is the main line and `fen` its last position. With an `error`, they stop before the fault."""

    tags: dict[str, str]
    moves: list[PlayedMove]
    fen: str | None
    """It names an en passant square only when the capture is legal"""
    result: Result
    error: str | None
    warnings: list[str]


class Leaderboard(TypedDict):
    speed: RatingCategory
    """Each has its own ratings, and so has Chess960. `correspondence` is a game of days, or without a clock"""
    players: list[Leader]
    next: str | None


class ListedPlayer(TypedDict):
    """One player, as `PUT /v1/admin/players/{id}` takes them."""

    name: NotRequired[str | None]
    ratings: NotRequired[dict[RatingCategory, int | RatingRequest] | None]
    groups: NotRequired[list[str] | None]
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""
    id: str


class OwnEntry(TypedDict):
    """The caller's own part in the tournament. The state `paused` follows a no-show, and joining again ends it. `byes` are the rounds that the caller has asked to sit out, and `next_bye_points` is what one more would be worth in the next round that is open."""

    state: EntrantState
    game_id: str | None
    round: int | None
    board: int | None
    points: float
    byes: list[int]
    next_bye_points: float | None
    team: TeamName | None


class Player(TypedDict):
    id: str
    name: str
    bot: bool
    """A program that somebody runs, and that is marked as one"""
    ratings: dict[RatingCategory, Rating]


class PlayerUpdatedAppEvent(TypedDict):
    """The admin has registered or changed a player. It holds what was given, and null for the rest."""

    type: Literal["player.updated"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: PlayerUpdated


class PositionRequest(TypedDict):
    fen: NotRequired[str | None]
    """It names an en passant square only when the capture is legal"""
    variant: NotRequired[Variant]
    """By default `\"standard\"`"""
    draws: NotRequired[Draws]
    """Whether a third repetition and fifty moves end the game at once, or must be claimed. By default `\"automatic\"`"""
    moves: NotRequired[list[str]]
    include: NotRequired[list[Literal["can_mate"]]]


class Preferences(TypedDict):
    """While `chat` is false, neither you nor your opponent can write in a game of yours. `visibility` and `chat_audience`, if set, are the default `visibility` and `chat` of the games that you start. No rematch of yours is more open than these preferences."""

    chat: bool
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    visibility: NotRequired[Visibility | None]
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    chat_audience: NotRequired[ChatAudience | None]


class PreferencesRequest(TypedDict):
    """A field that is left out stays as it is. A null `visibility` or `chat_audience` restores the server's default."""

    chat: NotRequired[bool | None]
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    visibility: NotRequired[Visibility | None]
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    chat_audience: NotRequired[ChatAudience | None]


class Profile(TypedDict):
    """A player as others see them. `online`: they hold a connection, or made a request in the last 10 s."""

    id: str
    name: str
    bot: bool
    """A program that somebody runs, and that is marked as one"""
    ratings: dict[RatingCategory, Rating]
    guest: bool
    online: bool
    created_at: int
    """Unix time in milliseconds"""


class RatingsPage(TypedDict):
    speed: RatingCategory
    """Each has its own ratings, and so has Chess960. `correspondence` is a game of days, or without a clock"""
    ratings: list[RatingPoint]
    next: str | None


class Seek(TypedDict):
    """The match comes as `game_started`. The seek lapses with the socket."""

    type: Literal["seek"]
    time_control: str
    """Minutes and increment seconds, or days for each move, as in `3d`"""
    rated: NotRequired[bool]
    """By default `false`"""
    bots: NotRequired[bool]
    """By default `false`"""
    visibility: NotRequired[Visibility | None]
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    chat: NotRequired[ChatAudience | None]
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    since: NotRequired[int | None]
    """A cursor, or a bare `seq`. Without one that can be replayed, the answer is a snapshot"""
    ref: NotRequired[str | int | None]
    """Chosen by the client. A command that has one gets exactly one `ok` or `error` with it"""


class SeekRequest(TypedDict):
    """With `bots`, a bot will do as an opponent. The game gets the stricter `visibility` and `chat` of the two seeks."""

    time_control: str
    """Minutes and increment seconds, or days for each move, as in `3d`"""
    rated: NotRequired[bool]
    """By default `false`"""
    bots: NotRequired[bool]
    """By default `false`"""
    visibility: NotRequired[Visibility | None]
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    chat: NotRequired[ChatAudience | None]
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    since: NotRequired[int | None]
    """A cursor, or a bare `seq`. Without one that can be replayed, the answer is a snapshot"""


class SheetEntry(TypedDict):
    """One player's round. `opponent` is a pairing number. `points` is null until the result is known."""

    round: int
    board: int | None
    opponent: int | None
    color: Color | None
    points: float | None
    kind: SheetKind
    game_id: str | None


class Synced(TypedDict):
    """Ends the replay that a `watch` with `since` asked for."""

    type: Literal["synced"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    clock: Clock | None
    """Null in a game without a clock"""
    now: int
    """Unix time in milliseconds"""


class Team(TypedDict):
    """One team in the standings, with its `players` in board order. The other fields are as for a player."""

    id: str
    name: str
    rank: int
    number: int
    rating: int | None
    match_points: float
    game_points: float
    tiebreaks: dict[str, float]
    players: list[TeamPlayer]
    level: bool
    """The computer's strength, from 1 to 10"""
    annulled: bool
    eliminated: bool
    removed: bool


class TournamentPlayerEvent(TypedDict):
    """A player has joined, left, returned or changed their byes, or has been disqualified or reinstated. A no-show may be announced only by the `tournament_result` of their game."""

    type: Literal["tournament_player"]
    tournament_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since`"""
    at: int
    """Unix time in milliseconds"""
    player: Entrant
    state: EntrantState


class TournamentStartedAppEvent(TypedDict):
    """A tournament has started."""

    type: Literal["tournament.started"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: TournamentStartedData


class TurnTime(TypedDict):
    """One turn's time. `elapsed_ms` is `charged_ms` plus the credits. `left_ms` is the clock after the turn, including the increment and `added_ms`. Time that the admin gave is in the `added_ms` of that side's next row, or until then of their latest. With days for each move, `left_ms` after a timed move is the full time, plus any that was added later."""

    ply: int
    """Half-moves played in this game, whatever its first FEN says"""
    color: Color
    elapsed_ms: int
    charged_ms: int
    credits: TimeCredits
    left_ms: int
    added_ms: int


class UserRequest(TypedDict):
    """What is left out stays as it is. `groups` replaces all of the player's, and a null `metadata` removes it. `ratings` are by speed, or `chess960`. A rating that is given just as it was last time changes nothing, so a repeat never undoes a game's effect."""

    name: NotRequired[str | None]
    ratings: NotRequired[dict[RatingCategory, int | RatingRequest] | None]
    groups: NotRequired[list[str] | None]
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""


class AdminPlayers(TypedDict):
    """Pass `next` as `cursor` until it is null. A page may be short of `limit`, or empty."""

    players: list[AdminPlayer]
    next: str | None


class ChallengeCreatedAppEvent(TypedDict):
    """A player has challenged another. An open challenge has no `challenger` or `opponent` yet."""

    type: Literal["challenge.created"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: ChallengeCreated


class ChallengeDeclinedAppEvent(TypedDict):
    """A challenge was declined by its `opponent`, or for them when they were banned, merged or set a block."""

    type: Literal["challenge.declined"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: ChallengeDeclined


class ChatPostedAppEvent(TypedDict):
    """A player has written in a game's chat. `seq` is the line's event in that game."""

    type: Literal["chat.posted"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: ChatPosted


class ClockEvent(TypedDict):
    """The timers have changed. Time was given back for an outage or for the server's own delay, or the operator added time. `added` is present only when the operator did."""

    type: Literal["clock"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    clock: Clock | None
    """Null in a game without a clock"""
    abort_at: int | None
    """When the game is aborted, or an arranged one forfeited, unless the first move comes, in Unix milliseconds"""
    claim_win_at: int | None
    """From when the opponent of an absent player to move may claim the win, in Unix milliseconds"""
    added: NotRequired[AddedTime]
    at: int
    """Unix time in milliseconds"""


class Hello(TypedDict):
    """Follows a token. `games` are the ids of the player's active games. Unless `token_expires_at` is null, the socket is closed at that time if it has sent no fresher token."""

    type: Literal["hello"]
    player: Player
    games: list[str]
    now: int
    """Unix time in milliseconds"""
    token_expires_at: int | None


class ImportedGames(TypedDict):
    """`encoding` is the one that the file was read in, by Python's name for it, such as `cp1251`."""

    games: list[ImportedGame]
    encoding: str


class LiveFigures(TypedDict):
    """`moves` counts the moves stored by the processes that are running now, so it falls when one stops. `moves_per_s` and `move_delay` cover about the last 10 s. While `complete` is false, a shard's counts are missing."""

    now: int
    """Unix time in milliseconds"""
    live_games: int
    seekers: int
    processes: int
    moves: int
    moves_per_s: float
    move_delay: MoveDelay | None
    queues: dict[StatusQueuesKey, Queue]
    complete: bool


class Pairing(TypedDict):
    """One board of a round. A board whose player had left is a `forfeit` with no game. A bye has no `black`, and neither has a win by `forfeit` against an empty board. An arena's game that ends after its time is not `counted`, nor is one that is `annulled` because a player left a round robin early. `corrected` means that the organiser set the result. `match` is the number of the board's match in its round, and `team_board` its place between two teams. An arena's `early_draw` came before move 10, and scores nothing."""

    round: int
    board: int
    white: Entrant
    black: Entrant | None
    game_id: str | None
    result: BoardResult | None
    forfeit: bool
    counted: bool
    corrected: bool
    annulled: bool
    match: int | None
    team_board: int | None
    white_team: TeamName | None
    black_team: TeamName | None
    armageddon: bool
    early_draw: bool


class PlayerList(TypedDict):
    players: list[ListedPlayer]


class Profiles(TypedDict):
    players: list[Profile]


class RegisteredPlayers(TypedDict):
    players: list[AdminPlayer]


class Report(TypedDict):
    """`reporter` and `player` are ids. A name is null once its player is deleted, and a deleted reporter's id is `anonymous`. `chat` is a copy of what `player` wrote. The copy is kept while the report is open, whoever or whatever is deleted."""

    id: str
    status: ReportStatus
    reporter: str
    reporter_name: str | None
    player: str
    player_name: str | None
    game_id: str | None
    text: str
    created_at: int
    """Unix time in milliseconds"""
    closed_at: int | None
    note: str | None
    moderator: str | None
    """The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used"""
    chat: list[Said]
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""


class SignedUp(TypedDict):
    """The token is shown only here."""

    player: Player
    token: str


class Standing(TypedDict):
    """One row of the standings. `number` is the pairing number, as in the TRF. With `on_streak`, the player's next arena game counts double. A row is `level` with its neighbour if only the pairing number parts them. The games of an `annulled` player count for nobody. Ranks are shared only in a knockout, and among a team event's players."""

    rank: int
    number: int
    player: Entrant
    rating: int | None
    bot: bool
    """A program that somebody runs, and that is marked as one"""
    points: float
    tiebreaks: dict[str, float]
    state: EntrantState
    games: int
    on_streak: bool
    level: bool
    """The computer's strength, from 1 to 10"""
    annulled: bool
    team: TeamName | None


class TimeAccount(TypedDict):
    """Where a game's time went. No clock runs before both sides have moved, so the first two rows charge nothing. `last_turn` is the turn in which the game ended, and null while it goes on or if a move ended it. `flag` is the same row, where the game's outcome is that time ran out."""

    moves: list[TurnTime]
    flag: TurnTime | None
    last_turn: TurnTime | None


class BoardsPage(TypedDict):
    pairings: list[Pairing]
    next: str | None


class ExportedPlayer(TypedDict):
    id: str
    name: str
    bot: bool
    """A program that somebody runs, and that is marked as one"""
    guest: bool
    created_at: int
    """Unix time in milliseconds"""
    ratings: dict[RatingCategory, ExportedRating]
    levels_beaten: list[int]
    puzzles_solved: list[str]
    wants_chat: bool
    visibility: Visibility | None
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    chat_audience: ChatAudience | None


class Outcome(TypedDict):
    """How a game ended. Only a draw by repetition has `plies`, which lists the plies after which the position stood. Ply 0 is the start. Only a result that has replaced an earlier one has `corrected`."""

    result: Result
    winner: Color | None
    reason: Reason
    score: Points | None
    """Null for an aborted or void game. 0 for both in a `forfeit` to which neither came, whose `result` is `*`"""
    plies: NotRequired[list[int]]
    by: NotRequired[Color | None]
    """The colour that aborted, resigned, left or did not come. Otherwise null"""
    corrected: NotRequired[bool]
    """By default `false`"""


class Process(TypedDict):
    host: str
    pid: int
    version: str
    roles: list[str]
    seen_ms: int
    reads_format: int
    moves: MoveFigures
    house_rules: HouseRules | None
    retention_ms: int | None
    feed_retention_ms: int | None
    log_failure: str | None


class ReportsPage(TypedDict):
    reports: list[Report]
    next: str | None


class Review(TypedDict):
    """While it is pending, `engine` is null and `moves` is empty."""

    status: ReviewStatus
    engine: str | None
    accuracy: Accuracy
    moves: list[ReviewedMove]


class TournamentCorrectedData(TypedDict):
    """A result or a disqualification has changed after `tournament.finished`. The podium is the one that holds now."""

    tournament_id: str
    title: str
    podium: list[PodiumPlace]
    team_podium: NotRequired[list[TeamPodiumPlace]]
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""


class TournamentResultEvent(TypedDict):
    """A game has ended, or its result was set or corrected."""

    type: Literal["tournament_result"]
    tournament_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since`"""
    at: int
    """Unix time in milliseconds"""
    pairing: Pairing


class TournamentResultSetData(TypedDict):
    """An organiser has set a board's result. The standings count it in place of the game's own."""

    tournament_id: str
    pairing: Pairing
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""


class ArrangedGameRequest(TypedDict):
    """`white` and `black` are players' ids. `tags` go into the game's PGN."""

    time_control: NotRequired[str | None]
    """Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock"""
    fen: NotRequired[str | None]
    """It names an en passant square only when the capture is legal"""
    variant: NotRequired[Variant]
    """By default `\"standard\"`"""
    rated: NotRequired[bool]
    """By default `false`"""
    draws: NotRequired[Draws]
    """Whether a third repetition and fifty moves end the game at once, or must be claimed. By default `\"automatic\"`"""
    touch_move: NotRequired[bool]
    """Whether the first piece touched binds the player. By default `false`"""
    takebacks: NotRequired[bool]
    """Whether moves may be taken back. Never in a rated or career game. By default `false`"""
    visibility: NotRequired[Visibility | None]
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    chat: NotRequired[ChatAudience | None]
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    spectators: NotRequired[Spectating]
    """Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move. By default `\"live\"`"""
    white: str
    black: str
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""
    tags: NotRequired[dict[str, str] | None]
    first_move_ms: NotRequired[int | None]
    black_initial_ms: NotRequired[int | None]
    """Black's starting time, if it is not that of `time_control`. The increment is the same. Never in a rated game"""


class CorrectedEvent(TypedDict):
    """The operator has changed the result. Another `settled` follows."""

    type: Literal["corrected"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    outcome: Outcome | None
    at: int
    """Unix time in milliseconds"""


class StandingsPage(TypedDict):
    """The standings include every event up to `seq`. `note` says why the tournament ended, and which games do not count. `podium` is empty until the standings are `final`, and in a team event."""

    standings: list[Standing]
    next: str | None
    final: bool
    note: str | None
    seq: int
    """The number of the event, which rises by one from 1"""
    podium: list[PodiumPlace]


class Teams(TypedDict):
    """The teams, best first. The other fields are as in the standings."""

    teams: list[Team]
    final: bool
    note: str | None
    seq: int
    """The number of the event, which rises by one from 1"""
    podium: list[TeamPodiumPlace]


class TournamentCorrectedAppEvent(TypedDict):
    """A result or a disqualification has changed after `tournament.finished`. The podium is the one that holds now."""

    type: Literal["tournament.corrected"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: TournamentCorrectedData


class TournamentFinishedData(TypedDict):
    """A tournament has finished or was cancelled, and awaits no more results."""

    tournament_id: str
    title: str
    cancelled: bool
    ended_by: EndReason | None
    podium: list[PodiumPlace]
    team_podium: NotRequired[list[TeamPodiumPlace]]
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""


class TournamentResultSetAppEvent(TypedDict):
    """An organiser has set a board's result. The standings count it in place of the game's own."""

    type: Literal["tournament.result_set"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: TournamentResultSetData


class ChallengeRequest(TypedDict):
    """`opponent` is a player's id, or a named player's name. `color` is the challenger's."""

    time_control: NotRequired[str | None]
    """Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock"""
    fen: NotRequired[str | None]
    """It names an en passant square only when the capture is legal"""
    variant: NotRequired[Variant]
    """By default `\"standard\"`"""
    rated: NotRequired[bool]
    """By default `false`"""
    draws: NotRequired[Draws]
    """Whether a third repetition and fifty moves end the game at once, or must be claimed. By default `\"automatic\"`"""
    touch_move: NotRequired[bool]
    """Whether the first piece touched binds the player. By default `false`"""
    takebacks: NotRequired[bool]
    """Whether moves may be taken back. Never in a rated or career game. By default `false`"""
    visibility: NotRequired[Visibility | None]
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    chat: NotRequired[ChatAudience | None]
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    spectators: NotRequired[Spectating]
    """Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move. By default `\"live\"`"""
    color: NotRequired[SettingsColor]
    """By default `\"random\"`"""
    opponent: str


class CrosstableRow(TypedDict):
    rank: int
    number: int
    player: Entrant
    rating: int | None
    bot: bool
    """A program that somebody runs, and that is marked as one"""
    points: float
    tiebreaks: dict[str, float]
    state: EntrantState
    games: int
    on_streak: bool
    level: bool
    """The computer's strength, from 1 to 10"""
    annulled: bool
    team: TeamName | None
    results: list[SheetEntry]


class Figures(TypedDict):
    """What one engine found. `moves` leaves out openings, plain captures, forced moves and decided positions. `z` says how far their quality is above what the rating and speed predict, in standard deviations. `rating` is null if it was not established. `verdict` is null where the engine cannot support one."""

    engine: str | None
    games: int
    moves: int
    z: float | None
    verdict: Verdict | None
    rating: int | None
    signals: list[Signal]
    heaviest_games: list[HeavyGame]
    honest_players: HonestPlayers | None


class FinishedEvent(TypedDict):
    """The game has ended. This event follows every ending, even one by a move such as a mate."""

    type: Literal["finished"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    outcome: Outcome | None
    clock: Clock | None
    """Null in a game without a clock"""
    at: int
    """Unix time in milliseconds"""


class MoveEvent(TypedDict):
    type: Literal["move"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    ply: int
    """Half-moves played in this game, whatever its first FEN says"""
    uci: str
    """Castling is `e1g1`, and king to rook in Chess960"""
    san: str
    fen: str
    """It names an en passant square only when the capture is legal"""
    turn: Color
    legal: list[str]
    """The legal moves in UCI, with all four promotions. Empty once the game is over"""
    checkers: list[str]
    """The squares of the pieces that give check"""
    clock: Clock | None
    """Null in a game without a clock"""
    draw_offer: Color | None
    """The colour whose offer stands"""
    claimable: str | None
    """With `draws: \"claim\"`, the reason for which the player to move may claim a draw now"""
    abort_at: int | None
    """When the game is aborted, or an arranged one forfeited, unless the first move comes, in Unix milliseconds"""
    claim_win_at: int | None
    """From when the opponent of an absent player to move may claim the win, in Unix milliseconds"""
    outcome: Outcome | None
    at: int
    """Unix time in milliseconds"""


class Settings(TypedDict):
    """`color` is the creator's."""

    time_control: str | None
    """Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock"""
    color: SettingsColor
    fen: str | None
    """It names an en passant square only when the capture is legal"""
    variant: Variant
    rated: bool
    draws: Draws
    """Whether a third repetition and fifty moves end the game at once, or must be claimed"""
    touch_move: bool
    """Whether the first piece touched binds the player"""
    takebacks: bool
    """Whether moves may be taken back. Never in a rated or career game"""
    visibility: Visibility
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    chat: ChatAudience
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    spectators: Spectating
    """Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move"""


class SettingsRequest(TypedDict):
    """`color` is the creator's. Without `time_control` there is no clock."""

    time_control: NotRequired[str | None]
    """Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock"""
    fen: NotRequired[str | None]
    """It names an en passant square only when the capture is legal"""
    variant: NotRequired[Variant]
    """By default `\"standard\"`"""
    rated: NotRequired[bool]
    """By default `false`"""
    draws: NotRequired[Draws]
    """Whether a third repetition and fifty moves end the game at once, or must be claimed. By default `\"automatic\"`"""
    touch_move: NotRequired[bool]
    """Whether the first piece touched binds the player. By default `false`"""
    takebacks: NotRequired[bool]
    """Whether moves may be taken back. Never in a rated or career game. By default `false`"""
    visibility: NotRequired[Visibility | None]
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    chat: NotRequired[ChatAudience | None]
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    spectators: NotRequired[Spectating]
    """Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move. By default `\"live\"`"""
    color: NotRequired[SettingsColor]
    """By default `\"random\"`"""


class TournamentFinishedAppEvent(TypedDict):
    """A tournament has finished or was cancelled, and awaits no more results."""

    type: Literal["tournament.finished"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: TournamentFinishedData


class EntrantScreening(TypedDict):
    """One entrant's figures, from their last ten games in this tournament alone. `player` is their id."""

    engine: str | None
    games: int
    moves: int
    z: float | None
    verdict: Verdict | None
    rating: int | None
    signals: list[Signal]
    heaviest_games: list[HeavyGame]
    honest_players: HonestPlayers | None
    status: ScreeningStatus
    """It is `none` until a screening is asked for, and `exempt` for a bot"""
    screened_at: int | None
    player: str
    name: str


class Match(TypedDict):
    """Two `sides`, of which one is null at a bye, and either while it is not yet known. `score` has their game points, without an Armageddon game. `winner` is a side's id, and is null while the match is not `over`, after a draw, and if both lost. A `suspended` match goes on when a player comes back. `decided_by` is `next_round` if the score was corrected after the winner had been paired again."""

    match: int | None
    sides: list[Side | None]
    games: list[Pairing]
    score: list[float]
    winner: str | None
    decided_by: DecidedBy | None
    status: MatchStatus
    third_place: bool


class NewGameRequest(TypedDict):
    """`level` is 1 by default, and in a career the highest that is unlocked."""

    time_control: NotRequired[str | None]
    """Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock"""
    fen: NotRequired[str | None]
    """It names an en passant square only when the capture is legal"""
    variant: NotRequired[Variant]
    """By default `\"standard\"`"""
    rated: NotRequired[bool]
    """By default `false`"""
    draws: NotRequired[Draws]
    """Whether a third repetition and fifty moves end the game at once, or must be claimed. By default `\"automatic\"`"""
    touch_move: NotRequired[bool]
    """Whether the first piece touched binds the player. By default `false`"""
    takebacks: NotRequired[bool]
    """Whether moves may be taken back. Never in a rated or career game. By default `false`"""
    visibility: NotRequired[Visibility | None]
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    chat: NotRequired[ChatAudience | None]
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    spectators: NotRequired[Spectating]
    """Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move. By default `\"live\"`"""
    color: NotRequired[SettingsColor]
    """By default `\"random\"`"""
    mode: NewGameMode
    level: NotRequired[int | None]
    """The computer's strength, from 1 to 10"""
    career: NotRequired[bool]
    """Whether a win against the computer unlocks the next level. By default `false`"""


class Position(TypedDict):
    fen: str
    """It names an en passant square only when the capture is legal"""
    turn: Color
    moves: list[PlayedMove]
    legal: list[str]
    """The legal moves in UCI, with all four promotions. Empty once the game is over"""
    checkers: list[str]
    """The squares of the pieces that give check"""
    outcome: Outcome | None
    can_mate: NotRequired[CanMate | None]


class TournamentChanges(TypedDict):
    """After the start, only `name`, `pause_ms`, `rounds`, `max_players`, `metadata` and `held` can change. While the tournament is `held`, nothing starts by itself. Games in play go on, and so does an arena's time."""

    time_control: NotRequired[str]
    """Minutes and increment seconds, or days for each move, as in `3d`"""
    fen: NotRequired[str | None]
    """It names an en passant square only when the capture is legal"""
    variant: NotRequired[Variant]
    rated: NotRequired[bool]
    draws: NotRequired[Draws]
    """Whether a third repetition and fifty moves end the game at once, or must be claimed"""
    touch_move: NotRequired[bool]
    """Whether the first piece touched binds the player"""
    takebacks: NotRequired[bool]
    """Whether moves may be taken back. Never in a rated or career game"""
    visibility: NotRequired[Visibility | None]
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    chat: NotRequired[ChatAudience | None]
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    spectators: NotRequired[Spectating]
    """Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move"""
    name: NotRequired[str]
    system: NotRequired[System]
    rounds: NotRequired[int | None]
    cycles: NotRequired[int | None]
    duration_ms: NotRequired[int | None]
    starts_at: NotRequired[int | None]
    pause_ms: NotRequired[int | None]
    first_move_ms: NotRequired[int | None]
    tiebreaks: NotRequired[list[str] | None]
    bots: NotRequired[bool]
    max_players: NotRequired[int | None]
    games: NotRequired[int | None]
    third_place: NotRequired[bool]
    team_boards: NotRequired[int | None]
    entry: NotRequired[EntryConditions | None]
    keep_apart: NotRequired[str | None]
    byes: NotRequired[int | None]
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""
    held: NotRequired[bool]


class TournamentCheckRequest(TypedDict):
    """`players` is how many are expected. In a team event it counts the teams."""

    time_control: str
    """Minutes and increment seconds, or days for each move, as in `3d`"""
    fen: NotRequired[str | None]
    """It names an en passant square only when the capture is legal"""
    variant: NotRequired[Variant]
    """By default `\"standard\"`"""
    rated: NotRequired[bool]
    """By default `false`"""
    draws: NotRequired[Draws]
    """Whether a third repetition and fifty moves end the game at once, or must be claimed. By default `\"automatic\"`"""
    touch_move: NotRequired[bool]
    """Whether the first piece touched binds the player. By default `false`"""
    takebacks: NotRequired[bool]
    """Whether moves may be taken back. Never in a rated or career game. By default `false`"""
    visibility: NotRequired[Visibility | None]
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    chat: NotRequired[ChatAudience | None]
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    spectators: NotRequired[Spectating]
    """Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move. By default `\"live\"`"""
    name: str
    system: System
    rounds: NotRequired[int | None]
    cycles: NotRequired[int | None]
    duration_ms: NotRequired[int | None]
    starts_at: NotRequired[int | None]
    pause_ms: NotRequired[int | None]
    """By default `30000`"""
    first_move_ms: NotRequired[int | None]
    tiebreaks: NotRequired[list[str] | None]
    bots: NotRequired[bool]
    """By default `false`"""
    max_players: NotRequired[int | None]
    games: NotRequired[int | None]
    third_place: NotRequired[bool]
    """By default `false`"""
    team_boards: NotRequired[int | None]
    entry: NotRequired[EntryConditions | None]
    keep_apart: NotRequired[str | None]
    byes: NotRequired[int | None]
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""
    players: NotRequired[int | None]


class TournamentRequest(TypedDict):
    """With a null `starts_at` or `pause_ms`, the organiser says when. A field of another `system` is ignored. Only the admin may give `metadata`."""

    time_control: str
    """Minutes and increment seconds, or days for each move, as in `3d`"""
    fen: NotRequired[str | None]
    """It names an en passant square only when the capture is legal"""
    variant: NotRequired[Variant]
    """By default `\"standard\"`"""
    rated: NotRequired[bool]
    """By default `false`"""
    draws: NotRequired[Draws]
    """Whether a third repetition and fifty moves end the game at once, or must be claimed. By default `\"automatic\"`"""
    touch_move: NotRequired[bool]
    """Whether the first piece touched binds the player. By default `false`"""
    takebacks: NotRequired[bool]
    """Whether moves may be taken back. Never in a rated or career game. By default `false`"""
    visibility: NotRequired[Visibility | None]
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    chat: NotRequired[ChatAudience | None]
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    spectators: NotRequired[Spectating]
    """Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move. By default `\"live\"`"""
    name: str
    system: System
    rounds: NotRequired[int | None]
    cycles: NotRequired[int | None]
    duration_ms: NotRequired[int | None]
    starts_at: NotRequired[int | None]
    pause_ms: NotRequired[int | None]
    """By default `30000`"""
    first_move_ms: NotRequired[int | None]
    tiebreaks: NotRequired[list[str] | None]
    bots: NotRequired[bool]
    """By default `false`"""
    max_players: NotRequired[int | None]
    games: NotRequired[int | None]
    third_place: NotRequired[bool]
    """By default `false`"""
    team_boards: NotRequired[int | None]
    entry: NotRequired[EntryConditions | None]
    keep_apart: NotRequired[str | None]
    byes: NotRequired[int | None]
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""


class BracketRound(TypedDict):
    """One round from top to bottom: the winners of two neighbours meet. A match for `third_place` comes last."""

    round: int
    matches: list[Match]


class CrosstablePage(TypedDict):
    """The standings, each with its player's results. In an arena those are the last 30."""

    standings: list[CrosstableRow]
    next: str | None
    final: bool
    note: str | None
    seq: int
    """The number of the event, which rises by one from 1"""
    podium: list[PodiumPlace]


class FairPlay(TypedDict):
    """A player's screening, and their conduct."""

    engine: str | None
    games: int
    moves: int
    z: float | None
    verdict: Verdict | None
    rating: int | None
    signals: list[Signal]
    heaviest_games: list[HeavyGame]
    honest_players: HonestPlayers | None
    status: ScreeningStatus
    """It is `none` until a screening is asked for, and `exempt` for a bot"""
    screened_at: int | None
    conduct: Conduct


class Room(TypedDict):
    """`game_id` is set once a guest has joined."""

    code: str
    invite_url: str
    expires_at: int
    """Unix time in milliseconds"""
    host: Seat
    settings: Settings
    game_id: str | None


class Bracket(TypedDict):
    rounds: list[BracketRound]


class Case(TypedDict):
    """`player` is an id. `player_name` is null once they are deleted. `boosting` is a run of short games that gained points, and `sandbagging` one that lost them. Only an `engine` case has `figures`, from the last screening that found a suspect while it was open. `game_ids` has up to 50 games."""

    id: str
    kind: CaseKind
    status: ReportStatus
    player: str
    player_name: str | None
    game_ids: list[str]
    figures: Figures | None
    created_at: int
    """Unix time in milliseconds"""
    closed_at: int | None
    note: str | None
    moderator: str | None
    """The moderator's name, as `--moderator-key` gives it. Null unless a moderator's key was used"""


class EntrantScreenings(TypedDict):
    """The entrants, in the order of the standings. `status` is `done` once all on this page are."""

    status: EntrantScreeningsStatus
    players: list[EntrantScreening]
    next: str | None


class RoomList(TypedDict):
    rooms: list[Room]


class Round(TypedDict):
    """One round. In an arena, a round is the pairs that were made at once. Knockouts and teams have `matches`."""

    round: int
    pairings: list[Pairing]
    byes: list[RequestedBye]
    matches: list[Match]


class CasesPage(TypedDict):
    cases: list[Case]
    next: str | None


class Challenge(TypedDict):
    """Once accepted, it has a `game_id`, which is its own id. `settings.color` is the challenger's. A seat is null only in an open challenge of the Lichess API, until somebody takes it."""

    id: str
    status: ChallengeStatus
    challenger: Seat | None
    opponent: Seat | None
    settings: Settings
    created_at: int
    """Unix time in milliseconds"""
    expires_at: int
    """Unix time in milliseconds"""
    decline_reason: DeclineReason | None
    game_id: str | None


class Status(TypedDict):
    """What `arbiter status --json` prints. Fields are added and never renamed."""

    roles: dict[str, int]
    processes: list[Process]
    live_games: int
    seekers: int
    queues: dict[StatusQueuesKey, Queue]
    topology: str
    redis: list[RedisReport]
    problems: list[str]
    format: int
    players: int | None
    games_in_redis: int | None
    archive: ArchiveStatus
    feed: FeedStatus
    is_format_held: bool


class ChallengeChanged(TypedDict):
    """A challenge to or from the player: each pending one after `hello`, then each new one or new `status`."""

    type: Literal["challenge"]
    challenge: Challenge


class ChallengeList(TypedDict):
    challenges: list[Challenge]


class Tournament(TypedDict):
    """A tournament, up to and including the event at `cursor`. `organiser` is null for the admin. `note` says why the tournament waits or ended, and which games do not count. `final` is true once it is over and awaits no result. In a list, `me` is always null. Only the admin gets `metadata`."""

    id: str
    code: str
    invite_url: str
    name: str
    system: System
    status: TournamentStatus
    phase: TournamentPhase
    waiting_for: WaitReason | None
    organiser: Entrant | None
    co_organisers: list[Entrant]
    time_control: str
    """Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock"""
    rated: bool
    variant: Variant
    fen: str | None
    """It names an en passant square only when the capture is legal"""
    draws: Draws
    """Whether a third repetition and fifty moves end the game at once, or must be claimed"""
    touch_move: bool
    """Whether the first piece touched binds the player"""
    chat: ChatAudience
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    spectators: Spectating
    """Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move"""
    visibility: Visibility
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    bots: bool
    max_players: int | None
    rounds: int | None
    cycles: int | None
    duration_ms: int | None
    games: int | None
    third_place: bool
    team_boards: int | None
    entry: EntryConditions
    keep_apart: str | None
    byes: int | None
    starts_at: int | None
    pause_ms: int | None
    first_move_ms: int
    tiebreaks: list[str]
    held: bool
    players: int
    teams: int
    round: int
    games_in_play: int
    created_at: int
    """Unix time in milliseconds"""
    started_at: int | None
    next_round_at: int | None
    ends_at: int | None
    finished_at: int | None
    """When the game ended, in Unix milliseconds"""
    reason: EndReason | None
    note: str | None
    final: bool
    warnings: list[TournamentWarning]
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since`"""
    now: int
    """Unix time in milliseconds"""
    organising: bool
    me: OwnEntry | None
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""


class GameSummary(TypedDict):
    """A game without its `moves`, `legal` and `chat_lines`."""

    id: str
    mode: Mode
    status: GameStatus
    white: Seat
    black: Seat
    variant: Variant
    time_control: str | None
    """Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock"""
    rated: bool
    draws: Draws
    """Whether a third repetition and fifty moves end the game at once, or must be claimed"""
    touch_move: bool
    """Whether the first piece touched binds the player"""
    level: int | None
    """The computer's strength, from 1 to 10"""
    career: bool
    """Whether a win against the computer unlocks the next level"""
    created_at: int
    """Unix time in milliseconds"""
    initial_fen: str
    fen: str
    """It names an en passant square only when the capture is legal"""
    turn: Color
    ply: int
    """Half-moves played in this game, whatever its first FEN says"""
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    checkers: list[str]
    """The squares of the pieces that give check"""
    touched: str | None
    """The square of the piece that binds the player to move"""
    claimable: str | None
    """With `draws: \"claim\"`, the reason for which the player to move may claim a draw now"""
    clock: Clock | None
    """Null in a game without a clock"""
    now: int
    """Unix time in milliseconds"""
    abort_at: int | None
    """When the game is aborted, or an arranged one forfeited, unless the first move comes, in Unix milliseconds"""
    claim_win_at: int | None
    """From when the opponent of an absent player to move may claim the win, in Unix milliseconds"""
    draw_offer: Color | None
    """The colour whose offer stands"""
    rematch_offer: Color | None
    """The colour whose offer stands"""
    rematch_game: str | None
    """The id of the next game"""
    rematch_of: str | None
    """The id of the game before"""
    series: Points
    """Points from the earlier games of a run of rematches, by this game's colours"""
    outcome: Outcome | None
    settled: bool
    """Whether ratings and career are up to date with this game"""
    rating_changes: RatingChanges | None
    """Set once a rated game is settled"""
    last_move_at: int | None
    """When the last move in `moves` was made, in Unix milliseconds"""
    finished_at: int | None
    """When the game ended, in Unix milliseconds"""
    takebacks: bool
    """Whether moves may be taken back. Never in a rated or career game"""
    takeback_offer: Color | None
    """The colour whose offer stands. Any move ends it"""
    visibility: Visibility
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    chat: ChatAudience
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    tournament: TournamentBoard | None
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""
    ruling: NotRequired[Ruling]
    black_initial_ms: NotRequired[int | None]
    """Black's starting time, if it is not that of `time_control`. The increment is the same. Never in a rated game"""
    spectators: NotRequired[Spectating]
    """Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move"""


class TournamentSnapshot(TypedDict):
    """The whole tournament. It replaces all events up to its `cursor`."""

    type: Literal["tournament_snapshot"]
    tournament_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since`"""
    at: int
    """Unix time in milliseconds"""
    tournament: Tournament


class TournamentsPage(TypedDict):
    """Follow `next` until it is null: a page may be short."""

    tournaments: list[Tournament]
    next: str | None


class SummariesPage(TypedDict):
    """Pass `next` as `cursor` for the page after this one. A page of very long games may be short of `limit`."""

    games: list[GameSummary]
    next: str | None


class TournamentGamesPage(TypedDict):
    games: list[GameSummary]
    next: str | None


class Game(TypedDict):
    """A whole game, up to and including the event at `cursor`."""

    id: str
    mode: Mode
    status: GameStatus
    white: Seat
    black: Seat
    variant: Variant
    time_control: str | None
    """Minutes and increment seconds, from `0.05+0` to `180+180`; or `1d` to `14d` for each move. Null is no clock"""
    rated: bool
    draws: Draws
    """Whether a third repetition and fifty moves end the game at once, or must be claimed"""
    touch_move: bool
    """Whether the first piece touched binds the player"""
    level: int | None
    """The computer's strength, from 1 to 10"""
    career: bool
    """Whether a win against the computer unlocks the next level"""
    created_at: int
    """Unix time in milliseconds"""
    initial_fen: str
    fen: str
    """It names an en passant square only when the capture is legal"""
    turn: Color
    ply: int
    """Half-moves played in this game, whatever its first FEN says"""
    seq: int
    """The last event that this view includes"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    moves: list[PlayedMove]
    legal: list[str]
    """The legal moves in UCI, with all four promotions. Empty once the game is over"""
    checkers: list[str]
    """The squares of the pieces that give check"""
    touched: str | None
    """The square of the piece that binds the player to move"""
    claimable: str | None
    """With `draws: \"claim\"`, the reason for which the player to move may claim a draw now"""
    clock: Clock | None
    """Null in a game without a clock"""
    now: int
    """Unix time in milliseconds"""
    abort_at: int | None
    """When the game is aborted, or an arranged one forfeited, unless the first move comes, in Unix milliseconds"""
    claim_win_at: int | None
    """From when the opponent of an absent player to move may claim the win, in Unix milliseconds"""
    draw_offer: Color | None
    """The colour whose offer stands"""
    rematch_offer: Color | None
    """The colour whose offer stands"""
    rematch_game: str | None
    """The id of the next game"""
    rematch_of: str | None
    """The id of the game before"""
    series: Points
    """Points from the earlier games of a run of rematches, by this game's colours"""
    outcome: Outcome | None
    settled: bool
    """Whether ratings and career are up to date with this game"""
    rating_changes: RatingChanges | None
    """Set once a rated game is settled"""
    last_move_at: int | None
    """When the last move in `moves` was made, in Unix milliseconds"""
    finished_at: int | None
    """When the game ended, in Unix milliseconds"""
    takebacks: bool
    """Whether moves may be taken back. Never in a rated or career game"""
    takeback_offer: Color | None
    """The colour whose offer stands. Any move ends it"""
    visibility: Visibility
    """`public` is listed, `unlisted` needs the id, `private` is for its players. By default the server's choice"""
    chat: ChatAudience
    """Who reads the chat: `everyone` who sees the game, its `players`, or nobody. By default the server's choice"""
    tournament: TournamentBoard | None
    metadata: NotRequired[dict[str, Any] | None]
    """The back end's own, on a player or on a game that it arranged. Only in the admin API, the feed and webhooks"""
    ruling: NotRequired[Ruling]
    chat_lines: list[ChatLine]
    """The lines that the reader may see, oldest first"""
    black_initial_ms: NotRequired[int | None]
    """Black's starting time, if it is not that of `time_control`. The increment is the same. Never in a rated game"""
    spectators: NotRequired[Spectating]
    """Until the game ends, `delayed` keeps spectators six plies behind, with its clock stopped, and `after` shows them no move"""


class AdminGames(TypedDict):
    """Pass `next` as `cursor` until it is null. A page may be short of `limit`, or empty."""

    games: list[Game]
    next: str | None


class FinishedGameData(TypedDict):
    game_id: str
    game: Game
    player: NotRequired[Seat | None]
    color: NotRequired[Color | None]
    reminder: NotRequired[bool]
    """By default `false`"""
    pgn: str


class GameCorrected(TypedDict):
    """A finished game has a new result, and ratings have followed."""

    game_id: str
    game: Game
    pgn: str


class GameStarted(TypedDict):
    """A new game of the player's, however it began. Watch it from its `cursor`."""

    type: Literal["game_started"]
    game_id: str
    game: Game


class GamesPage(TypedDict):
    """Pass `next` as `cursor` for the page after this one. A page of very long games may be short of `limit`."""

    games: list[Game]
    next: str | None


class Snapshot(TypedDict):
    """Replaces all that the client holds of this game. A takeback is also sent as a snapshot."""

    type: Literal["snapshot"]
    game_id: str
    seq: int
    """The number of the event, which rises by one from 1"""
    cursor: str
    """Opaque. Pass it as `since` to get the events that follow"""
    game: Game
    at: int
    """Unix time in milliseconds"""


class WaitingTurnData(TypedDict):
    """`player` is the player to move. `reminder` marks a turn's second `turn.waiting`, shortly before a game of days is lost on time."""

    game_id: str
    game: Game
    pgn: NotRequired[str | None]
    reminder: NotRequired[bool]
    """By default `false`"""
    player: Seat
    color: Color


class WebhookData(TypedDict):
    """`pgn` comes with `game.finished`. `player` and `color`, who is to move, come with `turn.waiting`. `reminder` marks a turn's second `turn.waiting`, shortly before the time runs out in a game of days."""

    game_id: str
    game: Game
    pgn: NotRequired[str | None]
    player: NotRequired[Seat | None]
    color: NotRequired[Color | None]
    reminder: NotRequired[bool]
    """By default `false`"""


class GameCorrectedAppEvent(TypedDict):
    """A finished game has a new result, and ratings have followed."""

    type: Literal["game.corrected"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: GameCorrected


class GameFinishedAppEvent(TypedDict):
    """A game has ended, and is settled."""

    type: Literal["game.finished"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: FinishedGameData


class GameStartedAppEvent(TypedDict):
    """A game has started."""

    type: Literal["game.started"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: WebhookData


class TurnWaitingAppEvent(TypedDict):
    """The player to move is not connected."""

    type: Literal["turn.waiting"]
    id: str
    """The same in the feed and in `webhook-id`, and whenever it is read"""
    timestamp: str
    data: WaitingTurnData


ClientMessage = (
    Auth
    | Ping
    | Watch
    | Unwatch
    | Seek
    | CancelSeek
    | Away
    | WatchTournament
    | UnwatchTournament
    | WatchLists
    | Move
    | Draw
    | Takeback
    | Rematch
    | Resign
    | Abort
    | ClaimWin
    | TouchCommand
    | Chat
)

TournamentEvent = (
    TournamentSnapshot
    | TournamentPlayerEvent
    | TournamentRoundEvent
    | TournamentResultEvent
    | TournamentChangedEvent
)


class TournamentEvents(TypedDict):
    events: list[TournamentEvent]
    now: int
    """Unix time in milliseconds"""


Webhook = GameStartedAppEvent | GameFinishedAppEvent | TurnWaitingAppEvent


class PlayerExport(TypedDict):
    """The `blocks` and `reports` are those that the player made. The `games` are newest first, with their chat."""

    exported_at: int
    """Unix time in milliseconds"""
    player: ExportedPlayer
    groups: list[ExportedGroup]
    ban: ExportedBan | None
    conduct: ExportedConduct
    blocks: list[ExportedBlock]
    reports: list[ExportedReport]
    invitations: list[ExportedInvitation]
    bulk_pairings: list[ExportedBulk]
    tournaments: list[ExportedTournament]
    games: list[Game]
    events: list[ExportedEvent]


GameEvent = (
    Snapshot
    | Started
    | MoveEvent
    | FinishedEvent
    | CorrectedEvent
    | SettledEvent
    | DrawOfferedEvent
    | DrawDeclinedEvent
    | TakebackOfferedEvent
    | TakebackDeclinedEvent
    | RematchOfferedEvent
    | RematchDeclinedEvent
    | RematchLapsedEvent
    | RematchStartedEvent
    | ClockEvent
    | PresenceEvent
    | TouchedEvent
    | ChatEvent
    | CommandRefusedEvent
)

ServerMessage = (
    Hello
    | Pong
    | Synced
    | GameStarted
    | ChallengeChanged
    | SeekEnded
    | ResultSet
    | GameNews
    | ListChanged
    | Ok
    | ErrorMessage
)


class Events(TypedDict):
    events: list[GameEvent]
    now: int
    """Unix time in milliseconds"""


AnyAppEvent = (
    GameStartedAppEvent
    | GameFinishedAppEvent
    | TurnWaitingAppEvent
    | ChallengeCreatedAppEvent
    | ChallengeDeclinedAppEvent
    | GameCorrectedAppEvent
    | GameRuledAppEvent
    | GameTimeAddedAppEvent
    | ChatPostedAppEvent
    | GroupUpdatedAppEvent
    | GroupDeletedAppEvent
    | PlayerGroupsChangedAppEvent
    | PlayerUpdatedAppEvent
    | PlayerDeletedAppEvent
    | PlayerTokenIssuedAppEvent
    | PlayerTokensRevokedAppEvent
    | ReportFiledAppEvent
    | ReportClosedAppEvent
    | BanSetAppEvent
    | BanLiftedAppEvent
    | ChatDeletedAppEvent
    | PlayerMergedAppEvent
    | CaseOpenedAppEvent
    | CaseClosedAppEvent
    | TournamentStartedAppEvent
    | TournamentRoundUpcomingAppEvent
    | TournamentRoundStartedAppEvent
    | TournamentResultSetAppEvent
    | TournamentFinishedAppEvent
    | TournamentCorrectedAppEvent
)


class FeedPage(TypedDict):
    """`next` is never null. Pass it as `after`: you have caught up when `events` is empty."""

    events: list[AnyAppEvent]
    next: str
