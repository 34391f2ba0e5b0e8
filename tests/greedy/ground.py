"""What a greedy player has to work with: an account, and games that are costly to read."""

import dataclasses
import functools
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

import aiohttp
from msgspec.structs import replace

from games import commands, log
from games.decide import decide
from store.store import open_store
from tests.support.clients import Client
from tests.support.long_games import long_game, long_line

LIVE_PLIES, FINISHED_PLIES, USUAL_PLIES = 6_000, 1_900, 80
_model = functools.cache(long_game)


@dataclass
class Ground:
    """Plain values, so that it can be sent to another process."""

    url: str
    source: str  # the loopback address that the client connects from
    token: str
    player_id: str
    live_game: str
    finished_game: str
    live_plies: int
    old_move: dict  # of the live game, as it was first sent
    room: str
    challenge: str
    tournaments: Sequence[str] = ("none",)


def session_from(source):
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0, local_addr=(source, 0)))


async def plant(store, player_id, plies, *, finished):
    """Stores a local game as if it had been played, which would take minutes. Returns its id."""
    model = _model(plies)
    seat = replace(model.setup.seats[0], id=player_id)
    setup = replace(
        model.setup, id=secrets.token_hex(4), seats=(seat, seat), created_ms=store.time.now_ms() - plies
    )
    game = log.with_log(model, setup, log.entries_in(model.log, model.seq)[1:])
    game.at_ms = game.waiting_since_ms = setup.created_ms + plies
    game.clock = dataclasses.replace(game.clock, at_ms=game.at_ms)
    if finished:
        game = decide(game, commands.Resign(player_id, 0), game.at_ms)[-1].after
    await store.records.create(game)
    await store.histories.enter(player_id, game)
    return game.id


async def prepare(url, redis_url, source="127.0.0.1", live_plies=LIVE_PLIES, finished_plies=FINISHED_PLIES):
    """A new guest with a long live game, a long finished one, and twenty of the usual length."""
    async with session_from(source) as http, open_store(redis_url) as store:
        me, other = await Client(http, url).guest(), await Client(http, url).guest()
        for _ in range(20):
            await plant(store, me.id, USUAL_PLIES, finished=True)
        finished = await plant(store, me.id, finished_plies, finished=True)
        live = await plant(store, me.id, live_plies, finished=False)
        room = await me.post("/v1/rooms", expect=201)
        challenge = await me.post("/v1/challenges", {"opponent": other.id}, expect=201)
    old_move = {"move": long_line(live_plies)[live_plies // 2], "ply": live_plies // 2 + 1}
    return Ground(
        url, source, me.token, me.id, live, finished, live_plies, old_move, room["code"], challenge["id"]
    )
