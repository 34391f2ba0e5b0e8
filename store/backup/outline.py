"""What a game's record says without replaying its moves, which is the slow part of reading it."""

from msgspec import Struct

from games.entries import Corrected, RematchStarted, Settled, Setup
from games.log import entries_in
from store.keys import Key
from store.record_format import parse_record

# This is a generous bound on the time from a request's arrival to its commit.
_IN_FLIGHT_MS = 60_000


class Outline(Struct, frozen=True):
    setup: Setup
    changed_ms: int
    settled: bool
    rematch_game: str | None


def game_id_of(name: str) -> str | None:
    """Returns the game's id if this key is a game's record, or else None."""
    kind, _, game_id = name.partition(":")
    return game_id if kind == Key.GAME and ":" not in game_id else None


def outline_of(record: bytes) -> Outline:
    setup, *rest = entries_in(*parse_record(record))
    assert isinstance(setup, Setup)
    return Outline(
        setup,
        changed_ms=setup.created_ms + sum(entry.after_ms for entry in rest if not isinstance(entry, Setup)),
        settled=sum(isinstance(entry, Settled) - isinstance(entry, Corrected) for entry in rest) > 0,
        rematch_game=next((entry.game_id for entry in rest if isinstance(entry, RematchStarted)), None),
    )


def may_follow(instant_ms: int, started_ms: int) -> bool:
    """Whether something stamped with this instant may have been stored after a backup started."""
    return instant_ms >= started_ms - _IN_FLIGHT_MS
