import pytest

from services.fair_time.ledger import Ledger
from services.fair_time.told_turns import ToldTurns
from store.store import open_store
from tests.support.clients import play


@pytest.mark.parametrize(("end_ms", "owed_ms"), [(-1, None), (20, 20)])
async def test_a_wait_is_owed_only_from_the_end_of_the_opponents_turn(anyone, shared_redis, end_ms, owed_ms):
    white, black, game_id = await anyone.pair(time_control="3+2")
    await play(white, black, game_id, ["e4", "e5", "Nf3", "Nc6"])
    async with open_store(shared_redis.url) as store:
        game, ledger = (
            await store.games.get(game_id),
            Ledger(store.time, store.records, store.games, store.tasks, ToldTurns()),
        )
        ledger.owe(game_id, white.id, game.moved_ms - 30, game.moved_ms + end_ms, game.turn_seq - 1)
        owed = [(game.moved_ms, game.moved_ms + owed_ms)] if owed_ms else []
        assert ledger.take(game_id, white.id) == owed
