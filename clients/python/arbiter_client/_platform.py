"""All that the client needs from outside. No other module touches the network, a timer or a clock."""

import asyncio
import contextlib
import logging
import random
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

import aiohttp

from arbiter_client._errors import ArbiterError

_CLOSE_PATIENCE_S = 1.0
_log = logging.getLogger("arbiter_client")


@dataclass(frozen=True)
class SocketListener:
    on_open: Callable[[], None]
    on_text: Callable[[str], None]
    on_close: Callable[[], None]
    """Also called if the socket never opens."""


class Socket(Protocol):
    def send(self, text: str) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class HttpRequest:
    method: str
    url: str
    headers: dict[str, str] = field(repr=False)  # The token must stay out of logs.
    body: bytes | None
    patience_ms: int
    """The request must fail if the server is silent for this long."""


@dataclass(frozen=True)
class HttpResponse:
    status: int
    is_json: bool
    text: str


class Platform:
    """Uses asyncio and aiohttp. To replace a part, pass a client an instance of your own subclass."""

    def __init__(self) -> None:
        self._origin_s = time.time() - time.monotonic()
        self._tasks: set[asyncio.Task[None]] = set()

    @cached_property
    def session(self) -> aiohttp.ClientSession:
        return aiohttp.ClientSession()

    def open_socket(self, url: str, listener: SocketListener) -> Socket:
        socket = _QueuedSocket()
        self.spawn(socket.run(self.session, url, listener))
        return socket

    async def send_request(self, request: HttpRequest) -> HttpResponse:
        """Raises `OSError` if no whole answer comes."""
        if self.session.closed:
            raise ArbiterError("closed", "The client was closed.")
        patience_s = request.patience_ms / 1000
        timeout = aiohttp.ClientTimeout(sock_connect=patience_s, sock_read=patience_s)
        try:
            async with self.session.request(
                request.method, request.url, headers=request.headers, data=request.body, timeout=timeout
            ) as response:
                text = await response.text(errors="replace")
                return HttpResponse(response.status, "json" in response.content_type, text)
        except aiohttp.ClientError as error:
            raise OSError(str(error)) from None

    def start_timer(self, delay_ms: float, action: Callable[[], None]) -> Callable[[], None]:
        """Returns a function that stops the timer."""
        return asyncio.get_running_loop().call_later(delay_ms / 1000, action).cancel

    def now_ms(self) -> float:
        """Returns roughly the Unix time. It must not jump when somebody sets the machine's date."""
        return (self._origin_s + time.monotonic()) * 1000

    def random(self) -> float:
        """A program that seeds Python's own generator would repeat its idempotency keys in every run."""
        return random.SystemRandom().random()

    def report_error(self, error: BaseException) -> None:
        """Takes an error that no caller waits for, such as one that the app's callback has raised."""
        _log.error("A task of the Arbiter client has failed", exc_info=error)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs the work until it is done, or the client is closed."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)

    async def close(self) -> None:
        others = self._tasks - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await self.session.close()

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.report_error(error)


class _QueuedSocket:
    """Takes frames without waiting, and sends them in order."""

    def __init__(self) -> None:
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._is_closed = asyncio.Event()

    def send(self, text: str) -> None:
        self._outbox.put_nowait(text)

    def close(self) -> None:
        self._is_closed.set()

    async def run(self, session: aiohttp.ClientSession, url: str, listener: SocketListener) -> None:
        talking = asyncio.create_task(self._talk(session, url, listener))
        talking.add_done_callback(lambda _: self.close())
        try:
            await self._is_closed.wait()
        finally:
            talking.cancel()
            listener.on_close()
            with contextlib.suppress(asyncio.CancelledError):
                await talking

    async def _talk(self, session: aiohttp.ClientSession, url: str, listener: SocketListener) -> None:
        async def write() -> None:
            with contextlib.suppress(aiohttp.ClientError, OSError):  # The reading ends too, and says so.
                while True:
                    await socket.send_str(await self._outbox.get())

        timeout = aiohttp.ClientWSTimeout(ws_close=_CLOSE_PATIENCE_S)
        with contextlib.suppress(aiohttp.ClientError, OSError):
            async with session.ws_connect(url, timeout=timeout) as socket:
                writing = asyncio.create_task(write())
                try:
                    listener.on_open()
                    async for frame in socket:
                        if frame.type is aiohttp.WSMsgType.TEXT:
                            listener.on_text(frame.data)
                finally:
                    writing.cancel()
