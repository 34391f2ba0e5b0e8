"""What pairing, tie-breaks and reports need to know of an event that is played in rounds. It can be pickled.

A competitor is a player, or in a team event a team. Between teams, a `Board` is a whole match.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, TypeVar

from msgspec import Struct

T = TypeVar("T")

# White comes first in a result. "0-0" is a game that was played, and that both players lost. The last three
# are forfeits: "+" won without play, and "-" did not appear.
GameResult = Literal["1-0", "0-1", "1/2-1/2", "0-0", "+/-", "-/+", "-/-"]
# "bye" goes to the odd competitor out of a round. "unopposed" is a win by forfeit against a team's empty board.
Bye = Literal["bye", "half-bye", "zero-bye", "unopposed"]
Result = GameResult | Bye

POINTS: dict[Result, tuple[float, float]] = {
    "1-0": (1, 0),
    "0-1": (0, 1),
    "1/2-1/2": (0.5, 0.5),
    "0-0": (0, 0),
    "+/-": (1, 0),
    "-/+": (0, 1),
    "-/-": (0, 0),
    "bye": (1, 0),
    "half-bye": (0.5, 0),
    "zero-bye": (0, 0),
    "unopposed": (1, 0),
}
# By FIDE's rules for a team Swiss, a team's bye is worth as much as a drawn match.
MATCH_POINTS: dict[Result, tuple[float, float]] = {
    result: (2 * first, 2 * second) for result, (first, second) in POINTS.items()
} | {"bye": (1, 0)}
PLAYED: frozenset[Result] = frozenset({"1-0", "0-1", "1/2-1/2", "0-0"})
FORFEITS: frozenset[Result] = frozenset({"+/-", "-/+", "-/-", "unopposed"})


class Entrant(Struct, frozen=True):
    id: str
    name: str
    rating: int | None = None  # the rating at the start, since a change would reorder the pairing numbers
    # A team's players in board order, and then any who have left it after playing.
    members: tuple[str, ...] = ()


class Board(Struct, frozen=True):
    """Two competitors by their ids, or one with a bye. The result is None while they play.

    In a match between teams, `white` is the team that has White on the first board. The match is a forfeit if
    none of its games was played, unless both teams have won a board.
    """

    white: str
    black: str | None
    result: Result | None = None
    game_points: tuple[float, float] = (0, 0)  # only in a match between teams
    # A match's boards in order. None is a board that both teams left empty.
    games: tuple["Board | None", ...] = ()

    @property
    def players(self) -> tuple[str, ...]:
        return (self.white,) if self.black is None else (self.white, self.black)


Circles = tuple[tuple[str, ...], ...]  # Each circle holds competitors who are not to meet each other.


class Crosstable(Struct, frozen=True):
    """A competitor who is on no board of a round was absent from it, and scores nothing."""

    system: Literal["swiss", "round_robin"]
    entrants: tuple[Entrant, ...]  # the competitors in order of pairing number, from 1, with those who left
    rounds: tuple[tuple[Board, ...], ...]  # the rounds that have been paired
    planned_rounds: int
    annulled: frozenset[str] = frozenset()  # No board of these competitors counts, for either side.
    # These are listed last, after the annulled. Their boards count.
    disqualified: frozenset[str] = frozenset()
    # what each round's pairing was forbidden, if the event has such a rule
    kept_apart: tuple[Circles, ...] = ()
    team_boards: int | None = None
    team_players: tuple[Entrant, ...] = ()  # everybody whom a team's `members` names

    def numbers(self) -> dict[str, int]:
        return {entrant.id: number for number, entrant in enumerate(self.entrants, 1)}


class Draw(Struct, frozen=True):
    """A round as it was paired: its boards in order, with any byes last."""

    boards: tuple[Board, ...]
    kept_apart: Circles = ()


class Standing(Struct, frozen=True):
    rank: int
    number: int
    player: str  # the competitor's id
    points: float  # for a team, its match points
    tiebreaks: dict[str, float]


def by_pairing_number(entrants: Iterable[Entrant]) -> tuple[Entrant, ...]:
    """Orders competitors, given in order of entry, by rating.

    A late entry shifts the numbers below it, but never swaps two competitors. The Dutch rules read only that
    order, so the final numbers explain every round.
    """
    return tuple(sorted(entrants, key=lambda entrant: -(entrant.rating or 0)))


def with_shared_ranks(
    ranked: Iterable[T], merit: Callable[[T], tuple[float, ...]]
) -> Iterator[tuple[int, T]]:
    """Yields each with their rank, the lowest `merit` first. Equals share a rank, and keep their order."""
    ranks: dict[tuple[float, ...], int] = {}
    for place, one in enumerate(sorted(ranked, key=merit), 1):
        yield ranks.setdefault(merit(one), place), one
