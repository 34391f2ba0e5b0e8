"""How much of a live game its spectators see, where the setting `spectators` holds some of it back."""

from games.game import Game
from games.log import rewind, scoresheet_of

DELAY_PLIES = 6


def holds_back(game: Game) -> bool:
    return game.outcome is None and game.setup.settings.spectators != "live"


def as_delayed(game: Game) -> Game:
    """Returns the game as it was just after the last move that spectators may see, or else as it began.

    The result is an earlier state of the same log. So its views, events and cursor tell nothing of later play.
    """
    if not holds_back(game):
        return game
    ply = game.ply - DELAY_PLIES if game.setup.settings.spectators == "delayed" else 0
    return rewind(game, scoresheet_of(game).seqs[ply - 1] if ply > 0 else 1)
