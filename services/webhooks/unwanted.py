"""What a scorekeeper without `--webhook-url` does with webhooks, which every game's start and end files."""

from store.due.worker import DueWorker
from store.fleet.roster import SIGN_IN_INTERVAL_S
from store.store import Store


def discard_unwanted_webhooks(store: Store) -> None:
    """Discards webhooks only while no process has `--webhook-url`, since another may yet send them."""
    worker: DueWorker | None = None

    async def discard(subject: str) -> None:
        """Returning is all that it takes to remove due work."""

    async def follow_roster() -> None:
        nonlocal worker
        are_wanted = bool(await store.roster.read_wanted_webhooks())
        if worker is None and not are_wanted:
            worker = store.work_on("webhook", discard)
        elif worker is not None and are_wanted:
            await worker.stop()
            worker = None

    store.tasks.every(SIGN_IN_INTERVAL_S, follow_roster)
