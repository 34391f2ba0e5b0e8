"""Fits the weights of engine/network.py to the output of label_positions.py.

The shipped weights take about 12 minutes, in a compiled installation with python-chess, numpy and scipy:

    python training/label_positions.py online-games.pgn --seed 1 --plies 16 > labels.tsv
    python training/label_positions.py online-games.pgn >> labels.tsv
    python training/fit_network.py labels.tsv engine/network.txt --epochs 12
"""

import argparse
from array import array
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.network import FEATURES, FULL_BOARD, NEURONS, ONE, seen_by
from engine.traits import FIELDS, describe
from rules import Position

Floats = NDArray[np.float32]

BATCH = 2048
UNIT_CP = 400  # an output of 1. Errors count after tanh, so they matter less in a decided game
LEARNING_RATE = 0.004
WEIGHT_DECAY = 0.05
CHECKED_SHARE = 0.02  # of the lines, kept out of the fit to show its error
ONES = np.ones(2 * FIELDS * FULL_BOARD * BATCH, np.float32)  # one copy for all the batches
SEEN_BY = np.array(
    [[[seen_by(color, flag, f) for f in range(FEATURES)] for flag in (False, True)] for color in (0, 1)],
    np.int32,
)


class Batch(NamedTuple):
    features: csr_array  # a row for each position as its mover sees it, then one for each as the other does
    fullness: Floats
    scores: Floats


def positions_in(lines: list[str]) -> NDArray[np.int64]:
    """A row for each quiet position: its descriptions, the mover, the two kings' squares and the score."""
    rows = array("q")
    for line in lines:
        fen, *scored = line.split("\t")
        position = Position.from_fen(fen)
        for move, cp in map(str.split, scored):
            board = position.after(position.parse_move(move)).board()
            if not board.in_check():
                rows.fromlist([*describe(board), board.turn, board.white_king, board.black_king, -int(cp)])
    return np.frombuffer(rows, np.int64).reshape(-1, 68)


def batch_of(rows: NDArray[np.int64]) -> Batch:
    owner, square = np.nonzero(rows[:, :64])
    described, fields = rows[owner, square][:, None], np.arange(FIELDS)
    features = fields << 12 | described >> 8 * fields & 0xFF0 | described & 15
    mover, men = rows[owner, 64], np.bincount(owner)
    views = [
        SEEN_BY.take(features + ((2 * color + (rows[owner, 65 + color] >> 2 & 1)) * FEATURES)[:, None])
        for color in (mover, 1 - mover)
    ]
    columns = np.concatenate(views).ravel()
    starts = np.cumsum([0, *np.tile(FIELDS * men, 2).tolist()], dtype=np.int32)
    matrix = csr_array((ONES[: len(columns)], columns, starts), (2 * len(rows), FEATURES))
    return Batch(matrix, (men / FULL_BOARD).astype(np.float32), (rows[:, 67] / UNIT_CP).astype(np.float32))


def batches_of(lines: list[str], dice: np.random.Generator) -> list[Batch]:
    rows = positions_in(lines)
    order = dice.permutation(len(rows))
    return [batch_of(rows[order[start : start + BATCH]]) for start in range(0, len(rows) - BATCH + 1, BATCH)]


def error_and_gradients(batch: Batch, inputs: Floats, outputs: Floats) -> tuple[float, list[Floats]]:
    sums = np.hstack(np.split(batch.features @ inputs, 2))
    clipped = np.clip(sums, 0, 1)
    levels, slopes = clipped * clipped, 2 * clipped * (sums < 1)
    levels[:, ::NEURONS], slopes[:, ::NEURONS] = sums[:, ::NEURONS], 1
    blend = np.stack([1 - batch.fullness, batch.fullness], axis=1)
    scores = (levels @ outputs.T * blend).sum(axis=1)
    misses = np.tanh(scores) - np.tanh(batch.scores)
    # A little of the plain error keeps large leads in order, where tanh is flat.
    pull = misses * (1 - np.tanh(scores) ** 2) + 0.02 * np.clip(scores - batch.scores, -1, 1)
    pulls = blend * pull[:, None] / len(pull)
    by_sum = np.vstack(np.split(pulls @ outputs * slopes, 2, axis=1))
    return float(np.mean(misses**2)), [batch.features.T @ by_sum, pulls.T @ levels]


def fit(batches: list[Batch], checked: list[Batch], epochs: int, dice: np.random.Generator) -> list[Floats]:
    """By Adam, with weight decay and a rate that falls to nothing. Features that never occur stay at 0."""
    is_used = np.zeros(FEATURES, bool)
    for batch in batches:
        is_used[batch.features.indices] = True
    inputs = dice.normal(0.002, 0.02, (FEATURES, NEURONS)).astype(np.float32) * is_used[:, None]
    outputs = np.tile(dice.normal(0, 0.2, NEURONS), (2, 1)).astype(np.float32)
    outputs[:, 0] = 0.5
    weights, used = [inputs, np.hstack([outputs, -outputs])], [np.flatnonzero(is_used), np.arange(2)]
    moments = [np.zeros((2, *each[rows].shape), np.float32) for each, rows in zip(weights, used, strict=True)]
    step, steps = 0, epochs * len(batches)
    for epoch in range(epochs):
        errors = []
        for index in dice.permutation(len(batches)):
            error, gradients = error_and_gradients(batches[index], *weights)
            errors.append(error)
            step += 1
            rate = LEARNING_RATE * min(step / 200, 1 - step / steps)
            for each, rows, gradient, (mean, square) in zip(weights, used, gradients, moments, strict=True):
                mean += 0.1 * (gradient[rows] - mean)
                square += 0.005 * (gradient[rows] ** 2 + 1e-20 - square)
                each[rows] -= rate * (mean / (np.sqrt(square) + 1e-6) + WEIGHT_DECAY * each[rows])
        unseen = np.mean([error_and_gradients(batch, *weights)[0] for batch in checked])
        print(f"epoch {epoch + 1}: error {np.mean(errors) ** 0.5:.4f}, unseen {unseen**0.5:.4f}", flush=True)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("network", type=Path)
    parser.add_argument("--epochs", type=int, default=10)
    options = parser.parse_args()
    lines, dice = options.labels.read_text().splitlines(), np.random.default_rng(0)
    cut = int(len(lines) * CHECKED_SHARE)
    batches, checked = batches_of(lines[:-cut], dice), batches_of(lines[-cut:], dice)
    print(f"{sum(len(batch.scores) for batch in batches):,} positions", flush=True)
    inputs, outputs = fit(batches, checked, options.epochs, dice)
    rows = np.rint(outputs * UNIT_CP).astype(int).tolist()
    rows += [[f, *row] for f, row in enumerate(np.rint(inputs * ONE).astype(int).tolist()) if any(row)]
    options.network.write_text("".join(" ".join(map(str, row)) + "\n" for row in rows))


if __name__ == "__main__":
    main()
