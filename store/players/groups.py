"""Groups: their names and their rules. Which groups a player is in is part of that player's record."""

import asyncio
import contextlib
import secrets
from collections.abc import Collection

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from games.errors import Refusal
from runtime.errors import Unavailable
from runtime.tasks import Tasks
from store.app_events.event import AppEvent, EventData
from store.app_events.types.groups import GroupDeleted, GroupUpdated
from store.keys import LOBBY, Key
from store.transport.database import Database
from store.transport.feed import Feed
from store.transport.scripts import Script
from store.transport.time import TimeBase

MAX_GROUPS = 100_000
# Due work brings a changed group's members up to date after this time, in case the request has not.
_FALLBACK_MS = 1_000
_RETRY_S = 0.5

_SAVE = Script("save_group")


class Group(Struct, frozen=True):
    """This is a stored format."""

    id: str
    name: str | None = None
    closed: bool = False
    chat: bool = True
    may_organise: bool = True


_decode = msgspec.json.Decoder(Group).decode


class Groups:
    def __init__(self, database: Database, time: TimeBase, tasks: Tasks) -> None:
        self._database, self._time, self._tasks = database, time, tasks
        self._key, self._ids_key = database.keys.lobby(Key.GROUPS), database.keys.lobby(f"{Key.GROUPS}:ids")
        self._are_in_use: bool | None = None

    @property
    def may_be_in_use(self) -> bool:
        """False once this process has seen that the server has no groups, so that callers can skip their reads."""
        return self._are_in_use is not False

    @property
    def were_in_use(self) -> bool:
        """Whether this process has ever known of a group, even one that Redis has since lost."""
        return self._are_in_use is True

    def follow(self, feed: Feed) -> None:
        feed.subscribe(LOBBY, self._key, self)

    def on_message(self, payload: bytes) -> None:
        self._are_in_use = True

    def on_subscribed(self) -> None:
        self._tasks.spawn(self._look_for_any())

    async def announce(self) -> None:
        """Tells the running processes that groups are in use, for a restore, which writes their keys itself."""
        await self._database.call(LOBBY, "SPUBLISH", self._key, "")

    async def save(self, group: Group) -> bool:
        """Returns whether the group's members have yet to be brought up to date. Raises Refusal."""
        return await self._change(group.id, msgspec.json.encode(group), GroupUpdated(*astuple(group)))

    async def delete(self, group_id: str) -> bool:
        """Returns whether the group's members have yet to leave it."""
        return await self._change(group_id, b"", GroupDeleted(group_id))

    async def find(self, group_id: str) -> Group | None:
        return next(iter(await self.among([group_id])), None)

    async def among(self, group_ids: Collection[str]) -> list[Group]:
        """Returns those of these groups that exist, in the same order."""
        found = await self._database.call(LOBBY, "HMGET", self._key, *group_ids) if group_ids else ()
        return [_decode(raw) for raw in found if raw]

    async def page(self, after_id: str | None, count: int) -> list[Group]:
        span = ("-" if after_id is None else f"({after_id}", "+", "BYLEX", "LIMIT", 0, count)
        ids = await self._database.call(LOBBY, "ZRANGE", self._ids_key, *span)
        return await self.among([group_id.decode() for group_id in ids])

    async def are_changing(self) -> bool:
        """Whether a changed group or a list of players may so far have reached only some of its players."""
        keys = [self._database.keys.due(LOBBY, kind) for kind in ("group", "enrol")]
        return bool(await self._database.call(LOBBY, "EXISTS", *keys))

    async def _change(self, group_id: str, stored: bytes, data: EventData) -> bool:
        now_ms = self._time.now_ms()
        keys = [
            self._key,
            self._ids_key,
            *(self._database.keys.due(LOBBY, due) for due in ("group", "event")),
        ]
        event = AppEvent.of(data, now_ms, identity=[secrets.token_hex()])
        arguments = (group_id, stored, event.encode(), MAX_GROUPS, now_ms, now_ms + _FALLBACK_MS)
        if (reply := await self._database.run(LOBBY, _SAVE, keys, *arguments)) == -1:
            raise Refusal(
                "too_many_groups", f"There are {MAX_GROUPS} groups, which is the limit.", limit=MAX_GROUPS
            )
        return bool(reply)

    async def _look_for_any(self) -> None:
        while True:
            with contextlib.suppress(Unavailable):
                exist = bool(await self._database.call(LOBBY, "EXISTS", self._key))
                # A message about the first group may have overtaken this reply.
                self._are_in_use = self._are_in_use or exist
                return
            await asyncio.sleep(_RETRY_S)
