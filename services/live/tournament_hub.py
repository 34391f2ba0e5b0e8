"""Fan-out of a tournament's events to this process's connections.

Events go out in batches, so that a watcher costs a few writes a second however many results there are.
Pub/sub only says when to read the log, which is also read now and then in case a message was lost.

In a large field both the events and the watchers are many, so sending each to each would grow as the square of
the field. A crowd therefore hears routine news less often the larger it is, and as one snapshot. News that
names a watcher, or that is for everybody, is still sent at once.
"""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable, Collection, Set
from dataclasses import dataclass, field

from runtime.errors import Unavailable
from runtime.pacing import Pacer, Share
from runtime.tasks import Tasks, in_slices, wait_for_event
from services.live.signals import Signals
from store.keys import partition_of
from store.tournaments.logs import Tournaments
from tournaments.events import logged_since, players_concerned
from tournaments.state import Logged, Tournament

BATCH_INTERVAL_S = 0.25
CROWD = 50  # More watchers of one tournament than this are a crowd.
_MOST_EVENTS_FOR_A_CROWD = 4  # A snapshot is about as large as this many events.
_CHECK_INTERVAL_S = 5.0
_WATCHERS_A_TURN = 25  # Delivery then yields to the event loop.

Watcher = Callable[[Tournament | None], None]
# This is given a tournament and its watchers' ids, and returns those who may no longer see it.
ShutOut = Callable[[Tournament, Collection[str | None]], Awaitable[Set[str | None]]]


@dataclass(eq=False)
class _Audience:
    watchers: dict[Watcher, str | None] = field(default_factory=dict)  # each with its player's id
    has_news: asyncio.Event = field(default_factory=asyncio.Event)
    read_cursor: str | None = None  # how far the log has been looked through for prompt news
    told_cursor: str | None = None  # how far every watcher has been told
    told_s: float = 0.0

    @property
    def routine_due_s(self) -> float:
        """The interval grows with the crowd, so that any crowd costs as many writes as `CROWD` watchers."""
        return self.told_s + BATCH_INTERVAL_S * len(self.watchers) / CROWD


class TournamentHub:
    def __init__(
        self, pacer: Pacer, tournaments: Tournaments, tasks: Tasks, signals: Signals, shut_out: ShutOut
    ) -> None:
        self._pacer, self._tournaments, self._tasks, self._signals = pacer, tournaments, tasks, signals
        self._shut_out = shut_out
        self._audiences: dict[str, _Audience] = {}

    def add(self, tournament_id: str, watcher: Watcher, player_id: str | None) -> None:
        """Calls `watcher` when it should be sent what has changed, or with None if there is nothing to see."""
        if (audience := self._audiences.get(tournament_id)) is None:
            audience = self._audiences[tournament_id] = _Audience()
            self._tasks.spawn(self._follow(tournament_id, audience))
        audience.watchers[watcher] = player_id

    def remove(self, tournament_id: str, watcher: Watcher) -> None:
        audience = self._audiences[tournament_id]
        del audience.watchers[watcher]
        if not audience.watchers:
            del self._audiences[tournament_id]
            audience.has_news.set()

    def wants_snapshot(self, tournament_id: str, missed: Collection[Logged]) -> bool:
        """Whether a watcher is to get a snapshot in place of these events, as one of a crowd."""
        audience = self._audiences.get(tournament_id)
        return (
            audience is not None and len(audience.watchers) > CROWD and len(missed) > _MOST_EVENTS_FOR_A_CROWD
        )

    async def _follow(self, tournament_id: str, audience: _Audience) -> None:
        channel = self._tournaments.channel_of(tournament_id)
        with self._signals.listening(partition_of(tournament_id), channel, lambda _: audience.has_news.set()):
            while audience.watchers:
                is_behind = audience.read_cursor != audience.told_cursor
                wait_s = audience.routine_due_s - time.monotonic() if is_behind else _CHECK_INTERVAL_S
                await wait_for_event(audience.has_news, min(wait_s, _CHECK_INTERVAL_S))
                audience.has_news.clear()
                with contextlib.suppress(Unavailable):
                    tournament = await self._tournaments.find(tournament_id) if audience.watchers else None
                    await self._pacer.run(
                        self._check_and_tell(audience, tournament), Share("crowds", tournament_id)
                    )
                await asyncio.sleep(BATCH_INTERVAL_S)

    async def _check_and_tell(self, audience: _Audience, tournament: Tournament | None) -> None:
        if tournament is not None and (
            shut_out := await self._shut_out(tournament, audience.watchers.values())
        ):
            for watcher in [one for one, player_id in audience.watchers.items() if player_id in shut_out]:
                watcher(None)
        await _tell(audience, tournament)


async def _tell(audience: _Audience, tournament: Tournament | None) -> None:
    cursor = tournament.cursor if tournament else ""
    if cursor == audience.told_cursor:
        return
    named = None
    if (
        tournament is not None
        and len(audience.watchers) > CROWD
        and time.monotonic() < audience.routine_due_s
    ):
        named = await _players_named(tournament, audience.read_cursor)
    audience.read_cursor = cursor
    if named is None:
        audience.told_cursor, audience.told_s = cursor, time.monotonic()
    due = [watcher for watcher, player_id in audience.watchers.items() if named is None or player_id in named]
    for count, watcher in enumerate(due, 1):
        if watcher in audience.watchers:
            watcher(tournament)
        if count % _WATCHERS_A_TURN == 0:
            await asyncio.sleep(0)


async def _players_named(tournament: Tournament, since: str | None) -> set[str] | None:
    """Returns the players whom the entries after `since` name, or None if everybody must be told."""
    if (missed := logged_since(tournament, since)) is None:
        return None
    concerned = await in_slices(missed, lambda logged: players_concerned(tournament, logged), 100)
    return None if None in concerned else {player_id for some in concerned for player_id in some or ()}
