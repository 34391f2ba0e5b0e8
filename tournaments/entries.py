"""The entries of a tournament's log: one for each event.

This is a stored format, from format 3, under the rules of `games/entries.py`. An entry names a player by
their index, which counts from 0 in order of entry. Only one entry says who somebody is, which is
`Created`, `Entered` or their last `Reseated`, so erasing an entrant replaces that one and no other.
"""

from typing import Literal

from games.entries import Seat, Settings, Stored
from tournaments.systems.crosstable import Result

System = Literal["swiss", "round_robin", "arena"]
Attendance = Literal["active", "paused", "withdrawn", "removed"]  # a no-show is paused
EndReason = Literal[
    "completed", "time_up", "organiser", "too_few_players", "no_pairing", "idle", "game_limit"
]


class Regulations(Stored, frozen=True):
    """What the organiser chose."""

    name: str
    system: System
    settings: Settings  # of its games; their visibility is the tournament's
    rounds: int | None  # of a Swiss
    cycles: int | None  # of a round robin
    duration_ms: int | None  # of an arena
    starts_ms: int | None  # None: when the organiser says
    pause_ms: int | None  # likewise
    first_move_ms: int
    tiebreaks: tuple[str, ...]
    bots: bool
    max_players: int | None
    held: bool = False  # nothing starts by itself
    # Earlier releases opened chat by default, so their `everyone` counts as a choice only with this set.
    opens_chat: bool = False


class Dated(Stored, frozen=True):
    at_ms: int


class Created(Dated, frozen=True, tag=0):
    id: str
    code: str
    secret: bytes  # keys its games' ids, so that nobody can work them out
    organiser: Seat | None  # None is the admin
    regulations: Regulations


class Amended(Dated, frozen=True, tag=1):
    regulations: Regulations


class Entered(Dated, frozen=True, tag=2):
    seat: Seat


class AttendanceChanged(Dated, frozen=True, tag=3):
    player: int
    attendance: Attendance


class ByesChanged(Dated, frozen=True, tag=4):
    player: int
    rounds: tuple[int, ...]  # all that they have asked to sit out


class Started(Dated, frozen=True, tag=5):
    pass


class RoundCalled(Dated, frozen=True, tag=6):
    """The organiser wants the next round now."""


class FieldClosed(Dated, frozen=True, tag=7):
    """Entries, returns and requests for a bye now count from the round after the next."""


class Pairing(Stored, frozen=True):
    """One that has its result already gets no game."""

    white: int
    black: int | None
    result: Result | None = None


class Paired(Dated, frozen=True, tag=8):
    """The next round, in the order of its boards. In an arena, a round is the pairs that were made at once."""

    pairings: tuple[Pairing, ...]
    requested_byes: tuple[Pairing, ...] = ()


class GamesStarted(Dated, frozen=True, tag=9):
    round: int


class GameEnded(Dated, frozen=True, tag=10):
    """Also when the admin has corrected the game, or when it could not be started."""

    round: int
    board: int
    result: Result
    counted: bool = True  # not after an arena's time
    no_show: int | None = None  # a player
    corrections: int = 0  # that the game itself has had
    has_game: bool = True


class ResultSet(Dated, frozen=True, tag=11):
    """By the organiser."""

    round: int
    board: int
    result: Result


class Extended(Dated, frozen=True, tag=12):
    """An arena gets back the time of an outage."""

    by_ms: int
    free_until_ms: int


class Finished(Dated, frozen=True, tag=13):
    reason: EndReason
    cancelled: bool = False


class Placing(Stored, frozen=True):
    player: int
    rank: int
    number: int
    points: float
    tiebreaks: tuple[float, ...]


class Concluded(Dated, frozen=True, tag=14):
    """No result is awaited. An arena lists no placings, since its results give them."""

    placings: tuple[Placing, ...] = ()


class Reseated(Dated, frozen=True, tag=15):
    """Somebody was erased, or was a guest who has signed in."""

    player: int | None  # None is the organiser
    seat: Seat


Entry = (
    Created
    | Amended
    | Entered
    | AttendanceChanged
    | ByesChanged
    | Started
    | RoundCalled
    | FieldClosed
    | Paired
    | GamesStarted
    | GameEnded
    | ResultSet
    | Extended
    | Finished
    | Concluded
    | Reseated
)
