"""Each game's start and end files a webhook. A scorekeeper without `--webhook-url` discards them."""

from runtime.tasks import Tasks
from store.due.worker import DueWorker
from store.due.workers import DueWorkers
from store.fleet.roster import SIGN_IN_INTERVAL_S, Roster


def discard_unwanted_webhooks(roster: Roster, tasks: Tasks, due_workers: DueWorkers) -> None:
    """Discards webhooks only while no process has `--webhook-url`, since another may yet send them."""
    worker: DueWorker | None = None

    async def discard(subject: str) -> None:
        """Does nothing, since due work is removed once its handler returns."""

    async def follow_roster() -> None:
        nonlocal worker
        are_wanted = bool(await roster.read_wanted_webhooks())
        if worker is None and not are_wanted:
            worker = due_workers.start("webhook", discard)
        elif worker is not None and are_wanted:
            await worker.stop()
            worker = None

    tasks.every(SIGN_IN_INTERVAL_S, follow_roster)
