"""Child processes for work that must not run on a loop that serves players.

A child has low priority, is started when first needed, and ends with its parent, even a killed one.
"""

import asyncio
import contextlib
import os
import pickle
import sys
import threading
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_NICENESS, _HIGHEST_NICENESS = 10, 19
_SIZE_BYTES = 4


class ChildDied(Exception):
    pass


class Children:
    def __init__(self, count: int, timeout_s: float = 120, *, timeout_grows: bool = False) -> None:
        """With `timeout_grows`, the timeout doubles whenever it runs out, so slow work can finish."""
        self.callers = 0  # how many calls are running or waiting
        self._timeout_s = timeout_s  # the limit for one call
        self._timeout_grows = timeout_grows
        self._places = asyncio.Semaphore(count)
        self._idle: list[Process] = []

    async def call(self, function: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
        """Runs a module-level function on plain values. Cancelling kills the child."""
        self.callers += 1
        try:
            async with self._places:
                result, error = await self._ask(pickle.dumps((function, arguments, options)))
        finally:
            self.callers -= 1
        if error is not None:
            raise error
        return result  # type: ignore[no-any-return]

    async def close(self) -> None:
        while self._idle:
            await _kill(self._idle.pop())

    async def _ask(self, question: bytes) -> Any:
        self._idle = [child for child in self._idle if child.returncode is None]
        child = self._idle.pop() if self._idle else await _start()
        assert child.stdin is not None and child.stdout is not None
        try:
            async with asyncio.timeout(self._timeout_s):
                child.stdin.write(question)
                size = int.from_bytes(await child.stdout.readexactly(_SIZE_BYTES))
                answer = pickle.loads(await child.stdout.readexactly(size))
        except BaseException as error:
            await _kill(child)
            if self._timeout_grows and isinstance(error, TimeoutError):
                self._timeout_s *= 2
            if isinstance(error, Exception):
                raise ChildDied(f"child process {child.pid} gave no answer") from error
            raise
        self._idle.append(child)
        return answer


async def _start() -> Process:
    # -P keeps the working directory off the path, where a folder named `store` would shadow ours.
    command = (sys.executable, "-P", "-m", __name__, str(os.getpid()))
    return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, start_new_session=True)


async def _kill(child: Process) -> None:
    with contextlib.suppress(ProcessLookupError):
        child.kill()
    await child.wait()


def take_lowest_priority() -> None:
    """Puts the calling child below the other children, such as those that find the computer's moves."""
    os.setpriority(os.PRIO_PROCESS, 0, _HIGHEST_NICENESS)


def _answer_calls(parent_id: int) -> None:
    def end_with_parent() -> None:
        while os.getppid() == parent_id:
            time.sleep(0.5)
        os._exit(0)

    os.nice(_NICENESS)
    threading.Thread(target=end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            function, arguments, options = pickle.load(sys.stdin.buffer)
            try:
                answer = pickle.dumps((function(*arguments, **options), None))
            except Exception as error:
                answer = pickle.dumps((None, error))
            sys.stdout.buffer.write(len(answer).to_bytes(_SIZE_BYTES) + answer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _answer_calls(int(sys.argv[1]))
