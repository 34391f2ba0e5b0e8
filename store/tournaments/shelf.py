"""Finished tournaments in the archive: copy, commit, and only then delete what is unchanged, as with games.

While Redis holds a tournament's log, that is the truth. One that leaves keeps its card there, so Redis alone
knows that it exists, can list it, and can tell that a cached state is still right.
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
    def __init__(self, database: Database, archive: Archive, time: TimeBase) -> None:
        self._database, self._keys, self._archive, self._time = database, database.keys, archive, time

    def keys_of(self, tournament_id: str) -> list[str]:
        return [self._keys.of(kind, tournament_id) for kind in (Key.TOURNAMENT, Key.TOURNAMENT_CARD)]

    async def stored_card(self, tournament_id: str) -> bytes | None:
        """Only a tournament that is at rest has one."""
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
        """Whether the archive now holds the tournament as it is on this card."""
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
        """After `copy`. False if the tournament has changed since."""
        keys = self.keys_of(card.id)
        return bool(await self._database.run(partition_of(card.id), _SHELVE, keys, encode_card(card)))

    async def bring_back(self, tournament_id: str) -> bool:
        """Puts an archived tournament in Redis again, where it can be changed. It then leaves again."""
        if not (card := await self.stored_card(tournament_id)) or await self.is_in_redis(tournament_id):
            return False
        return await self._put_back(tournament_id, card, await self.archived_records(tournament_id))

    async def adopt(self) -> int:
        """Takes on the rows of which Redis knows nothing, as when it has lost its data. Returns how many."""
        adopted = 0
        async for tournament_id in (await self._table()).ids():
            if not (await self.is_in_redis(tournament_id) or await self.stored_card(tournament_id)):
                if records := await self.archived_records(tournament_id):
                    await TournamentLists(self._database).file_for_players(records)
                adopted += await self._put_back(tournament_id, b"", records)
        return adopted

    async def delete(self, tournament_id: str) -> None:
        if tables := await self._archive.tables_in_use():
            await tables.tournaments.delete(tournament_id)
        await self._database.call(partition_of(tournament_id), "UNLINK", *self.keys_of(tournament_id))

    async def _put_back(self, tournament_id: str, card_seen: bytes, records: list[bytes]) -> bool:
        """Piece by piece under another name, since one script with all of a long log would hold up Redis."""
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
