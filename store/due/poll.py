"""Polls for the due work that no nudge has announced. One call to a partition covers every kind."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from runtime.tasks import Tasks
from store.transport.database import Database
from store.transport.link import Reply
from store.transport.scripts import Script

# This is shorter than the nudge horizon in lua/_file_work.lua, so that no work is found late.
POLL_INTERVAL_S = 2.0
_STEPS_A_POLL = 8  # Polling every partition at once would hold up moves for a millisecond or more.
_EARLIEST = Script("earliest", durable=False)

# An Expect is told a partition, and when the earliest work there is due.
Expect = Callable[[int, float], None]


class DuePoll:
    def __init__(self, database: Database, tasks: Tasks) -> None:
        self._database, self._tasks = database, tasks
        self._watched: dict[int, tuple[list[str], list[Expect]]] = {}  # by partition

    def add(self, kind: str, partitions: Sequence[int], expect: Expect) -> None:
        if not self._watched:
            self._tasks.every(0, self._poll)
        for partition in partitions:
            keys, expectants = self._watched.setdefault(partition, ([], []))
            keys.append(self._database.keys.due(partition, kind))
            expectants.append(expect)

    async def _poll(self) -> None:
        for step in range(_STEPS_A_POLL):
            await asyncio.sleep(POLL_INTERVAL_S / _STEPS_A_POLL)
            for partition in list(self._watched)[step::_STEPS_A_POLL]:
                reply = self._database.run(partition, _EARLIEST, self._watched[partition][0])
                reply.add_done_callback(partial(self._tell, partition))

    def _tell(self, partition: int, reply: Reply) -> None:
        if reply.exception() is None:
            for place, due_ms in reply.result():
                self._watched[partition][1][place](partition, float(due_ms))
