"""The review's evaluation: a small neural network over `engine.traits`, fitted to Stockfish's scores.

Each field of each description is a feature, with a weight for each neuron. The neurons are summed twice, once
as each side sees the board. All those sums are 16-bit lanes of one long int, so one addition serves them all.
"""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Final, final

from engine.evaluation import evaluate, faded
from engine.theory import known_score
from engine.traits import FIELDS, describe
from rules.board import Board
from rules.pieces import BLACK, PAWN, WHITE

if TYPE_CHECKING:
    from mypy_extensions import i64

NEURONS: Final = 32
FEATURES: Final = FIELDS << 12  # A feature is numbered `field << 12 | value << 4 | piece`.
ONE: Final = 512  # a sum at which a neuron is fully on
FULL_BOARD: Final = 32
_LANE_ZERO: Final = 1 << 15
_FEW_MEN: Final = 7


def seen_by(color: int, is_mirrored: bool, feature: int) -> int:
    """Returns a feature as one side sees it.

    Each side sees itself as White, and mirrors the board if its king is on the king's side.
    """
    flip = (56 * color + 7 * is_mirrored) << 4 if feature >> 12 == 0 else 0
    return feature ^ flip ^ color << 3


def _lanes(values: list[int]) -> int:
    return sum([value << 16 * lane for lane, value in enumerate(values)])


@cache
def _weights() -> tuple[list[int], list[list[int]]]:
    """Returns the output weights for each count of men, and the feature weights for each way of mirroring.

    The file's first two lines are the output weights for an empty and for a full board. Each later line is a
    feature's number, followed by its weights.
    """
    text = files("engine").joinpath("network.txt").read_text()
    lines = [[int(word) for word in line.split()] for line in text.splitlines()]
    outputs = [
        (empty * (FULL_BOARD - men) + full * men) // FULL_BOARD
        for men in range(FULL_BOARD + 1)
        for empty, full in zip(lines[0], lines[1], strict=True)
    ]
    halves = {line[0]: _lanes(line[1:]) for line in lines[2:]}
    rows = [[0] * FEATURES for _ in range(4)]
    for mirrors, row in enumerate(rows):
        for feature, half in halves.items():
            row[seen_by(WHITE, mirrors & 1 > 0, feature)] += half
            row[seen_by(BLACK, mirrors & 2 > 0, feature)] += half << 16 * NEURONS
    # Most weights are the same in all four rows, and one shared copy stays in the CPU's cache.
    shared: dict[int, int] = {}
    return outputs, [[shared.setdefault(lanes, lanes) for lanes in row] for row in rows]


@final
class _Sums:
    """The neurons' sums for the last board. The next board is much like it, so only differences are added."""

    def __init__(self, rows: list[int]) -> None:
        self._rows = rows
        self._described = [0] * 64
        self._lanes = _lanes([_LANE_ZERO] * (2 * NEURONS))

    def of(self, described: list[int]) -> bytes:
        lanes = self._lanes
        square: i64
        field: i64
        for square in range(64):
            old: i64 = self._described[square]
            new: i64 = described[square]
            if old == new:
                continue
            for field in range(FIELDS):
                gone = field << 12 | old >> 8 * field & 0xFF0 | old & 15
                come = field << 12 | new >> 8 * field & 0xFF0 | new & 15
                if old and gone != come:
                    lanes -= self._rows[gone]
                if new and gone != come:
                    lanes += self._rows[come]
        self._described, self._lanes = described, lanes
        return lanes.to_bytes(4 * NEURONS, "little")


@final
class Network:
    def __init__(self) -> None:
        self._outputs, rows = _weights()
        self._sums = [_Sums(row) for row in rows]

    def evaluate(self, board: Board) -> i64:
        """Returns the score in centipawns for the side to move, as `engine.evaluation.evaluate` does."""
        described = describe(board)
        men: i64 = 0
        description: i64
        for description in described:
            men += 1 if description else 0
        if men <= _FEW_MEN and (known := known_score(board)) is not None:
            return known
        sums = self._sums[board.white_king >> 2 & 1 | board.black_king >> 1 & 2].of(described)
        first_output: i64 = min(men, FULL_BOARD) * 2 * NEURONS
        total: i64 = 0
        neuron: i64
        for neuron in range(2 * NEURONS):  # The mover's neurons come first.
            at = 2 * (neuron ^ board.turn * NEURONS)
            low: i64 = sums[at]
            high: i64 = sums[at + 1]
            level = (high << 8 | low) - _LANE_ZERO
            clipped: i64 = max(0, min(level, ONE))
            output: i64 = self._outputs[first_output + neuron]
            # Each side's first neuron is linear, so that material counts however much there is.
            total += output * (clipped * clipped if neuron & (NEURONS - 1) else level * ONE)
        score = total // (ONE * ONE)
        leader = board.turn if score >= 0 else board.turn ^ 1
        if men <= _FEW_MEN and leader << 3 | PAWN not in board.squares:
            # The plain evaluation knows which of these endings are drawn, and how to mate.
            return evaluate(board)
        return faded(board, score) if score >= 0 else -faded(board, -score)
