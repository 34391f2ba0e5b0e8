"""How long a game and its log may grow."""

from games.entries import Finished
from games.game import Game, Step
from games.log import advance

MAX_PLIES = 8_000  # The longest games on record have under 600 plies.
# A log with this many entries other than moves is crowded: it takes no more absences, refusals or added time.
MAX_OTHER_ENTRIES = 4_000


def ended_if_too_long(steps: list[Step]) -> list[Step]:
    """Returns the steps, followed by a draw if they bring the game to `MAX_PLIES`."""
    game = steps[-1].after
    if game.ply < MAX_PLIES or game.outcome is not None:
        return steps
    return [*steps, advance(game, Finished(0, "move_limit"))]


def is_crowded(game: Game) -> bool:
    return game.seq - game.ply >= MAX_OTHER_ENTRIES
