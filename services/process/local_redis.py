"""The private Redis of a data folder: started, adopted if it outlived us, and restarted if it dies.

Two locks guard the folder. Arbiter holds one. Redis inherits the other, so that it is held exactly
as long as that Redis lives, whoever started it.
"""

import asyncio
import contextlib
import fcntl
import hashlib
import os
import shutil
import signal
import subprocess
import time
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import IO
from urllib.parse import quote

import structlog

from runtime.errors import Unavailable
from runtime.file_modes import OTHERS, keep_to_owner
from runtime.tasks import Tasks
from services.errors import CannotStart
from services.process.redis_binary import find_redis_server
from services.settings import Storage
from store.errors import CannotOpen

_MAX_SOCKET_PATH_BYTES = 100
_CHECK_INTERVAL_S = 0.25
_STOP_PATIENCE_S = 1.0
_LONGEST_BACK_OFF_S = 8.0
_HEALTHY_AFTER_S = 10.0  # A Redis that lived this long is restarted at once.
_FULL_BELOW_BYTES = 1 << 20
# The folder may be one that holds other things too, so its own mode and other files are left as they are.
_OUR_FILES = (
    "appendonlydir",
    "appendonlydir/*",
    "archive.sqlite*",
    "arbiter.lock",
    "redis.lock",
    "redis.log",
    "dump.rdb",
    "temp-*.aof",
    "temp-*.rdb",
)
log = structlog.get_logger()


@contextlib.asynccontextmanager
async def redis_url_for(storage: Storage, *, share: bool = False) -> AsyncIterator[str]:
    """Yields `--redis-url`, or else the private Redis's URL. With `share`, a running server's will do."""
    if storage.redis_url:
        yield storage.redis_url
        return
    try:
        storage.data_path.mkdir(mode=0o700, parents=True, exist_ok=True)
        keep_to_owner(path for pattern in _OUR_FILES for path in storage.data_path.glob(pattern))
        redis = LocalRedis(storage.data_path)
        lock = _try_lock(storage.data_path / "arbiter.lock")
    except OSError as error:
        raise CannotStart(f"cannot use the data folder {storage.data_path}: {error.strerror}") from None
    if lock is None:
        if not share:
            raise CannotStart(
                f"another Arbiter is using {storage.data_path}: stop it, or pass another --data-dir"
            )
        with _blaming_a_full_disk(storage.data_path):
            yield redis.url
        return
    with lock, _blaming_a_full_disk(storage.data_path):
        try:
            await redis.start()
            yield redis.url
        finally:
            await redis.stop()


def disk_problem(folder: Path) -> str | None:
    """Returns a complaint if the disk is full. Redis then exits, and cannot even log why."""
    free_bytes = shutil.disk_usage(folder).free
    if free_bytes >= _FULL_BELOW_BYTES:
        return None
    return f"the disk that holds {folder} is full ({free_bytes // 1024:,} KiB free): make room on it"


@contextlib.contextmanager
def _blaming_a_full_disk(folder: Path) -> Iterator[None]:
    try:
        yield
    except (CannotOpen, CannotStart, Unavailable) as error:
        if problem := disk_problem(folder):
            raise CannotStart(f"{problem} ({error})") from None
        raise


class LocalRedis:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._socket = _socket_path(folder.resolve())
        self._lock_path = folder / "redis.lock"  # This file holds Redis's process id.
        self._child: subprocess.Popen[bytes] | None = None
        self._tasks = Tasks()
        self._launched_s, self._back_off_s = 0.0, 0.0
        self.url = f"unix://{quote(str(self._socket))}"

    async def start(self) -> None:
        try:
            await self._start_if_gone()
        except OSError as error:
            raise CannotStart(f"the private Redis did not start: {error}") from None
        while not await self._answers():
            if not self._is_alive():
                raise CannotStart(f"the private Redis did not start: {self._last_words()}")
            await asyncio.sleep(0.02)
        self._tasks.every(_CHECK_INTERVAL_S, self._keep_alive)

    async def stop(self) -> None:
        await self._tasks.stop()
        # Every write is on disk already, so a Redis that lingers can be killed.
        for signal_number in (signal.SIGTERM, signal.SIGKILL):
            if not self._is_alive():
                return
            with contextlib.suppress(ProcessLookupError, ValueError):
                if self._child is not None and self._child.poll() is None:
                    # The child's handle is preferred, since a full disk may have kept its id out of the lock.
                    self._child.send_signal(signal_number)
                else:
                    os.kill(int(self._lock_path.read_text()), signal_number)
            deadline_s = time.monotonic() + _STOP_PATIENCE_S
            while self._is_alive() and time.monotonic() < deadline_s:  # noqa: ASYNC110 - a lock has no event
                await asyncio.sleep(0.01)

    async def _keep_alive(self) -> None:
        if self._is_alive():
            return
        if time.monotonic() - self._launched_s > _HEALTHY_AFTER_S:
            self._back_off_s = 0.0
        problem = disk_problem(self._folder)
        cause = {"cause": problem} if problem else {}
        log.warning("private_redis_died", **cause, last_words=self._last_words(), retry_in_s=self._back_off_s)
        retry_at_s = time.monotonic() + self._back_off_s
        while time.monotonic() < retry_at_s:
            await asyncio.sleep(_CHECK_INTERVAL_S)
            if problem and not disk_problem(self._folder):
                break
        self._back_off_s = min(max(2 * self._back_off_s, _CHECK_INTERVAL_S), _LONGEST_BACK_OFF_S)
        self._launched_s = time.monotonic()
        try:
            await self._start_if_gone()
        except (OSError, CannotStart) as error:
            log.warning("private_redis_did_not_start", cause=str(error))

    def _is_alive(self) -> bool:
        if self._child is not None and self._child.poll() is None:
            return True
        lock = _try_lock(self._lock_path)
        if lock is not None:
            lock.close()
        return lock is None

    async def _start_if_gone(self) -> None:
        if (lock := _try_lock(self._lock_path)) is not None:
            with lock:
                self._launch(await find_redis_server(), lock)

    def _launch(self, server: Path, lock: IO[str]) -> None:
        options = {
            "port": "0",
            "unixsocket": str(self._socket),
            "unixsocketperm": "600",
            "appendonly": "yes",
            "appendfsync": "always",
            "save": "",
            "rdbcompression": "no",  # A search of the data folder then finds a name that is still there.
            "maxmemory-policy": "noeviction",
        }
        arguments = [word for name, value in options.items() for word in (f"--{name}", value)]
        with _open_privately(self._folder / "redis.log", "w") as output:
            self._child = subprocess.Popen(
                [server, *arguments],
                cwd=self._folder,
                env=os.environ | {"LC_ALL": "C"},  # Redis 7.2 exits if the user's locale is not installed.
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                umask=OTHERS,
                pass_fds=[lock.fileno()],
                start_new_session=True,  # Ctrl-C must not stop Redis while Arbiter still has writes to make.
            )
        with contextlib.suppress(OSError):  # The write fails on a full disk.
            lock.truncate(0)
            os.write(lock.fileno(), b"%d" % self._child.pid)

    async def _answers(self) -> bool:
        try:
            reader, writer = await asyncio.open_unix_connection(self._socket)
            with contextlib.closing(writer):
                writer.write(b"PING\r\n")
                return await reader.readline() == b"+PONG\r\n"
        except OSError:
            return False

    def _last_words(self) -> str:
        log_path = self._folder / "redis.log"
        lines = log_path.read_text(errors="replace").strip().splitlines() if log_path.exists() else []
        # After a failed write, the line before the last has the system's reason.
        words = [line for line in lines[-3:-1] if "AOF" in line and "rror" in line] + lines[-1:]
        return f"{' '.join(words) or 'no output'} ({log_path})"


def _open_privately(path: Path, mode: str) -> IO[str]:
    return open(path, mode, opener=lambda name, flags: os.open(name, flags, 0o600))


def _try_lock(path: Path) -> IO[str] | None:
    file = _open_privately(path, "a+")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        return None
    return file


def _socket_path(folder: Path) -> Path:
    """A Unix socket's path is short, so a deep folder gets a socket in a private place under /tmp."""
    path = folder / "redis.sock"
    if len(bytes(path)) <= _MAX_SOCKET_PATH_BYTES:
        return path
    private = Path(f"/tmp/arbiter-{os.getuid()}")
    private.mkdir(mode=0o700, exist_ok=True)
    status = private.lstat()
    if status.st_uid != os.getuid() or status.st_mode & OTHERS:
        raise CannotStart(f"{private} is not private to this user: remove it, or pass a shorter --data-dir")
    return private / f"{hashlib.sha256(bytes(folder)).hexdigest()[:16]}.sock"
