"""Moves finished tournaments to the archive: copy, commit, and only then delete what is unchanged.

While Redis holds a tournament's log, that log is the truth. A tournament that leaves Redis keeps its card
there. So Redis alone knows that it exists, can list it, and can tell that a cached state is still right.
"""

import secrets
from typing import TYPE_CHECKING

import msgspec

from store.archive import Archive
from store.keys import Key, partition_of
from store.tournaments.lists import TournamentLists
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase
from tournaments import log
from tournaments.card import Card

if TYPE_CHECKING:
    from store.sql.tournaments import TournamentTable

_RECORDS_A_COMMAND = 1_000
_RETURN_PATIENCE_MS = 60_000
_SHELVE, _UNSHELVE = Script("shelve_tournament", durable=False), Script("unshelve_tournament", durable=False)

encode_card = msgspec.msgpack.Encoder().encode
decode_card = msgspec.msgpack.Decoder(Card).decode


class Shelf:
    def __init__(self, database: Database, archive: Archive, time: TimeBase, lists: TournamentLists) -> None:
        self._database, self._keys, self._archive, self._time = database, database.keys, archive, time
        self._lists = lists

    def keys_of(self, tournament_id: str) -> list[str]:
        return [self._keys.of(kind, tournament_id) for kind in (Key.TOURNAMENT, Key.TOURNAMENT_CARD)]

    async def stored_card(self, tournament_id: str) -> bytes | None:
        """Returns the tournament's encoded card. Only a tournament that is at rest has one."""
        key = self._keys.of(Key.TOURNAMENT_CARD, tournament_id)
        card: bytes | None = await self._database.call(partition_of(tournament_id), "GET", key)
        return card

    async def is_in_redis(self, tournament_id: str) -> bool:
        key = self._keys.of(Key.TOURNAMENT, tournament_id)
        return bool(await self._database.call(partition_of(tournament_id), "EXISTS", key))

    async def records_in_redis(self, tournament_id: str) -> list[bytes]:
        partition, key = partition_of(tournament_id), self._keys.of(Key.TOURNAMENT, tournament_id)
        records: list[bytes] = []
        while some := await self._database.call(
            partition, "LRANGE", key, len(records), len(records) + _RECORDS_A_COMMAND - 1
        ):
            records += some
        return records

    async def archived_records(self, tournament_id: str) -> list[bytes]:
        return await (await self._table()).find_records(tournament_id)

    async def copy(self, card: Card) -> bool:
        """Copies a tournament to the archive. Returns whether the copy there matches this card."""
        table = await self._table()
        if await table.holds(card):
            return True
        records = await self.records_in_redis(card.id)
        if len(records) != card.seq or log.checksum_in(records[-1]) != card.checksum:
            return False
        await self._archive.claim()
        await table.save(card, records)
        return await table.holds(card)

    async def move_out(self, card: Card) -> bool:
        """Deletes the log from Redis after `copy`. Returns False if the tournament has changed since."""
        keys = self.keys_of(card.id)
        return bool(await self._database.run(partition_of(card.id), _SHELVE, keys, encode_card(card)))

    async def bring_back(self, tournament_id: str) -> bool:
        """Puts an archived tournament back in Redis, where it can be changed. It is archived again later."""
        if not (card := await self.stored_card(tournament_id)) or await self.is_in_redis(tournament_id):
            return False
        return await self._put_back(tournament_id, card, await self.archived_records(tournament_id))

    async def adopt(self) -> int:
        """Restores the archived tournaments that Redis does not know, as after a loss. Returns how many."""
        adopted = 0
        async for tournament_id in (await self._table()).ids():
            if not (await self.is_in_redis(tournament_id) or await self.stored_card(tournament_id)):
                if records := await self.archived_records(tournament_id):
                    await self._lists.file_for_players(records)
                adopted += await self._put_back(tournament_id, b"", records)
        return adopted

    async def delete(self, tournament_id: str) -> None:
        if tables := await self._archive.tables_in_use():
            await tables.tournaments.delete(tournament_id)
        await self._database.call(partition_of(tournament_id), "UNLINK", *self.keys_of(tournament_id))

    async def _put_back(self, tournament_id: str, card_seen: bytes, records: list[bytes]) -> bool:
        """Writes a log back to Redis, and returns whether it did.

        The log is written in pieces to a temporary key and then renamed, since one script with all of a long
        log would hold up Redis.
        """
        if not records:
            return False
        partition, call = partition_of(tournament_id), self._database.call
        returning = self._keys.at(partition, f"{Key.TOURNAMENT_RETURNING}:{secrets.token_hex(8)}")
        for first in range(0, len(records), _RECORDS_A_COMMAND):
            await call(partition, "RPUSH", returning, *records[first : first + _RECORDS_A_COMMAND])
            await call(partition, "PEXPIRE", returning, _RETURN_PATIENCE_MS)
        keys = [*self.keys_of(tournament_id), returning, self._keys.due(partition, "tournament")]
        arguments = (tournament_id, card_seen, len(records), self._time.now_ms())
        return bool(await self._database.run(partition, _UNSHELVE, keys, *arguments))

    async def _table(self) -> "TournamentTable":
        return (await self._archive.tables()).tournaments
