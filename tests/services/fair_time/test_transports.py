"""The instants that the two adapters give an account, at times that each test sets."""

import asyncio
import socket
from unittest.mock import MagicMock

import pytest

from clocks import Outage
from clocks.returns import Returns
from games.anonymity import with_seat_given
from services.fair_time.ledger import Ledger
from services.fair_time.transports import RequestTiming, SocketTiming
from services.live.channel import GameChannel, Watch
from services.process.timers import Timers
from services.v1.websocket.connection import SocketConnection
from tests.games.table import START_MS, Table


class Service:
    """A ledger that stores nothing, with one game in which White's clock has run since START_MS."""

    def __init__(self, connection):
        self.table, self.returns, self.connection = Table("1+0").play("e4", "e5"), Returns(), connection
        self.parts = parts = MagicMock(returns=self.returns, current=None)
        parts.now_ms = parts.end_of_wait_ms = lambda *_: self.table.now_ms
        parts.run = parts.spawn = lambda work, *_: work and work.close()
        parts.cached.return_value = None
        self.ledger = Ledger(*[parts] * 9)

    @property
    def owed(self):
        return [(debt.player_id, debt.length_ms) for debt in self.ledger.account_of("game1234").debts]


@pytest.fixture
def service():
    with socket.socket() as connection:
        yield Service(connection)


async def test_a_player_is_owed_the_time_until_their_frame_has_been_written(service):
    def write_slowly(frames):
        service.table.now_ms += 300

    transport = MagicMock(is_closing=lambda: False, get_write_buffer_size=lambda: 0, write=write_slowly)
    connection = SocketConnection(transport, lambda: None, Timers())
    connection.write(b"move")
    SocketTiming(service.ledger, service.connection, connection.once_written).queued(
        service.table.game, "white"
    )
    assert service.owed == []
    await asyncio.sleep(0)
    assert service.owed == [("white", 300)]
    connection.finish()


async def test_a_seat_that_changes_hands_begins_no_turn_but_a_snapshot_with_new_moves_does(service):
    table, channel = service.table, GameChannel(*[service.parts] * 7, "game1234")
    timing = RequestTiming(service.ledger, service.connection, START_MS)
    channel.game = table.game
    channel.add(Watch(channel, timing.telling(lambda packet: None, "account")))

    async def deliver(name, after_ms):
        table.now_ms += after_ms
        channel.adopt(channel.game, with_seat_given(table.game, "white", "account", name))
        await asyncio.sleep(0)

    await deliver("Ann", after_ms=5_000)
    assert service.owed == []
    table.play("Nf3", "Nf6")
    await deliver("Anna", after_ms=400)
    assert service.owed == [("account", 400)]


def test_a_slow_request_earns_nothing_where_it_is_unknown_whose_turn_it_was(service):
    timing = RequestTiming(service.ledger, service.connection, START_MS)
    game = service.table.wait(5_000).game
    timing.kept_waiting(None, "white")
    assert service.owed == []
    timing.kept_waiting(game, "white")
    assert service.owed == [("white", 5_000)]


@pytest.mark.parametrize(("outage_from_ms", "is_in_time"), [(9_000, True), (16_000, False)])
def test_a_wait_at_the_door_excuses_a_late_return_only_from_an_earlier_outage(
    service, outage_from_ms, is_in_time
):
    """The socket is let in at 15 s, after a wait of 5 s. It watches 2 s after the outage's deadline."""
    table, timing = service.table, SocketTiming(service.ledger, service.connection, MagicMock())
    table.now_ms = START_MS + 15_000
    timing.let_in(START_MS + 10_000)
    outage = Outage(START_MS + outage_from_ms, START_MS + outage_from_ms + 500)
    service.returns.note_outage(outage, outage.end_ms)
    table.now_ms = outage.returns_until_ms + 2_000
    timing.caught_up(table.game, "white", table.now_ms, table.game.cursor)
    assert bool(service.ledger.account_of("game1234").returns()) == is_in_time
