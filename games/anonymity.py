"""Taking a deleted player out of a game's record."""

from msgspec.structs import replace

from games.entries import Chatted, Seat
from games.game import Game
from games.log import advance, begin, history

NOBODY = Seat("anonymous", "Anonymous", "deleted")


def without_player(game: Game, player_id: str) -> Game:
    """The same game with the player's id, name and words removed. Its cursors are all new."""
    white, black = (NOBODY if seat.is_account and seat.id == player_id else seat for seat in game.setup.seats)
    rewritten = begin(replace(game.setup, seats=(white, black)))
    for step in history(game):
        entry = step.entry
        if isinstance(entry, Chatted) and (white, black)[entry.by] is NOBODY:
            entry = replace(entry, text="")
        rewritten = advance(rewritten, entry).after
    return rewritten
