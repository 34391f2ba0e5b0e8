"""Whether a king and a pawn beat a bare king, worked out for every position by retrograde analysis.

The pawn is White's. A set of squares is an int with a bit for each, so one operation treats every place of
Black's king at once, and the tables take milliseconds to make.
"""

from functools import cache
from typing import NamedTuple

from rules.squares import KING_STEPS

_BOARD = (1 << 64) - 1
_NOT_FILE_A = 0xFEFEFEFEFEFEFEFE
_NOT_FILE_H = _NOT_FILE_A >> 1


class _Wins(NamedTuple):
    """For each square of White's king, the squares on which Black's king loses."""

    white_to_move: list[int]
    black_to_move: list[int]


def pawn_wins(white_king: int, pawn: int, black_king: int, is_whites_turn: bool) -> bool:
    wins = _wins(pawn)
    return bool((wins.white_to_move if is_whites_turn else wins.black_to_move)[white_king] >> black_king & 1)


def _beside(squares: int) -> int:
    return (squares & _NOT_FILE_A) >> 1 | (squares & _NOT_FILE_H) << 1


def _king_steps(squares: int) -> int:
    row = squares | _beside(squares)
    return (_beside(squares) | row << 8 | row >> 8) & _BOARD


@cache
def _wins(pawn: int) -> _Wins:
    """Starts from the wins by a pawn move, and adds those by a king move until there are no more."""
    kings = [king for king in range(64) if king != pawn]
    checked = _beside(1 << pawn + 8)
    white_to_move, black_to_move = [0] * 64, [0] * 64
    known = None
    while known != white_to_move:
        known = white_to_move.copy()
        for king in kings:
            guarded = _king_steps(1 << king) | 1 << king
            places, steps = ~(guarded | 1 << pawn), _BOARD & ~(guarded | checked)
            won = _wins_by_pawn_move(king, pawn)
            for target in KING_STEPS[king]:
                won |= black_to_move[target]
            white_to_move[king] = won & places & ~checked
            # Black's king loses if it has a step, which rules out stalemate, and no step that holds the draw.
            black_to_move[king] = places & _king_steps(steps) & ~_king_steps(steps & ~white_to_move[king])
    return _Wins(white_to_move, black_to_move)


def _wins_by_pawn_move(king: int, pawn: int) -> int:
    ahead = pawn + 8
    if king == ahead:
        return 0
    if ahead >= 56:  # A new queen wins unless it is taken: a rook or a waiting move avoids any stalemate.
        takers = 0 if ahead in KING_STEPS[king] else _king_steps(1 << ahead)
        return _BOARD & ~(takers | 1 << ahead)
    won = _wins(ahead).black_to_move[king]
    if pawn < 16:
        won |= _wins(ahead + 8).black_to_move[king] & ~(1 << ahead)
    return won
