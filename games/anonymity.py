"""Rewrites who sat in a game: removes a deleted player, or gives a guest's seat to their new account."""

from msgspec.structs import replace

from clocks import Pair
from games.entries import Chatted, Corrected, Entry, Finished, Seat, Settled, Setup
from games.game import Game
from games.log import entries_in, with_log

NOBODY = Seat("anonymous", "Anonymous", "deleted")


def without_player(game: Game, player_id: str) -> Game:
    """Returns the game with the player's id, name and words removed. All of its cursors change."""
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
        # A tag that starts with the player's colour, such as WhiteFideId, may identify them.
        tags = tuple(tag for tag in setup.arrangement.tags if not tag[0].startswith(gone))
        setup = replace(setup, arrangement=replace(setup.arrangement, tags=tags))
    return with_log(game, setup, entries)


def with_seat_given(game: Game, player_id: str, heir_id: str, heir_name: str) -> Game:
    """Returns the game with the heir in the player's seat. All of its cursors change."""
    white, black = (
        replace(seat, id=heir_id, name=heir_name) if seat.is_account and seat.id == player_id else seat
        for seat in game.setup.seats
    )
    return with_log(game, replace(game.setup, seats=(white, black)), entries_in(game.log, game.seq)[1:])


def _without_traces(entry: Setup | Entry, is_gone: Pair[bool]) -> Setup | Entry:
    if isinstance(entry, Chatted) and is_gone[entry.by]:
        return replace(entry, text="", key=None)
    if isinstance(entry, (Finished, Corrected)) and entry.ruling is not None:
        return replace(entry, ruling=replace(entry.ruling, note=""))  # The note may name the player.
    if isinstance(entry, Settled) and entry.steps is not None:
        # The steps are numbered, which would link a deleted player's games to each other.
        white, black = (None if is_gone[side] else step for side, step in enumerate(entry.steps))
        return replace(entry, steps=(white, black))
    return entry
