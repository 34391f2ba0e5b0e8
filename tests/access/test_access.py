"""Nobody gets in where they don't belong. `table.py` has the rows, and says how to add one."""

from typing import get_args

import pytest

from services.process.ops import Health
from services.public import public_app
from services.v1.websocket.endpoint import Sockets
from services.v1.websocket.messages import ClientMessage
from store.store import open_store
from tests.access.rules import INSIDERS, OUTSIDERS
from tests.access.table import GROUPS, TABLE
from tests.access.walking import Stage, archiving_server, faults_in
from tests.support.operating import new_prefix
from tests.support.parts import node_without_a_port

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
    stage = await Stage.set_up(http, start(archiving_server(tmp_path, shared_redis)))
    # The first group comes last, since a server that has none takes shorter ways through its checks.
    rows = [row for row in TABLE if row not in GROUPS]
    before = await stage.cursors()
    await stage.walk(rows, faults_in, OUTSIDERS)
    assert await stage.cursors() == before, "an outsider has changed a game"
    # Insiders follow, since their commands end games, and bring archived ones back to Redis.
    await stage.walk(rows, faults_in, INSIDERS)
    await stage.walk(GROUPS, faults_in, OUTSIDERS + INSIDERS)
