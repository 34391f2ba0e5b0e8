"""The moves that stand in a game. Whoever needs them asks here, and does not search the log.

Most answers come from the game's scoresheet, and cost little at any length. `moves_in` replays the whole
game, so it is not for a loop that serves players.
"""

from collections.abc import Iterator

from games.entries import Moved, TakenBack
from games.game import Game, Step
from games.log import entries_in, first_position, rewind, scoresheet_of, steps_between
from games.view_types import MoveView
from rules import Position


def written_moves(game: Game) -> list[MoveView]:
    return scoresheet_of(game).moves[: game.ply]


def uci_moves(game: Game) -> list[str]:
    return [move.uci for move in written_moves(game)]


def clocks_left_ms(game: Game) -> list[int]:
    """Returns what the mover's clock showed after each move. A game without a clock gives an empty list."""
    return scoresheet_of(game).left_ms[: game.ply].tolist()


def step_of_ply(game: Game, ply: int) -> Step:
    """Returns the step in which the move of that ply, from 1 to `game.ply`, was played."""
    return next(steps_between(rewind(game, scoresheet_of(game).seqs[ply - 1] - 1), game))


def ply_with_key(game: Game, key: bytes) -> int | None:
    """Returns the ply of the move that was sent under this digest of an idempotency key, or None."""
    if key not in game.log:  # Most keys are new, and this shows it without reading a move.
        return None
    keys = scoresheet_of(game).keys[: game.ply]
    return keys.index(key) + 1 if key in keys else None


def moves_in(game: Game) -> Iterator[tuple[Position, int, Position]]:
    """Yields each move that stands, with the positions before and after it."""
    moves = []
    for entry in entries_in(game.log, game.seq):
        if isinstance(entry, Moved):
            moves.append(entry.move)
        elif isinstance(entry, TakenBack):
            del moves[-len(entry.undone) :]
    position = first_position(game.setup.settings)
    for move in moves:
        before, position = position, position.after(move)
        yield before, move, position
