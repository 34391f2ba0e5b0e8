"""Parts of a server, for the tests that run them in their own process."""

import socket

from services.node import Node
from services.process.door import Door
from services.process.load import Load
from services.process.timers import Timers
from services.settings import ServerSettings
from services.wiring import Actions
from store.fleet.clearance import ClearanceAnswers
from store.fleet.heartbeats import GameService
from tests.support.clients import eventually


async def start_beating(store):
    """Makes the store count as a game service that has no watchers, and holds no move."""

    async def catch_up(game_id, deadline_ms):
        return True

    answers = ClearanceAnswers(store.heartbeats, catch_up)
    await store.heartbeats.start_beating(
        GameService(store.presence.attach_again, lambda beats: None, answers.on_question)
    )


async def connect(store, player_id):
    """Returns once Redis lists the player as connected."""

    async def is_attached():
        return (await store.presence.find(player_id)).terms

    store.presence.connect(player_id)
    await eventually(is_attached)


def node_without_a_port(store):
    with socket.socket() as listener:
        return Node(ServerSettings(), Timers(), store, Actions(store), {}, Load(), Door(listener))
