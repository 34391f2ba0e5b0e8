"""The deletions and revocations that are applied again after a restore."""

from msgspec.structs import replace

from store.backup.file import Item
from store.backup.keyspace import Keyspace
from store.keys import PARTITIONS, Key, id_digest_of
from store.players.deletions import instants_in
from store.players.records import Player, parse_player
from store.store import Store


class LastingActs:
    def __init__(self, store: Store) -> None:
        self._store = store
        # Both map the digest of an id to an instant.
        self._deleted_ms: dict[str, int] = {}
        self._revoked_ms: dict[str, int] = {}
        self._to_revoke: dict[str, int] = {}  # This maps a player's id to when their tokens were revoked.
        self._issued_tokens: dict[str, Item] = {}  # These wait for `revoke_again`, by player's id.

    async def read(self, backed_up_ms: int) -> None:
        """Reads the deletions and revocations that the stores know. Call it before anything is cleared.

        It also copies those in the feed to Redis, so that they survive if the restore must be run again.
        """
        self._deleted_ms = await self._store.recall.learn_deletions(
            await self._store.recall.deletions_in_feed()
        )
        await self._store.recall.learn_revocations(backed_up_ms)
        for partition in range(PARTITIONS):
            self._revoked_ms |= await instants_in(self._store.database, partition, Key.REVOCATIONS)

    def without_older(self, item: Item) -> Item:
        """Returns the backup's deletions or revocations, less those for which the stores know a later one."""
        known = self._deleted_ms if item.name == Key.DELETIONS else self._revoked_ms
        pairs = zip(item.values[::2], item.values[1::2], strict=True)
        later = [(digest, at_ms) for digest, at_ms in pairs if int(at_ms) >= known.get(digest.decode(), 0)]
        return replace(item, values=[part for pair in later for part in pair])

    def with_revocation(self, player_id: str, record: Item) -> Item:
        """Returns a player's record with any later revocation in it, since running services may read it at once."""
        revoked_ms = self._revoked_ms.get(id_digest_of(player_id), 0)
        player = parse_player(player_id, record.values) if revoked_ms else None
        if player is None or player.revoked_ms >= revoked_ms:
            return record
        self._to_revoke[player_id] = revoked_ms
        no_token = [b"token", b"revoked"] if player.has_own_token else []
        return replace(record, values=[*record.values, b"revoked_ms", b"%d" % revoked_ms, *no_token])

    def sets_aside(self, player_id: str, issued_tokens: Item) -> bool:
        """Keeps tokens that may have been revoked, and returns whether it did. Only their player's record tells."""
        if is_in_doubt := id_digest_of(player_id) in self._revoked_ms:
            self._issued_tokens[player_id] = issued_tokens
        return is_in_doubt

    async def delete_again(self, player: Player) -> bool:
        """Deletes a restored player who was deleted after the backup, and returns whether it did."""
        deleted_ms = self._deleted_ms.get(id_digest_of(player.id))
        if deleted_ms is None or deleted_ms < player.created_ms:
            return False
        await self._store.deletions.repeat(player, deleted_ms)
        return True

    async def revoke_again(self) -> None:
        """Announces the repeated revocations, and writes the tokens that survive. Call it after all records."""
        for player_id, tokens in self._issued_tokens.items():
            if player_id not in self._to_revoke and await self._store.players.find(player_id):
                await Keyspace(self._store.database).write(tokens, merge=True)
        for player_id, revoked_ms in self._to_revoke.items():
            await self._store.users.revoke_tokens(player_id, revoked_ms)
