"""What a game leaves in Redis once it is over."""

import random

import pytest

from games import commands
from games.entries import Settings
from games.log import restore
from services.background import start_timekeeper
from services.bench.lines import make_lines
from services.wiring import Actions
from store.players.result_news import KEPT_MS
from store.record_format import parse_record, record_of
from store.store import open_store
from tests.games.table import Table
from tests.support.clients import FOOLS_MATE, eventually
from tests.support.operating import new_game, new_players, new_prefix
from tests.support.parts import start_beating

DAY_MS = 86_400_000


@pytest.fixture
async def store(shared_redis):
    async with open_store(shared_redis.url, new_prefix()) as store:
        await start_beating(store)
        yield store


@pytest.fixture
def raw(shared_redis):
    with shared_redis.client() as client:
        yield client


def test_a_finished_game_at_a_human_pace_compresses_to_two_thirds_and_opens_whole():
    table, chance = Table("10+5"), random.Random(1)
    for move in make_lines(1, 80)[0]:
        lagging = commands.Move(table.game.seat_to_move.id, move, round_trip_ms=chance.randint(30, 45))
        table.do(lagging, chance.randint(300, 15_000))
    assert record_of(table.game).endswith(table.game.log)
    table.do(commands.Resign("white"))
    assert len(record_of(table.game)) < 0.7 * len(table.game.log)
    assert restore(*parse_record(record_of(table.game))) == table.game


async def test_a_compressed_game_takes_later_entries_and_keeps_its_size(store, raw):
    players = await new_players(store)
    game = await new_game(store, players, make_lines(1, 80)[0])
    await store.games.commit(game.id, commands.Resign(players[0]), store.time.now_ms())
    await Actions(store).scorekeeper.settle(game.id)
    key = store.records.channel_of(game.id)
    compressed_bytes = raw.memory_usage(key)
    assert raw.strlen(key) < len(game.log)

    for text in ("good game", "xx"):
        game, _ = await store.games.commit(game.id, commands.Chat(players[1], text), store.time.now_ms())
    assert restore(*parse_record(raw.get(key))) == game == await store.games.get(game.id)
    assert raw.memory_usage(key) < 1.4 * compressed_bytes


async def test_a_joined_room_stays_a_compact_hash(store, raw):
    host, guest = [await store.players.find(name) for name in await new_players(store)]
    room = await Actions(store).hosting.open_room(host, Settings(rated=True), None, random.Random(1))
    game = await Actions(store).hosting.join_room(room, guest)
    joined = await store.rooms.find(room.invitation.code)
    assert (joined.invitation, joined.guest_id, joined.game_id) == (room.invitation, guest.id, game.id)
    assert raw.object("encoding", store.rooms.channel_of(room.invitation.code)) == b"listpack"


async def test_presence_outlasts_a_visit_only_for_a_live_game(store, raw):
    playing, opponent, idle = await new_players(store, 3)
    await new_game(store, (playing, opponent))
    for player_id in (playing, idle):
        await store.players.visit(player_id, b"hash")
    assert raw.pttl(store.database.keys.of("presence", playing)) > DAY_MS / 2
    assert 0 < raw.pttl(store.database.keys.of("presence", idle)) <= 10_000


async def test_a_visit_never_puts_an_expiry_on_a_connected_player(store, raw):
    async def is_attached():
        return (await store.presence.find(player_id)).terms

    async def is_forgotten():
        return not raw.exists(key)

    [player_id] = await new_players(store, 1)
    key = store.database.keys.of("presence", player_id)
    store.presence.connect(player_id)
    await eventually(is_attached)
    await store.players.visit(player_id, b"hash")
    await store.presence.mark_away(player_id)
    assert raw.pttl(key) == -1
    store.presence.disconnect(player_id, store.time.now_ms(), 0)
    await eventually(is_forgotten)


@pytest.mark.parametrize("is_settled_first", [True, False])
async def test_a_player_who_left_is_forgotten_with_their_last_game(store, raw, is_settled_first):
    async def is_attached():
        return (await store.presence.find(players[0])).terms

    async def is_detached():
        return not await is_attached()

    async def is_marked_or_forgotten():
        return raw.hexists(key, "away") != is_settled_first and raw.exists(key) != is_settled_first

    players = await new_players(store)
    key = store.database.keys.of("presence", players[0])
    game = await new_game(store, players, FOOLS_MATE)
    store.presence.connect(players[0])
    await eventually(is_attached)
    store.presence.disconnect(players[0], store.time.now_ms(), 0)
    await eventually(is_detached)
    if is_settled_first:
        await Actions(store).scorekeeper.settle(game.id)
        assert raw.exists(key)
    start_timekeeper(store, Actions(store))
    await eventually(is_marked_or_forgotten)
    if not is_settled_first:
        await Actions(store).scorekeeper.settle(game.id)
    assert not raw.exists(key)


async def test_only_the_latest_results_are_kept_and_only_for_a_while(store):
    (player_id, _), news = await new_players(store), store.result_news
    for at_ms, game_id in enumerate("abcdefghijkb"):
        await news.tell(player_id, game_id, at_ms)
        await news.tell("gone", game_id, at_ms)
    assert "".join(await news.recent(player_id, 20)) == "cdefghijkb"
    assert await news.recent(player_id, KEPT_MS + 10) == {"b": 11}
    assert await news.recent("gone", 20) == {}
