"""Scores are centipawns for the side to move. A mate is MATE less its distance in plies."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from mypy_extensions import i64

MAX_PLY: Final = 96
DRAW: Final = 0
MATE: Final = 30_000
INFINITE: Final = 31_000
SLOWEST_MATE: Final = 29_000


def is_mate(score: i64) -> bool:
    return score >= SLOWEST_MATE or score <= -SLOWEST_MATE


def moves_to_mate(score: int) -> int:
    """Returns the moves to mate: positive if the side to move mates, and negative if it is mated."""
    return (MATE - score + 1) // 2 if score > 0 else -((MATE + score) // 2)
