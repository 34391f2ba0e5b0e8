"""Changing groups and who is in them. Each step is safe to repeat.

A player's record holds a copy of their groups' rules, which can be out of date as soon as it is written. So
every change to a record files `regroup` work, which works the copy out again, and every change to a group files
`group` work, which does that for all its members. Whichever change came last, the copy ends up right.
"""

import asyncio
import contextlib
from collections.abc import Callable, Set
from dataclasses import dataclass

import structlog
from msgspec.structs import replace

from matchmaking.partings import Partings
from runtime.pacing import Pacer, Share
from services.players.group_ids import no_group, read_group_id
from store.fleet.formats import Formats, Newest
from store.keys import PARTITIONS
from store.players.groups import Group, Groups
from store.players.histories import game_id_in
from store.players.memberships import Membership, Memberships
from store.players.records import Player, Players
from store.tournaments.closed_entrants import ClosedEntrants
from store.tournaments.lists import TournamentLists
from store.transport.time import TimeBase

_REQUEST_PATIENCE_S = 5.0  # After this time the request is answered, and due work reaches the other members.
_MEMBERS_A_READ = 50
_PARTITIONS_AT_ONCE = 16
_RETRY_MS = 500

log = structlog.get_logger()


@dataclass(frozen=True)
class Grouping:
    _time: TimeBase
    _formats: Formats
    _pacer: Pacer
    _players: Players
    _groups: Groups
    _memberships: Memberships
    _tournament_lists: TournamentLists
    _closed_entrants: ClosedEntrants
    _partings: Partings

    async def get_group(self, typed_id: str) -> Group:
        group_id = read_group_id(typed_id)
        if group_id is None or (group := await self._groups.find(group_id)) is None:
            raise no_group(typed_id)
        return group

    async def save_group(self, group: Group) -> None:
        self._formats.require(Newest.GROUPS)
        if await self._groups.save(group):
            await self._update_members_for_a_while(group.id)

    async def delete_group(self, group_id: str) -> None:
        if await self._groups.delete(group_id):
            await self._update_members_for_a_while(group_id)

    async def update_members(self, group_id: str) -> None:
        """Handles `group` work. If the group has been deleted, its members leave it."""

        async def update_in(partition: int) -> None:
            player_id = None
            while page := await self._memberships.members_in(partition, group_id, player_id, _MEMBERS_A_READ):
                # The group is read for each page, since the admin may make it again meanwhile.
                is_gone = await self._groups.find(group_id) is None
                for player_id in page:
                    await self._change(player_id, without_group if is_gone else lambda old: old)

        def without_group(old: Membership) -> Membership:
            return replace(old, groups=old.groups - {group_id})

        share = Share("groups", group_id)
        for first in range(0, PARTITIONS, _PARTITIONS_AT_ONCE):
            some = range(first, first + _PARTITIONS_AT_ONCE)
            await asyncio.gather(*(self._pacer.run(update_in(partition), share) for partition in some))

    async def set_groups(self, player_id: str, group_ids: frozenset[str]) -> None:
        """If this changes a player who signs in by JWT, a JWT from before the change cannot undo it."""

        def with_groups(old: Membership) -> Membership:
            if old.claimed_s and old.groups != group_ids:
                old = replace(old, claimed_s=max(old.claimed_s, self._time.now_ms() // 1000))
            return replace(old, groups=group_ids)

        await self._change(player_id, with_groups)

    async def add_groups(self, player_id: str, group_ids: Set[str]) -> None:
        await self._change(player_id, lambda old: replace(old, groups=old.groups | group_ids))

    async def take_claim(
        self, player: Player, claimed: frozenset[str], issued_s: int | None
    ) -> Player | None:
        """Puts a JWT's groups in the place of the last JWT's, and leaves those that the admin has added.

        A JWT that is older than the last changes nothing. One without `iat` counts as being just as old.
        Returns the player afterwards, or None if they have been deleted.
        """

        def with_claim(old: Membership) -> Membership:
            claimed_s = old.claimed_s if issued_s is None else issued_s
            if claimed_s < old.claimed_s or (claimed_s, claimed) == (old.claimed_s, old.claimed_groups):
                return old
            groups = old.groups - old.claimed_groups | claimed
            return replace(old, groups=groups, claimed_groups=claimed, claimed_s=claimed_s)

        if with_claim(player.membership) is player.membership or not self._formats.allows(Newest.GROUPS):
            return player
        news = claimed - player.membership.claimed_groups
        if unknown := news - {group.id for group in await self._groups.among(news)}:
            log.warning("jwt_names_unknown_groups", player_id=player.id, groups=sorted(unknown))
        changed = await self._change(player.id, with_claim)
        return changed and replace(player, membership=changed.membership)

    async def follow_up(self, player_id: str) -> int | None:
        """Handles `regroup` work. Returns when to go on."""
        if (player := await self._change(player_id, lambda old: old)) is None:
            return None
        await self._file_by_groups(player)
        return None if await self._partings.follow_groups(player) else self._time.now_ms() + _RETRY_MS

    async def _update_members_for_a_while(self, group_id: str) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.update_members(group_id), _REQUEST_PATIENCE_S)

    async def _change(self, player_id: str, change: Callable[[Membership], Membership]) -> Player | None:
        """Stores the changed membership with its groups' rules. Returns the player, unless they are deleted."""
        while player := await self._players.find(player_id):
            old, new = player.membership, await self._with_rules(change(player.membership))
            if new == old:
                return player
            if await self._memberships.swap(player_id, old, new):
                player = replace(player, membership=new)
                if not new.has_effect_of(old):
                    await self._file_by_groups(player)
                return player
        return None

    async def _with_rules(self, membership: Membership) -> Membership:
        """The strictest rule holds. A JWT may name a group that has not been made, which has no rules yet."""
        groups = await self._groups.among(membership.groups)
        return replace(
            membership,
            closed_groups=frozenset(group.id for group in groups if group.closed),
            may_chat=all(group.chat for group in groups),
            may_organise=all(group.may_organise for group in groups),
        )

    async def _file_by_groups(self, player: Player) -> None:
        """Puts the player on the right leaderboards, and tells their tournaments of their closed groups."""
        await self._players.rank(player)
        lists, noted = self._tournament_lists, None
        # The groups are read again afterwards, since these notes could overwrite those of a later change.
        while (closed_groups := (await self._memberships.of([player.id]))[0].closed_groups) != noted:
            noted = closed_groups
            async for entry in lists.entries([lists.of_player(player.id)]):
                await self._closed_entrants.note(game_id_in(entry), player.id, noted)
