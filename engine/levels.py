"""The computer's levels. Each is a node budget and two kinds of error, so load and build do not affect it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Level:
    level: int
    name: str
    rating: int  # from `benchmarks/strength.py`, on the scale of Stockfish's UCI_Elo
    nodes: int
    overlook_percent: int  # the chance that an averagely obscure move, of either side, goes unseen for a turn
    misjudgement_cp: int  # the standard deviation of the error that is added to each move's score
    book_plies: int


MASTER_LEVEL = 8

LEVELS = (
    Level(1, "Beginner", 170, nodes=20, overlook_percent=55, misjudgement_cp=50, book_plies=2),
    Level(2, "Novice", 350, nodes=50, overlook_percent=39, misjudgement_cp=42, book_plies=2),
    Level(3, "Casual", 550, nodes=100, overlook_percent=27, misjudgement_cp=36, book_plies=4),
    Level(4, "Improver", 740, nodes=200, overlook_percent=17, misjudgement_cp=30, book_plies=4),
    Level(5, "Club player", 950, nodes=450, overlook_percent=10, misjudgement_cp=25, book_plies=6),
    Level(6, "Team captain", 1200, nodes=1_100, overlook_percent=6, misjudgement_cp=21, book_plies=6),
    Level(7, "Expert", 1450, nodes=2_500, overlook_percent=3, misjudgement_cp=18, book_plies=8),
    Level(8, "Master", 1780, nodes=6_500, overlook_percent=1, misjudgement_cp=10, book_plies=8),
    Level(9, "Grandmaster", 2190, nodes=15_000, overlook_percent=0, misjudgement_cp=0, book_plies=8),
    Level(10, "Super Grandmaster", 2620, nodes=60_000, overlook_percent=0, misjudgement_cp=0, book_plies=8),
)


def level_numbered(number: int) -> Level:
    if not 1 <= number <= len(LEVELS):
        raise ValueError(f"a level is a number from 1 to {len(LEVELS)}, not {number}")
    return LEVELS[number - 1]
