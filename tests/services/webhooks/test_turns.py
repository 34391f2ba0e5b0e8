"""`turn.waiting` comes once for a player who is not at the board, and costs nothing for one who is."""

import asyncio
from unittest.mock import AsyncMock, Mock

import aiohttp
import pytest

from services.webhooks.turns import Turns
from store.app_events.event import AppEvent
from store.fleet.presence import PlayerPresence
from tests.faults.scenes import watching
from tests.games.table import START_MS, Table
from tests.support.clients import Client, eventually, play
from tests.support.processes import ADMIN_KEY, Arbiter

TIMERS = {"quiet_turn_s": 0.5, "pong_patience_s": 1.5}


@pytest.fixture(scope="module")
def services(shared_redis, tmp_path_factory):
    folder = tmp_path_factory.mktemp("turns")
    options = ["--key-prefix", "turns:", "--admin-key", ADMIN_KEY]
    # A worker may come back to this module, and its keys must then meet the same database.
    options += ["--database-url", f"sqlite:///{folder.parent}/turns.sqlite"]
    with (
        Arbiter(folder, shared_redis.url, *options, timers=TIMERS) as first,
        Arbiter(folder, shared_redis.url, *options, roles=["game"], timers=TIMERS) as second,
    ):
        yield first, second
    assert first.errors() == second.errors() == []


@pytest.fixture
def plies_waited_at(http, services):
    async def read(game_id):
        page = await Client(http, services[0].url, ADMIN_KEY).get("/v1/admin/events", limit=1000)
        turns = [event["data"] for event in page["events"] if event["type"] == "turn.waiting"]
        return [turn["game"]["ply"] for turn in turns if turn["game_id"] == game_id and turn["game"]["ply"]]

    return read


@pytest.fixture
def turn_work_ms(shared_redis):
    """When the game's `turn` work is due, or None if there is none."""

    def read(game_id):
        with shared_redis.client() as redis:
            scores = (redis.zscore(key, f"turn.waiting {game_id}") for key in redis.keys("turns:*:due:turn"))
            return next(filter(None, scores), None)

    return read


async def deaf_socket(player, game_id=None):
    """It stays open, and answers no ping."""
    socket = await player.http.ws_connect(f"{player.url}/v1/ws", headers=player.headers, autoping=False)
    await socket.send_json(
        {"type": "watch", "game_id": game_id, "ref": 1} if game_id else {"type": "ping", "ref": 1}
    )
    while (frame := await socket.receive()).type is not aiohttp.WSMsgType.TEXT or frame.json()[
        "type"
    ] != "ok":
        pass
    return socket


@pytest.mark.parametrize("blacks_service", [0, 1])
async def test_no_work_is_left_for_a_player_who_watches(
    http, services, turn_work_ms, plies_waited_at, blacks_service
):
    white, black, game_id = await Client(http, services[0].url).pair(time_control="5+0")
    socket = await watching(black.on(services[blacks_service]), game_id)
    await socket.do("watch", game_id=game_id)  # By now the service's subscription is confirmed.
    await white.move(game_id, "e4")
    await socket.expect("move")
    await socket.do("watch", game_id=game_id)  # This goes to Redis behind the withdrawal.
    assert turn_work_ms(game_id) is None
    await asyncio.sleep(3)
    assert await plies_waited_at(game_id) == []


@pytest.mark.parametrize("watches", [True, False])
async def test_a_dead_socket_is_found_and_its_player_is_back_with_their_next_word(
    http, services, plies_waited_at, watches
):
    white, black, game_id = await Client(http, services[0].url).pair(time_control="5+0")
    sockets = [await deaf_socket(black.on(service), game_id if watches else None) for service in services]
    opponent = await watching(white, game_id)
    await white.move(game_id, "e4")
    async with asyncio.timeout(30):  # The sockets would not be closed for silence until after 45 s.
        assert await eventually(lambda: plies_waited_at(game_id)) == [1]
    await opponent.expect("presence", by="black", present=False)
    await sockets[0].send_json({"type": "ping"})
    await opponent.expect("presence", by="black", present=True)


async def test_a_player_with_a_dead_socket_and_a_live_one_is_at_the_board(http, services, plies_waited_at):
    white, black, game_id = await Client(http, services[0].url).pair(time_control="5+0")
    sockets = [await deaf_socket(black, game_id), await black.on(services[1]).socket()]
    await white.move(game_id, "e4")
    await asyncio.sleep(4)
    assert await plies_waited_at(game_id) == []
    await sockets[1].close()
    assert await eventually(lambda: plies_waited_at(game_id)) == [1]


async def test_a_turn_has_one_notice_however_often_its_player_leaves(
    http, services, turn_work_ms, plies_waited_at
):
    white, black, game_id = await Client(http, services[0].url).pair(time_control="5+0")
    opponent = await watching(white, game_id)
    await white.move(game_id, "e4")
    await eventually(lambda: plies_waited_at(game_id))
    socket = await watching(black, game_id)
    parked_ms = turn_work_ms(game_id)
    await socket.do("away", away=True)
    await opponent.expect("presence", by="black", present=False)
    await asyncio.sleep(0.3)
    assert turn_work_ms(game_id) == parked_ms is not None

    await play(black, white, game_id, ["e5", "Nf3"])

    async def has_second():
        return await plies_waited_at(game_id) == [1, 3]

    await eventually(has_second)
    await white.act(game_id, "resign")
    assert turn_work_ms(game_id) is None


async def test_a_client_between_two_requests_is_not_yet_gone(http, services, turn_work_ms, plies_waited_at):
    white, black, game_id = await Client(http, services[0].url).pair(time_control="5+0")
    moved_ms = (await white.move(game_id, "e4"))["at"]
    await asyncio.sleep(0.3)  # A visit is noted at most four times a second.
    await black.get("/v1/me")

    async def is_put_off():
        return turn_work_ms(game_id) > moved_ms + 10_000

    await eventually(is_put_off)
    assert await plies_waited_at(game_id) == []


@pytest.mark.parametrize(
    ("seen_ms", "now_ms", "is_due"),
    [
        pytest.param(10, 10_009, False, id="between two requests"),
        pytest.param(10, 10_010, True, id="no further request came"),
        pytest.param(-10, 1_000, True, id="not heard from in this turn"),
    ],
)
async def test_a_visit_puts_the_notice_off_only_within_its_turn_and_its_patience(seen_ms, now_ms, is_due):
    presence = PlayerPresence([], seen_ms=START_MS + seen_ms, away_at_ms=START_MS + seen_ms + 10_000)
    turns = Turns(
        None,
        Mock(now_ms=lambda: START_MS + now_ms),
        Mock(find=AsyncMock(return_value=presence)),
        Mock(get=AsyncMock(return_value=Table().play("e4").game)),
        None,
    )
    found = await turns.look_at_turn("turn.waiting game1234")
    assert isinstance(found, AppEvent) if is_due else found == presence.away_at_ms
