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

Mode = Literal["random", "friend", "computer", "local", "arranged", "tournament"]  # the last two: format 3
Variant = Literal["standard", "chess960"]
Draws = Literal["automatic", "claim"]
Visibility = Literal["public", "unlisted", "private"]  # this and the next: from open to strict
ChatAudience = Literal["everyone", "players", "off"]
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
    "move_limit",  # this one and those below: format 3
    "forfeit",
    "ruling",
]


class Stored(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    pass


class Seat(Stored, frozen=True):
    id: str
    name: str
    kind: Literal["person", "bot", "computer", "deleted"] = "person"
    rating: int | None = None  # as the game began
    deviation: int | None = None
    # From format 4: a deleted player's rating and deviation. They are never shown, but a correction needs
    # them to rate the opponent again.
    hidden_strength: Strength | None = None

    @property
    def strength(self) -> Strength | None:
        """What the opponent is rated against."""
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
    fen: str | None = None  # None is the usual position
    draws: Draws = "automatic"
    touch_move: bool = False
    level: int | None = None
    career: bool = False
    keeps_fen: bool = False  # its creator chose this Chess960 position, so no rematch draws another
    takebacks: bool = False  # from format 3, as are all the entries that follow from it
    visibility: Visibility = "unlisted"  # from format 3
    chat: ChatAudience = "everyone"  # from format 3


class TournamentBoard(Stored, frozen=True):
    id: str  # the tournament's
    round: int
    board: int


class Arrangement(Stored, frozen=True):
    """From format 3: what the app's back end, or a tournament, adds to a game that it starts."""

    first_move_ms: int | None = None
    tags: tuple[tuple[str, str], ...] = ()  # for its PGN
    metadata: bytes | None = None  # JSON, which no player is shown
    tournament: TournamentBoard | None = None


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


class Timed(Stored, frozen=True):
    after_ms: int  # since the entry before


class Moved(Timed, frozen=True, tag=1):
    move: int
    lag_ms: int = 0  # the most of this turn that is not charged
    ending: Reason | None = None
    key: bytes | None = None  # digest of the request's idempotency key
    # From format 3: the server's own delay at either end of the turn, which is not charged.
    told_late_ms: int = 0
    handled_late_ms: int = 0
    # The spans that make up `told_late_ms`, unless it is one from when the clock was last set.
    waits: tuple[Span, ...] = ()


class Ruling(Stored, frozen=True):
    """From format 3: what an operator's decision holds besides its winner."""

    void: bool = False
    note: str = ""  # no player is shown it
    key: bytes | None = None  # digest of the request's idempotency key


class Finished(Timed, frozen=True, tag=2):
    reason: Reason
    winner: int | None = None
    ruling: Ruling | None = None


class RatingStep(Stored, frozen=True):
    """From format 4: a game's part in one player's rating. `games/rerating.py` works it out."""

    number: int  # among that player's steps in this category
    at_ms: int  # when the game ended, or just after the step before if that is later
    written_ms: int  # when it was worked out
    before: Rating | None = None  # None while the player had no rating
    score: float | None = None  # None if the game does not count
    change: int = 0
    given: GivenRating | None = None  # what the admin had set since the step before. `before` includes it

    @property
    def rating(self) -> int | None:
        """After the game, if that counts."""
        return None if self.score is None else round((self.before or Rating()).rating) + self.change


class Settled(Timed, frozen=True, tag=3):
    """The last of these in a log is rewritten when the correction of an earlier game changes its steps."""

    rating_changes: Pair[int] | None = None
    ratings: Pair[int | None] | None = (
        None  # afterwards: another game may have moved them since this one began
    )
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
    refunds_ms: Pair[int | None]  # of time already charged; None for a side that the outage did not touch


class PresenceChanged(Timed, frozen=True, tag=11):
    by: int
    absent_since_ms: int | None


class Touched(Timed, frozen=True, tag=12):
    by: int
    square: int


class Chatted(Timed, frozen=True, tag=13):
    by: int
    text: str  # empty once it is deleted
    key: bytes | None = None  # a digest, by which the line is known if it is sent again
    for_players: bool = False  # from format 4: no spectator reads it, whatever the game's setting


class Refused(Timed, frozen=True, tag=14):
    by: int
    command: str
    code: str


class DelayCredited(Timed, frozen=True, tag=15):
    """From format 3: a span in which the server kept one player waiting, and that no move carried."""

    by: int
    start_ms: int
    end_ms: int
    refund_ms: int = 0  # what had been charged of it already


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
    """A move that was taken back, with what is needed to know it if it is sent again."""

    ply: int
    seq: int
    move: int
    san: str
    key: bytes | None


class TakenBack(Timed, frozen=True, tag=19):
    """It holds all of the earlier state, so that replaying it need not look back through the log."""

    by: int  # who asked
    undone: tuple[Undone, ...]
    fen: str  # after the last capture or pawn move, before which no position can recur
    quiet_moves: tuple[int, ...]  # from there to the position that now stands
    left_ms: Pair[int] | None
    moved_ms: int | None  # of the last move that stands
    key: bytes | None = None  # digest of the request's idempotency key


class MoveDoubted(Timed, frozen=True, tag=20):
    """A move was refused because it may be a late copy of the undone one of this `seq`."""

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
