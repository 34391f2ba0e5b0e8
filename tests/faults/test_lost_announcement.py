"""The process that creates a game dies before it has told the players."""

from games.entries import Seat, Settings, Setup
from games.log import begin
from store.store import open_store
from tests.support.clients import Client
from tests.support.operating import new_prefix
from tests.support.processes import Arbiter


async def test_a_game_service_tells_them_though_no_matchmaker_is_left(start, tmp_path, shared_redis, http):
    prefix = new_prefix()
    service = start(Arbiter(tmp_path, shared_redis.url, "--key-prefix", prefix, roles=["game"]))
    players = [await Client(http, service.url).guest() for _ in range(2)]
    socket = await players[0].socket()
    seats = tuple(Seat(player.id, "Guest", "person") for player in players)
    async with open_store(shared_redis.url, prefix) as store:
        await store.records.create(
            begin(Setup("untold00", "friend", seats, Settings(None), store.time.now_ms()))
        )
    await socket.expect("game_started", game_id="untold00")
