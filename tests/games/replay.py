"""The moves that stand, found the slow way, to compare the scoresheet with."""

from collections import namedtuple

from games.entries import Moved
from games.log import history

PlayedMove = namedtuple("PlayedMove", "move uci left_ms")


def played_moves(game):
    played = []
    for step in history(game):
        if isinstance(step.entry, Moved):
            position, clock = step.before.position, step.after.clock
            left_ms = None if clock is None else max(0, clock.remaining_ms[position.turn])
            played.append(PlayedMove(step.entry.move, position.uci(step.entry.move), left_ms))
        del played[step.after.ply :]
    return played
