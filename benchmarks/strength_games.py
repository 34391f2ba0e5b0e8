"""One game between two players, for `strength.py`."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from engine.external import ExternalEngine
from engine.player import choose_move
from engine.record import Record
from rules import STARTING_FEN, WHITE

Player = Callable[[Record, int], str]  # from the game so far and its seed to a move

_PATIENCE_S = 60


@dataclass
class TimedLevel:
    """A level, asked just as the server asks it in a game without a clock."""

    level: int
    cpu_s: list[float] = field(default_factory=list)

    def __call__(self, record: Record, seed: int) -> str:
        started_s = time.process_time()
        move = choose_move(
            record.initial_fen,
            record.moves,
            chess960=False,
            level=self.level,
            seed=seed,
            remaining_ms=None,
            increment_ms=0,
        )
        self.cpu_s.append(time.process_time() - started_s)
        return move


def limited_stockfish(engine: ExternalEngine, elo: int, move_ms: int) -> Player:
    engine.set_option("UCI_LimitStrength", "true", time.monotonic() + _PATIENCE_S)
    engine.set_option("UCI_Elo", str(elo), time.monotonic() + _PATIENCE_S)

    def move(record: Record, seed: int) -> str:
        deadline_s = time.monotonic() + _PATIENCE_S
        if len(record.moves) < 2:
            engine.new_game(deadline_s)
        return engine.best_move(record.initial_fen, record.moves, f"movetime {move_ms}", deadline_s)

    return move


def play_game(white: Player, black: Player, seed: int) -> float:
    """White's score. Every game is played to its end by the rules."""
    record = Record(STARTING_FEN)
    while (ending := record.position.ending()) is None:
        player = white if record.position.turn == WHITE else black
        record.play(record.position.parse_move(player(record, seed)))
    if ending != "checkmate":
        return 0.5
    return 0.0 if record.position.turn == WHITE else 1.0
