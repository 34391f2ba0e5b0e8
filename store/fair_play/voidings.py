"""Moderators' orders to void a player's games, as due work, so that a crash leaves none half done."""

import msgspec
from msgspec import Struct

from store.due.filing import file_once
from store.keys import partition_of
from store.transport.database import Database


class Voiding(Struct, frozen=True, array_like=True):
    """Covers the games that began at `since_ms` or later, and had ended by `ordered_ms`. A stored format."""

    player_id: str
    since_ms: int
    ordered_ms: int
    moderator: str | None

    @classmethod
    def parse(cls, subject: str) -> "Voiding":
        return msgspec.json.decode(subject, type=cls)


class Voidings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def file(self, voiding: Voiding, due_ms: int) -> None:
        subject = msgspec.json.encode(voiding)
        await file_once(self._database, partition_of(voiding.player_id), "void", subject, due_ms)
