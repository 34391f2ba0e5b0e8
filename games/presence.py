"""Telling a game that a player has gone, or is back."""

from games import commands, deadlines
from games.entries import PresenceChanged
from games.game import Game, Step
from games.length import is_crowded
from games.log import advance_all


def report(game: Game, command: commands.ReportPresence, now_ms: int) -> list[Step]:
    side = game.find_side(command.player)
    if (
        side is None
        or not deadlines.minds_absence(game)
        or game.absent_since_ms[side] == command.absent_since_ms
        # A crowded log records no absence. A win can still be claimed without the entry.
        or (command.absent_since_ms is not None and is_crowded(game))
    ):
        return []
    return advance_all(game, PresenceChanged(now_ms - game.at_ms, side, command.absent_since_ms))


def after_move(game: Game) -> list[Step]:
    """Returns the changes of presence that follow a move.

    The mover is present. If their opponent is away, the wait to claim a win begins.
    """
    turn = game.position.turn
    changes = []
    if game.absent_since_ms[1 - turn] is not None:
        changes.append(PresenceChanged(0, 1 - turn, None))
    if deadlines.claim_win_at_ms(game) is not None:
        changes.append(PresenceChanged(0, turn, game.absent_since_ms[turn]))
    return advance_all(game, *changes)
