"""Tells this process's connections when a public list that they watch has changed.

Each of them then reads the list, so they are told at most once in `INTERVAL_S`, however much has changed.
"""

import asyncio
from collections.abc import Callable, Collection
from typing import get_args

from runtime.pacing import Pacer, Share
from runtime.tasks import Tasks, in_slices
from services.live.signals import Signals
from store.keys import LOBBY
from store.lobby.list_news import ListName, ListNews

INTERVAL_S = 5.0
_WATCHERS_A_TURN = 50  # Delivery then yields to the event loop.

Watcher = Callable[[ListName], None]


class ListHub:
    def __init__(self, pacer: Pacer, news: ListNews, tasks: Tasks, signals: Signals) -> None:
        self._pacer, self._news, self._tasks, self._signals = pacer, news, tasks, signals
        self._watchers: dict[Watcher, Collection[ListName]] = {}
        self._changed: set[ListName] = set()
        self._telling: asyncio.Task[None] | None = None

    def watch(self, watcher: Watcher, names: Collection[ListName]) -> None:
        """Replaces the lists that the watcher watches. The hub listens to Redis only while it has a watcher."""
        was_listening = bool(self._watchers)
        self._watchers.pop(watcher, None)
        if names:
            self._watchers[watcher] = names
        if self._watchers and not was_listening:
            self._signals.add(LOBBY, self._news.channel, self._receive)
        elif was_listening and not self._watchers:
            self._signals.remove(self._news.channel, self._receive)

    def _receive(self, payload: bytes | None) -> None:
        self._changed.update(name for name in get_args(ListName) if payload in (None, name.encode()))
        if self._telling is None:
            self._telling = self._tasks.spawn(self._pacer.run(self._tell_all(), Share("crowds", "lists")))

    async def _tell_all(self) -> None:
        try:
            while self._changed:
                changed, self._changed = self._changed, set()
                due = [
                    (tell, name)
                    for tell, names in self._watchers.items()
                    for name in changed
                    if name in names
                ]
                await in_slices(due, lambda one: one[0](one[1]), _WATCHERS_A_TURN)
                await asyncio.sleep(INTERVAL_S)
        finally:
            self._telling = None
