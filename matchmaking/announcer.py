"""Telling players of a game whose creator could not."""

from functools import partial

from clocks import GRACE_MS, Outage
from games import commands, deadlines
from games.game import Game
from matchmaking import start
from store.errors import Unavailable
from store.store import Store


def run_announcer(store: Store) -> None:
    """Game services run it too, since the time for a first move runs while any of them is up."""
    store.work_on("announce", partial(announce_late, store))


async def announce_late(store: Store, game_id: str) -> None:
    game = await store.games.get(game_id)
    try:
        await start.announce(store, game)
    except Unavailable:  # a player's record is on a shard that is down
        await _put_off_forfeit(store, game)
        raise
    await start.credit_late_start(store, game)


async def _put_off_forfeit(store: Store, game: Game) -> None:
    """Only once half of the time has gone, so that a long outage does not fill the game's log."""
    now_ms, forfeit_ms = store.time.now_ms(), deadlines.abort_at_ms(game)
    if forfeit_ms is None or not deadlines.awaits_forfeit(game):
        return
    if forfeit_ms - now_ms < max(GRACE_MS, now_ms - game.waiting_since_ms):
        for player_id in game.account_ids:
            credit = commands.CreditOutage(player_id, Outage(game.setup.created_ms, now_ms))
            await store.games.commit(game.id, credit, now_ms)
