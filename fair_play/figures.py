"""A player's figures and verdict, from the games that one engine has judged.

`z` says by how many standard deviations the player's moves are better than those of honest players with the
same rating and time, in positions that are as hard. `docs/fair-play.md` has the error rates.
"""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean, median
from typing import Literal

from msgspec import Struct

from fair_play.evidence import Circumstances, JudgedGame, JudgedMove, without_repeats
from fair_play.move_times import FLAT_VARIATION
from fair_play.norms import UNKNOWN_STRENGTH, Measure, Norms, measured, norms_by_engine

Verdict = Literal["too_few_moves", "clear", "suspect"]
SignalName = Literal["top_moves", "hard_top_moves", "mean_loss", "time_variation"]

SUSPECT_Z = 3.25
FEWEST_MOVES = 50
FEWEST_MOVES_TO_CLEAR = 80  # With fewer, even some who take every move from an engine would be cleared.
# Flat times add to z, and varied times take nothing off, since a cheat can vary them at will.
_FLAT_TIMES_Z = 1.0
_FEWEST_TIMED_GAMES = 3
_GAMES_SHOWN, _MOVES_SHOWN = 3, 5


class Signal(Struct, frozen=True):
    """One figure, and what honest players would average in the same positions, if that is known.

    `top_moves` is the share of moves that were the engine's first choice, and `hard_top_moves` the same where
    the engine needed more than a glance. `mean_loss` is in winning chances, which run from -1 to 1.
    `time_variation` is the standard deviation of a game's move times over their mean, in the median game.
    """

    name: SignalName
    value: float
    honest: float | None


class HeavyMove(Struct, frozen=True):
    ply: int
    san: str


class HeavyGame(Struct, frozen=True):
    """A game that adds much to `z`. `heaviest_moves` are first choices of the engine's that are hard to find."""

    game_id: str
    moves: int
    top_moves: int
    heaviest_moves: list[HeavyMove]


class HonestPlayers(Struct, frozen=True):
    """How many real players were measured with this engine, and how many of them had a `z` as high."""

    measured: int
    as_high: int


class Figures(Struct, frozen=True, kw_only=True):
    """What one engine found. `moves` leaves out openings, plain captures, forced moves and decided positions.

    `z` says how far their quality is above what the rating and speed predict, in standard deviations. `rating` is null
    if it was not established. `verdict` is null where the engine cannot support one.
    """

    engine: str | None
    games: int
    moves: int
    z: float | None
    verdict: Verdict | None
    rating: int | None
    signals: list[Signal]
    heaviest_games: list[HeavyGame]
    honest_players: HonestPlayers | None


_Move = tuple[Circumstances, JudgedMove]


def figures_of(engine: str | None, games: Sequence[JudgedGame]) -> Figures:
    """Returns the figures and verdict for these games. Pass no engine for a player who has not been screened."""
    games = without_repeats(games)
    norms, moves = norms_by_engine().get(engine or ""), _moves_in(games)
    z = None if norms is None or len(moves) < FEWEST_MOVES else round(z_of(norms, games), 2)
    ratings = [circumstances.strength[0] for circumstances, _ in moves if circumstances.strength]
    honest_players = None
    if norms is not None and z is not None:
        honest_players = HonestPlayers(len(norms.honest_z), sum(one >= z for one in norms.honest_z))
    return Figures(
        engine=engine,
        games=len(games),
        moves=len(moves),
        z=z,
        verdict=None if engine is None else _verdict(norms, len(moves), z),
        rating=round(fmean(ratings)) if 2 * len(ratings) > len(moves) else None,
        signals=list(_signals(norms, games)),
        heaviest_games=[] if norms is None else _heaviest_games(norms, games),
        honest_players=honest_players,
    )


def z_of(norms: Norms, games: Sequence[JudgedGame]) -> float:
    moves = _moves_in(games)
    deviation = fmean((circumstances.strength or UNKNOWN_STRENGTH)[1] for circumstances, _ in moves)
    variance = (
        norms.variance_a_move / len(moves) + norms.variance_a_player + norms.variance_of_rating(deviation)
    )
    z = fmean(norms.excess(*move) for move in moves) / math.sqrt(variance)
    return z + _FLAT_TIMES_Z if has_flat_times(games) else z


def has_flat_times(games: Sequence[JudgedGame]) -> bool:
    variations = _time_variations(games)
    return len(variations) >= _FEWEST_TIMED_GAMES and median(variations) < FLAT_VARIATION


def _verdict(norms: Norms | None, moves: int, z: float | None) -> Verdict | None:
    if z is not None and z >= SUSPECT_Z:
        return "suspect"
    if moves < FEWEST_MOVES_TO_CLEAR:
        return "too_few_moves"
    return "clear" if norms is not None and norms.can_clear else None


def _moves_in(games: Sequence[JudgedGame]) -> list[_Move]:
    return [(game.circumstances, move) for game in games for move in game.moves]


def _time_variations(games: Sequence[JudgedGame]) -> list[float]:
    return [one for game in games if (one := game.circumstances.time_variation) is not None]


def _signals(norms: Norms | None, games: Sequence[JudgedGame]) -> Iterator[Signal]:
    moves = _moves_in(games)
    hard_moves = [(circumstances, move) for circumstances, move in moves if move.is_hard]
    rows: list[tuple[SignalName, Measure, list[_Move]]] = [
        ("top_moves", "top_moves", moves),
        ("hard_top_moves", "top_moves", hard_moves),
        ("mean_loss", "mean_loss", moves),
    ]
    for name, measure, among in rows:
        if among:
            value = fmean(measured(measure, move) for _, move in among)
            honest = round(fmean(norms.expected(measure, *move) for move in among), 3) if norms else None
            yield Signal(name, round(value, 3), honest)
    if variations := _time_variations(games):
        yield Signal("time_variation", round(median(variations), 2), norms.time_variation if norms else None)


def _heaviest_games(norms: Norms, games: Sequence[JudgedGame]) -> list[HeavyGame]:
    def weight(game: JudgedGame) -> float:
        return sum(norms.excess(game.circumstances, move) for move in game.moves)

    heaviest = sorted((game for game in games if weight(game) > 0), key=weight, reverse=True)[:_GAMES_SHOWN]
    return [
        HeavyGame(
            game.id,
            len(game.moves),
            sum(move.is_top for move in game.moves),
            [HeavyMove(move.ply, move.san) for move in game.moves if move.is_top and move.is_hard][
                :_MOVES_SHOWN
            ],
        )
        for game in heaviest
    ]
