"""Clearance for a flag: every live game service confirms that it holds nothing for the game from before the deadline.

A move that was in time may still lie unread in a slow service's socket, and only that service can know.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable

import msgspec
from msgspec import Struct

from store.errors import Unavailable
from store.fleet.heartbeats import Heartbeats
from store.keys import Key, partition_of
from store.transport.replies import hash_fields
from store.transport.scripts import Script

PATIENCE_S = 1.0  # how long one call waits for answers; its caller then tries again
FROZEN_PATIENCE_MS = 30_000  # how long past its deadline a flag waits for its player's frozen service
_FIRST_RETRY_S = 0.002
_LONGEST_RETRY_S = 0.1
_STOP_WAITING_AFTER_MS = 60_000  # a service that beats but never answers must not stop every flag for good
_CLEAR = Script("clear", durable=False)

# Is given a game's id and its deadline. Returns whether all that had arrived for it by then is stored.
CatchUp = Callable[[str, int], Awaitable[bool]]


class NotCleared(Unavailable):
    """A service has not answered, and is not known to be dead."""


class _Question(Struct, frozen=True, array_like=True):
    game_id: str
    deadline_ms: int


class Clearance:
    """The side that asks, in whichever process rules on a flag."""

    def __init__(self, heartbeats: Heartbeats) -> None:
        self._heartbeats, self._database = heartbeats, heartbeats.database

    async def wait_for(self, game_id: str, deadline_ms: int, *, was_stranded: bool = False) -> None:
        """Raises NotCleared. `was_stranded`: a service of the player's has lately fallen silent."""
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
            # A dead service's subscription closes. One that still listens, but is silent, may only be frozen.
            may_thaw = listeners > len(cleared) and beats.last_ms - deadline_ms < FROZEN_PATIENCE_MS
            if cleared and cleared.issuperset(beats.live_terms()) and not (was_stranded and may_thaw):
                return
        if self._heartbeats.of(partition).last_ms - deadline_ms < _STOP_WAITING_AFTER_MS:
            raise NotCleared(f"a game service may still hold a move for game {game_id}")


class ClearanceAnswers:
    """The side that answers, in each game service."""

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
