"""Reading a tournament, and the one commit loop through which it is changed.

A process keeps each tournament's state and reads only the records that it lacks, so neither a read nor a
commit costs more in a large tournament than in a small one.
"""

import asyncio
import random
from collections.abc import Callable, Sequence
from weakref import WeakValueDictionary

from prometheus_client import Counter

from games.due import Kind
from runtime.errors import Unavailable
from runtime.pacing import Pacer, Share
from store.due.filing import file_once
from store.fleet.formats import Formats, Newest
from store.games.commit_loop import MAX_ATTEMPTS
from store.keys import Key, partition_of
from store.lobby.list_news import ListNews
from store.tournaments.app_events import app_events_of
from store.tournaments.shelf import Shelf, decode_card, encode_card
from store.transport.database import Database
from store.transport.link import Argument
from store.transport.scripts import Script
from store.transport.time import TimeBase
from tournaments import entries, log
from tournaments.card import Card, card_of
from tournaments.entries import Entry
from tournaments.state import NoSuchTournament, Tournament
from tournaments.systems import has_rounds, system_of

# A Decision is given the tournament and the time, and returns the entries to add. It may be called again
# after a conflict, and may raise Refusal.
Decision = Callable[[Tournament, int], Sequence[Entry]]

_RECORDS_A_SLICE = 100
_RECORDS_A_SLICE_OF_A_BRACKET = 10  # A result between its rounds has the whole bracket worked out again.
# Tournaments that are still going on have their own room in the cache, since each is needed again at once.
_CACHED_ENTRIES = {True: 500_000, False: 20_000}  # by whether a tournament is still open
_ENTRIES_FOR_A_STATE = 20  # In the cache, a tournament weighs this much more than the count of its entries.
_LONGEST_BACK_OFF_S = 0.02
_ROUTINE = (entries.GameEnded, entries.Entered, entries.AttendanceChanged, entries.ByesChanged)

CONFLICTS = Counter("arbiter_tournament_conflicts_total", "Commits that found the tournament changed")
_READ, _READ_DURABLY = Script("read_tournament", durable=False), Script("read_tournament")
_APPEND, _REST = Script("append_tournament"), Script("rest_tournament")

_SHOWN_IN_LISTS = (entries.Amended, entries.Entered, entries.Started, entries.RoundCalled)


class Tournaments:
    """Reads and changes tournaments. A returned `Tournament` is shared, and changes as its log grows.

    For a missing tournament, `get` raises NoSuchTournament and `find` returns None.
    """

    def __init__(
        self, database: Database, time: TimeBase, formats: Formats, pacer: Pacer, shelf: Shelf, news: ListNews
    ) -> None:
        self._database, self._keys, self._time = database, database.keys, time
        self._formats, self._pacer, self._shelf, self._news = formats, pacer, shelf, news
        self._states: dict[str, Tournament] = {}  # The least recently read tournament comes first.
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    def channel_of(self, tournament_id: str) -> str:
        return self._keys.of(Key.TOURNAMENT, tournament_id)

    def lock(self, purpose: str, tournament_id: str) -> asyncio.Lock:
        """Returns a lock within this process. It only saves work: the append script keeps the log right."""
        return self._locks.setdefault((purpose, tournament_id), asyncio.Lock())

    async def get(self, tournament_id: str, *, durable: bool = False) -> Tournament:
        """Returns the tournament. `durable` also makes sure that a replica has all that was read."""
        if (tournament := await self.find(tournament_id, durable=durable)) is None:
            raise NoSuchTournament(tournament_id)
        return tournament

    async def find(self, tournament_id: str, *, durable: bool = False) -> Tournament | None:
        # Any other id could spell the name of another key.
        if not (tournament_id.isascii() and tournament_id.isalnum()):
            return None
        reading = self._read(tournament_id, _READ_DURABLY if durable else _READ)
        return await self._pacer.run(reading, Share("replays", tournament_id))

    async def find_card(self, tournament_id: str) -> Card | None:
        if stored := await self._shelf.stored_card(tournament_id):
            return decode_card(stored)
        tournament = await self.find(tournament_id)
        return card_of(tournament, self._time.now_ms()) if tournament else None

    async def create(self, created: entries.Created) -> Tournament:
        """Stores a tournament and returns it. If its id is taken, returns the tournament that has that id."""
        self._require_format([created])
        await self._append(created.id, 0, 0, log.records_of([created]), wakes_director=True)
        return await self.get(created.id, durable=True)

    async def commit(self, tournament_id: str, decide: Decision, *, by_director: bool = False) -> Tournament:
        """Stores the entries that `decide` returns, and returns the tournament after them.

        A commit `by_director` files no work for the director, since that would end the director's own lease.
        """
        async with self.lock("commit", tournament_id):
            for attempt in range(MAX_ATTEMPTS):
                tournament = await self.get(tournament_id, durable=True)
                if not (new := decide(tournament, max(self._time.now_ms(), tournament.at_ms))):
                    return tournament
                self._require_format(new)
                seq, checksum = tournament.seq, tournament.checksum
                records, was_at_rest = log.records_of(new, checksum), tournament.is_at_rest
                events = app_events_of(tournament, new, self._formats)
                if await self._append(
                    tournament_id,
                    seq,
                    checksum,
                    records,
                    [event.encode() for event in events],
                    [part for pair in log.replacements(tournament, new).items() for part in pair],
                    wakes_director=not by_director and _concerns_director(tournament, new),
                ):
                    is_public = tournament.regulations.settings.visibility == "public"
                    if is_public and any(isinstance(one, _SHOWN_IN_LISTS) for one in new):
                        self._news.announce("tournaments")
                    # A reader may have applied the new records to this shared state already.
                    if (tournament.seq, tournament.checksum) == (seq, checksum):
                        return log.replay(records, tournament)
                    return await self.get(tournament_id)
                if not (was_at_rest and await self._shelf.bring_back(tournament_id)):
                    CONFLICTS.inc()
                    await asyncio.sleep(random.uniform(0, min(attempt / 1000, _LONGEST_BACK_OFF_S)))
        raise Unavailable(f"tournament {tournament_id} kept changing")

    async def file_once(self, kind: Kind, tournament_id: str, subject: str) -> None:
        await file_once(self._database, partition_of(tournament_id), kind, subject, self._time.now_ms())

    async def put_to_rest(self, tournament: Tournament) -> None:
        """Stores a tournament's card and files its archiving, unless it has changed since it was read."""
        partition, now_ms = partition_of(tournament.id), self._time.now_ms()
        keys = [*self._shelf.keys_of(tournament.id), self._keys.due(partition, "shelve")]
        checksum, card = tournament.checksum.to_bytes(log.CHECKSUM_BYTES), card_of(tournament, now_ms)
        await self._database.run(partition, _REST, keys, tournament.id, checksum, encode_card(card), now_ms)

    def _require_format(self, new: Sequence[Entry]) -> None:
        if any(map(entries.needs_format_4, new)):
            self._formats.require(Newest.TOURNAMENT_RULES)

    async def _read(self, tournament_id: str, script: Script) -> Tournament | None:
        """Brings the cached tournament up to date, and returns it. Concurrent readers share their progress.

        Each read begins with the last cached record, to check that the log still has that record.
        """
        partition, keys = partition_of(tournament_id), self._shelf.keys_of(tournament_id)
        while True:
            held = self._states.get(tournament_id)
            first, checksum = (held.seq - 1, held.checksum) if held else (0, None)
            length, records, card = await self._database.run(
                partition, script, keys, first, first + _slice_size(held)
            )
            if card is not None:
                return await self._read_archived(decode_card(card))
            if self._states.get(tournament_id) is not held:
                continue
            if length == 0:
                self._states.pop(tournament_id, None)
                return None
            if held is None:
                held = log.replay(records)
            elif not (records and log.checksum_in(records[0]) == checksum) or not _read_on(
                held, first, records
            ):
                del self._states[tournament_id]  # Redis has been rewound, so the cached state is wrong.
                continue
            self._keep(held)
            if held.seq >= length:
                return held

    async def _read_archived(self, card: Card) -> Tournament | None:
        async with self.lock("unshelve", card.id):
            tournament = self._states.get(card.id)
            if tournament is None or (tournament.seq, tournament.checksum) != (card.seq, card.checksum):
                tournament, records = None, await self._shelf.archived_records(card.id)
                while (first := tournament.seq if tournament else 0) < len(records):
                    tournament = log.replay(records[first : first + _slice_size(tournament)], tournament)
                    await asyncio.sleep(0)
            if tournament is not None:
                self._keep(tournament)
            return tournament

    def _keep(self, tournament: Tournament) -> None:
        is_new = self._states.pop(tournament.id, None) is None
        if is_new:
            room = _CACHED_ENTRIES.copy()
            for held in reversed(list(self._states.values())):
                is_open = not held.is_over
                # The tournament that fills the room stays, so that one of any size can be cached.
                if room[is_open] < 0:
                    del self._states[held.id]
                room[is_open] -= held.seq + _ENTRIES_FOR_A_STATE
        self._states[tournament.id] = tournament

    async def _append(
        self,
        tournament_id: str,
        seq: int,
        checksum: int,
        records: Sequence[bytes],
        events: Sequence[bytes] = (),
        replacements: Sequence[Argument] = (),
        *,
        wakes_director: bool,
    ) -> bool:
        partition = partition_of(tournament_id)
        work = [self._keys.due(partition, kind) for kind in ("tournament", "event")]
        stored = await self._database.run(
            partition,
            _APPEND,
            [*self._shelf.keys_of(tournament_id), *work],
            *(tournament_id, seq, checksum.to_bytes(log.CHECKSUM_BYTES), self._time.now_ms()),
            *("wake" if wakes_director else "", len(records), len(events)),
            *records,
            *events,
            *replacements,
        )
        return bool(stored)


def _slice_size(tournament: Tournament | None) -> int:
    has_bracket = tournament is not None and tournament.rounds and system_of(tournament).has_bracket
    return _RECORDS_A_SLICE_OF_A_BRACKET if has_bracket else _RECORDS_A_SLICE


def _read_on(tournament: Tournament, first: int, records: Sequence[bytes]) -> bool:
    """Applies the records that the tournament lacks. Another reader may have applied some already.

    Returns False if the records belong to another history of the log.
    """
    last_held = tournament.seq - 1 - first
    if last_held < len(records):
        if log.checksum_in(records[last_held]) != tournament.checksum:
            return False
        log.replay(records[last_held + 1 :], tournament)
    return True


def _concerns_director(tournament: Tournament, new: Sequence[Entry]) -> bool:
    """Returns whether the new entries must wake the director.

    Most sign-ups and results need not. An arena's director runs every second in any case. In a bracket, any
    result or return may make a match's next game due.
    """
    if tournament.is_over or not all(isinstance(entry, _ROUTINE) for entry in new):
        return True
    if tournament.status != "running" or not has_rounds(tournament):
        return False
    return len(tournament.in_play) <= len(new) or system_of(tournament).has_bracket
