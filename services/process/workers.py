"""`--workers`: more game services on the same port, as children of the first, which reports for them all."""

import asyncio
import contextlib
import dataclasses
import pickle
import signal
import socket
import sys
from asyncio.subprocess import PIPE, Process

import aiohttp
import structlog
from prometheus_client.core import Metric
from prometheus_client.parser import text_string_to_metric_families

from runtime.tasks import Tasks
from services.process.listening import take_port, url_of
from services.process.ops import own_metrics
from services.settings import ServerSettings

_RESTART_DELAY_S = 0.5
_STOP_PATIENCE_S = 3.0
_SCRAPE_TIMEOUT_S = 2.0
log = structlog.get_logger()


class Workers:
    def __init__(self, settings: ServerSettings, redis_url: str, port: int) -> None:
        self._settings = dataclasses.replace(
            settings,
            redis_url=redis_url,
            database_url=settings.archive_url,
            port=port,
            ops_port=0,
            role=("game",),
        )
        # The parent holds each child's ops port, so that it is the same after a restart.
        self._ops = [take_port("127.0.0.1", 0, "--workers") for _ in range(settings.workers - 1)]
        self._children: dict[int, Process] = {}
        self._tasks = Tasks()
        for number, listener in enumerate(self._ops, 1):
            self._tasks.spawn(self._keep_running(number, listener))

    def signal(self, signal_number: int) -> None:
        self._tasks.cancel()
        for child in self._children.values():
            with contextlib.suppress(ProcessLookupError):
                child.send_signal(signal_number)

    async def stop(self) -> None:
        self.signal(signal.SIGINT)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._all_gone(), _STOP_PATIENCE_S)
        self.signal(signal.SIGKILL)
        await self._all_gone()
        for listener in self._ops:
            listener.close()

    async def metrics(self) -> list[Metric]:
        """Returns every process's series under a `worker` label, so that a restart shows as a plain reset."""
        merged: dict[str, Metric] = {}
        for number, families in enumerate(await asyncio.gather(own_metrics(), *map(_scrape, self._ops))):
            for family in families:
                whole = merged.setdefault(family.name, Metric(family.name, family.documentation, family.type))
                for sample in family.samples:
                    whole.add_sample(sample.name, sample.labels | {"worker": str(number)}, sample.value)
        return list(merged.values())

    async def _all_gone(self) -> None:
        for child in self._children.values():
            await child.wait()

    async def _keep_running(self, number: int, ops: socket.socket) -> None:
        while True:
            command = (sys.executable, "-P", "-m", "services.worker")
            self._children[number] = child = await asyncio.create_subprocess_exec(
                *command, stdin=PIPE, pass_fds=[ops.fileno()], start_new_session=True
            )
            assert child.stdin is not None
            # The settings hold secrets, so they go through a pipe and not on the command line.
            child.stdin.write(pickle.dumps((self._settings, ops.fileno())))
            log.warning("worker_died", worker=number, exit_code=await child.wait())
            await asyncio.sleep(_RESTART_DELAY_S)


async def _scrape(ops: socket.socket) -> list[Metric]:
    try:
        timeout = aiohttp.ClientTimeout(_SCRAPE_TIMEOUT_S)
        async with aiohttp.request("GET", f"{url_of(ops)}/metrics", timeout=timeout) as response:
            return list(text_string_to_metric_families(await response.text()))
    except (aiohttp.ClientError, TimeoutError):
        return []
