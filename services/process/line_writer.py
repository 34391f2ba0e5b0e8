"""Writes lines from a thread, so that a reader who is slow or gone, or a full disk, never stops a game."""

import os
import select
import threading
import time
from collections import deque

_MOST_WAITING_BYTES = 1024 * 1024
_GATHER_S = 0.01  # The thread rests this long after a write, since waking it costs more than a line does.


class LineWriter:
    """A file for `logging` and structlog. A line that cannot be written, or cannot wait, is dropped."""

    def __init__(self, descriptor: int) -> None:
        self.dropped = 0
        self.failure: str | None = None  # why lines are being dropped, until the backlog has been written
        self._descriptor = descriptor
        self._lines: deque[bytes] = deque()
        self._waiting_bytes = 0
        self._changed = threading.Condition()
        threading.Thread(target=self._write_for_good, daemon=True).start()

    def write(self, line: str) -> None:
        data = line.encode(errors="backslashreplace")
        with self._changed:
            if self._waiting_bytes >= _MOST_WAITING_BYTES:
                self.dropped, self.failure = self.dropped + 1, "nobody reads it"
                return
            self._lines.append(data)
            self._waiting_bytes += len(data)
            self._changed.notify_all()

    def flush(self) -> None:
        """Does nothing: loggers call it after every line, and must not wait."""

    def drain(self, patience_s: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._waiting_bytes, patience_s)

    def _write_for_good(self) -> None:
        while True:
            lines, failure = self._take(), None
            unwritten = b"".join(lines)
            try:
                while unwritten:
                    unwritten = unwritten[os.write(self._descriptor, unwritten) :]
            except OSError as error:
                failure = error.strerror
            with self._changed:
                self._waiting_bytes -= sum(map(len, lines))
                self.dropped += len(lines) if failure else 0
                if failure or not self._lines:
                    self.failure = failure
                is_idle = not self._lines
                self._changed.notify_all()
            if is_idle:
                time.sleep(_GATHER_S)

    def _take(self) -> list[bytes]:
        """Takes no more lines than a pipe writes in one piece, so that no other worker's line splits one."""
        with self._changed:
            self._changed.wait_for(lambda: self._lines)
            lines = [self._lines.popleft()]
            size_bytes = len(lines[0])
            while self._lines and (size_bytes := size_bytes + len(self._lines[0])) <= select.PIPE_BUF:
                lines.append(self._lines.popleft())
            return lines
