"""The age at which the operator has agreed to delete finished games. No game has an expiry of its own."""

from dataclasses import dataclass

from store.keys import LOBBY, Key
from store.transport.database import Database
from store.transport.scripts import Script

# This does not wait for a replica. If a failover loses the note, the operator is asked again.
_NOTE = Script("note_retention", durable=False)


@dataclass(frozen=True)
class Agreement:
    age_ms: int | None  # None keeps games for ever.
    question: str | None  # what a scorekeeper has asked about a shorter retention

    def allows(self, retention_ms: int) -> bool:
        return self.age_ms is not None and self.age_ms <= retention_ms


class Retention:
    """A restore removes the agreement, so the games that it brings are not deleted without a question."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._keys = [database.keys.lobby(kind) for kind in (Key.RETENTION, Key.RESTORING)]

    async def agreement(self) -> Agreement:
        age_ms, question = await self._database.call(LOBBY, "HMGET", self._keys[0], "age_ms", "question")
        return Agreement(int(age_ms) if age_ms else None, question.decode() if question else None)

    async def agree(self, age_ms: int | None) -> bool:
        """Stores the agreed age and clears any question. During a restore it only returns False."""
        return await self._note("age_ms", age_ms or "") and await self._note("question", "")

    async def ask(self, question: str) -> None:
        await self._note("question", question)

    async def _note(self, field: str, value: str | int) -> bool:
        return bool(await self._database.run(LOBBY, _NOTE, self._keys, field, value))
