"""Lists of players on their way into the players' records.

The players lie in many partitions, so a list is first stored whole. Its rows are then applied and removed, by
the request or else by due work.
"""

import secrets
from collections.abc import Sequence

import msgspec

from store.keys import LOBBY, Key
from store.players.users import UserChange
from store.transport.database import Database
from store.transport.link import Argument
from store.transport.scripts import Script
from store.transport.time import TimeBase

_FALLBACK_MS = 5_000  # Due work applies what is left after this time, in case the request's process has died.

_ENROL = Script("enrol")
_encode, _decode = msgspec.msgpack.encode, msgspec.msgpack.Decoder(UserChange).decode


def arrival_ms(enrolment_id: str) -> int:
    return int(enrolment_id.partition("-")[0])


class Enrolments:
    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._time = database, time
        self._due = database.keys.due(LOBBY, "enrol")

    async def begin(self, rows: Sequence[UserChange]) -> str:
        """Stores the rows, of which there must be at least one. Returns the enrolment's id."""
        now_ms = self._time.now_ms()
        enrolment_id = f"{now_ms}-{secrets.token_hex(8)}"
        fields: list[Argument] = []
        for row in rows:
            fields += [row.id, _encode(row)]
        arguments = (enrolment_id, now_ms, now_ms + _FALLBACK_MS, *fields)
        await self._database.run(LOBBY, _ENROL, [self._key(enrolment_id), self._due], *arguments)
        return enrolment_id

    async def some_rows(self, enrolment_id: str, count: int) -> list[UserChange]:
        flat = await self._database.call(LOBBY, "HRANDFIELD", self._key(enrolment_id), count, "WITHVALUES")
        return list(map(_decode, flat[1::2]))

    async def strike_off(self, enrolment_id: str, rows: Sequence[UserChange]) -> None:
        await self._database.call(
            LOBBY, "HDEL", self._key(enrolment_id), *(row.id for row in rows), durable=True
        )

    async def finish(self, enrolment_id: str) -> None:
        await self._database.call(LOBBY, "ZREM", self._due, enrolment_id)

    def _key(self, enrolment_id: str) -> str:
        return self._database.keys.lobby(f"{Key.ENROLMENT}:{enrolment_id}")
