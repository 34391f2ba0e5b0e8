"""Has an engine judge one side of a game. It takes a second or more, so it runs in a child process."""

import contextlib
import os
import sys
from collections.abc import Iterator

from engine.external import EngineFailed
from engine.judgement import winning_chances
from engine.record import Record
from engine.screening import Examiner, Opinion, examiner_of
from fair_play.evidence import JudgedGame, JudgedMove, PlayedGame
from services.process.children import take_lowest_priority

_OPENING_PLIES = 12  # Honest players know these moves by heart.
_DECIDED_CP = 700  # Beyond this lead, many moves are as good as the best.
_LAST_PLY = 140  # This bounds the time for an engine that does not count its nodes.


def telling_positions(game: PlayedGame, examiner: Examiner) -> Iterator[tuple[Record, Opinion]]:
    """Yields the player's turns that can tell a person from an engine, with the engine's opinion of each.

    It stops when the engine has used its nodes for the game.
    """
    record = Record(game.fen, chess960=game.chess960)
    for ply, move in enumerate(game.moves[:_LAST_PLY]):
        position = record.position
        if position.turn == game.side and ply >= _OPENING_PLIES and len(position.legal_uci()) > 1:
            if examiner.nodes_left <= 0:
                return
            opinion = examiner.opinion(record)
            is_plain_capture = not opinion.is_hard and position.board().is_capture(
                position.parse_move(opinion.best)
            )
            if abs(opinion.score) <= _DECIDED_CP and not is_plain_capture:
                yield record, opinion
        record.play(position.parse_move(move))


def judged_move(examiner: Examiner, record: Record, opinion: Opinion, uci: str) -> JudgedMove:
    position, is_top = record.position, uci == opinion.best
    score = opinion.score if is_top else examiner.score_of(record, uci)
    loss = max(0.0, winning_chances(opinion.score) - winning_chances(score))
    move = position.parse_move(uci)
    san = position.san(move, position.after(move))
    return JudgedMove(
        len(record.moves) + 1, san, opinion.is_hard, is_top, round(1000 * loss), position.board().key
    )


def engine_name(uci_engine: str | None) -> str:
    with examiner_of(uci_engine) as examiner:
        return examiner.name


def judge(game: PlayedGame, uci_engine: str | None, engine: str) -> JudgedGame:
    """Raises EngineFailed if the program fails, or is no longer the one named `engine`."""
    with examiner_of(uci_engine, chess960=game.chess960) as examiner:
        if examiner.name != engine:
            raise EngineFailed(f"it has changed from {engine} to {examiner.name}")
        moves = tuple(
            judged_move(examiner, record, opinion, game.moves[len(record.moves)])
            for record, opinion in telling_positions(game, examiner)
        )
    return JudgedGame(game.id, game.circumstances, moves)


def judge_when_idle(game: PlayedGame, uci_engine: str | None, engine: str) -> tuple[JudgedGame, float]:
    """Judges the game in time that no other process wants, and also returns the processor time that it took."""
    take_lowest_priority()
    if sys.platform == "linux":  # This puts it below reviews too. Some sandboxes refuse it.
        with contextlib.suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    began_s = processor_s()
    return judge(game, uci_engine, engine), processor_s() - began_s


def processor_s() -> float:
    """Returns the processor time of this process and of its children that have ended."""
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system
