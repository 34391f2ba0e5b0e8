"""Finds the sockets that look open but have died, as a phone's does in a pocket, when their player is to move.

A client that checks its connection speaks within 5 s, so such a client costs one entry in a queue. Any other
is pinged, and counts as gone until it is heard again.
"""

import time
from collections import deque
from collections.abc import Callable

from runtime.tasks import Tasks
from services.process.timers import Timers

_CHECK_INTERVAL_S = 0.25

# An entry is when it falls due, since when a word is awaited, and who is told then.
_Entry = tuple[float, float, Callable[[float], None]]


class RollCall:
    def __init__(self, unread_s: Callable[[], float], timers: Timers, tasks: Tasks) -> None:
        """`unread_s` returns for how long input may have lain unread in this process."""
        self._unread_s, self._timers = unread_s, timers
        # Each queue has one length of wait, so it is in order, and needs no timer for each entry.
        self._awaiting_a_word: deque[_Entry] = deque()
        self._awaiting_a_pong: deque[_Entry] = deque()
        tasks.every(_CHECK_INTERVAL_S, self._check)

    def after_quiet(self, check: Callable[[float], None]) -> None:
        """Calls `check` once a live client should have spoken, and passes it the time of this call."""
        now_s = time.monotonic()
        self._awaiting_a_word.append((now_s + self._timers.quiet_turn_s, now_s, check))

    def after_ping(self, check: Callable[[float], None]) -> None:
        """Calls `check` once a ping sent now should have its pong, and passes it the time of this call."""
        now_s = time.monotonic()
        self._awaiting_a_pong.append((now_s + self._timers.pong_patience_s, now_s, check))

    async def _check(self) -> None:
        # Input that this process has not yet read must not pass for a client's silence.
        read_until_s = time.monotonic() - self._unread_s()
        for queue in (self._awaiting_a_word, self._awaiting_a_pong):
            while queue and queue[0][0] <= read_until_s:
                _, since_s, check = queue.popleft()
                check(since_s)
