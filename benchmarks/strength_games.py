"""One game between two players, for `strength.py`."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from engine.external import ExternalEngine
from engine.player import choose_move
from engine.record import Record
from engine.weights import PIECE_VALUES
from rules import BLACK, STARTING_FEN, WHITE
from rules.board import Board
from rules.pieces import PAWN

Player = Callable[[Record, int], str]  # from the game so far and its seed to a move

_PATIENCE_S = 60
_DECISIVE_LEAD_CP = 400
_DECISIVE_PLIES = 8
_STANDSTILL_PLIES = 40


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


def play_game(white: Player, black: Player, seed: int, adjudicate: bool) -> float:
    """White's score. With `adjudicate`, a lasting lead wins and a long standstill draws."""
    record = Record(STARTING_FEN)
    leaders = []
    while (ending := record.position.ending()) is None:
        board = record.position.board()
        leaders.append(_leader(board))
        if adjudicate and leaders[-_DECISIVE_PLIES:] in (
            [WHITE] * _DECISIVE_PLIES,
            [BLACK] * _DECISIVE_PLIES,
        ):
            return 1.0 if leaders[-1] == WHITE else 0.0
        if adjudicate and board.halfmove_clock >= _STANDSTILL_PLIES:
            return 0.5
        player = white if board.turn == WHITE else black
        record.play(record.position.parse_move(player(record, seed)))
    if ending != "checkmate":
        return 0.5
    return 0.0 if record.position.turn == WHITE else 1.0


def _leader(board: Board) -> int | None:
    """The side that is far ahead in material and still has a pawn, if either is."""
    lead_cp = sum(PIECE_VALUES[piece & 7] * (-1 if piece >> 3 else 1) for piece in board.squares)
    leader = WHITE if lead_cp > 0 else BLACK
    return leader if abs(lead_cp) >= _DECISIVE_LEAD_CP and leader << 3 | PAWN in board.squares else None
