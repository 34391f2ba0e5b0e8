"""Telling a game that a player has gone, or is back."""

from games import commands, deadlines
from games.entries import Sighted
from games.game import Game, Step
from games.log import advance_all


def sight(game: Game, command: commands.Sight, now_ms: int) -> list[Step]:
    side = game.find_side(command.player)
    if (
        side is None
        or not deadlines.minds_absence(game)
        or game.absent_since_ms[side] == command.absent_since_ms
    ):
        return []
    return advance_all(game, Sighted(now_ms - game.at_ms, side, command.absent_since_ms))


def after_move(game: Game) -> list[Step]:
    """The mover is plainly here; and if the next to move is away, the wait to claim begins."""
    turn = game.position.turn
    sightings = []
    if game.absent_since_ms[1 - turn] is not None:
        sightings.append(Sighted(0, 1 - turn, None))
    if deadlines.claim_win_at_ms(game) is not None:
        sightings.append(Sighted(0, turn, game.absent_since_ms[turn]))
    return advance_all(game, *sightings)
