"""A tournament's log: its entries as they are stored.

A record is a checksum of the log so far, followed by one entry. The checksum tells apart two histories of one
length, which a failover or a restore can produce. Erasing a player replaces a record's entry but keeps its
checksum. So a process that holds the state can read on, and learns of the erasure from `Reseated`.
"""

from collections.abc import Iterable, Iterator, Sequence
from zlib import crc32

import msgspec
from msgspec.structs import replace

from games.anonymity import NOBODY
from tournaments import entries
from tournaments.entries import Entry
from tournaments.regulations import UNTITLED
from tournaments.state import Logged, Tournament
from tournaments.transitions import apply
from tournaments.upcoming import forewarned_of, next_start

CHECKSUM_BYTES = 4

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Entry).decode


def records_of(new_entries: Iterable[Entry], checksum: int = 0) -> list[bytes]:
    records = []
    for encoded in map(_encode, new_entries):
        checksum = crc32(encoded, checksum)
        records.append(checksum.to_bytes(CHECKSUM_BYTES) + encoded)
    return records


def replacements(tournament: Tournament, new_entries: Iterable[Entry]) -> dict[int, bytes]:
    """Returns, by index in the log, a nameless form of each entry that names somebody who is being reseated.

    When the organiser is erased, so is every name that the tournament has had.
    """
    nameless: dict[int, Entry] = {}
    for entry in new_entries:
        if isinstance(entry, entries.Reseated):
            seq, naming = tournament.namings[entry.player]
            if isinstance(naming, entries.Created):
                nameless[seq] = replace(naming, organiser=NOBODY)
            else:
                nameless[seq] = replace(naming, seat=replace(NOBODY, rating=naming.seat.rating))
            if entry.player is None and not entry.seat.is_account:
                for seq, amended in tournament.amendments.items():
                    nameless[seq] = replace(amended, regulations=replace(amended.regulations, name=UNTITLED))
                untitled = replace(tournament.created.regulations, name=UNTITLED)
                nameless[1] = replace(tournament.created, organiser=NOBODY, regulations=untitled)
    return {seq - 1: _encode(entry) for seq, entry in nameless.items()}


def named_in(records: Iterable[bytes]) -> Iterator[str]:
    """Yields the ids of the players and the organiser, without a replay."""
    for entry in map(_entry_in, records):
        if isinstance(entry, entries.Created | entries.Entered | entries.Reseated):
            seat = entry.organiser if isinstance(entry, entries.Created) else entry.seat
            if seat is not None and seat.is_account:
                yield seat.id


def checksum_in(record: bytes) -> int:
    return int.from_bytes(record[:CHECKSUM_BYTES])


def _entry_in(record: bytes) -> Entry:
    entry: Entry = _decode(record[CHECKSUM_BYTES:])
    return entry


def replay(records: Sequence[bytes], tournament: Tournament | None = None) -> Tournament:
    """Applies the records to `tournament` in place. Without one, the records must be the start of a log."""
    for record in records:
        entry = _entry_in(record)
        if tournament is None:
            assert isinstance(entry, entries.Created)
            tournament = Tournament(entry)
        tournament.seq, tournament.checksum = tournament.seq + 1, checksum_in(record)
        tournament.at_ms = entry.at_ms
        tournament.recent.append(Logged(tournament.seq, tournament.checksum, entry))
        _apply_noting_forewarned(tournament, entry)
    assert tournament is not None
    return tournament


def _apply_noting_forewarned(tournament: Tournament, entry: Entry) -> None:
    tournament.forewarned.update(forewarned_of(tournament, entry))
    start = next_start(tournament, entry.at_ms) if tournament.forewarned else None
    apply(tournament, entry)
    if start is None or start != next_start(tournament, entry.at_ms):
        tournament.forewarned.clear()
