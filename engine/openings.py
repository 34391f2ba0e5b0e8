"""The first moves of well-known openings, so that games start as people's do and differ from each other."""

from collections.abc import Sequence

_LINES = """
e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6
e2e4 e7e5 g1f3 b8c6 f1b5 g8f6 d2d3 f8c5
e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6
e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 d2d3 f8e7
e2e4 e7e5 g1f3 b8c6 d2d4 e5d4 f3d4 f8c5
e2e4 e7e5 g1f3 b8c6 b1c3 g8f6 f1b5 f8b4
e2e4 e7e5 g1f3 g8f6 f3e5 d7d6 e5f3 f6e4
e2e4 e7e5 b1c3 g8f6 f1c4 b8c6 d2d3 f8b4
e2e4 c7c5 g1f3 d7d6 d2d4 c5d4 f3d4 g8f6
e2e4 c7c5 g1f3 b8c6 f1b5 g7g6 b5c6 d7c6
e2e4 c7c5 g1f3 e7e6 d2d4 c5d4 f3d4 b8c6
e2e4 c7c5 c2c3 d7d5 e4d5 d8d5 d2d4 g8f6
e2e4 c7c5 b1c3 b8c6 g2g3 g7g6 f1g2 f8g7
e2e4 e7e6 d2d4 d7d5 b1c3 g8f6 c1g5 f8e7
e2e4 e7e6 d2d4 d7d5 e4e5 c7c5 c2c3 b8c6
e2e4 c7c6 d2d4 d7d5 b1c3 d5e4 c3e4 c8f5
e2e4 c7c6 d2d4 d7d5 e4e5 c8f5 g1f3 e7e6
e2e4 d7d5 e4d5 d8d5 b1c3 d5a5 d2d4 g8f6
e2e4 d7d6 d2d4 g8f6 b1c3 g7g6 g1f3 f8g7
d2d4 d7d5 c2c4 e7e6 b1c3 g8f6 c1g5 f8e7
d2d4 d7d5 c2c4 c7c6 g1f3 g8f6 e2e3 c8f5
d2d4 d7d5 c2c4 d5c4 g1f3 g8f6 e2e3 e7e6
d2d4 d7d5 c1f4 g8f6 e2e3 c7c5 c2c3 b8c6
d2d4 d7d5 g1f3 g8f6 e2e3 e7e6 f1d3 c7c5
d2d4 g8f6 c2c4 e7e6 b1c3 f8b4 e2e3 c7c5
d2d4 g8f6 c2c4 e7e6 g1f3 b7b6 g2g3 c8b7
d2d4 g8f6 c2c4 e7e6 g2g3 d7d5 f1g2 f8e7
d2d4 g8f6 c2c4 g7g6 b1c3 f8g7 e2e4 d7d6
d2d4 g8f6 c2c4 g7g6 b1c3 d7d5 c4d5 f6d5
d2d4 g8f6 g1f3 e7e6 c1g5 c7c5 e2e3 f8e7
d2d4 f7f5 g2g3 g8f6 f1g2 e7e6 g1f3 d7d5
c2c4 e7e5 b1c3 g8f6 g1f3 b8c6 g2g3 d7d5
c2c4 c7c5 g1f3 g8f6 b1c3 b8c6 g2g3 g7g6
c2c4 g8f6 b1c3 e7e6 g1f3 d7d5 d2d4 f8e7
g1f3 d7d5 g2g3 g8f6 f1g2 c7c6 d2d3 c8g4
g1f3 g8f6 c2c4 g7g6 g2g3 f8g7 f1g2 d7d5
"""

LINES = tuple(tuple(line.split()) for line in _LINES.strip().splitlines())


def continuations(moves: Sequence[str]) -> list[str]:
    """Returns the book's next moves after these, each as often as it occurs in the lines."""
    ply = len(moves)
    return [line[ply] for line in LINES if len(line) > ply and line[:ply] == tuple(moves)]
