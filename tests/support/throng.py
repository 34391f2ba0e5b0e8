"""Thousands of simulated players on sockets, who do what docs/mobile-client.md tells a client to do."""

import asyncio
import contextlib
import itertools
import random
import time
from dataclasses import dataclass, field
from ipaddress import IPv4Address

import aiohttp
import msgspec

from services.bench.lines import make_lines
from services.bench.load import figures_of
from services.bench.tables import QUIET_S, TIME_CONTROL, Guest, Tally, in_batches
from tests.support.lean_socket import LeanSocket

PATIENCE_S = 2.5  # A client reconnects after this long without a word in answer.
SLOW_ANSWER_S = (
    1.0  # It pings when an answer takes this long, so that it stays with a service that is only slow.
)
LONGEST_RETRY_S = 1.5
_RESERVE_S = 1.5  # A player moves with at least this much left on the clock.
_LAST_MOVE_PATIENCE_S = 60
_addresses = (str(IPv4Address("127.1.0.1") + number) for number in itertools.count())


def next_address():
    """A loopback address that nobody has used yet, since the limits count by address."""
    return next(_addresses)


def session_at_new_address():
    connector = aiohttp.TCPConnector(local_addr=(next_address(), 0), limit=0, keepalive_timeout=60)
    return aiohttp.ClientSession(connector=connector)


class _Clock(msgspec.Struct, gc=False):
    white_ms: int
    black_ms: int


class _Message(msgspec.Struct):
    type: str = ""
    ply: int = 0
    ref: int | None = None
    code: str = ""
    cursor: str | None = None
    clock: _Clock | None = None
    game: "_Message | None" = None


_decode = msgspec.json.Decoder(_Message).decode


@dataclass
class Burst(Tally):
    """One spell of play, and what its players noted. Times are those of `time.monotonic`."""

    think_s: float = 0  # the mean; a player takes from half of it to half as much again
    until_s: float = float("inf")
    tables_playing: int = 0
    is_over: asyncio.Event = field(default_factory=asyncio.Event)
    pings: int = 0
    # These are the instants at which a player who had lost their socket, or had a move refused, played on.
    recoveries_s: list[float] = field(default_factory=list)


class Table:
    """Two players at an address of their own."""

    def __init__(self, urls, line, time_control=TIME_CONTROL, *, signs_in_by_message=False):
        self.address, self.line, self.time_control = next_address(), line, time_control
        self.players = [Player(self, side, urls, signs_in_by_message) for side in (0, 1)]
        self.game_id, self.burst = "", Burst()
        self.ply = self.last_ply = 0  # `ply` is the latest move that has reached the opponent.
        self.is_playing = False
        self.sent_s = 0.0  # when the latest move was first sent

    @contextlib.asynccontextmanager
    async def guests(self):
        connector = aiohttp.TCPConnector(local_addr=(self.address, 0))
        async with aiohttp.ClientSession(connector=connector) as http:
            yield [Guest(http, player.url, player.token) for player in self.players]

    async def sign_up(self):
        async with self.guests() as guests:
            for player, guest in zip(self.players, guests, strict=True):
                player.token = (await guest.sign_up()).token

    async def sit_down(self):
        async with self.guests() as (white, black):
            room = await white.call(
                "POST", "/v1/rooms", {"color": "white", "time_control": self.time_control}
            )
            self.game_id = (await black.call("POST", f"/v1/rooms/{room['code']}/join"))["id"]
        for player in self.players:
            await player.sit_down()

    async def resign(self):
        async with self.guests() as (white, _):
            await white.call("POST", f"/v1/games/{self.game_id}/resign")

    def leave(self):
        for player in self.players:
            player.leave()

    def begin(self, burst, plies):
        self.burst, self.last_ply, self.is_playing = burst, min(len(self.line), self.ply + plies), True
        self.players[self.ply % 2].think(burst.think_s * random.random())

    def stop(self, failure=None):
        if self.is_playing:
            self.is_playing = False
            self.burst.failures += [failure] if failure else []
            self.burst.tables_playing -= 1
            if not self.burst.tables_playing:
                self.burst.is_over.set()


class Player:
    def __init__(self, table, side, urls, signs_in_by_message):
        self.table, self.side, self.token = table, side, ""
        self.thought_ms = {}  # by ply: from when the player heard of their turn until they had chosen
        self._urls, self._url_number, self._signs_in_by_message = urls, side, signs_in_by_message
        self._loop = asyncio.get_running_loop()
        self._socket = self._cursor = self._timer = self._seated = None
        self._is_watching = self._was_held_up = self._has_pinged = False
        self._retry_s = 0.0
        self._heard_s = self._turn_s = 0.0
        self._asked_s = None  # when the oldest unanswered message was sent
        self._move_ply = None  # the move that awaits its `ok`
        self._left_s = float("inf")

    @property
    def url(self):
        return self._urls[self._url_number % len(self._urls)]

    async def sit_down(self):
        self._seated = self._loop.create_future()
        self._connect()
        await self._seated

    def leave(self):
        if self._timer is not None:
            self._timer.cancel()
        if self._socket is not None:
            self._socket.close()
        self._socket, self._is_watching = None, False

    def think(self, think_s):
        table = self.table
        think_s = max(0, min(think_s, self._left_s - _RESERVE_S))
        if table.ply >= table.last_ply or time.monotonic() + think_s >= table.burst.until_s:
            table.stop()
        elif think_s:
            self._loop.call_later(think_s, self._move)
        else:
            self._move()

    def on_open(self):
        self._asked_s = time.monotonic()
        if self._signs_in_by_message:
            self._send({"type": "auth", "token": self.token})

    def on_message(self, payload):
        message, self._heard_s = _decode(payload), time.monotonic()
        self._asked_s = self._heard_s if self._move_ply or not self._is_watching else None
        self._cursor, self._has_pinged = message.cursor or self._cursor, False
        match message.type:
            case "move":
                self._see(message)
            case "ok" if message.ref == self._move_ply:
                self._move_ply = self._asked_s = None
                self._play_on()
            case "hello":
                self._send({"type": "watch", "game_id": self.table.game_id, "since": self._cursor})
                self._is_watching = True
                self._send_move()
            case "snapshot" | "synced":
                self._retry_s = 0
                self._see(message.game or message)
                self._play_on()
            case "error" if message.code not in ("unavailable", "rate_limited"):
                self.table.stop(message.code)
            case "error" if message.ref is None:  # The sign-in or the watch was refused.
                self.on_lost()
            case "error":
                self._was_held_up, self._asked_s = True, None
                self._loop.call_later(random.uniform(0.5, 1), self._send_move)
            case "finished":
                self.table.stop("game_over")

    def on_lost(self):
        """Reconnects at once, and then with random waits that grow. It tries each service in turn."""
        self.leave()
        self._was_held_up, self._url_number = True, self._url_number + 1
        self._timer = self._loop.call_later(self._retry_s * random.uniform(0.5, 1), self._connect)
        self._retry_s = min(LONGEST_RETRY_S, 2 * self._retry_s or 0.4)

    def _see(self, state):
        table = self.table
        if state.ply > table.ply and state.ply % 2 == self.side:
            table.ply, self._turn_s = state.ply, self._heard_s
            table.burst.delays_s.append(self._heard_s - table.sent_s)
            if think_s := table.burst.think_s:
                # The kernel knows when the move came, so this process's own delay counts as thinking.
                self._turn_s = self._socket.last_arrival_s()
                if state.clock is not None:
                    self._left_s = (state.clock.white_ms, state.clock.black_ms)[self.side] / 1000
            self.think(think_s * random.uniform(0.5, 1.5))

    def _play_on(self):
        if not self._seated.done():
            self._seated.set_result(None)
        if self._was_held_up and self._move_ply is None:
            self._was_held_up = False
            self.table.burst.recoveries_s.append(self._heard_s)

    def _move(self):
        self._move_ply = self.table.ply + 1
        self._send_move()
        self.table.sent_s = time.monotonic()
        self.thought_ms[self._move_ply] = round(1000 * (self.table.sent_s - self._turn_s))

    def _send_move(self):
        if self._is_watching and (ply := self._move_ply):
            game_id, uci = self.table.game_id, self.table.line[ply - 1]
            self._send({"type": "move", "game_id": game_id, "move": uci, "ply": ply, "ref": ply})

    def _send(self, message):
        self._socket.send(msgspec.json.encode(message))
        self._asked_s = self._asked_s or time.monotonic()

    def _check_connection(self):
        """Runs once a second at least, which costs less than a timer for every message."""
        now_s = time.monotonic()
        if self._asked_s is not None and now_s >= self._asked_s + PATIENCE_S:
            self.on_lost()
            return
        ping_s = self._heard_s + QUIET_S if self._asked_s is None else self._asked_s + SLOW_ANSWER_S
        if self._is_watching and not self._has_pinged and now_s >= ping_s:
            self.table.burst.pings, self._has_pinged = self.table.burst.pings + 1, True
            self._send({"type": "ping"})
        due_s = ping_s if ping_s > now_s else (self._asked_s or now_s) + PATIENCE_S
        self._timer = self._loop.call_later(min(due_s - now_s + 0.001, SLOW_ANSWER_S), self._check_connection)

    def _connect(self):
        port, token = int(self.url.rpartition(":")[2]), None if self._signs_in_by_message else self.token
        self._socket, self._asked_s = LeanSocket(self, self.table.address, port, token), time.monotonic()
        self._timer = self._loop.call_later(SLOW_ANSWER_S, self._check_connection)


async def seat(tables):
    await in_batches(table.sign_up for table in tables)
    await in_batches(table.sit_down for table in tables)


@contextlib.asynccontextmanager
async def seated(servers, games, plies):
    """Yields the tables. With two servers, the two players at a table use different ones."""
    tables = [Table([server.url for server in servers], line) for line in make_lines(games, plies)]
    try:
        await seat(tables)
        yield tables
    finally:
        for table in tables:
            table.leave()


async def play(tables, plies, burst):
    """Plays at every table until the plies or the burst's time are used up, and returns the figures."""
    started_s, burst.tables_playing = time.monotonic(), len(tables)
    for table in tables:
        table.begin(burst, plies)
        if burst.think_s:
            # Starting thousands of tables at once would stall this process, and pass for the server's delay.
            await asyncio.sleep(0)
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(min(burst.until_s - started_s, 7_200) + _LAST_MOVE_PATIENCE_S):
            await burst.is_over.wait()
    took_s = time.monotonic() - started_s
    for table in tables:
        table.stop("no answer")
    return figures_of(burst, len(tables), took_s)
