"""Deleting a player's record, and remembering that it was deleted.

A tombstone replaces the record at once, and is removed when the rest of the player's data is erased. Only the
time of the deletion is kept for good, under a digest of the id, so that a restore can apply the deletion
again.
"""

from collections.abc import Iterable, Mapping

import msgspec

from store.app_events.types.players import PlayerDeleted
from store.keys import LOBBY, PARTITIONS, Key, id_digest_of, partition_of
from store.players.bans import Bans
from store.players.histories import HANDOVER_FIELDS
from store.players.leaderboards import all_boards
from store.players.records import Player, PlayerNotice, Players
from store.players.revocations import new_jwts_ms, next_second_ms
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase

# The process that deletes a player also erases their data. The scorekeeper repeats the erasure after this
# time, in case that process died, or a request that was under way during the deletion stored something.
ERASE_AGAIN_MS = 2_000

_DELETE, _ERASE, _ERASE_AGAIN = Script("delete_player"), Script("erase"), Script("erase_again")
_AMEND = Script("amend")


class Deletions:
    def __init__(self, database: Database, time: TimeBase, players: Players, bans: Bans) -> None:
        self._database, self._keys, self._time = database, database.keys, time
        self._players, self._bans = players, bans

    async def begin(self, player: Player, *, keeps_groups: bool = False) -> int:
        """Ends the player's access and files their erasure. Returns the instant from which new JWTs work.

        With `keeps_groups`, a player whose groups restrict them is in those groups again if they come back.
        """
        now_ms = self._time.now_ms()
        await self._delete(player, now_ms, now_ms + ERASE_AGAIN_MS, keeps_groups=keeps_groups)
        return now_ms if player.has_own_token else new_jwts_ms(now_ms, player.early_iat_s)

    async def stand_in_for(self, lost: Player) -> None:
        """Gives a record to a player whose own was lost, so that they can be deleted like any other.

        The record says that their games are in the archive, so the erasure waits if the database goes down.
        """
        await self._players.register(lost.id, lost.name, b"")
        count, newest_ms = HANDOVER_FIELDS
        fields = (count, 1, newest_ms, self._time.now_ms())
        await self._database.run(partition_of(lost.id), _AMEND, [self._record_of(lost.id)], *fields)

    async def repeat(self, player: Player, deleted_ms: int) -> None:
        """Deletes a restored player again. The restore files the erasure, once their games are back too."""
        # Nothing records who asked for the deletion. The groups are kept, in case it was done to escape them.
        await self._delete(player, deleted_ms, None, keeps_groups=True)

    async def erase_again(self, player_id: str) -> bool:
        """Reopens a finished erasure, for a game that began after it. Returns False if there is none."""
        partition, now_ms = partition_of(player_id), self._time.now_ms()
        keys = [self._record_of(player_id), self._list_at(partition), self._keys.due(partition, "erase")]
        arguments = (player_id, id_digest_of(player_id), now_ms, now_ms + ERASE_AGAIN_MS)
        return bool(await self._database.run(partition, _ERASE_AGAIN, keys, *arguments))

    async def finish(self, player_id: str, own_keys: Iterable[Key], handovers_seen: int) -> bool:
        """Removes the tombstone, and the player's keys of the kinds in `own_keys`.

        Returns False if the player's history holds a game, or has handed one over to the archive since the
        caller read `handovers_seen`.
        """
        keys = [self._keys.of(kind, player_id) for kind in (Key.PLAYER, Key.HISTORY, *own_keys)]
        return bool(await self._database.run(partition_of(player_id), _ERASE, keys, handovers_seen))

    async def is_unfinished(self, player_id: str) -> bool:
        """Whether the player's tombstone is still there."""
        record = self._record_of(player_id)
        return bool(await self._database.call(partition_of(player_id), "HEXISTS", record, "deleted"))

    async def unfinished(self) -> list[str]:
        """The ids of the deleted players whose erasure has not yet reached its end."""
        filed: list[bytes] = []
        for partition in range(PARTITIONS):
            filed += await self._database.call(partition, "ZRANGE", self._keys.due(partition, "erase"), 0, -1)
        return [player_id for player_id in map(bytes.decode, filed) if await self.is_unfinished(player_id)]

    async def is_for_good(self, player_id: str) -> bool:
        """Returns whether the tombstone is a guest's, under whose id nobody can ever sign in again."""
        mark = await self._database.call(
            partition_of(player_id), "HGET", self._record_of(player_id), "deleted"
        )
        return bool(mark == b"for good")

    async def has_gone_since(self, player_id: str, instant_ms: int) -> bool:
        """Having a record is not enough, since a deleted user may have come back under the same id."""
        return await self._players.find(player_id) is None or await self.last_ms(player_id) >= instant_ms

    async def last_ms(self, player_id: str) -> int:
        """Returns when a player with this id was last deleted, or 0."""
        partition = partition_of(player_id)
        found = await self._database.call(
            partition, "HGET", self._list_at(partition), id_digest_of(player_id)
        )
        return int(found or 0)

    async def all(self) -> dict[str, int]:
        """Returns when each player was last deleted, keyed by the digest of their id."""
        found: dict[str, int] = {}
        for partition in range(PARTITIONS):
            for digest, at_ms in (await instants_in(self._database, partition, Key.DELETIONS)).items():
                found[digest] = max(at_ms, found.get(digest, 0))
        return found

    async def learn(self, deleted_ms: Mapping[str, int]) -> None:
        """Stores the deletions that only the event feed knew of.

        They go to the lobby, since a digest does not show which partition its player was in.
        """
        for digest, at_ms in deleted_ms.items():
            await self._database.call(LOBBY, "HSET", self._list_at(LOBBY), digest, at_ms)

    async def _delete(
        self, player: Player, deleted_ms: int, erase_ms: int | None, *, keeps_groups: bool
    ) -> None:
        await self._bans.adopt_flag(player.id)
        partition = partition_of(player.id)
        keys = [
            self._record_of(player.id),
            self._list_at(partition),
            self._keys.at(partition, Key.REVOCATIONS),
        ]
        keys += [self._keys.due(partition, kind) for kind in ("erase", "event")]
        keys += [self._keys.at(partition, kind) for kind in (Key.MEMBERS, Key.KEPT_GROUPS)]
        keys += all_boards(self._keys, partition)
        # A merged guest lives on in their account, and counts as deleted only when that account is deleted.
        gone_ids = () if player.merged_into else (player.id, *player.merged_guests)
        await self._database.run(
            partition,
            _DELETE,
            keys,
            player.id,
            id_digest_of(player.id),
            deleted_ms,
            "" if player.has_own_token else next_second_ms(deleted_ms),
            int(not (player.is_guest and player.has_own_token)),
            int(keeps_groups),
            msgspec.msgpack.encode(PlayerNotice("expelled")),
            PlayerDeleted.event_of(player.id, deleted_ms).encode(),
            self._time.now_ms(),
            erase_ms or "",
            *map(id_digest_of, gone_ids),
        )

    def _record_of(self, player_id: str) -> str:
        return self._keys.of(Key.PLAYER, player_id)

    def _list_at(self, partition: int) -> str:
        return self._keys.at(partition, Key.DELETIONS)


async def instants_in(database: Database, partition: int, kind: Key) -> dict[str, int]:
    """Reads a partition's deletions or revocations, in small steps since Redis may be serving games."""
    key, cursor, found = database.keys.at(partition, kind), None, dict[str, int]()
    while cursor != b"0":
        cursor, flat = await database.call(partition, "HSCAN", key, cursor or 0, "COUNT", 500)
        found |= {digest.decode(): int(at_ms) for digest, at_ms in zip(flat[::2], flat[1::2], strict=True)}
    return found
