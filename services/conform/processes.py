"""The kit's own server with its Redis, and the client's program."""

import asyncio
import contextlib
import os
import secrets
import shutil
import signal
import socket
import sys
from asyncio.subprocess import DEVNULL, STDOUT, Process
from collections.abc import Sequence
from pathlib import Path

import aiohttp

from services.errors import CannotStart
from services.process.local_redis import redis_url_for
from services.settings import Storage

_START_PATIENCE_S = 60
_STOP_PATIENCE_S = 10
_ROLES = ("game", "matchmaker", "timekeeper", "scorekeeper")
_LAST_WORDS_CHARACTERS = 600


class Program:
    """A child process and its own children, with their output in a file."""

    def __init__(self, process: Process, log_path: Path) -> None:
        self._process, self._log_path = process, log_path

    @classmethod
    async def start(
        cls, command: Sequence[str], log_path: Path, env: dict[str, str] | None = None
    ) -> "Program":
        with log_path.open("wb") as log:
            try:
                process = await asyncio.create_subprocess_exec(
                    *command, stdin=DEVNULL, stdout=log, stderr=STDOUT, env=env, start_new_session=True
                )
            except OSError as error:
                raise CannotStart(f"cannot run {command[0]}: {error.strerror}") from None
        return cls(process, log_path)

    @property
    def exit_code(self) -> int | None:
        return self._process.returncode

    def last_words(self) -> str:
        return self._log_path.read_text(errors="replace").strip()[-_LAST_WORDS_CHARACTERS:]

    async def stop(self, first_signal: signal.Signals = signal.SIGTERM) -> None:
        for number in (first_signal, signal.SIGKILL):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, number)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._process.wait(), _STOP_PATIENCE_S)


class Server:
    """`arbiter serve` on loopback, with its data in a folder of its own. Each start takes a new port."""

    def __init__(self, folder: Path, http: aiohttp.ClientSession) -> None:
        self.admin_key, self.url = secrets.token_urlsafe(32), ""
        self._folder, self._http = folder, http
        self._redis, self._redis_url = contextlib.AsyncExitStack(), ""
        self._program: Program | None = None

    async def start(self) -> None:
        if not self._redis_url:
            storage = Storage(data_dir=self._folder / "data")
            self._redis_url = await self._redis.enter_async_context(redis_url_for(storage))
        # The user's own ARBITER_ variables could point this server at their real data.
        env = {name: value for name, value in os.environ.items() if not name.startswith("ARBITER_")}
        env |= {"ARBITER_ADMIN_KEY": self.admin_key, "ARBITER_REDIS_URL": self._redis_url}
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = [sys.executable, "-P", "-m", "services", "serve", f"--port={port}", "--ops-port=0"]
        command += [f"--role={role}" for role in _ROLES]
        self._program = program = await Program.start(command, self._folder / "server.log", env)
        url, deadline_s = f"http://127.0.0.1:{port}", asyncio.get_running_loop().time() + _START_PATIENCE_S
        while not await self._is_ready(url):
            if program.exit_code is not None or asyncio.get_running_loop().time() > deadline_s:
                raise CannotStart(f"the kit's server did not start: {program.last_words()}")
            await asyncio.sleep(0.05)
        self.url = url

    async def kill(self) -> None:
        await self._end(signal.SIGKILL)

    async def stop(self) -> None:
        await self._end(signal.SIGTERM)
        await self._redis.aclose()
        self._redis_url = ""

    def save_data(self) -> None:
        shutil.copytree(self._folder / "data/appendonlydir", self._folder / "saved")

    def restore_data(self) -> None:
        """Puts back what `save_data` saved. The server must have been stopped."""
        shutil.rmtree(self._folder / "data/appendonlydir")
        (self._folder / "saved").rename(self._folder / "data/appendonlydir")

    async def _end(self, number: signal.Signals) -> None:
        self.url = ""
        if self._program is not None:
            await self._program.stop(number)
            self._program = None

    async def _is_ready(self, url: str) -> bool:
        with contextlib.suppress(aiohttp.ClientError):
            async with self._http.get(f"{url}/readyz") as response:
                return response.ok
        return False
