"""What pairing, tie-breaks and reports need to know of a Swiss or a round robin. It can be pickled."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

# White comes first in a result. The last three are forfeits: "+" won without play, and "-" did not appear.
GameResult = Literal["1-0", "0-1", "1/2-1/2", "+/-", "-/+", "-/-"]
# "bye" goes to the odd player out of a Swiss round. The other two are asked for.
Bye = Literal["bye", "half-bye", "zero-bye"]
Result = GameResult | Bye

POINTS: dict[Result, tuple[float, float]] = {
    "1-0": (1, 0),
    "0-1": (0, 1),
    "1/2-1/2": (0.5, 0.5),
    "+/-": (1, 0),
    "-/+": (0, 1),
    "-/-": (0, 0),
    "bye": (1, 0),
    "half-bye": (0.5, 0),
    "zero-bye": (0, 0),
}
PLAYED: frozenset[Result] = frozenset({"1-0", "0-1", "1/2-1/2"})


class Entrant(Struct, frozen=True):
    id: str
    name: str
    rating: int | None = None  # the rating on entry, since a change would reorder the pairing numbers


class Board(Struct, frozen=True):
    """Two players by their ids, or one with a bye. The result is None while they play."""

    white: str
    black: str | None
    result: Result | None = None

    @property
    def players(self) -> tuple[str, ...]:
        return (self.white,) if self.black is None else (self.white, self.black)


class Crosstable(Struct, frozen=True):
    """A player who is on no board of a round was absent from it, and scores nothing."""

    system: Literal["swiss", "round_robin"]
    entrants: tuple[Entrant, ...]  # in order of pairing number, from 1, including players who left
    rounds: tuple[tuple[Board, ...], ...]  # the rounds that have been paired
    planned_rounds: int
    withdrawn: frozenset[str] = frozenset()

    def numbers(self) -> dict[str, int]:
        return {entrant.id: number for number, entrant in enumerate(self.entrants, 1)}


class Standing(Struct, frozen=True):
    rank: int  # No rank is shared: the lower pairing number is the last tie-break.
    number: int
    player: str
    points: float
    tiebreaks: dict[str, float]


def by_pairing_number(entrants: Iterable[Entrant]) -> tuple[Entrant, ...]:
    """Orders players, given in order of entry, by rating.

    A late entry shifts the numbers below it, but never swaps two players. The Dutch rules read only that
    order, so the final numbers explain every round.
    """
    return tuple(sorted(entrants, key=lambda entrant: -(entrant.rating or 0)))
