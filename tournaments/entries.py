"""The entries of a tournament's log: one for each event.

This is a stored format, from format 3, under the rules of `games/entries.py`. An entry names a player by
their index, which counts from 0 in order of entry. Only one entry says who somebody is, which is
`Created`, `Entered` or their last `Reseated`, so erasing an entrant replaces that one and no other.
"""

from typing import Literal

from games.entries import Seat, Settings, Stored
from tournaments.systems.crosstable import Result

System = Literal["swiss", "round_robin", "arena"]
Attendance = Literal["active", "paused", "withdrawn", "removed"]  # A player who fails to show up is paused.
EndReason = Literal[
    "completed", "time_up", "organiser", "too_few_players", "no_pairing", "idle", "game_limit"
]


class Regulations(Stored, frozen=True):
    """What the organiser chose."""

    name: str
    system: System
    settings: Settings  # the settings of the games, whose `visibility` is also the tournament's
    rounds: int | None  # only for a Swiss
    cycles: int | None  # only for a round robin
    duration_ms: int | None  # only for an arena
    starts_ms: int | None  # None means that the organiser starts the tournament.
    pause_ms: int | None  # the pause between rounds. None means that the organiser calls each round.
    first_move_ms: int
    tiebreaks: tuple[str, ...]
    bots: bool
    max_players: int | None
    held: bool = False  # While a tournament is held, neither it nor its rounds start by themselves.
    # Earlier releases opened chat by default, so the chat setting `everyone` counts as the organiser's choice
    # only if this is set.
    opens_chat: bool = False


class Dated(Stored, frozen=True):
    at_ms: int


class Created(Dated, frozen=True, tag=0):
    id: str
    code: str
    secret: bytes  # The games' ids are hashed with this key, so that nobody can work them out.
    organiser: Seat | None  # None means the admin.
    regulations: Regulations


class Amended(Dated, frozen=True, tag=1):
    regulations: Regulations


class Entered(Dated, frozen=True, tag=2):
    seat: Seat


class AttendanceChanged(Dated, frozen=True, tag=3):
    player: int
    attendance: Attendance
    # From format 4: the admin has entered this player across groups, and so vouches for the whole field.
    vouches: bool = False


class ByesChanged(Dated, frozen=True, tag=4):
    player: int
    rounds: tuple[int, ...]  # all the rounds that the player has asked to sit out


class Started(Dated, frozen=True, tag=5):
    pass


class RoundCalled(Dated, frozen=True, tag=6):
    """The organiser wants the next round now, or from format 4 at `due_ms`."""

    due_ms: int | None = None


class FieldClosed(Dated, frozen=True, tag=7):
    """The next round is being paired. Entries, returns and requests for a bye count from the round after."""


class Pairing(Stored, frozen=True):
    """One board of a round. A pairing that already has a result, as a bye does, gets no game."""

    white: int
    black: int | None
    result: Result | None = None


class Paired(Dated, frozen=True, tag=8):
    """The next round, in the order of its boards. An arena's round is the pairs that were made at once."""

    pairings: tuple[Pairing, ...]
    requested_byes: tuple[Pairing, ...] = ()


class GamesStarted(Dated, frozen=True, tag=9):
    round: int


class GameEnded(Dated, frozen=True, tag=10):
    """A board's game has ended, has been corrected by the admin, or could not be started."""

    round: int
    board: int
    result: Result
    counted: bool = True  # false for a game that ended after an arena's time was up
    no_show: int | None = None  # the index of a player who failed to show up
    corrections: int = 0  # how often the game's own result has been corrected
    has_game: bool = True


class ResultSet(Dated, frozen=True, tag=11):
    """The organiser has set a board's result."""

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
    """The tournament is over and awaits no result. An arena lists no placings: its results give them."""

    placings: tuple[Placing, ...] = ()


class Reseated(Dated, frozen=True, tag=15):
    """A seat has changed hands: its holder was erased, or was a guest who has signed in."""

    player: int | None  # None means the organiser.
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
