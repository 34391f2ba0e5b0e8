"""The shapes in which clients see a tournament. The API descriptions are generated from them."""

from typing import Annotated, Literal

from msgspec import Meta

from games.entries import ChatAudience, Draws, Variant, Visibility
from games.view_types import Color, Instant, View
from tournaments.card import TournamentPhase
from tournaments.entries import EndReason, System
from tournaments.state import TournamentStatus

BoardResult = Literal["1-0", "0-1", "1/2-1/2", "0-0"]
EntrantState = Literal["waiting", "playing", "bye", "paused", "withdrawn", "removed"]
SheetKind = Literal["game", "forfeit", "bye", "requested_bye", "uncounted"]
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
]
TournamentCursor = Annotated[str, Meta(description="Opaque. Pass it as `since`", examples=["2-5f3a9c01"])]
TournamentId = Annotated[str, Meta(max_length=64, examples=["Hb4nW2eK"])]


class EntrantView(View):
    """A player or an organiser. `name` is as it was on entry."""

    id: str
    name: str


class TournamentWarning(View):
    code: Annotated[str, Meta(examples=["is_round_robin"])]
    detail: Annotated[str, Meta(examples=["This is a round robin."])]


class OwnEntryView(View):
    """The caller's own part in the tournament.

    The state `paused` follows a no-show, and joining again ends it. `byes` are the rounds that the caller has
    asked to sit out.
    """

    state: EntrantState
    game_id: str | None
    round: int | None
    board: int | None
    points: float
    byes: list[int]


class TournamentView(View):
    """A tournament, up to and including the event at `cursor`.

    `organiser` is null for the admin. `note` says why the tournament ended, and which games do not count.
    `final` is true once it is over and awaits no result. In a list, `me` is always null.
    """

    id: TournamentId
    code: str
    invite_url: Annotated[str, Meta(examples=["https://chess.example.org/t/K7MQ2X"])]
    name: Annotated[str, Meta(examples=["Club night"])]
    system: System
    status: TournamentStatus
    phase: TournamentPhase
    organiser: EntrantView | None
    time_control: str
    rated: bool
    variant: Variant
    fen: str | None
    draws: Draws
    touch_move: bool
    chat: ChatAudience
    visibility: Visibility
    bots: bool
    max_players: int | None
    rounds: int | None
    cycles: int | None
    duration_ms: int | None
    starts_at: Instant | None
    pause_ms: int | None
    first_move_ms: int
    tiebreaks: list[str]
    held: bool
    players: int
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


class PairingView(View):
    """One board of a round. A bye has no `black`. A board whose player had left is a `forfeit` with no game.

    An arena's game that ends after its time is not `counted`. `corrected` means that the organiser set the
    result.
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


class RequestedByeView(View):
    player: EntrantView
    points: float


class RoundView(View):
    """One round. In an arena, a round is the pairs that were made at once."""

    round: int
    pairings: list[PairingView]
    byes: list[RequestedByeView]


class StandingView(View):
    """One row of the standings.

    `number` is the pairing number, as in the TRF. With `on_streak`, the player's next arena game counts
    double.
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


class _Event(View, tag_field="type"):
    tournament_id: TournamentId
    seq: int
    cursor: TournamentCursor
    at: Instant


class TournamentSnapshot(_Event, tag="tournament_snapshot"):
    """The whole tournament. It replaces all events up to its `cursor`."""

    tournament: TournamentView


class TournamentPlayerEvent(_Event, tag="tournament_player"):
    """A player has joined, left, returned or changed their byes.

    A no-show is announced only by the `tournament_result` of their game.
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
