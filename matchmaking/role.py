"""The matchmaker role."""

from matchmaking import bulks, offers, seeks, start
from matchmaking.announcer import run_announcer
from store.keys import LOBBY
from store.store import Store


def run_matchmaker(store: Store, seek_lifetime_ms: int = seeks.SEEK_LIFETIME_MS) -> None:
    async def start_recorded(game_id: str) -> None:
        await start.start_recorded(store, game_id)

    async def pair_bulk(subject: str) -> int | None:
        bulk_id, _, organiser_id = subject.partition(" ")
        bulk = await bulks.pair_if_due(store, organiser_id, bulk_id)
        return bulk.pair_at_ms if bulk and bulk.pairs else None

    store.work_on(
        "pairing", lambda _: seeks.pair_seekers(store, seek_lifetime_ms), concurrency=1, partitions=[LOBBY]
    )
    store.work_on("start", start_recorded, partitions=[LOBBY])
    run_announcer(store)
    store.work_on("bulk", pair_bulk, concurrency=4)
    store.work_on("commands", lambda game_id: offers.apply_waiting(store, game_id))
