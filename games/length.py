"""How long a game and its log may grow."""

from games.entries import Finished
from games.game import Game, Step
from games.log import advance

MAX_PLIES = 8_000  # The longest games on record have under 600 plies.
# Once a log has this many entries other than moves, the entries that a player can cause at will are left out
# of it.
MAX_OTHER_ENTRIES = 4_000


def ended_if_too_long(steps: list[Step]) -> list[Step]:
    """Returns the steps, followed by a draw if they bring the game to `MAX_PLIES`.

    The reason `move_limit` exists from format 3.
    """
    game = steps[-1].after
    if game.ply < MAX_PLIES or game.outcome is not None:
        return steps
    return [*steps, advance(game, Finished(0, "move_limit"))]


def is_crowded(game: Game) -> bool:
    return game.seq - game.ply >= MAX_OTHER_ENTRIES
