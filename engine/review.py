"""A game's review, from its complete analysis: a verdict on each move, and an accuracy for each side."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.analysis import Analysis
from engine.judgement import Judgement, accuracy_of, judgement_of, loss_of
from engine.scores import MATE, is_mate
from rules import BLACK, WHITE, Position


class ReviewedMove(NamedTuple):
    """`cp` or `mate` is White's view after the move, and `best` was the best move in its place."""

    cp: int | None
    mate: int | None  # in moves: negative if Black mates, and 0 once mate is given
    best: str
    judgement: Judgement | None


class Review(NamedTuple):
    engine: str
    accuracy: tuple[float | None, float | None]  # White's and Black's; None for a side that never moved
    moves: tuple[ReviewedMove, ...]


def review_of(fen: str, moves: Sequence[str], analysis: Analysis, *, chess960: bool = False) -> Review:
    """Returns the review of a completely analysed game. `moves` are in UCI, as `Position.uci` writes it."""
    if not analysis.is_complete:
        raise ValueError("the analysis is not complete")
    mover, findings = Position.from_fen(fen, chess960).turn, analysis.findings
    losses: tuple[list[float], list[float]] = ([], [])
    reviewed = []
    for move, before, after in zip(moves, findings[:-1], findings[1:], strict=True):
        assert before.best is not None
        sign = 1 if mover == WHITE else -1
        loss = 0 if move == before.best else loss_of(sign * before.score, sign * after.score)
        losses[mover].append(loss)
        reviewed.append(ReviewedMove(*_cp_and_mate(after.score), before.best, judgement_of(loss)))
        mover ^= 1
    return Review(analysis.engine, (accuracy_of(losses[WHITE]), accuracy_of(losses[BLACK])), tuple(reviewed))


def _cp_and_mate(score: int) -> tuple[int | None, int | None]:
    if not is_mate(score):
        return score, None
    moves = (MATE - abs(score) + 1) // 2
    return None, moves if score > 0 else -moves
