"""The deletions and revocations that are applied again after a restore."""

from msgspec.structs import replace

from store.backup.file import Item
from store.backup.keyspace import Keyspace
from store.keys import PARTITIONS, Key, id_digest_of
from store.players.deletions import instants_in
from store.players.records import Player, parse_player
from store.players.revocations import next_second_ms
from store.store import Store


class LastingActs:
    def __init__(self, store: Store) -> None:
        self._store = store
        # Both map the digest of an id to an instant.
        self._deleted_ms: dict[str, int] = {}
        self._revoked_ms: dict[str, int] = {}
        self._to_revoke: dict[str, int] = {}  # This maps a player's id to when their tokens were revoked.
        self._issued_tokens: dict[str, Item] = {}  # These are held back until `revoke_again`.

    async def read(self) -> None:
        """Reads the deletions and revocations that the stores know. Call it before anything is cleared.

        It also copies those in the feed to Redis, so that they survive if the restore must be run again.
        """
        self._deleted_ms = await self._store.recall.learn_deletions(
            await self._store.recall.deletions_in_feed()
        )
        await self._store.recall.learn_revocations()
        for partition in range(PARTITIONS):
            self._revoked_ms |= await instants_in(self._store.database, partition, Key.REVOCATIONS)

    def without_older(self, item: Item) -> Item:
        """Returns the backup's deletions or revocations, less those for which the stores know a later one."""
        known = self._deleted_ms if item.name == Key.DELETIONS else self._revoked_ms
        pairs = zip(item.values[::2], item.values[1::2], strict=True)
        later = [(digest, at_ms) for digest, at_ms in pairs if int(at_ms) >= known.get(digest.decode(), 0)]
        return replace(item, values=[part for pair in later for part in pair])

    def with_revocation(self, player_id: str, record: Item) -> Item:
        """Returns the record with any later revocation applied, so that running services never see the old token.

        A later deletion counts as a revocation, to cover the moment until `delete_again`.
        """
        player = parse_player(player_id, record.values) if self._is_concerned(player_id) else None
        if player is None:
            return record
        revoked_ms = self._revoked_ms.get(id_digest_of(player_id), 0)
        if (deleted_ms := self._later_deletion_ms(player)) is not None:
            revoked_ms = max(revoked_ms, next_second_ms(deleted_ms))
        if player.revoked_ms >= revoked_ms:
            return record
        self._to_revoke[player_id] = revoked_ms
        no_token = [b"token", b"revoked"] if player.has_own_token else []
        return replace(record, values=[*record.values, b"revoked_ms", b"%d" % revoked_ms, *no_token])

    def holds_back(self, player_id: str, issued_tokens: Item) -> bool:
        """Keeps the tokens of a player who was ever revoked or deleted, and returns whether it did."""
        if is_concerned := self._is_concerned(player_id):
            self._issued_tokens[player_id] = issued_tokens
        return is_concerned

    async def delete_again(self, player: Player) -> bool:
        """Deletes a restored player who was deleted after the backup, and returns whether it did."""
        if (deleted_ms := self._later_deletion_ms(player)) is not None:
            await self._store.deletions.repeat(player, deleted_ms)
        return deleted_ms is not None

    async def revoke_again(self) -> None:
        """Writes the held-back tokens that are still good, and repeats the later revocations.

        Call it after every player has been written.
        """
        for player_id, tokens in self._issued_tokens.items():
            if player_id not in self._to_revoke and await self._store.players.find(player_id):
                await Keyspace(self._store.database).write(tokens, merge=True)
        for player_id, revoked_ms in self._to_revoke.items():
            await self._store.users.revoke_tokens(player_id, revoked_ms)

    def _is_concerned(self, player_id: str) -> bool:
        return (digest := id_digest_of(player_id)) in self._revoked_ms or digest in self._deleted_ms

    def _later_deletion_ms(self, player: Player) -> int | None:
        deleted_ms = self._deleted_ms.get(id_digest_of(player.id))
        return deleted_ms if deleted_ms is not None and deleted_ms >= player.created_ms else None
