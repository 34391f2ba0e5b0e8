"""The entries of a tournament's log: one for each event.

This is a stored format, from format 3, under the rules of `games/entries.py`. An entry names a player by
their index, which counts from 0 in order of entry. Only one entry says who somebody is, which is
`Created`, `Entered` or their last `Reseated`, so erasing an entrant replaces that one and no other. Teams are
named by an index of their own. A competitor is a team in a team event, and otherwise a player.
"""

from typing import Literal

from msgspec.structs import astuple

from games.entries import Seat, Settings, Stored
from tournaments.pairing.crosstable import Circles, Result

System = Literal["swiss", "round_robin", "arena", "knockout"]
Attendance = Literal["active", "paused", "withdrawn", "removed"]  # A player who fails to show up is paused.
EndReason = Literal[
    "completed", "time_up", "organiser", "too_few_players", "no_pairing", "idle", "game_limit"
]
WaitReason = Literal["too_few_present", "most_away", "no_pairing"]

_REGULATIONS_OF_FORMAT_3 = 14  # how many fields it stores


class Conditions(Stored, frozen=True):
    """Who may enter."""

    min_rating: int | None = None
    max_rating: int | None = None
    groups: tuple[str, ...] = ()  # An entrant must be in one of these, if there are any.
    by_organiser: bool = False  # Players cannot enter themselves.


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
    # The fields from here on exist from format 4.
    games: int | None = None  # in each match of a knockout
    third_place: bool = False
    team_boards: int | None = None
    entry: Conditions = Conditions()
    keep_apart: str | None = None  # a prefix of the ids of the groups whose members are not to meet
    byes: int = 1  # how many of a player's requested byes are worth half a point
    metadata: bytes | None = None  # JSON, which only the app's back end is shown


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
    is_entrant: bool = True  # From format 4: false for a co-organiser who has not asked to play.
    # From format 4: an organiser has entered a player who shares no group with them.
    is_drafted: bool = False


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


class Slot(Stored, frozen=True):
    """From format 4: where a board belongs in a match."""

    match: int  # the match's number in its round, from 1
    place: int  # the board's number between two teams, from 1
    white_side: int  # 0 if the board's `white` plays for the match's first competitor, and otherwise 1
    is_armageddon: bool = False


class Pairing(Stored, frozen=True):
    """One board of a round. A pairing that already has a result, as a bye does, gets no game."""

    white: int
    black: int | None
    result: Result | None = None
    slot: Slot | None = None


class MatchPairing(Stored, frozen=True):
    """From format 4: two competitors who meet on several boards or in several games, or one with a bye."""

    first: int
    second: int | None
    bye: Result | None = None


class Paired(Dated, frozen=True, tag=8):
    """The next round, in the order of its boards. An arena's round is the pairs that were made at once."""

    pairings: tuple[Pairing, ...]
    requested_byes: tuple[Pairing, ...] = ()
    matches: tuple[MatchPairing, ...] = ()
    kept_apart: Circles = ()


class GamesStarted(Dated, frozen=True, tag=9):
    round: int
    boards: int | None = None  # From format 4: how many boards the round has so far.


class GameEnded(Dated, frozen=True, tag=10):
    """A board's game has ended, has been corrected by the admin, or could not be started."""

    round: int
    board: int
    result: Result
    counted: bool = True  # false for a game that ended after an arena's time was up
    no_show: int | None = None  # the index of a player who failed to show up
    corrections: int = 0  # how often the game's own result has been corrected
    has_game: bool = True
    is_early_draw: bool = False  # From format 4: the game was drawn before move 10.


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
    competitor: int
    rank: int
    number: int
    points: float
    tiebreaks: tuple[float, ...]


class Concluded(Dated, frozen=True, tag=14):
    """The tournament is over and awaits no result. An arena lists no placings: its results give them."""

    placings: tuple[Placing, ...] = ()
    # Whether a round robin also annuls players who stopped coming. It is false in entries from before format 4.
    annuls_no_shows: bool = False


class Reseated(Dated, frozen=True, tag=15):
    """A seat has a new name or rating, or its holder was erased, or was a guest who has signed in."""

    player: int | None  # None means the organiser who created the tournament.
    seat: Seat
    by_organiser: bool = False  # From format 4: an organiser chose the name, so it outlasts the player's own.


class Continued(Dated, frozen=True, tag=16):
    """The next games of some of the current round's matches."""

    pairings: tuple[Pairing, ...]


class Stalled(Dated, frozen=True, tag=17):
    """The next round is due, and cannot be paired. It is tried again after the next change."""

    reason: WaitReason


class TeamSet(Dated, frozen=True, tag=18):
    team: int
    id: str
    name: str
    players: tuple[int, ...]  # in board order, with the reserves last
    is_removed: bool = False


class Disqualified(Dated, frozen=True, tag=19):
    player: int
    is_disqualified: bool  # False reinstates the player.


class LinkIssued(Dated, frozen=True, tag=20):
    """The organiser's link has a new key, which ends the old one."""

    key_digest: bytes


class Appointed(Dated, frozen=True, tag=21):
    player: int
    is_organiser: bool  # False dismisses the co-organiser.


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
    | Continued
    | Stalled
    | TeamSet
    | Disqualified
    | LinkIssued
    | Appointed
)


def needs_format_4(entry: Entry) -> bool:
    """Whether a process of format 3 would fail on the entry, or run its tournament by other regulations."""
    if isinstance(entry, Created | Amended):
        fields = astuple(entry.regulations)
        is_delayed = entry.regulations.settings.spectators != "live"
        return is_delayed or fields != astuple(Regulations(*fields[:_REGULATIONS_OF_FORMAT_3]))
    if isinstance(entry, ResultSet):
        return entry.result == "0-0"
    return isinstance(entry, Stalled | Disqualified | LinkIssued)
