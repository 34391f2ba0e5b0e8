"""The shapes in which clients see a tournament. The API descriptions are generated from them."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from games.entries import ChatAudience, Draws, Spectating, Variant, Visibility
from games.view_types import Color, Instant, View
from tournaments.card import TournamentPhase
from tournaments.entries import EndReason, System, WaitReason
from tournaments.state import TournamentStatus
from tournaments.systems.bracket import DecidedBy
from tournaments.systems.interface import SheetKind
from tournaments.table import BoardResult

EntrantState = Literal[
    "waiting", "playing", "bye", "paused", "withdrawn", "removed", "eliminated", "disqualified"
]
TournamentChange = Literal[
    "created",
    "settings",
    "started",
    "called",
    "paired",
    "extended",
    "finished",
    "cancelled",
    "final",
    "renamed",
    "waiting",
    "teams",
    "organisers",
]
TournamentCursor = Annotated[str, Meta(description="Opaque. Pass it as `since`", examples=["2-5f3a9c01"])]
TournamentId = Annotated[str, Meta(max_length=64, examples=["Hb4nW2eK"])]


class EntrantView(View):
    """A player or an organiser. `name` is as it was at the start, with a number if two entrants share it."""

    id: str
    name: str


class TeamNameView(View):
    id: str
    name: str


class EntryConditionsView(View):
    min_rating: int | None
    max_rating: int | None
    groups: list[str]
    by_organiser: bool


class TournamentWarning(View):
    code: Annotated[str, Meta(examples=["is_round_robin"])]
    detail: Annotated[str, Meta(examples=["This is a round robin."])]


class OwnEntryView(View):
    """The caller's own part in the tournament.

    The state `paused` follows a no-show, and joining again ends it. `byes` are the rounds that the caller has
    asked to sit out, and `next_bye_points` is what one more would be worth in the next round that is open.
    """

    state: EntrantState
    game_id: str | None
    round: int | None
    board: int | None
    points: float
    byes: list[int]
    next_bye_points: float | None
    team: TeamNameView | None


class TournamentView(View):
    """A tournament, up to and including the event at `cursor`.

    `organiser` is null for the admin. `note` says why the tournament waits or ended, and which games do not
    count. `final` is true once it is over and awaits no result. In a list, `me` is always null. Only the admin
    gets `metadata`.
    """

    id: TournamentId
    code: str
    invite_url: Annotated[str, Meta(examples=["https://chess.example.org/t/K7MQ2X"])]
    name: Annotated[str, Meta(examples=["Club night"])]
    system: System
    status: TournamentStatus
    phase: TournamentPhase
    waiting_for: WaitReason | None
    organiser: EntrantView | None
    co_organisers: list[EntrantView]
    time_control: str
    rated: bool
    variant: Variant
    fen: str | None
    draws: Draws
    touch_move: bool
    chat: ChatAudience
    spectators: Spectating
    visibility: Visibility
    bots: bool
    max_players: int | None
    rounds: int | None
    cycles: int | None
    duration_ms: int | None
    games: int | None
    third_place: bool
    team_boards: int | None
    entry: EntryConditionsView
    keep_apart: str | None
    byes: int | None
    starts_at: Instant | None
    pause_ms: int | None
    first_move_ms: int
    tiebreaks: list[str]
    held: bool
    players: int
    teams: int
    round: int
    games_in_play: int
    created_at: Instant
    started_at: Instant | None
    next_round_at: Instant | None
    ends_at: Instant | None
    finished_at: Instant | None
    reason: EndReason | None
    note: str | None
    final: bool
    warnings: list[TournamentWarning]
    seq: int
    cursor: TournamentCursor
    now: Instant
    organising: bool
    me: OwnEntryView | None
    metadata: dict[str, Any] | UnsetType | None = UNSET


class PairingView(View):
    """One board of a round. A board whose player had left is a `forfeit` with no game.

    A bye has no `black`, and neither has a win by `forfeit` against an empty board. An arena's game that ends
    after its time is not `counted`, nor is one that is `annulled` because a player left a round robin early.
    `corrected` means that the organiser set the result. `match` is the number of the board's match in its
    round, and `team_board` its place between two teams. An arena's `early_draw` came before move 10, and
    scores nothing.
    """

    round: int
    board: int
    white: EntrantView
    black: EntrantView | None
    game_id: str | None
    result: BoardResult | None
    forfeit: bool
    counted: bool
    corrected: bool
    annulled: bool
    match: int | None
    team_board: int | None
    white_team: TeamNameView | None
    black_team: TeamNameView | None
    armageddon: bool
    early_draw: bool


class RequestedByeView(View):
    player: EntrantView
    points: float


class SideView(View):
    """A player in a match, or in a team event a team. `seed` is the pairing number."""

    id: str
    name: str
    seed: int


class MatchView(View):
    """Two `sides`, of which one is null at a bye, and either while it is not yet known.

    `score` has their game points, without an Armageddon game. `winner` is a side's id, and is null while the
    match is not `over`, after a draw, and if both lost. A `suspended` match goes on when a player comes back.
    `decided_by` is `next_round` if the score was corrected after the winner had been paired again.
    """

    match: int | None
    sides: list[SideView | None]
    games: list[PairingView]
    score: list[float]
    winner: str | None
    decided_by: DecidedBy | None
    status: Literal["to_come", "playing", "suspended", "over"]
    third_place: bool


class BracketRoundView(View):
    """One round from top to bottom: the winners of two neighbours meet. A match for `third_place` comes last."""

    round: int
    matches: list[MatchView]


class RoundView(View):
    """One round. In an arena, a round is the pairs that were made at once. Knockouts and teams have `matches`."""

    round: int
    pairings: list[PairingView]
    byes: list[RequestedByeView]
    matches: list[MatchView]


class StandingView(View):
    """One row of the standings.

    `number` is the pairing number, as in the TRF. With `on_streak`, the player's next arena game counts
    double. A row is `level` with its neighbour if only the pairing number parts them. The games of an
    `annulled` player count for nobody. Ranks are shared only in a knockout, and among a team event's players.
    """

    rank: int
    number: int
    player: EntrantView
    rating: int | None
    bot: bool
    points: float
    tiebreaks: dict[str, float]
    state: EntrantState
    games: int
    on_streak: bool
    level: bool
    annulled: bool
    team: TeamNameView | None


class TeamPlayerView(View):
    id: str
    name: str
    rating: int | None
    state: EntrantState
    points: float


class TeamView(View):
    """One team in the standings, with its `players` in board order. The other fields are as for a player."""

    id: str
    name: str
    rank: int
    number: int
    rating: int | None
    match_points: float
    game_points: float
    tiebreaks: dict[str, float]
    players: list[TeamPlayerView]
    level: bool
    annulled: bool
    eliminated: bool
    removed: bool


class SheetEntryView(View):
    """One player's round. `opponent` is a pairing number. `points` is null until the result is known."""

    round: int
    board: int | None
    opponent: int | None
    color: Color | None
    points: float | None
    kind: SheetKind
    game_id: str | None


class CrosstableRowView(StandingView):
    results: list[SheetEntryView]


class PodiumPlace(View):
    rank: int
    player: EntrantView
    points: float


class TeamPodiumPlace(View):
    rank: int
    team: TeamNameView
    match_points: float


class _Event(View, tag_field="type"):
    tournament_id: TournamentId
    seq: int
    cursor: TournamentCursor
    at: Instant


class TournamentSnapshot(_Event, tag="tournament_snapshot"):
    """The whole tournament. It replaces all events up to its `cursor`."""

    tournament: TournamentView


class TournamentPlayerEvent(_Event, tag="tournament_player"):
    """A player has joined, left, returned or changed their byes, or has been disqualified or reinstated.

    A no-show may be announced only by the `tournament_result` of their game.
    """

    player: EntrantView
    state: EntrantState


class TournamentRoundEvent(_Event, tag="tournament_round"):
    """The games of this round have been started."""

    round: int
    boards: int


class TournamentResultEvent(_Event, tag="tournament_result"):
    """A game has ended, or its result was set or corrected."""

    pairing: PairingView


class TournamentChangedEvent(_Event, tag="tournament_changed"):
    """The tournament has changed. Read it again to see what is new."""

    change: TournamentChange


TournamentEvent = (
    TournamentSnapshot
    | TournamentPlayerEvent
    | TournamentRoundEvent
    | TournamentResultEvent
    | TournamentChangedEvent
)
