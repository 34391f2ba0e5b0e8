"""A simulated player's WebSocket, which gives up on a server that has gone quiet."""

import asyncio
import contextlib
import itertools
import json

import aiohttp

ANSWER_PATIENCE_S = 5.0
QUIET_S = 3.0


class Broken(Exception):
    """Reconnect, and send again what was not answered."""


class Line:
    def __init__(self, socket, on_message):
        self._socket, self._on_message = socket, on_message
        self._refs, self._answers = itertools.count(1), {}
        self._heard_s = asyncio.get_running_loop().time()
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, http, url, headers, on_message):
        try:
            async with asyncio.timeout(ANSWER_PATIENCE_S):
                return cls(await http.ws_connect(f"{url}/v1/ws", headers=headers), on_message)
        except (aiohttp.ClientError, OSError) as error:
            raise Broken from error

    async def ask(self, command):
        """Its `ok` or its `error`."""
        ref = next(self._refs)
        answer = self._answers[ref] = asyncio.get_running_loop().create_future()
        await self._send(command | {"ref": ref})
        await asyncio.wait([answer, self._reading], timeout=ANSWER_PATIENCE_S, return_when="FIRST_COMPLETED")
        if not answer.done():
            raise Broken
        return answer.result()

    async def send_and_go_deaf(self, command):
        self._reading.cancel()
        await self._send(command)
        await asyncio.sleep(0.05)
        raise Broken

    async def wait(self, news, timeout_s):
        """For the news, or a while; and makes sure that a quiet server is still there."""
        quiet_s = asyncio.get_running_loop().time() - self._heard_s
        if self._reading.done():
            self._reading.result()
            raise Broken
        if quiet_s > QUIET_S:
            await self.ask({"type": "ping"})
            return
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(min(timeout_s, QUIET_S - quiet_s + 0.01)):
                await news.wait()

    async def close(self):
        self._reading.cancel()
        await asyncio.wait([self._reading])
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(0.05):  # a frozen server would never answer
                await self._socket.close()

    async def _send(self, message):
        try:
            await self._socket.send_json(message)
        except (aiohttp.ClientError, OSError) as error:
            raise Broken from error

    async def _read(self):
        with contextlib.suppress(aiohttp.ClientError, OSError):
            async for frame in self._socket:
                if frame.type is aiohttp.WSMsgType.TEXT:
                    self._heard_s = asyncio.get_running_loop().time()
                    message = json.loads(frame.data)
                    if answer := self._answers.pop(message.get("ref"), None):
                        answer.set_result(message)
                    else:
                        self._on_message(message)
        self._on_message({"type": "closed"})
