"""A simulated player's WebSocket, which gives up on a server that has gone quiet."""

import asyncio
import contextlib
import itertools
import json

import aiohttp

from tests.faults.stamps import Session

# These follow "The rules" in docs/mobile-client.md.
QUIET_S = 5.0
PATIENCE_S = 2.5


class Broken(Exception):
    """Reconnect, and send again what was not answered."""


class SocketLine:
    """`on_message` is given each message that is no answer, and the instant at which it arrived."""

    def __init__(self, address, headers, on_message):
        self._session, self._on_message = Session(address, headers), on_message
        self._refs, self._answers = itertools.count(1), {}
        self._socket, self._tasks = None, []

    async def open(self, url):
        try:
            async with asyncio.timeout(PATIENCE_S):
                self._socket = await self._session.http.ws_connect(f"{url}/v1/ws")
        except (aiohttp.ClientError, OSError) as error:
            raise Broken from error
        self._answers, self._heard_s = {}, asyncio.get_running_loop().time()
        self._tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._ping_when_quiet())]
        for task in self._tasks:
            task.add_done_callback(lambda _: self._on_message({"type": "closed"}, None))

    def check(self):
        for task in self._tasks:
            if task.done():
                task.result()
                raise Broken

    async def ask(self, command, on_sent=lambda instant: None):
        """Its `ok` or its `error`, and whether another frame, such as a pong, left before that came."""
        ref, loop = next(self._refs), asyncio.get_running_loop()
        answer, asked_s = self._answers.setdefault(ref, loop.create_future()), loop.time()
        await self._send(command | {"ref": ref}, on_sent)
        sent = self._session.sent
        while not answer.done():
            self.check()
            if (left_s := max(asked_s, self._heard_s) + PATIENCE_S - loop.time()) <= 0:
                raise Broken
            await asyncio.wait([answer, *self._tasks], timeout=left_s, return_when="FIRST_COMPLETED")
        return answer.result() | {"was_followed": self._session.sent is not sent}

    async def tell(self, command):
        await self._send(command, lambda instant: None)

    async def send_and_go_deaf(self, command, on_sent):
        self._tasks[0].cancel()
        await self._send(command, on_sent)
        await asyncio.sleep(0.05)
        raise Broken

    async def hang_up(self):
        for task in self._tasks:
            task.cancel()
        if self._socket:
            await asyncio.wait(self._tasks)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(0.001):  # a frozen server would never answer
                    await self._socket.close()

    async def aclose(self):
        await self._session.http.close()

    async def _send(self, message, on_sent):
        try:
            await self._socket.send_json(message)
        except (aiohttp.ClientError, OSError) as error:
            raise Broken from error
        on_sent(self._session.sent)

    async def _ping_when_quiet(self):
        with contextlib.suppress(Broken):
            while True:
                quiet_s = asyncio.get_running_loop().time() - self._heard_s
                if quiet_s < QUIET_S:
                    await asyncio.sleep(QUIET_S - quiet_s)
                elif self._answers:  # a command that waits for its answer is as good as a ping
                    await asyncio.sleep(0.25)
                else:
                    await self.ask({"type": "ping"})

    async def _read(self):
        with contextlib.suppress(aiohttp.ClientError, OSError):
            async for frame in self._socket:
                if frame.type is aiohttp.WSMsgType.TEXT:
                    self._heard_s = asyncio.get_running_loop().time()
                    message = json.loads(frame.data)
                    if answer := self._answers.pop(message.get("ref"), None):
                        answer.set_result(message)
                    else:
                        self._on_message(message, self._session.received)
