"""A game's log as bytes: growing it, and folding it back into the game."""

from collections.abc import Iterator
from zlib import crc32

import msgspec
from msgspec.structs import replace

from clocks import Clock
from games.entries import Entry, Settings, Setup
from games.game import Game, Step
from games.transitions import changes_by
from rules import STARTING_FEN, Position

_encode = msgspec.msgpack.Encoder().encode
_decode_setup = msgspec.msgpack.Decoder(Setup).decode
_decode_entry = msgspec.msgpack.Decoder(Entry).decode
_decode_array = msgspec.msgpack.Decoder(list[msgspec.Raw]).decode
_USUAL_POSITION = Position.from_fen(STARTING_FEN)


def first_position(settings: Settings) -> Position:
    if settings.fen is None:
        return _USUAL_POSITION
    return Position.from_fen(settings.fen, settings.variant == "chess960")


def begin(setup: Setup, encoded: bytes | None = None) -> Game:
    log = encoded or _encode(setup)
    control = setup.settings.time_control
    clock = Clock.ready(control, setup.created_ms) if control else None
    return Game(
        setup, first_position(setup.settings), clock, log, crc32(log), setup.created_ms, setup.created_ms
    )


def advance(game: Game, entry: Entry, position: Position | None = None, encoded: bytes | None = None) -> Step:
    """Adds one entry. Stored bytes are passed as `encoded`, so that a cursor never depends on an encoder."""
    encoded = encoded or _encode(entry)
    now_ms = game.at_ms + entry.after_ms
    after = replace(
        game,
        log=game.log + encoded,
        checksum=crc32(encoded, game.checksum),
        seq=game.seq + 1,
        at_ms=now_ms,
        **changes_by(game, entry, now_ms, position),
    )
    return Step(game, entry, after)


def advance_all(game: Game, *entries: Entry) -> list[Step]:
    steps = []
    for entry in entries:
        steps.append(advance(game, entry))
        game = steps[-1].after
    return steps


def follow(game: Game, encoded_entries: bytes, count: int) -> Iterator[Step]:
    """The steps that `count` stored entries take from this game."""
    return _steps(game, _split(encoded_entries, count))


def replay(log: bytes, seq: int) -> tuple[Game, Iterator[Step]]:
    """A game as it began, and every step since."""
    encoded_setup, *encoded_entries = _split(log, seq)
    start = begin(_decode_setup(encoded_setup), encoded_setup)
    return start, _steps(start, encoded_entries)


def history(game: Game) -> Iterator[Step]:
    return replay(game.log, game.seq)[1]


def restore(log: bytes, seq: int, known: Game | None = None) -> Game:
    """Folds a stored log. Where it continues a known game, only the new entries are read."""
    if known is not None and log.startswith(known.log):
        game, steps = known, follow(known, log[len(known.log) :], seq - known.seq)
    else:
        game, steps = replay(log, seq)
    for step in steps:
        game = step.after
    return game


def _split(encoded_entries: bytes, count: int) -> list[bytes]:
    # Entries are stored back to back; an array header in front makes them one document.
    return [bytes(raw) for raw in _decode_array(b"\xdd" + count.to_bytes(4) + encoded_entries)]


def _steps(game: Game, encoded_entries: list[bytes]) -> Iterator[Step]:
    for encoded in encoded_entries:
        step = advance(game, _decode_entry(encoded), None, encoded)
        yield step
        game = step.after
