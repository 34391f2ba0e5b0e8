"""The workers of one process, which share a poll and stop together."""

from collections.abc import Sequence

from games.due import Kind
from runtime.tasks import Tasks
from store.due.poll import DuePoll
from store.due.worker import DueWorker, Handler
from store.keys import PARTITIONS
from store.transport.database import Database
from store.transport.feed import Feed
from store.transport.time import TimeBase


class DueWorkers:
    def __init__(self, database: Database, feed: Feed, time: TimeBase, tasks: Tasks) -> None:
        self._database, self._feed, self._time = database, feed, time
        self._poll = DuePoll(database, tasks)
        self._workers: list[DueWorker] = []

    def start(
        self,
        kind: Kind,
        handler: Handler,
        concurrency: int = 256,
        partitions: Sequence[int] = range(PARTITIONS),
    ) -> DueWorker:
        worker = DueWorker(
            self._database, self._feed, self._time, kind, handler, concurrency, partitions, self._poll
        )
        self._workers.append(worker)
        return worker

    async def stop(self) -> None:
        """Stops every worker. Work that was under way falls due again when its lease runs out."""
        for worker in self._workers:
            await worker.stop()
