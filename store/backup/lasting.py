"""The deletions, revocations and bans that are applied again after a restore or a loss of data."""

import msgspec
from msgspec.structs import replace

from games.anonymity import NOBODY
from store.app_events.event import AppEvent
from store.app_events.types.players import PlayerDeleted, TokensRevoked
from store.app_events.types.safety import BanLifted, BanSet, PlayerMerged
from store.backup.file import Item
from store.keys import PARTITIONS, Key, id_digest_of
from store.players.bans import Ban
from store.players.deletions import instants_in
from store.players.records import Player
from store.players.revocations import learn_revocation, next_second_ms
from store.store import Store
from store.transport.scan import scan


class LastingActs:
    def __init__(self, store: Store) -> None:
        self._store = store
        # Both map the digest of an id to an instant.
        self._deleted_ms: dict[str, int] = {}
        self._revoked_ms: dict[str, int] = {}
        self._to_revoke: dict[str, int] = {}  # This one is by the id itself.

    async def read(self) -> None:
        """Call this before anything is cleared. It copies the feed's knowledge to Redis, for a restore that is run again."""
        self._deleted_ms = await _learn(self._store, await _deletions_in_feed(self._store))
        for partition in range(PARTITIONS):
            self._revoked_ms |= await instants_in(self._store.database, partition, Key.REVOCATIONS)

    def without_older(self, item: Item) -> Item:
        """The backup's own deletions or revocations, less those for which the stores know a later one."""
        known = self._deleted_ms if item.name == Key.DELETIONS else self._revoked_ms
        pairs = zip(item.values[::2], item.values[1::2], strict=True)
        later = [(digest, at_ms) for digest, at_ms in pairs if int(at_ms) >= known.get(digest.decode(), 0)]
        return replace(item, values=[part for pair in later for part in pair])

    async def delete_again(self, player: Player) -> bool:
        """Returns whether this restored player was deleted since. If only their tokens were revoked, it notes that."""
        digest = id_digest_of(player.id)
        if (deleted_ms := self._deleted_ms.get(digest)) is not None and deleted_ms >= player.created_ms:
            await self._store.deletions.repeat(player, deleted_ms)
            return True
        if self._revoked_ms.get(digest, 0) > player.revoked_ms:
            self._to_revoke[player.id] = self._revoked_ms[digest]
        return False

    async def revoke_again(self) -> None:
        """Call this last, since a player's tokens may come later in the file than their record."""
        for player_id, revoked_ms in self._to_revoke.items():
            await self._store.users.revoke_tokens(player_id, revoked_ms)


async def recall_from_feed(store: Store) -> None:
    """Tells a Redis that has lost its data whom the feed shows to be shut out. The app's JWTs outlive the loss."""
    await _recall_revocations(store)
    await _recall_deletions(store)
    await _recall_bans(store)


async def _recall_revocations(store: Store) -> None:
    for player_id, event in (await _last_events(store, TokensRevoked.type)).items():
        await learn_revocation(store.database, player_id, next_second_ms(event.at_ms))
        await _revoke_in_new_record(store, player_id, event.at_ms)


async def _recall_bans(store: Store) -> None:
    for player_id, event in (await _last_events(store, BanSet.type, BanLifted.type)).items():
        if event.type == BanSet.type and await store.bans.find(player_id) is None:
            told = msgspec.json.decode(event.data, type=BanSet)
            ban = Ban(player_id, told.scope, told.reason, told.until)
            if not ban.has_ended(store.time.now_ms()):
                await store.players.ban(ban)


async def _last_events(store: Store, *kinds: str) -> dict[str, AppEvent]:
    """Each player's newest event of these types. The events of a deleted player name nobody."""
    last: dict[str, AppEvent] = {}
    for kind in kinds:
        async for event in store.archive.any_tables().feed.of_type(kind):
            for player_id in event.player_ids:
                if event.at_ms >= last.get(player_id, event).at_ms:
                    last[player_id] = event
    return last


async def _recall_deletions(store: Store) -> None:
    if not (deleted_ms := await _deletions_in_feed(store)):
        return
    await _learn(store, deleted_ms)
    async for places in scan(store.database, f"{Key.PLAYER}:*"):
        for player_id in (name.partition(":")[2] for _, name in places):
            if (at_ms := deleted_ms.get(id_digest_of(player_id))) is not None:
                await _revoke_in_new_record(store, player_id, at_ms)


async def _revoke_in_new_record(store: Store, player_id: str, at_ms: int) -> None:
    """An old JWT may have made a new record between the loss and now."""
    player = await store.players.find(player_id)
    if player and not player.has_own_token and player.revoked_ms <= at_ms:
        await store.users.revoke_tokens(player_id, next_second_ms(at_ms))


async def _learn(store: Store, told: dict[str, int]) -> dict[str, int]:
    """Copies to Redis the deletions that only the feed knows, and returns all that either knows."""
    known = await store.deletions.all()
    news = {digest: at_ms for digest, at_ms in told.items() if at_ms > known.get(digest, 0)}
    await store.deletions.learn(news)
    return known | news


async def _deletions_in_feed(store: Store) -> dict[str, int]:
    """The feed still knows the recent ones when Redis has lost its data."""
    if store.archive.name is None:
        return {}
    feed, deleted_ms = store.archive.any_tables().feed, dict[str, int]()
    async for event in feed.of_type(PlayerDeleted.type):
        digest = msgspec.json.decode(event.data, type=PlayerDeleted).id_sha256
        deleted_ms[digest] = max(event.at_ms, deleted_ms.get(digest, 0))
    # A merge ends with the guest's deletion. To repeat only that half would lose the guest's games.
    async for event in feed.of_type(PlayerMerged.type):
        merged = msgspec.json.decode(event.data, type=PlayerMerged)
        if merged.player_id != NOBODY.id:
            deleted_ms.pop(id_digest_of(merged.guest_id), None)
    return deleted_ms
