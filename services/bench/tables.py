"""Simulated players, two to a table, each on a WebSocket of their own."""

import asyncio
import contextlib
import random
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import aiohttp
import msgspec

from services.errors import CannotStart

T = TypeVar("T")
TIME_CONTROL = "60+0"
QUIET_S = 5.0  # A client pings after this much silence, as the manual tells it to.
_SET_UP_AT_ONCE = 32


@dataclass
class Tally:
    delays_s: list[float] = field(default_factory=list)  # from the mover's send to the opponent's receipt
    failures: list[str] = field(default_factory=list)


class _Message(msgspec.Struct, gc=False):
    type: str
    ply: int = 0
    code: str = ""


_decode = msgspec.json.Decoder(_Message).decode


async def in_batches(work: Iterable[Callable[[], Awaitable[T]]]) -> list[T]:
    """Set-up is not the load under test, so only a little of it runs at once."""
    places = asyncio.Semaphore(_SET_UP_AT_ONCE)

    async def run(one: Callable[[], Awaitable[T]]) -> T:
        async with places:
            return await one()

    return await asyncio.gather(*map(run, work))


@dataclass(frozen=True)
class Guest:
    http: aiohttp.ClientSession
    url: str
    token: str = ""

    async def sign_up(self) -> "Guest":
        return Guest(
            self.http, self.url, (await self.call("POST", "/v1/players", {"name": "Bench"}))["token"]
        )

    async def call(self, method: str, path: str, body: object = None) -> Any:
        async with self.http.request(method, self.url + path, json=body, headers=self._headers()) as response:
            if response.status == 429:
                raise CannotStart(f"{self.url} limits the rate of requests: start it with --no-rate-limits")
            if response.status >= 400:
                raise CannotStart(
                    f"{method} {self.url}{path} answered {response.status}: {(await response.text())[:200]}"
                )
            return await response.json()

    async def connect(self) -> aiohttp.ClientWebSocketResponse:
        return await self.http.ws_connect(f"{self.url}/v1/ws", headers=self._headers())

    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}


class Table:
    def __init__(self, guests: Sequence[Guest], line: list[str]) -> None:
        self.guests, self.game_id, self.ply = guests, "", 0
        self._line = line
        self._sockets: list[aiohttp.ClientWebSocketResponse] = []
        self._readers: list[asyncio.Task[None]] = []
        # Its result is the time at which the opponent received the move, or the name of what went wrong.
        self._arrival: asyncio.Future[float | str] | None = None

    async def sit_down(self) -> None:
        white, black = self.guests
        room = await white.call("POST", "/v1/rooms", {"color": "white", "time_control": TIME_CONTROL})
        self.game_id = (await black.call("POST", f"/v1/rooms/{room['code']}/join"))["id"]
        for side, guest in enumerate(self.guests):
            socket = await guest.connect()
            self._sockets.append(socket)
            await socket.send_json({"type": "watch", "game_id": self.game_id})
            while (await socket.receive_json())["type"] != "snapshot":
                pass
            self._readers.append(asyncio.create_task(self._read(side, socket)))

    async def play(self, tally: Tally, plies: int, think_s: float = 0, until_s: float = float("inf")) -> None:
        """Plays on, at a steady pace however slow the server is, until the plies or the time are used up."""
        loop = asyncio.get_running_loop()
        due_s = time.monotonic() + think_s * random.random()
        for uci in self._line[self.ply : self.ply + plies]:
            if max(due_s, time.monotonic()) >= until_s:
                return
            if think_s:
                await asyncio.sleep(due_s - time.monotonic())
                due_s += think_s * random.uniform(0.5, 1.5)
            self.ply += 1
            self._arrival, sent_s = loop.create_future(), time.monotonic()
            move = f'{{"type":"move","game_id":"{self.game_id}","move":"{uci}","ply":{self.ply},"ref":{self.ply}}}'
            try:
                await self._sockets[(self.ply - 1) % 2].send_str(move)
            except ConnectionError:
                self._arrive("closed")
            arrival = await self._arrival
            if isinstance(arrival, str):
                tally.failures.append(arrival)
                return
            tally.delays_s.append(arrival - sent_s)

    async def resign(self) -> None:
        await self.guests[0].call("POST", f"/v1/games/{self.game_id}/resign")

    async def leave(self) -> None:
        for socket in self._sockets:
            await socket.close()
        await asyncio.gather(*self._readers)

    async def _read(self, side: int, socket: aiohttp.ClientWebSocketResponse) -> None:
        heard_s = time.monotonic()

        async def ping_when_quiet() -> None:
            with contextlib.suppress(ConnectionError):
                while True:
                    since_s = heard_s
                    await asyncio.sleep(since_s + QUIET_S - time.monotonic())
                    if heard_s == since_s:
                        await socket.send_str('{"type":"ping"}')
                        await asyncio.sleep(QUIET_S / 2)

        pinging = asyncio.create_task(ping_when_quiet())
        while (frame := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
            heard_s = time.monotonic()
            message = _decode(frame.data)
            if message.type == "move" and message.ply == self.ply and self.ply % 2 == side:
                self._arrive(time.monotonic())
            elif message.type == "error":
                self._arrive(message.code)
        pinging.cancel()
        self._arrive("closed")

    def _arrive(self, outcome: float | str) -> None:
        if self._arrival is not None and not self._arrival.done():
            self._arrival.set_result(outcome)


async def lay_tables(http: aiohttp.ClientSession, urls: Sequence[str], lines: list[list[str]]) -> list[Table]:
    """Signs the players up. With several addresses, the two players at a table use different ones."""
    guests = await in_batches(
        Guest(http, urls[number % len(urls)]).sign_up for number in range(2 * len(lines))
    )
    return [Table(guests[2 * number : 2 * number + 2], line) for number, line in enumerate(lines)]
