"""The ladder. A level is a budget of nodes and two kinds of error, so load and build do not matter."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Level:
    level: int
    name: str
    rating: int  # from `benchmarks/strength.py`, on the scale of Stockfish's UCI_Elo
    nodes: int
    overlook_percent: int  # the chance that an averagely obscure move, of either side, goes unseen for a turn
    misjudgement_cp: int  # the standard deviation of the error in its opinion of each of its moves
    book_plies: int


MASTER_LEVEL = 8

LEVELS = (
    Level(1, "Beginner", 400, 20, 45, 50, 2),
    Level(2, "Novice", 600, 60, 26, 40, 2),
    Level(3, "Casual", 800, 120, 15, 32, 4),
    Level(4, "Improver", 1000, 220, 9, 26, 4),
    Level(5, "Club player", 1200, 400, 5, 20, 6),
    Level(6, "Strong club player", 1400, 750, 2, 15, 6),
    Level(7, "Expert", 1600, 1_400, 1, 10, 8),
    Level(8, "Master", 1800, 3_000, 0, 5, 8),
    Level(9, "Grandmaster", 2000, 15_000, 0, 0, 8),
    Level(10, "Super Grandmaster", 2200, 60_000, 0, 0, 8),
)


def level_numbered(number: int) -> Level:
    if not 1 <= number <= len(LEVELS):
        raise ValueError(f"a level is a number from 1 to {len(LEVELS)}, not {number}")
    return LEVELS[number - 1]
