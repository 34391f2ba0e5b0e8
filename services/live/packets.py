"""An event on its way to watchers. It is encoded once, however many watchers there are."""

import msgspec

from games.event_types import Event
from games.events import with_private_chat
from games.game import Game
from services.live.frames import text_frame


class Packet:
    __slots__ = ("begins_turn", "event", "frame", "game", "json")

    def __init__(self, event: Event, game: Game, begins_turn: bool) -> None:
        self.event = event
        self.game = game  # the game as it was just after the event
        self.begins_turn = begins_turn  # whether the event tells the watchers of a turn that is new to them
        self.json = msgspec.json.encode(event)
        self.frame = text_frame(self.json)

    def with_private_chat(self) -> "Packet":
        event = with_private_chat(self.event, self.game)
        return self if event is self.event else Packet(event, self.game, self.begins_turn)
