"""A game's log as bytes: growing it, and replaying it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final, cast
from zlib import crc32

import msgspec

from clocks import Clock
from games.entries import Chatted, Entry, Moved, Settings, Setup, TakenBack
from games.game import ChatLine, Game, Step
from games.scoresheet import Scoresheet
from games.transitions import apply_entry
from rules import STARTING_FEN, Position

_encode = msgspec.msgpack.Encoder().encode
_decode_setup = msgspec.msgpack.Decoder(Setup).decode
_decode_entry = msgspec.msgpack.Decoder(Entry).decode
_decode_array = msgspec.msgpack.Decoder(list[msgspec.Raw]).decode
_decode_log = msgspec.msgpack.Decoder(list[Setup | Entry]).decode
_USUAL_POSITION = Position.from_fen(STARTING_FEN)

_MOST_TAIL_BYTES: Final = 256
# A slice is replayed without a pause, and takes about a millisecond in the pure Python build.
ENTRIES_A_SLICE: Final = 48
# The store keeps a game's scoresheet within this many entries of its log, so that reading the rest holds
# nobody up.
MOST_UNREAD_ENTRIES: Final = 128
_ENTRIES_A_BOOKMARK: Final = 64
# A game that a scoresheet keeps points to this empty scoresheet, which avoids a reference cycle.
_NO_SCORESHEET: Final[Scoresheet[Game]] = Scoresheet()


def first_position(settings: Settings) -> Position:
    if settings.fen is None:
        return _USUAL_POSITION
    return Position.from_fen(settings.fen, settings.variant == "chess960")


def begin(setup: Setup, encoded: bytes | None = None) -> Game:
    log = encoded or _encode(setup)
    control = setup.settings.time_control
    clock = Clock.ready(control, setup.created_ms, setup.settings.black_initial_ms) if control else None
    return Game(
        setup, first_position(setup.settings), clock, log, crc32(log), setup.created_ms, setup.created_ms
    )


def advance(game: Game, entry: Entry, position: Position | None = None, encoded: bytes | None = None) -> Step:
    """Returns the step that adds one entry to the game.

    Pass `position` if the position after a move is at hand. Pass a stored entry's bytes as `encoded`, so that
    a cursor never depends on the encoder.
    """
    encoded = encoded or _encode(entry)
    after = game.copy()
    after.log_tail += encoded
    if len(after.log_tail) > _MOST_TAIL_BYTES:
        after.log_head, after.log_tail = after.log, b""
    after.checksum = crc32(encoded, game.checksum)
    after.seq += 1
    after.at_ms += entry.after_ms
    apply_entry(after, entry, position)
    return Step(game, entry, after, encoded)


def advance_all(game: Game, *entries: Entry) -> list[Step]:
    steps = []
    for entry in entries:
        steps.append(advance(game, entry))
        game = steps[-1].after
    return steps


def follow(game: Game, encoded_entries: bytes, count: int) -> Iterator[Step]:
    """Returns the steps by which `count` stored entries continue this game."""
    return _steps(game, _split(encoded_entries, count))


def replay(log: bytes, seq: int) -> tuple[Game, Iterator[Step]]:
    """Returns the game as it began, and every step since."""
    encoded_entries = _split(log, seq)
    encoded_setup = next(encoded_entries)
    start = begin(_decode_setup(encoded_setup), encoded_setup)
    return start, _steps(start, encoded_entries)


def entries_in(log: bytes, seq: int) -> list[Setup | Entry]:
    """Decodes a log's entries. This is far cheaper than `replay`, since no position is worked out."""
    return _decode_log(_array_header(seq) + log)


def with_log(game: Game, setup: Setup, entries: list[Setup | Entry]) -> Game:
    """Returns the game with a rewritten log. Nothing is replayed, so only seats and words may differ."""
    rewritten = game.copy()
    rewritten.setup, rewritten.scoresheet = setup, Scoresheet()
    rewritten.log_head, rewritten.log_tail = b"".join(map(_encode, [setup, *entries])), b""
    rewritten.checksum = crc32(rewritten.log_head)
    rewritten.chat_lines = tuple(
        ChatLine(line.seq, line.at_ms, cast(Chatted, entries[line.seq - 2])) for line in game.chat_lines
    )
    return rewritten


def with_entry(game: Game, seq: int, entry: Entry) -> Game:
    """Returns the game with `entry` in place of its event `seq`.

    The other entries keep their bytes, so earlier cursors stay valid. The caller must update the fields of
    the game that depend on the entry.
    """
    encoded = list(_split(game.log, game.seq))
    encoded[seq - 1] = _encode(entry)
    rewritten = game.copy()
    rewritten.log_head, rewritten.log_tail, rewritten.scoresheet = b"".join(encoded), b"", Scoresheet()
    rewritten.checksum = crc32(rewritten.log_head)
    return rewritten


def scoresheet_of(game: Game) -> Scoresheet[Game]:
    """Returns the game's scoresheet, filled at least up to this state of the game.

    The sheet may be further on, so use only its first `game.ply` moves.
    """
    read_on(game, game.seq)
    return game.scoresheet


def read_on(game: Game, count: int) -> None:
    """Enters up to `count` more entries of the log in the game's scoresheet."""
    sheet, log = _checked_scoresheet(game), game.log
    if sheet.head is None:
        start, steps = replay(log, game.seq)
        _note(sheet, start, islice(steps, count))
    elif sheet.seq < game.seq:
        _note(sheet, sheet.head, islice(steps_between(sheet.head, game), count))


def rewind(game: Game, seq: int) -> Game:
    """Returns the game as it was at an earlier event. The cost is the same however long the game is."""
    sheet = _checked_scoresheet(game)
    if sheet.seq < seq:
        read_on(game, seq - sheet.seq)
    head = sheet.head
    assert head is not None
    if head.seq == seq:
        found = head.copy()
    else:
        log, index = head.log, (seq - 1) // _ENTRIES_A_BOOKMARK
        bookmark, size = sheet.bookmarks[index]
        end, end_size = sheet.bookmarks[index + 1] if index + 1 < len(sheet.bookmarks) else (head, len(log))
        found = bookmark.copy()
        found.log_head = log[:size]
        for step in islice(follow(found, log[size:end_size], end.seq - found.seq), seq - found.seq):
            found = step.after
    found.scoresheet = sheet
    return found


def steps_between(earlier: Game, later: Game) -> Iterator[Step]:
    return follow(earlier, later.log[len(earlier.log) :], later.seq - earlier.seq)


def restore(log: bytes, seq: int, known: Game | None = None) -> Game:
    """Replays a stored log. Where it continues a known game, only the new entries are read."""
    if known is not None and log.startswith(known.log):
        game, steps = known, follow(known, log[len(known.log) :], seq - known.seq)
    else:
        game, steps = replay(log, seq)
    for step in steps:
        game = step.after
    return game


def restore_slice(log: bytes, seq: int, known: Game | None) -> Game:
    """Works like `restore`, but stops after one slice of entries, and fills the scoresheet on its way.

    `log` must continue the log of `known`.
    """
    if known is None:
        known = replay(log, seq)[0]
    sheet = _checked_scoresheet(known)
    if sheet.seq < known.seq:
        read_on(known, ENTRIES_A_SLICE)
        return known
    steps = list(islice(follow(known, log[len(known.log) :], seq - known.seq), ENTRIES_A_SLICE))
    if sheet.seq == known.seq:
        _note(sheet, known, steps)
    return steps[-1].after if steps else known


def _checked_scoresheet(game: Game) -> Scoresheet[Game]:
    """Returns the game's scoresheet, or gives the game a new one if their histories have parted.

    They part after a failover, and when `game` is a state from before a takeback.
    """
    sheet = game.scoresheet
    head = sheet.head
    if head is not None:
        earlier, later = (head, game) if head.seq <= game.seq else (game, head)
        if game.seq < sheet.undone_at_seq or not later.log.startswith(earlier.log):
            game.scoresheet = Scoresheet()
    return game.scoresheet


def _note(sheet: Scoresheet[Game], game: Game, steps: Iterable[Step]) -> None:
    if not sheet.bookmarks:
        _add_bookmark(sheet, game)
    for step in steps:
        entry, game = step.entry, step.after
        if isinstance(entry, Moved):
            sheet.add_move(entry, game.seq, step.before.position, game.position, game.clock)
        elif isinstance(entry, TakenBack):
            sheet.take_back(game.ply, game.seq)
        if game.seq % _ENTRIES_A_BOOKMARK == 1:
            _add_bookmark(sheet, game)
    head = game.copy()
    head.scoresheet = _NO_SCORESHEET
    sheet.head, sheet.seq = head, head.seq


def _add_bookmark(sheet: Scoresheet[Game], game: Game) -> None:
    bookmark = game.copy()
    bookmark.log_head, bookmark.log_tail, bookmark.scoresheet = b"", b"", _NO_SCORESHEET
    sheet.bookmarks.append((bookmark, len(game.log_head) + len(game.log_tail)))


def _array_header(count: int) -> bytes:
    """Returns the header that turns `count` entries, stored back to back, into one MessagePack array."""
    return b"\xdd" + count.to_bytes(4)


def _split(encoded_entries: bytes, count: int) -> Iterator[bytes]:
    if count == 1:
        return iter((encoded_entries,))
    return map(bytes, _decode_array(_array_header(count) + encoded_entries))


def _steps(game: Game, encoded_entries: Iterator[bytes]) -> Iterator[Step]:
    for encoded in encoded_entries:
        step = advance(game, _decode_entry(encoded), None, encoded)
        yield step
        game = step.after
