"""What the computer's child processes run. It imports little, so that they start quickly."""

import time
from typing import Any

from engine.player import choose_move


def timed_move(fen: str, moves: list[str], **options: Any) -> tuple[str, int]:
    """Returns the move and the milliseconds that it took, without the time in a queue or to start up."""
    started_s = time.monotonic()
    return choose_move(fen, moves, **options), round((time.monotonic() - started_s) * 1000)
