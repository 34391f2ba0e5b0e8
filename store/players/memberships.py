"""Which groups a player is in, and what follows from them.

A player's record holds a copy of their groups' rules, so a request, a script or a seek needs no second look-up.
`services/players/grouping.py` keeps the copies up to date.
"""

import asyncio
import secrets
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from store.app_events.event import AppEvent
from store.app_events.types.groups import PlayerGroupsChanged
from store.keys import PARTITIONS, Key, partition_of
from store.players.groups import Groups
from store.players.leaderboards import all_boards
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase

_FIELDS = ("groups", "closed_groups", "forbidden", "claimed_groups", "claimed_s")
_READS_AT_ONCE = 64

_SWAP, _COUNT = Script("swap_membership"), Script("count_members", durable=False)


def spelt(group_ids: Iterable[str]) -> str:
    """Returns the stored form of a set of groups. An id holds no space."""
    return " ".join(sorted(group_ids))


class Membership(Struct, frozen=True):
    groups: frozenset[str] = frozenset()
    closed_groups: frozenset[str] = frozenset()
    may_chat: bool = True
    may_organise: bool = True
    # These hold the groups in the newest JWT that named any, and its `iat` or the time of the admin's later change.
    claimed_groups: frozenset[str] = frozenset()
    claimed_s: int = 0

    @property
    def stored(self) -> tuple[str, ...]:
        rights = {"chat": self.may_chat, "organising": self.may_organise}
        forbidden = " ".join(name for name, is_allowed in rights.items() if not is_allowed)
        claim = spelt(self.claimed_groups), str(self.claimed_s or "")
        return spelt(self.groups), spelt(self.closed_groups), forbidden, *claim

    def has_effect_of(self, other: "Membership") -> bool:
        """Whether both have the same groups and rules. The record of the last JWT's claim is not compared."""
        return self.stored[:3] == other.stored[:3]


NO_MEMBERSHIP = Membership()


def membership_in(record: Mapping[str, bytes | None]) -> Membership:
    if not any(values := [record.get(field) for field in _FIELDS]):
        return NO_MEMBERSHIP
    groups, closed, forbidden, claimed = (frozenset((value or b"").decode().split()) for value in values[:4])
    return Membership(
        groups, closed, "chat" not in forbidden, "organising" not in forbidden, claimed, int(values[4] or 0)
    )


class Memberships:
    def __init__(self, database: Database, time: TimeBase, groups: Groups) -> None:
        self._database, self._keys, self._time, self._groups = database, database.keys, time, groups

    async def of(self, player_ids: Sequence[str | None]) -> list[Membership]:
        """Returns each player's membership. None stands for a caller without a token, who is in no group."""
        if not self._groups.may_be_in_use:
            return [NO_MEMBERSHIP] * len(player_ids)
        found = []
        for first in range(0, len(player_ids), _READS_AT_ONCE):
            some = player_ids[first : first + _READS_AT_ONCE]
            reads = {
                one: self._database.call(partition_of(one), "HMGET", self._keys.of(Key.PLAYER, one), *_FIELDS)
                for one in set(filter(None, some))
            }
            rows = dict(zip(reads, await asyncio.gather(*reads.values()), strict=True))
            found += [
                membership_in(dict(zip(_FIELDS, rows[one], strict=True)) if one else {}) for one in some
            ]
        return found

    async def swap(self, player_id: str, old: Membership, new: Membership) -> bool:
        """Returns False if `old` is out of date, or the player is deleted.

        A change that has an effect takes the player off the leaderboards, and files `regroup` work.
        """
        partition, now_ms, event = partition_of(player_id), self._time.now_ms(), b""
        if new.groups != old.groups:
            data = PlayerGroupsChanged(player_id, sorted(new.groups))
            event = AppEvent.of(data, now_ms, identity=[secrets.token_hex()], player_ids=[player_id]).encode()
        keys = [self._keys.of(Key.PLAYER, player_id), self._keys.at(partition, Key.MEMBERS)]
        keys += [self._keys.due(partition, kind) for kind in ("regroup", "event")]
        keys += all_boards(self._keys, partition)
        has_effect, fields = int(not new.has_effect_of(old)), (*old.stored, *new.stored)
        return bool(
            await self._database.run(partition, _SWAP, keys, player_id, event, now_ms, has_effect, *fields)
        )

    async def list_again(self, player_id: str, membership: Membership) -> None:
        """Lists a restored player among the members of their groups."""
        partition = partition_of(player_id)
        scored = (part for group_id in membership.groups for part in ("0", f"{group_id} {player_id}"))
        await self._database.call(partition, "ZADD", self._keys.at(partition, Key.MEMBERS), *scored)

    async def members(self, group_id: str, after_id: str | None, count: int) -> list[str]:
        """Returns a page of a group's members, in the order of their ids."""
        pages = await asyncio.gather(
            *(self.members_in(partition, group_id, after_id, count) for partition in range(PARTITIONS))
        )
        return sorted(player_id for page in pages for player_id in page)[:count]

    async def members_in(self, partition: int, group_id: str, after_id: str | None, count: int) -> list[str]:
        # Each entry is the group's id, a space and the player's id, and `!` is the character after a space.
        span = (f"({group_id} {after_id or ''}", f"({group_id}!", "BYLEX", "LIMIT", 0, count)
        entries = await self._database.call(partition, "ZRANGE", self._keys.at(partition, Key.MEMBERS), *span)
        return [entry.decode().partition(" ")[2] for entry in entries]

    async def counts(self, group_ids: Collection[str]) -> list[int]:
        """Returns how many members each of these groups has."""
        by_partition = await asyncio.gather(
            *(
                self._database.run(partition, _COUNT, [self._keys.at(partition, Key.MEMBERS)], *group_ids)
                for partition in range(PARTITIONS)
            )
        )
        return [sum(counts) for counts in zip(*by_partition, strict=True)]
