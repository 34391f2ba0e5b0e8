"""How long one move may take. A level's nodes usually run out first."""

MAX_THINK_MS = 9_000
# This much is kept back for the time between the engine's answer and the clock's stop on a busy machine.
RESERVE_MS = 1_500
MOVES_TO_PLAN_FOR = 30


def allowance_ms(remaining_ms: int, increment_ms: int, moves_to_go: int = MOVES_TO_PLAN_FOR) -> int:
    """Returns a share of the clock plus most of the increment, but never over a third of what is left."""
    usable_ms = max(0, remaining_ms - min(RESERVE_MS, remaining_ms // 2))
    return min(usable_ms // max(1, moves_to_go) + increment_ms * 3 // 4, usable_ms // 3)
