"""An arena's pairs and standings. A run of wins doubles a player's points."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Literal

from msgspec import Struct

from tournaments.pairing.crosstable import Board, Standing

MAX_COLOUR_RUN = 3

Outcome = Literal["win", "draw", "loss"]
_POINTS: dict[Outcome, int] = {"win": 2, "draw": 1, "loss": 0}
_WINS_TO_DOUBLE = 2
_PLACES_TO_LOOK = 16  # This bounds the search for an opponent, however large the field is.


class Score(Struct, frozen=True):
    points: int = 0
    games: int = 0
    wins: int = 0
    streak: int = 0  # wins in a row

    @property
    def doubled(self) -> bool:
        """Whether the next game counts twice."""
        return self.streak >= _WINS_TO_DOUBLE

    def after(self, outcome: Outcome) -> "Score":
        won = outcome == "win"
        points = _POINTS[outcome] * (2 if self.doubled else 1)
        return Score(self.points + points, self.games + 1, self.wins + won, self.streak + 1 if won else 0)


class History(Struct, frozen=True):
    """What pairing remembers of a player. Games with White count up, and those with Black down."""

    last_opponent: str | None = None
    colour_run: int = 0
    colour_balance: int = 0

    def after(self, opponent: str, white: bool) -> "History":
        run = max(self.colour_run, 0) + 1 if white else min(self.colour_run, 0) - 1
        return History(opponent, run, self.colour_balance + (1 if white else -1))


_Free = tuple[str, History]
_Pair = tuple[_Free, _Free]


def pair_free(free: Sequence[_Free], others_playing: bool, free_since_ms: Mapping[str, int]) -> list[Board]:
    """Pairs the free players, given best first, with their neighbours in the standings.

    If their number is odd, the player who became free last waits. Two players who have just met play again
    only if nobody else can be paired. Two who are both due the same colour wait for others, unless no other
    player can become free.
    """
    places = {player: place for place, (player, _) in enumerate(free)}
    last_freed = sorted(free, key=lambda one: (free_since_ms.get(one[0], 0), places[one[0]]))[-3:]
    candidates = [[one for one in free if one is not out] for out in reversed(last_freed)]
    pairs = max(map(_pair_neighbours, candidates if len(free) % 2 else [free]), key=len)
    pairs = pairs or _last_resort(free[:_PLACES_TO_LOOK], others_playing)
    in_order = sorted(sorted((places[one[0]], places[other[0]])) for one, other in pairs)
    return [_board(free[higher], free[lower]) for higher, lower in in_order]


def _pair_neighbours(free: Sequence[_Free]) -> list[_Pair]:
    pairs: list[_Pair] = []
    passed_over: list[_Free] = []
    for player in free:
        opponent = next((other for other in passed_over[:_PLACES_TO_LOOK] if _may_meet(player, other)), None)
        if opponent is None:
            passed_over.append(player)
        else:
            passed_over.remove(opponent)
            pairs.append((opponent, player))
    for one, other in zip(passed_over[::2], passed_over[1::2], strict=True):
        _break_up_a_pair_for(one, other, pairs)
    return pairs


def _break_up_a_pair_for(one: _Free, other: _Free, pairs: list[_Pair]) -> None:
    """Finds opponents for two players who may not meet, by splitting the lowest pair that suits both."""
    for index in range(len(pairs))[::-1][:_PLACES_TO_LOOK]:
        for first, second in (pairs[index], pairs[index][::-1]):
            if _may_meet(first, one) and _may_meet(second, other):
                pairs[index : index + 1] = [(first, one), (second, other)]
                return


def _last_resort(free: Sequence[_Free], others_playing: bool) -> list[_Pair]:
    pairs = sorted(combinations(free, 2), key=lambda pair: (_colours_clash(*pair), _have_just_met(*pair)))
    return [pair for pair in pairs[:1] if not (others_playing and _colours_clash(*pair))]


def _may_meet(one: _Free, other: _Free) -> bool:
    return not _have_just_met(one, other) and not _colours_clash(one, other)


def _have_just_met(one: _Free, other: _Free) -> bool:
    return one[1].last_opponent == other[0] or other[1].last_opponent == one[0]


def _colours_clash(one: _Free, other: _Free) -> bool:
    runs = one[1].colour_run, other[1].colour_run
    return min(runs) >= MAX_COLOUR_RUN or max(runs) <= -MAX_COLOUR_RUN


def _board(higher: _Free, lower: _Free) -> Board:
    """Chooses the colours.

    White goes to a player who must end a run of Black, then to the one who has had White less, then to the
    lower placed.
    """

    def had_white(player: _Free) -> tuple[int, int, int]:
        run = player[1].colour_run
        return run if abs(run) >= MAX_COLOUR_RUN - 1 else 0, player[1].colour_balance, run

    white, black = sorted((lower, higher), key=had_white)
    return Board(white[0], black[0])


_Key = tuple[bool, int, int, int, str]


class Ranking:
    """The standings, kept in order as results come: by points, then wins, then order of entry."""

    def __init__(self) -> None:
        self._scores: dict[str, Score] = {}
        # A removed player's number is kept, so that no number is used twice.
        self._numbers: dict[str, int] = {}
        self._keys: dict[str, _Key] = {}
        self._order: list[_Key] = []

    def __len__(self) -> int:
        return len(self._order)

    def __contains__(self, player: str) -> bool:
        return player in self._scores

    def put(self, player: str, score: Score, *, is_last: bool = False) -> None:
        """Adds a player, or moves them. This compares log n entries, and shifts the rest as one block."""
        self.remove(player)
        number = self._numbers.setdefault(player, len(self._numbers) + 1)
        self._scores[player], self._keys[player] = (
            score,
            (is_last, -score.points, -score.wins, number, player),
        )
        insort(self._order, self._keys[player])

    def remove(self, player: str) -> None:
        if player in self._scores:
            del self._order[self.place(player)]
            del self._scores[player], self._keys[player]

    def score(self, player: str) -> Score:
        return self._scores[player]

    def place(self, player: str) -> int:
        """Returns the player's index in the standings, from 0."""
        return bisect_left(self._order, self._keys[player])

    def in_order(self, players: Iterable[str]) -> list[str]:
        return sorted(players, key=self._keys.__getitem__)

    def page(self, offset: int, limit: int) -> list[Standing]:
        return [
            Standing(rank, number, player, -points, {"WIN": -wins})
            for rank, (_, points, wins, number, player) in enumerate(
                self._order[offset : offset + limit], offset + 1
            )
        ]

    def copy(self) -> "Ranking":
        copy = Ranking()
        copy._scores, copy._numbers, copy._order = dict(self._scores), dict(self._numbers), list(self._order)
        copy._keys = dict(self._keys)
        return copy
