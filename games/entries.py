"""The entries of a game's log: one for each event.

This is a stored format. Entries are MessagePack arrays, so never reorder a field or reuse a tag:
add fields at the end, with a default. An entry records what was decided, never a question to ask
again, so that a later change of a ruling cannot alter a stored game.
"""

from typing import Literal

from msgspec import Struct

from clocks import Outage, Pair, TimeControl
from clocks.spans import Span
from games.ratings import GivenRating, Rating

# The modes `arranged` and `tournament` exist from format 3.
Mode = Literal["random", "friend", "computer", "local", "arranged", "tournament"]
Variant = Literal["standard", "chess960"]
Draws = Literal["automatic", "claim"]
# Both `Visibility` and `ChatAudience` list their values from the most open to the strictest.
Visibility = Literal["public", "unlisted", "private"]
ChatAudience = Literal["everyone", "players", "off"]
Spectating = Literal["live", "delayed", "after"]
Strength = tuple[int, int]  # a rating and its deviation
Reason = Literal[
    "checkmate",
    "resignation",
    "timeout",
    "abandoned",
    "stalemate",
    "threefold_repetition",
    "fifty_moves",
    "insufficient_material",
    "dead_position",
    "agreement",
    "timeout_vs_insufficient_material",
    "fivefold_repetition",
    "seventy_five_moves",
    "aborted",
    "move_limit",  # This reason and those below it exist from format 3.
    "forfeit",
    "ruling",
]


class Stored(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    pass


class Seat(Stored, frozen=True):
    id: str
    name: str
    kind: Literal["person", "bot", "computer", "deleted"] = "person"
    rating: int | None = None  # the player's rating when the game began
    deviation: int | None = None
    # From format 4: a deleted player's rating and deviation. They are never shown, but a correction needs
    # them to rate the opponent again.
    hidden_strength: Strength | None = None

    @property
    def strength(self) -> Strength | None:
        """The rating and deviation that the opponent is rated against."""
        if self.rating is None or self.deviation is None:
            return self.hidden_strength
        return self.rating, self.deviation

    @property
    def is_account(self) -> bool:
        return self.kind in ("person", "bot")


class Settings(Stored, frozen=True):
    time_control: TimeControl | None = None
    rated: bool = False
    variant: Variant = "standard"
    fen: str | None = None  # None means the standard starting position.
    draws: Draws = "automatic"
    touch_move: bool = False
    level: int | None = None
    career: bool = False
    keeps_fen: bool = False  # The game's creator chose this Chess960 position, so a rematch keeps it.
    takebacks: bool = False  # This setting, and every entry about takebacks, exists from format 3.
    visibility: Visibility = "unlisted"  # from format 3
    chat: ChatAudience = "everyone"  # from format 3
    # From format 4: Black's starting time, where it differs from the time control's. Only an unrated game on
    # a clock of minutes has one.
    black_initial_ms: int | None = None
    spectators: Spectating = "live"  # from format 4

    @property
    def controls(self) -> Pair[TimeControl] | None:
        """White's and Black's time controls, or None without a clock."""
        control = self.time_control
        if control is None:
            return None
        if self.black_initial_ms is None:
            return control, control
        return control, TimeControl(self.black_initial_ms, control.increment_ms)


class TournamentBoard(Stored, frozen=True):
    id: str  # the tournament's id
    round: int
    board: int


class Arrangement(Stored, frozen=True):
    """From format 3: what the app's back end, or a tournament, adds to a game that it starts."""

    first_move_ms: int | None = None
    tags: tuple[tuple[str, str], ...] = ()  # extra tags for the game's PGN
    metadata: bytes | None = None  # JSON, which no player is shown
    tournament: TournamentBoard | None = None
    by_admin: bool = False  # From format 4: the admin has seated these two, whatever their groups.


class Setup(Stored, frozen=True, tag=0):
    """The first entry, which clients see as `started`."""

    id: str
    mode: Mode
    seats: Pair[Seat]
    settings: Settings
    created_ms: int
    rematch_of: str | None = None
    series: Pair[float] = (0, 0)  # points from the earlier games of a run of rematches
    arrangement: Arrangement | None = None

    @property
    def tournament(self) -> TournamentBoard | None:
        return self.arrangement.tournament if self.arrangement else None

    @property
    def is_seated_by_admin(self) -> bool:
        return self.arrangement is not None and self.arrangement.by_admin


class Timed(Stored, frozen=True):
    after_ms: int  # the time since the previous entry


class Moved(Timed, frozen=True, tag=1):
    move: int
    lag_ms: int = 0  # the most lag credit that this move gets
    ending: Reason | None = None
    key: bytes | None = None  # digest of the request's idempotency key
    # From format 3: the server's own delay, which is not charged. The first is its delay in telling the mover
    # of their turn, and the second its delay in handling their move.
    told_late_ms: int = 0
    handled_late_ms: int = 0
    # The spans that make up `told_late_ms`. They are left out when the delay is a single span that starts
    # where the clock was last set.
    waits: tuple[Span, ...] = ()


class Ruling(Stored, frozen=True):
    """From format 3: what an operator's decision holds besides its winner."""

    void: bool = False
    note: str = ""  # No player is shown the note.
    key: bytes | None = None  # digest of the request's idempotency key
    moderator: str | None = None  # From format 4: the name of the moderator who decided, if one did.
    spares_standings: bool = False  # From format 4: the game's tournament keeps the result that it has.


class Finished(Timed, frozen=True, tag=2):
    reason: Reason
    winner: int | None = None  # From format 4, a `forfeit` has none if neither player came.
    ruling: Ruling | None = None
    # From format 4: the side that aborted, resigned, left or did not come, where no winner implies it.
    by: int | None = None


class RatingStep(Stored, frozen=True):
    """From format 4: a game's part in one player's rating. `games/rerating.py` works it out."""

    number: int  # the step's place among the player's steps in this rating category
    at_ms: int  # when the game ended, or just after the step before if that is later
    written_ms: int  # when this step was worked out
    before: Rating | None = None  # None while the player had no rating
    score: float | None = None  # None if the game does not count
    change: int = 0
    # The rating that the admin set since the previous step, if any. `before` already includes it.
    given: GivenRating | None = None

    @property
    def rating(self) -> int | None:
        """The player's rating after the game, or None if the game does not count."""
        return None if self.score is None else round((self.before or Rating()).rating) + self.change


class Settled(Timed, frozen=True, tag=3):
    """The game's result has been counted in ratings and careers.

    A log's last `Settled` is rewritten when the correction of an earlier game changes its rating steps.
    """

    rating_changes: Pair[int] | None = None
    # The ratings after this game. They are stored since another game may have moved them while it was played.
    ratings: Pair[int | None] | None = None
    steps: Pair[RatingStep | None] | None = None


class DrawOffered(Timed, frozen=True, tag=4):
    by: int


class DrawDeclined(Timed, frozen=True, tag=5):
    by: int


class RematchOffered(Timed, frozen=True, tag=6):
    by: int


class RematchDeclined(Timed, frozen=True, tag=7):
    by: int


class RematchLapsed(Timed, frozen=True, tag=8):
    by: int


class RematchStarted(Timed, frozen=True, tag=9):
    game_id: str


class OutageCredited(Timed, frozen=True, tag=10):
    outage: Outage
    free_until_ms: int
    # Each side's refund of time that was already charged. None means that the outage did not touch that side.
    refunds_ms: Pair[int | None]


class PresenceChanged(Timed, frozen=True, tag=11):
    by: int
    absent_since_ms: int | None


class Touched(Timed, frozen=True, tag=12):
    by: int
    square: int


class Chatted(Timed, frozen=True, tag=13):
    by: int
    text: str  # empty once the line is deleted
    key: bytes | None = None  # digest of the request's idempotency key
    for_players: bool = False  # From format 4: no spectator reads the line, whatever the game's setting.


class Refused(Timed, frozen=True, tag=14):
    by: int
    command: str
    code: str
    reason: str | None = None


class DelayCredited(Timed, frozen=True, tag=15):
    """From format 3: a span in which the server kept one player waiting, and that no move carried."""

    by: int
    start_ms: int
    end_ms: int
    refund_ms: int = 0  # the part of the span that had already been charged


class TouchedAgain(Timed, frozen=True, tag=16):
    """From format 3: a second piece was touched, and only these moves are left."""

    by: int
    square: int
    moves: tuple[int, ...]


class TakebackOffered(Timed, frozen=True, tag=17):
    by: int
    key: bytes | None = None


class TakebackDeclined(Timed, frozen=True, tag=18):
    by: int
    key: bytes | None = None


class Undone(Stored, frozen=True):
    """A move that was taken back, with what is needed to recognise it if it is sent again."""

    ply: int
    seq: int
    move: int
    san: str
    key: bytes | None


class TakenBack(Timed, frozen=True, tag=19):
    """Moves were taken back.

    The entry holds the whole state that the game returns to, so that replaying it need not look back through
    the log.
    """

    by: int  # the side that asked for the takeback
    undone: tuple[Undone, ...]
    fen: str  # the position after the last capture or pawn move. No earlier position can recur.
    quiet_moves: tuple[int, ...]  # the moves from `fen` to the position that the game returns to
    left_ms: Pair[int] | None
    moved_ms: int | None  # when the last move that stands was made
    key: bytes | None = None  # digest of the request's idempotency key


class MoveDoubted(Timed, frozen=True, tag=20):
    """A move was refused because it may be a late copy of the undone move whose event was `seq`."""

    by: int
    seq: int


class Corrected(Timed, frozen=True, tag=21):
    """An operator has changed a settled game's result. The game is then settled again."""

    winner: int | None
    ruling: Ruling


class TimeAdded(Timed, frozen=True, tag=22):
    side: int
    added_ms: int
    key: bytes | None = None  # digest of the request's idempotency key
    moderator: str | None = None  # as in a `Ruling`


Entry = (
    Moved
    | Finished
    | Settled
    | DrawOffered
    | DrawDeclined
    | RematchOffered
    | RematchDeclined
    | RematchLapsed
    | RematchStarted
    | OutageCredited
    | PresenceChanged
    | Touched
    | Chatted
    | Refused
    | DelayCredited
    | TouchedAgain
    | TakebackOffered
    | TakebackDeclined
    | TakenBack
    | MoveDoubted
    | Corrected
    | TimeAdded
)
