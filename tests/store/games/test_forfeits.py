"""Whether Black has come to a game in which White makes no first move."""

import asyncio

import pytest

from clocks import TimeControl
from games.entries import Arrangement, Settings
from games.errors import Refusal
from rules import BLACK, WHITE
from services.wiring import Actions
from store.fleet.formats import FORMAT
from store.keys import Key, partition_of
from store.store import open_store
from tests.support.clients import eventually
from tests.support.operating import new_players, new_prefix
from tests.support.parts import connect, start_beating

BLITZ = Settings(TimeControl.parse("5+0"))


@pytest.fixture
async def store(shared_redis):
    async with open_store(shared_redis.url, new_prefix()) as store:
        await store.roster.raise_format(FORMAT)
        await start_beating(store)
        yield store


async def arrange(store, players, settings=BLITZ):
    return await Actions(store).arranging.arrange_game(
        "game1234", tuple(players), settings, Arrangement(200, by_admin=True)
    )


async def winner_of(store, game):
    async def outcome():
        return (await store.games.get_current(game.id)).outcome

    ended = await eventually(outcome)
    assert ended.reason == "forfeit"
    return ended.winner


async def call(store, verb, kind, player_id):
    return await store.database.call(partition_of(player_id), verb, store.database.keys.of(kind, player_id))


async def test_a_black_who_never_comes_loses_too_and_nothing_of_it_is_left(store):
    players = await new_players(store)
    game = await arrange(store, players)
    assert await winner_of(store, game) is None
    await Actions(store).scorekeeper.settle(game.id)
    assert not await call(store, "EXISTS", Key.AWAITED, players[BLACK])


@pytest.mark.parametrize("control", ["5+0", "3d"])
@pytest.mark.parametrize("way", ["request", "socket", "socket from before", "socket in the background"])
async def test_a_black_who_came_wins_however_long_ago_they_left(store, control, way):
    _, black = players = await new_players(store)
    if way == "socket from before":
        await connect(store, black)
    game = await arrange(store, players, Settings(TimeControl.parse(control)))
    if way == "request":
        await store.players.visit(black, b"hash")
    elif way == "socket":
        await connect(store, black)
    elif way == "socket in the background":
        await store.presence.note_coming(black)
    await call(
        store, "DEL", Key.PRESENCE, black
    )  # The record of presence expires before a long wait is over.
    assert await winner_of(store, game) == BLACK


async def test_a_request_from_before_the_start_is_no_visit(store):
    players = await new_players(store)
    await store.players.visit(players[BLACK], b"hash")
    await asyncio.sleep(0.005)  # The game must begin in a later millisecond.
    assert await winner_of(store, await arrange(store, players)) is None


async def test_a_wrong_token_is_no_visit(store):
    players = await new_players(store)
    game = await arrange(store, players)
    assert await store.players.visit(players[BLACK], b"another hash") is None
    assert await winner_of(store, game) is None


async def test_white_must_come_where_black_moves_first(store):
    players = await new_players(store)
    game = await arrange(store, players, Settings(fen="4k3/4p3/8/8/8/8/4P3/4K3 b - - 0 1"))
    assert [await store.presence.has_come(players[side], game.id) for side in (WHITE, BLACK)] == [False, True]
    assert await winner_of(store, game) is None


async def test_before_format_4_black_wins_and_the_clocks_are_equal(store):
    store.formats.in_use, players = 3, await new_players(store)
    with pytest.raises(Refusal, match="upgrade to stored format 4"):
        await arrange(store, players, Settings(BLITZ.time_control, black_initial_ms=60_000))
    assert await winner_of(store, await arrange(store, players)) == BLACK
