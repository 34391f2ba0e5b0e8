"""The closed groups of a tournament's entrants and organiser, which decide who may see it and who may enter.

They are copied here so that one read answers for a whole field, even once the log has gone to the archive.
"""

from collections.abc import Iterable
from typing import NamedTuple

from store.keys import Key, id_digest_of, partition_of
from store.players.groups import Groups
from store.players.memberships import spelt
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase

# The entrants are checked this long after the last change, so that a class which moves is seen to move as one.
_CHECK_AFTER_MS = 1_000

_NOTE, _READ = Script("note_closed_entrant"), Script("read_closed_entrants", durable=False)


class ClosedField(NamedTuple):
    players: int  # how many of those whom the tournament names are in a closed group
    closed_groups: list[frozenset[str]]  # each combination of closed groups that one of those players has


class ClosedEntrants:
    def __init__(self, database: Database, time: TimeBase, groups: Groups) -> None:
        self._database, self._time, self._groups = database, time, groups

    async def note(self, tournament_id: str, player_id: str, closed_groups: Iterable[str]) -> None:
        """Call it before the tournament names the player. A change files `entrants` work."""
        await self.note_by_digest(tournament_id, id_digest_of(player_id), closed_groups)

    async def note_by_digest(self, tournament_id: str, id_digest: str, closed_groups: Iterable[str]) -> None:
        partition, now_ms = partition_of(tournament_id), self._time.now_ms()
        keys = [self._key(tournament_id), self._database.keys.due(partition, "entrants")]
        arguments = (tournament_id, id_digest, spelt(closed_groups), now_ms, now_ms + _CHECK_AFTER_MS)
        await self._database.run(partition, _NOTE, keys, *arguments)

    async def field_of(self, tournament_id: str) -> ClosedField:
        if not self._groups.may_be_in_use:
            return ClosedField(0, [])
        count, found = await self._database.run(
            partition_of(tournament_id), _READ, [self._key(tournament_id)]
        )
        return ClosedField(count, [frozenset(text.decode().split()) for text in found])

    async def by_digest(self, tournament_id: str) -> dict[str, frozenset[str]]:
        """Returns each noted player's closed groups, by the digest of their id."""
        found = await self._database.call(
            partition_of(tournament_id), "ZRANGE", self._key(tournament_id), 0, -1
        )
        parts = (entry.decode().split("\t") for entry in found)
        return {id_digest: frozenset(text.split()) for text, id_digest in parts}

    async def forget(self, tournament_id: str) -> None:
        await self._database.call(partition_of(tournament_id), "DEL", self._key(tournament_id))

    def _key(self, tournament_id: str) -> str:
        return self._database.keys.of(Key.CLOSED_ENTRANTS, tournament_id)
