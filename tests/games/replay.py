"""Reading a whole game the slow way, to compare the scoresheet and the live events with."""

from collections import namedtuple

from games.entries import Moved
from games.events import each_event_since
from games.log import replay

PlayedMove = namedtuple("PlayedMove", "move uci left_ms")


def history(game):
    return replay(game.log, game.seq)[1]


def events_since(game, since):
    events = each_event_since(game, since)
    return None if events is None else list(events)


def played_moves(game):
    played = []
    for step in history(game):
        if isinstance(step.entry, Moved):
            position, clock = step.before.position, step.after.clock
            left_ms = None if clock is None else max(0, clock.remaining_ms[position.turn])
            played.append(PlayedMove(step.entry.move, position.uci(step.entry.move), left_ms))
        del played[step.after.ply :]
    return played
