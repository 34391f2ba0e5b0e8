"""Events that follow from an entry in a game's log."""

from typing import Literal

from games.view_types import Color, GameView, SeatView
from store.app_events.event import EventData, event_id_of

RuledResult = Literal["1-0", "0-1", "1/2-1/2", "void"]


class GameCorrected(EventData):
    """A finished game has a new result, and ratings have followed."""

    type = "game.corrected"

    game_id: str
    game: GameView
    pgn: str


class GameRuled(EventData):
    """The operator has decided a game. `game.finished` or `game.corrected` follows."""

    type = "game.ruled"

    game_id: str
    result: RuledResult
    note: str
    moderator: str | None = None


class GameTimeAdded(EventData):
    """The operator has given a player more time."""

    type = "game.time_added"

    game_id: str
    color: Color
    add_ms: int
    moderator: str | None = None


class ChatPosted(EventData):
    """A player has written in a game's chat. `seq` is the line's event in that game."""

    type = "chat.posted"

    game_id: str
    seq: int
    player: SeatView
    color: Color
    text: str


def chat_posted_id(game_id: str, seq: int, at_ms: int) -> str:
    return event_id_of(ChatPosted.type, [game_id, seq, at_ms])
