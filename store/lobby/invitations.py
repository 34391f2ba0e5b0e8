"""Which rooms and challenges name a player, answered or not, so that deleting the player can find them."""

import asyncio
from collections.abc import Iterable

from store.keys import LOBBY, Key
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase

_NOTE = Script("note_invitation", durable=False)
_LISTS_OF_OPEN_ONES = {
    Key.HOSTED: Key.ROOM,
    Key.CHALLENGES_SENT: Key.CHALLENGE,
    Key.CHALLENGES_RECEIVED: Key.CHALLENGE,
}


class Invitations:
    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._time = database, time

    async def note(self, player_ids: Iterable[str], kind: Key, name: str, expires_ms: int) -> None:
        arguments = (f"{kind}:{name}", self._time.now_ms(), expires_ms)
        await asyncio.gather(
            *(
                self._database.run(LOBBY, _NOTE, [self._key(Key.INVITATIONS, player_id)], *arguments)
                for player_id in player_ids
            )
        )

    async def naming(self, player_id: str) -> set[tuple[str, str]]:
        """Returns the kind, and the code or id, of each room and challenge that names the player."""
        noted = (name.split(":") for name in await self._members(Key.INVITATIONS, player_id))
        found = {(kind, name) for kind, name in noted}
        # Invitations that an older release stored are only in these lists.
        for list_kind, kind in _LISTS_OF_OPEN_ONES.items():
            found.update((kind, name) for name in await self._members(list_kind, player_id))
        return found

    async def forget(self, player_id: str) -> None:
        keys = [self._key(kind, player_id) for kind in (Key.INVITATIONS, *_LISTS_OF_OPEN_ONES)]
        await self._database.call(LOBBY, "DEL", *keys, durable=True)

    async def _members(self, kind: Key, player_id: str) -> list[str]:
        members = await self._database.call(LOBBY, "ZRANGE", self._key(kind, player_id), 0, -1)
        return [member.decode() for member in members]

    def _key(self, kind: Key, player_id: str) -> str:
        return self._database.keys.lobby(f"{kind}:{player_id}")
