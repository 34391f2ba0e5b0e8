"""Clearance for a flag: each live game service confirms that it holds no move from before the deadline.

A move that was in time may still lie unread in a slow service's socket, and only that service can know. The
same goes for a credit that the service has yet to store.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable

import msgspec
from msgspec import Struct

from runtime.errors import Unavailable
from store.fleet.heartbeats import Heartbeats
from store.keys import Key, partition_of
from store.transport.replies import hash_fields
from store.transport.scripts import Script

PATIENCE_S = 1.0  # One call waits this long for answers, and its caller then tries again.
FROZEN_PATIENCE_MS = 30_000  # A flag waits this long for a frozen service that may hold a move.
_FIRST_RETRY_S = 0.002
_LONGEST_RETRY_S = 0.1
_STOP_WAITING_AFTER_MS = 60_000  # A service that beats but never answers must not stop every flag for good.
_CLEAR = Script("clear", durable=False)

# A CatchUp is given a game's id and a deadline. It returns whether this service has stored everything that
# had arrived for the game by that deadline.
CatchUp = Callable[[str, int], Awaitable[bool]]


class NotCleared(Unavailable):
    """A service has not answered, and is not known to be dead."""


class _Question(Struct, frozen=True, array_like=True):
    game_id: str
    deadline_ms: int


class Clearance:
    """Asks the game services for clearance. It runs in whichever process rules on a flag."""

    def __init__(self, heartbeats: Heartbeats) -> None:
        self._heartbeats, self._database = heartbeats, heartbeats.database

    async def wait_for(self, game_id: str, deadline_ms: int, *, was_stranded: bool = False) -> None:
        """Waits until every live game service has cleared the deadline. Raises NotCleared.

        With `was_stranded`, a service that held the player's connection fell silent lately. It may only be
        frozen, so it is waited for too.
        """
        partition, retry_s = partition_of(game_id), _FIRST_RETRY_S
        key, give_up_s = self._database.keys.of(Key.CLEARED, game_id), time.monotonic() + PATIENCE_S
        while time.monotonic() < give_up_s:
            listeners = await self._heartbeats.ask(
                partition, msgspec.msgpack.encode(_Question(game_id, deadline_ms))
            )
            await asyncio.sleep(retry_s)
            retry_s = min(2 * retry_s, _LONGEST_RETRY_S)
            beats = self._heartbeats.of(partition)
            _, flat = await asyncio.gather(beats.refresh(), self._database.call(partition, "HGETALL", key))
            cleared = {term for term, until_ms in hash_fields(flat).items() if int(until_ms) >= deadline_ms}
            # A dead service's subscription closes, so a silent service that still listens may only be frozen.
            may_thaw = listeners > len(cleared) and beats.last_ms - deadline_ms < FROZEN_PATIENCE_MS
            if cleared and cleared.issuperset(beats.live_terms()) and not (was_stranded and may_thaw):
                return
        if self._heartbeats.of(partition).last_ms - deadline_ms < _STOP_WAITING_AFTER_MS:
            raise NotCleared(f"a game service may still hold a move for game {game_id}")


class ClearanceAnswers:
    """Answers requests for clearance. It runs in each game service."""

    def __init__(self, heartbeats: Heartbeats, catch_up: CatchUp) -> None:
        self._heartbeats, self._database, self._catch_up = heartbeats, heartbeats.database, catch_up
        self._answering: set[_Question] = set()

    def on_question(self, payload: bytes) -> None:
        question = msgspec.msgpack.decode(payload, type=_Question)
        if question not in self._answering:
            self._answering.add(question)
            self._heartbeats.tasks.spawn(self._answer(question))

    async def _answer(self, question: _Question) -> None:
        game_id, partition = question.game_id, partition_of(question.game_id)
        try:
            is_clear = await self._catch_up(game_id, question.deadline_ms)
            if is_clear and (term := self._heartbeats.of(partition).term):
                key = self._database.keys.of(Key.CLEARED, game_id)
                await self._database.run(partition, _CLEAR, [key], term, question.deadline_ms)
        finally:
            self._answering.remove(question)
