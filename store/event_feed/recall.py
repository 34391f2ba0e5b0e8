"""What the feed still knows when Redis has lost its data: deletions, revocations, bans, and that groups existed."""

from dataclasses import dataclass

import msgspec

from games.anonymity import NOBODY
from store.app_events.event import AppEvent
from store.app_events.types.groups import GroupUpdated, PlayerGroupsChanged
from store.app_events.types.players import PlayerDeleted, TokensRevoked
from store.app_events.types.safety import BanLifted, BanSet, PlayerMerged
from store.archive import Archive
from store.keys import Key, id_digest_of
from store.players.bans import Ban, Bans
from store.players.deletions import Deletions
from store.players.records import Players
from store.players.revocations import learn_revocation, next_second_ms
from store.players.users import Users
from store.transport.database import Database
from store.transport.scan import scan
from store.transport.time import TimeBase


@dataclass(frozen=True)
class Recall:
    _database: Database
    _time: TimeBase
    _archive: Archive
    _players: Players
    _users: Users
    _deletions: Deletions
    _bans: Bans

    async def recall_from_feed(self) -> None:
        """Applies the feed's revocations, deletions and bans again to a Redis that has lost its data.

        The app's JWTs outlive the loss, and would otherwise let those players back in.
        """
        await self._recall_revocations()
        await self._recall_deletions()
        await self._recall_bans()

    async def knows_of_groups(self) -> bool:
        if self._archive.name is not None:
            for kind in (GroupUpdated.type, PlayerGroupsChanged.type):
                if await anext(self._archive.any_tables().feed.of_type(kind), None):
                    return True
        return False

    async def _recall_revocations(self) -> None:
        for player_id, revoked_ms in (await self.learn_revocations()).items():
            await self._revoke_in_new_record(player_id, revoked_ms)

    async def learn_revocations(self) -> dict[str, int]:
        """Copies the feed's revocations to Redis, and returns the instant of each player's latest one."""
        if self._archive.name is None:
            return {}
        revoked_ms = {}
        for player_id, event in (await self._last_events(TokensRevoked.type)).items():
            told = msgspec.json.decode(event.data, type=TokensRevoked)
            revoked_ms[player_id] = told.revoked_at or next_second_ms(event.at_ms)
            await learn_revocation(self._database, player_id, revoked_ms[player_id])
        return revoked_ms

    async def _recall_bans(self) -> None:
        for player_id, event in (await self._last_events(BanSet.type, BanLifted.type)).items():
            if event.type == BanSet.type and await self._bans.find(player_id) is None:
                told = msgspec.json.decode(event.data, type=BanSet)
                ban = Ban(player_id, told.scope, told.reason, told.until, moderator=told.moderator)
                if not ban.has_ended(self._time.now_ms()):
                    await self._players.ban(ban)

    async def _last_events(self, *kinds: str) -> dict[str, AppEvent]:
        """Returns each player's newest event of these types. The events of a deleted player name nobody."""
        last: dict[str, AppEvent] = {}
        for kind in kinds:
            async for event in self._archive.any_tables().feed.of_type(kind):
                for player_id in event.player_ids:
                    if event.at_ms >= last.get(player_id, event).at_ms:
                        last[player_id] = event
        return last

    async def _recall_deletions(self) -> None:
        if not (deleted_ms := await self.deletions_in_feed()):
            return
        await self.learn_deletions(deleted_ms)
        async for places in scan(self._database, f"{Key.PLAYER}:*"):
            for player_id in (name.partition(":")[2] for _, name in places):
                if (at_ms := deleted_ms.get(id_digest_of(player_id))) is not None:
                    await self._revoke_in_new_record(player_id, next_second_ms(at_ms))

    async def _revoke_in_new_record(self, player_id: str, revoked_ms: int) -> None:
        """Revokes the JWTs in a player's record, which an old JWT may have created since the loss."""
        player = await self._players.find(player_id)
        if player and not player.has_own_token and player.revoked_ms < revoked_ms:
            await self._users.revoke_tokens(player_id, revoked_ms)

    async def learn_deletions(self, told: dict[str, int]) -> dict[str, int]:
        """Copies to Redis the deletions that only the feed knows, and returns all that either knows."""
        known = await self._deletions.all()
        news = {digest: at_ms for digest, at_ms in told.items() if at_ms > known.get(digest, 0)}
        await self._deletions.learn(news)
        return known | news

    async def deletions_in_feed(self) -> dict[str, int]:
        """Returns when each player was deleted, by digest of id, as far back as the feed reaches."""
        if self._archive.name is None:
            return {}
        feed, deleted_ms = self._archive.any_tables().feed, dict[str, int]()
        async for event in feed.of_type(PlayerDeleted.type):
            digest = msgspec.json.decode(event.data, type=PlayerDeleted).id_sha256
            deleted_ms[digest] = max(event.at_ms, deleted_ms.get(digest, 0))
        # A merge ends with the guest's deletion. Repeating that deletion without the merge would lose the
        # guest's games, so it is left out.
        async for event in feed.of_type(PlayerMerged.type):
            merged = msgspec.json.decode(event.data, type=PlayerMerged)
            if merged.player_id != NOBODY.id:
                deleted_ms.pop(id_digest_of(merged.guest_id), None)
        return deleted_ms
