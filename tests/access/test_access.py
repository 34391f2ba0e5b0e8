"""Nobody gets in where they don't belong. `table.py` has the rows, and says how to add one."""

import asyncio
from typing import get_args

import pytest

from services.process.ops import Health
from services.public import public_app
from services.v1.websocket.endpoint import Sockets
from services.v1.websocket.messages import ClientMessage
from store.store import open_store
from tests.access.asking import NOT_FOUND, ask
from tests.access.cast import MADE_UP, PLAYERS_CHAT, Cast, kind_of_cast
from tests.access.rules import IN, INSIDERS, MISSING, OUTSIDERS
from tests.access.table import TABLE
from tests.support.clients import Client, eventually
from tests.support.operating import new_prefix
from tests.support.parts import node_without_a_port
from tests.support.processes import ADMIN_KEY, Arbiter

_ROWS_AT_ONCE = 8
_FILES = ("services.web.", "services.v1.descriptions")  # they serve the same bytes to all


async def test_the_table_has_every_route_and_message_and_no_other(shared_redis):
    async with open_store(shared_redis.url, new_prefix()) as store:
        node = node_without_a_port(store)
        routes = public_app(node, Sockets(node), Health(store.heartbeats)).router.routes()
    served = {
        f"{route.method} {route.resource.canonical}"
        for route in routes
        if not route.handler.__module__.startswith(_FILES)
    }
    served |= {f"WS {message.__struct_config__.tag}" for message in get_args(ClientMessage)}
    assert served == {row.name for row in TABLE}


@pytest.mark.system
@pytest.mark.timeout(600)
async def test_every_caller_gets_what_the_table_says(http, start, shared_redis, tmp_path):
    options = ["--key-prefix", new_prefix(), "--admin-key", ADMIN_KEY, "--archive-after", "1s"]
    options += ["--database-url", f"sqlite:///{tmp_path / 'archive.sqlite'}"]
    server = start(Arbiter(tmp_path, shared_redis.url, *options, roles=["game", "matchmaker", "scorekeeper"]))
    stranger, admin = Client(http, server.url), Client(http, server.url, ADMIN_KEY)
    turns = asyncio.Semaphore(_ROWS_AT_ONCE)

    async def in_turn(work):
        async with turns:
            return await work

    kinds = dict.fromkeys(map(kind_of_cast, TABLE))
    gathering = (Cast.gather(stranger, **dict(kind[1])) for kind in kinds)
    casts = dict(zip(kinds, await asyncio.gather(*map(in_turn, gathering)), strict=True))
    to_archive = sum(scene.is_archived for cast in casts.values() for scene in cast.scenes)

    async def are_archived():
        return await asyncio.to_thread(server.metric, "arbiter_archive_moves_total") == to_archive

    await eventually(are_archived)

    async def walk(callers):
        walks = (_faults_in(row, casts[kind_of_cast(row)], callers) for row in TABLE)
        faults = [fault for found in await asyncio.gather(*map(in_turn, walks)) for fault in found]
        assert not faults, "\n".join(faults)

    async def cursors():
        game_ids = [scene.ids["game_id"] for cast in casts.values() for scene in cast.scenes]
        return [(await admin.game(game_id))["cursor"] for game_id in game_ids]

    before = await cursors()
    await walk(OUTSIDERS)
    assert await cursors() == before, "an outsider has changed a game"
    await walk(INSIDERS)  # last, since their commands end games, and bring archived ones back to Redis


async def _faults_in(row, cast, callers):
    values = cast.values | row.values | (await row.prepare(cast) if row.prepare else {})
    return [
        fault
        for scene in (cast.scenes if row.subject else [None])
        for caller in callers
        for fault in await _try(row, cast, scene, caller, values)
    ]


async def _try(row, cast, scene, caller, values):
    client, faults = cast.callers[caller], []
    values = values | {"token": client.token or "none"} | (scene.ids if scene else {})
    answer, expected = await ask(client, row, values), row.expects(caller, scene and scene.visibility)
    verdict, is_hidden = answer.verdict, scene and scene.visibility == "private" and caller in OUTSIDERS
    if scene and (is_hidden or verdict == NOT_FOUND):
        made_up = await ask(client, row, values | MADE_UP)
        is_alike = made_up == answer.with_id(values[row.subject], MADE_UP[row.subject])
        if is_hidden and not is_alike:
            faults.append(f"can tell it from a missing game: {answer} and {made_up}")
        if verdict == NOT_FOUND and not is_alike:
            verdict = IN  # the game was found, and something within it was not
    if (MISSING if verdict == NOT_FOUND else verdict) != expected:
        faults.append(f"expected {expected}, got {verdict}: {answer.status} {answer.text[:200]}")
    if PLAYERS_CHAT in answer.text and caller in OUTSIDERS:
        faults.append("was shown the players' chat")
    for other in cast.scenes:
        is_named = any(name in answer.text for name in other.ids.values())
        if is_named and other is not scene and other.visibility != "public" and caller in OUTSIDERS:
            faults.append(f"was told what leads to a game ({other})")
        if row.lists_public and verdict == IN and str(other) == "public, live" and not is_named:
            faults.append("was not shown the public game")
    return [f"{row.name} as {caller}{f' ({scene})' if scene else ''}: {fault}" for fault in faults]
