"""The deletions and revocations that are applied again after a restore."""

from msgspec.structs import replace

from store.backup.file import Item
from store.keys import PARTITIONS, Key, id_digest_of
from store.players.deletions import instants_in
from store.players.records import Player
from store.store import Store


class LastingActs:
    def __init__(self, store: Store) -> None:
        self._store = store
        # Both map the digest of an id to an instant.
        self._deleted_ms: dict[str, int] = {}
        self._revoked_ms: dict[str, int] = {}
        self._to_revoke: dict[str, int] = {}  # This maps a player's id to when their tokens were revoked.

    async def read(self) -> None:
        """Reads the deletions and revocations that the stores know. Call it before anything is cleared.

        It also copies the feed's deletions to Redis, so that they survive if the restore must be run again.
        """
        self._deleted_ms = await self._store.recall.learn_deletions(
            await self._store.recall.deletions_in_feed()
        )
        for partition in range(PARTITIONS):
            self._revoked_ms |= await instants_in(self._store.database, partition, Key.REVOCATIONS)

    def without_older(self, item: Item) -> Item:
        """Returns the backup's deletions or revocations, less those for which the stores know a later one."""
        known = self._deleted_ms if item.name == Key.DELETIONS else self._revoked_ms
        pairs = zip(item.values[::2], item.values[1::2], strict=True)
        later = [(digest, at_ms) for digest, at_ms in pairs if int(at_ms) >= known.get(digest.decode(), 0)]
        return replace(item, values=[part for pair in later for part in pair])

    async def delete_again(self, player: Player) -> bool:
        """Deletes a restored player who was deleted after the backup, and returns whether it did.

        If only their tokens were revoked, it notes that for `revoke_again`.
        """
        digest = id_digest_of(player.id)
        if (deleted_ms := self._deleted_ms.get(digest)) is not None and deleted_ms >= player.created_ms:
            await self._store.deletions.repeat(player, deleted_ms)
            return True
        if self._revoked_ms.get(digest, 0) > player.revoked_ms:
            self._to_revoke[player.id] = self._revoked_ms[digest]
        return False

    async def revoke_again(self) -> None:
        """Repeats the noted revocations. Call it last, since tokens may come late in the backup's file."""
        for player_id, revoked_ms in self._to_revoke.items():
            await self._store.users.revoke_tokens(player_id, revoked_ms)
