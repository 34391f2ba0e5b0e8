"""A TCP proxy on loopback that delays, loses and cuts traffic. It has a thread of its own, so tests may block."""

import asyncio
import contextlib
import threading
import time

from tests.support.processes import free_port


class Proxy:
    """Started by `with` or by the `start` fixture. Its attributes may be changed while it runs."""

    def __init__(self, target_port, delay_s=0.0):
        self.port, self.target_port = free_port(), target_port
        self.url = f"http://127.0.0.1:{self.port}"
        self.redis_url = f"redis://127.0.0.1:{self.port}"
        self.delay_s = delay_s  # each way
        self.loses = lambda data: False  # asked about each piece that the target sends
        self.lost = 0
        self._last_request = None
        self._writers = set()
        self._passages = {}  # by the client's port
        self._is_parted, self._silently = None, True
        self._listening, self._stopping = threading.Event(), asyncio.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def __enter__(self):
        return self.launch().wait_until_ready()

    def __exit__(self, *_):
        self.stop()

    def launch(self):
        self._thread.start()
        return self

    def wait_until_ready(self):
        assert self._listening.wait(60), "the proxy did not start"
        return self

    def stop(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()

    def cut(self):
        """Breaks every connection, and returns once they are broken. New ones are still taken."""
        asyncio.run_coroutine_threadsafe(self._cut(), self._loop).result()

    def lose_replies_after(self, request):
        """The next connection that sends these bytes gets no more replies. Other connections carry on."""
        self._last_request = request

    def part(self, is_parted, *, silently):
        """Until `heal`, holds back or else resets the connections, old and new, whose client's port it accepts."""
        self._is_parted, self._silently = is_parted, silently
        for port, passage in self._passages.copy().items():
            if is_parted(port):
                self._loop.call_soon_threadsafe(passage.bar, silently)

    def heal(self):
        """What was held back arrives late, as TCP would deliver it."""
        self._is_parted = None
        self._loop.call_soon_threadsafe(lambda: [passage.set() for passage in self._passages.values()])

    async def _cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _serve(self):
        self._loop = asyncio.get_running_loop()
        server = await asyncio.start_server(self._relay, "127.0.0.1", self.port)
        self._listening.set()
        await self._stopping.wait()
        server.close()
        self.heal()
        await self._cut()

    async def _relay(self, client_reader, client_writer):
        writers, port = {client_writer}, client_writer.get_extra_info("peername")[1]
        passage = self._passages[port] = _Passage(client_writer)
        with contextlib.suppress(OSError, asyncio.CancelledError):
            if (
                (is_parted := self._is_parted)
                and await asyncio.to_thread(is_parted, port)
                and self._is_parted
            ):
                passage.bar(self._silently)
            target_reader, target_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
            writers.add(target_writer)
            self._writers |= writers
            await asyncio.gather(
                self._carry(client_reader, target_writer, passage, is_reply=False),
                self._carry(target_reader, client_writer, passage, is_reply=True),
            )
        self._passages.pop(port, None)
        self._writers -= writers
        for writer in writers:
            writer.close()

    async def _carry(self, reader, writer, passage, *, is_reply):
        under_way = asyncio.Queue()
        delivering = asyncio.create_task(_deliver(under_way, writer, passage))
        with contextlib.suppress(OSError):
            while data := await reader.read(1 << 18):
                if not is_reply and self._last_request and self._last_request in data:
                    passage.is_deaf, self._last_request = True, None
                if is_reply and (passage.is_deaf or self.loses(data)):
                    self.lost += 1
                else:
                    under_way.put_nowait((time.monotonic() + self.delay_s, data))
        under_way.put_nowait(None)
        await delivering


class _Passage(asyncio.Event):
    """One connection. It is set while traffic may pass."""

    def __init__(self, client_writer):
        super().__init__()
        self._client_writer, self.is_reset, self.is_deaf = client_writer, False, False
        self.set()

    def bar(self, silently):
        if silently:
            self.clear()
        else:
            self._client_writer.transport.abort()
            self.is_reset = True


async def _deliver(under_way, writer, passage):
    while piece := await under_way.get():
        due_s, data = piece
        await asyncio.sleep(due_s - time.monotonic())
        await passage.wait()
        if not (writer.is_closing() or passage.is_reset):
            writer.write(data)
    await passage.wait()
    writer.close()
