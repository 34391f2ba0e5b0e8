import asyncio
from unittest.mock import MagicMock

import pytest
from msgspec.structs import replace

from games import commands
from games.anonymity import with_seat_given
from games.log import begin
from services.fair_time.deliveries import Deliveries
from services.fair_time.told_turns import ToldTurns
from services.live.channel import GameChannel, Watch
from services.process.timers import Timers
from services.v1.websocket.connection import SocketConnection
from tests.games.table import START_MS, Table

TRANSPORT = object()


async def test_a_player_counts_as_told_only_once_their_frame_has_been_written():
    deliveries, game = Deliveries(*[MagicMock()] * 6), Table("1+0").play("e4", "e5").game
    written_when_told = []
    deliveries.told = lambda game, player_id, transport, *_, **__: written_when_told.append(
        transport.write.called
    )
    transports = [MagicMock(is_closing=lambda: False, get_write_buffer_size=lambda: 0) for _ in range(2)]
    first, second = (SocketConnection(transport, lambda: None, Timers()) for transport in transports)

    def tell(connection):
        connection.write(b"move")
        deliveries.told_once_written(game, connection.transport)

    first.write(b"ok")
    asyncio.get_running_loop().call_soon(tell, second)  # between the first's write and its note
    tell(first)
    for _ in range(3):
        await asyncio.sleep(0)
    first.finish()
    second.finish()
    assert written_when_told == [True, True]


class Service:
    """One service's deliveries of one game, at a time that the test sets. `owed` lists the waits that it noted."""

    def __init__(self, table):
        self.table, self.owed = table, []
        self.store = store = MagicMock()
        store.time.now_ms, store.pacer.current = lambda: table.now_ms, None
        ledger = MagicMock(owe=lambda game, player, start, end, turn: self.owed.append((player, end - start)))
        self.deliveries = Deliveries(
            store.time,
            store.pacer,
            store.records,
            ledger,
            MagicMock(end_of_wait_ms=lambda *_: table.now_ms),
            ToldTurns(),
        )
        self.channel = GameChannel(
            store.time, store.feed, store.pacer, store.records, store.games, store.tasks, table.game.id
        )
        self.channel.game = table.game

    def stream_to(self, player_id):
        deliver = self.deliveries.telling(lambda packet: None, player_id, TRANSPORT)
        self.channel.watches[Watch(self.channel, deliver)] = True

    async def deliver(self, game, after_ms):
        self.table.now_ms += after_ms
        self.channel.adopt(self.channel.game, game)
        await asyncio.sleep(0)


@pytest.mark.parametrize("other_games", [0, 1, 10])
async def test_a_turn_is_owed_for_once_however_many_games_have_come_since(monkeypatch, other_games):
    monkeypatch.setattr("services.fair_time.told_turns._MOST_SEATS", 2)
    table = Table("1+0").play("e4")
    service = Service(table)
    service.stream_to("white")
    await service.deliver(table.play("e5").game, after_ms=300)
    for number in range(other_games):
        other = begin(replace(table.game.setup, id=f"other{number}", created_ms=table.now_ms))
        service.deliveries.told(other, "white", TRANSPORT)
    table.do(commands.Chat("white", "hm"), 5_000)
    await service.deliver(table.game, after_ms=0)
    service.deliveries.kept_waiting(table.game.id, "white", TRANSPORT, START_MS, table.game)
    service.deliveries.told(table.game, "white", TRANSPORT, asked_ms=table.now_ms - 1_000)
    await service.deliver(table.play("Nf3", "Nf6").game, after_ms=400)
    assert service.owed == [("white", 300), ("white", 400)]


async def test_a_seat_that_changes_hands_begins_no_turn_but_a_snapshot_with_new_moves_does():
    table = Table("1+0").play("e4", "e5")
    service = Service(table)
    service.stream_to("account")
    await service.deliver(with_seat_given(table.game, "white", "account", "Ann"), after_ms=5_000)
    assert service.owed == []
    await service.deliver(
        with_seat_given(table.play("Nf3", "Nf6").game, "white", "account", "Anna"), after_ms=400
    )
    assert service.owed == [("account", 400)]


async def test_a_slow_request_earns_nothing_where_it_is_unknown_whose_turn_it_was():
    service = Service(Table("1+0").play("e4", "e5").wait(5_000))
    service.store.records.cached.return_value = None
    service.deliveries.kept_waiting("game1234", "white", TRANSPORT, START_MS + 1_000)
    assert service.owed == []
