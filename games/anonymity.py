"""Taking a deleted player out of a game's record, or a guest who has signed in."""

from msgspec.structs import replace

from clocks import Pair
from games.entries import Chatted, Corrected, Entry, Finished, Seat, Settled, Setup
from games.game import Game
from games.log import entries_in, with_log

NOBODY = Seat("anonymous", "Anonymous", "deleted")


def without_player(game: Game, player_id: str) -> Game:
    """The same game with the player's id, name and words removed. Its cursors are all new."""
    is_rated = game.setup.settings.rated
    white, black = (
        replace(NOBODY, hidden_strength=seat.strength if is_rated else None)
        if seat.is_account and seat.id == player_id
        else seat
        for seat in game.setup.seats
    )
    is_gone = white.kind == "deleted", black.kind == "deleted"
    entries = [_without_traces(entry, is_gone) for entry in entries_in(game.log, game.seq)[1:]]
    setup = replace(game.setup, seats=(white, black))
    if setup.arrangement is not None:
        gone = tuple(color for side, color in enumerate(("White", "Black")) if is_gone[side])
        tags = tuple(tag for tag in setup.arrangement.tags if not tag[0].startswith(gone))  # as WhiteFideId
        setup = replace(setup, arrangement=replace(setup.arrangement, tags=tags))
    return with_log(game, setup, entries)


def with_seat_given(game: Game, player_id: str, heir_id: str, heir_name: str) -> Game:
    """The same game with another player in this one's seat. Its cursors are all new."""
    white, black = (
        replace(seat, id=heir_id, name=heir_name) if seat.is_account and seat.id == player_id else seat
        for seat in game.setup.seats
    )
    return with_log(game, replace(game.setup, seats=(white, black)), entries_in(game.log, game.seq)[1:])


def _without_traces(entry: Setup | Entry, is_gone: Pair[bool]) -> Setup | Entry:
    if isinstance(entry, Chatted) and is_gone[entry.by]:
        return replace(entry, text="", key=None)
    if isinstance(entry, (Finished, Corrected)) and entry.ruling is not None:
        return replace(entry, ruling=replace(entry.ruling, note=""))  # it may well name the player
    if isinstance(entry, Settled) and entry.steps is not None:
        # The steps are numbered, which would link a deleted player's games to each other.
        white, black = (None if is_gone[side] else step for side, step in enumerate(entry.steps))
        return replace(entry, steps=(white, black))
    return entry
