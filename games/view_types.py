"""The shapes in which clients see a game. The API descriptions are generated from them."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from games.entries import ChatAudience, Draws, Mode, Reason, Spectating, Variant, Visibility

Color = Literal["white", "black"]
Result = Literal["1-0", "0-1", "1/2-1/2", "*"]
Instant = Annotated[int, Meta(description="Unix time in milliseconds")]


class View(Struct, gc=False):
    pass


class SeatView(View):
    id: str
    name: str
    rating: int | None
    computer: bool
    bot: bool


class MoveView(View):
    uci: str
    san: str


class ClockView(View):
    """Both clocks as of `at`. To show the running clock, subtract `max(0, now - at)` from its time."""

    white_ms: int
    black_ms: int
    running: Color | None
    at: Instant


class Points(View):
    white: float
    black: float

    @classmethod
    def of(cls, *points: float) -> "Points":
        """Keeps whole points as ints, so that JSON has 1 although compiled code and stored games hold 1.0."""
        return cls(*(int(value) if value == int(value) else value for value in points))


class RatingChanges(View):
    white: int
    black: int


class OutcomeView(View, omit_defaults=True):
    """How a game ended.

    Only a draw by repetition has `plies`, which lists the plies after which the position stood. Ply 0 is the
    start. Only a result that has replaced an earlier one has `corrected`.
    """

    result: Result
    winner: Color | None
    reason: Reason
    score: Points | None
    plies: list[int] = []
    by: Color | UnsetType | None = UNSET  # The feed's events from before format 4 lack it.
    corrected: bool = False


class TournamentBoardView(View):
    """A game's place in a tournament. `id` is the tournament's id."""

    id: str
    round: int
    board: int


class ChatLineView(View):
    """A line of chat. `seq` is that of its `chat` event."""

    seq: int
    by: Color
    text: str
    at: Instant


class RulingView(Struct):
    """The ruling that stands, which only the admin API shows. `moderator` is null if it was the admin's."""

    moderator: str | None
    note: str


class GameView(View):
    """A whole game, up to and including the event at `cursor`."""

    id: str
    mode: Mode
    status: Literal["active", "finished"]
    white: SeatView
    black: SeatView
    variant: Variant
    time_control: str | None
    rated: bool
    draws: Draws
    touch_move: bool
    level: int | None
    career: bool
    created_at: Instant
    initial_fen: str
    fen: str
    turn: Color
    ply: int
    seq: int
    cursor: str
    moves: list[MoveView]
    legal: list[str]
    checkers: list[str]
    touched: str | None
    claimable: str | None
    clock: ClockView | None
    now: Instant
    abort_at: Instant | None
    claim_win_at: Instant | None
    draw_offer: Color | None
    rematch_offer: Color | None
    rematch_game: str | None
    rematch_of: str | None
    series: Points
    outcome: OutcomeView | None
    settled: bool
    rating_changes: RatingChanges | None
    last_move_at: Instant | None = None
    finished_at: Instant | None = None
    takebacks: bool = False
    takeback_offer: Color | None = None
    visibility: Visibility = "unlisted"
    chat: ChatAudience = "everyone"
    tournament: TournamentBoardView | None = None
    metadata: dict[str, Any] | UnsetType | None = UNSET
    ruling: RulingView | UnsetType = UNSET
    chat_lines: list[ChatLineView] = []
    # The feed's events from before format 4 lack the last two fields.
    black_initial_ms: int | UnsetType | None = UNSET
    spectators: Spectating | UnsetType = UNSET
