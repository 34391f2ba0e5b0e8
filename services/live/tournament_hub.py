"""Fan-out of a tournament's events to this process's connections.

Events go out in batches, so that a watcher costs a few writes a second however many results there are.
Pub/sub only says when to read the log, which is also read now and then in case a message was lost.
"""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass

from runtime.errors import Unavailable
from runtime.pacing import Pacer, Share
from runtime.tasks import Tasks, wait_for_event
from services.live.signals import Signals
from store.keys import partition_of
from store.tournaments.logs import Tournaments
from tournaments.state import Tournament

BATCH_INTERVAL_S = 0.25
_CHECK_INTERVAL_S = 5.0
_WATCHERS_A_TURN = 25  # Delivery then yields to the event loop.


@dataclass(eq=False)
class _Audience:
    watchers: dict[Callable[[Tournament | None], None], None]
    has_news: asyncio.Event


class TournamentHub:
    def __init__(self, pacer: Pacer, tournaments: Tournaments, tasks: Tasks, signals: Signals) -> None:
        self._pacer, self._tournaments, self._tasks, self._signals = pacer, tournaments, tasks, signals
        self._audiences: dict[str, _Audience] = {}

    def add(self, tournament_id: str, watcher: Callable[[Tournament | None], None]) -> None:
        """Calls `watcher` whenever the tournament may have changed, and with None once it is gone."""
        if (audience := self._audiences.get(tournament_id)) is None:
            audience = self._audiences[tournament_id] = _Audience({}, asyncio.Event())
            self._tasks.spawn(self._follow(tournament_id, audience))
        audience.watchers[watcher] = None

    def remove(self, tournament_id: str, watcher: Callable[[Tournament | None], None]) -> None:
        audience = self._audiences[tournament_id]
        del audience.watchers[watcher]
        if not audience.watchers:
            del self._audiences[tournament_id]
            audience.has_news.set()

    async def _follow(self, tournament_id: str, audience: _Audience) -> None:
        channel, told = self._tournaments.channel_of(tournament_id), None
        with self._signals.listening(partition_of(tournament_id), channel, lambda _: audience.has_news.set()):
            while audience.watchers:
                await wait_for_event(audience.has_news, _CHECK_INTERVAL_S)
                audience.has_news.clear()
                with contextlib.suppress(Unavailable):
                    tournament = await self._tournaments.find(tournament_id) if audience.watchers else None
                    if (cursor := tournament.cursor if tournament else "") != told:
                        told = cursor
                        await self._pacer.run(_tell(audience, tournament), Share("crowds", tournament_id))
                await asyncio.sleep(BATCH_INTERVAL_S)


async def _tell(audience: _Audience, tournament: Tournament | None) -> None:
    for count, watcher in enumerate(list(audience.watchers), 1):
        if watcher in audience.watchers:
            watcher(tournament)
        if count % _WATCHERS_A_TURN == 0:
            await asyncio.sleep(0)
