"""The timekeeper role: deadlines, absent players, and the players of a game service that died."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

import structlog

from clocks import Outage
from games import commands
from games.deadlines import deadline_ms
from games.errors import NoSuchGame
from games.game import Game
from runtime.errors import Unavailable
from runtime.pacing import CATCH_UP, Pacer, Share
from runtime.tasks import all_in_waves
from store.fleet.clearance import NotCleared
from store.fleet.heartbeats import HeartbeatLog, Heartbeats
from store.fleet.presence import Presence
from store.games.commit_loop import Games
from store.games.records import Records
from store.keys import partition_of
from store.players.histories import Histories
from store.transport.time import TimeBase

log = structlog.get_logger()


@dataclass(frozen=True)
class Timekeeper:
    _time: TimeBase
    _heartbeats: Heartbeats
    _presence: Presence
    _pacer: Pacer
    _records: Records
    _games: Games
    _histories: Histories
    _credited: set[tuple[HeartbeatLog, str]] = field(default_factory=set)  # the dead terms not yet released

    async def enforce_deadline(self, game_id: str) -> int | None:
        game, _ = await self._games.commit(game_id, commands.Tick(), self._time.now_ms())
        return deadline_ms(game)

    async def check_presence(self, player_id: str) -> int | None:
        """Tells a player's games that the player has gone or is back.

        Returns when the player would count as gone, if they hold no connection but were heard from lately.
        """
        if (beats := self._heartbeats.of(partition_of(player_id))).is_failing:
            # This raises while Redis refuses writes. A player's return could not be stored then, so nobody
            # may be reported as gone.
            await beats.refresh()
        where = await self._presence.find(player_id)
        if not where.terms and where.away_at_ms <= self._time.now_ms():
            await self._presence.mark_away(player_id)
            # Presence is read again, since a return just before the mark has filed no new check.
            where = await self._presence.find(player_id)
        is_away = not where.terms and where.away_at_ms <= self._time.now_ms()
        report = commands.ReportPresence(player_id, where.seen_ms if is_away else None)

        async def tell(game_id: str) -> None:
            game = await self._commit(game_id, report)
            if is_away and game is not None and game.seat_to_move.id == player_id:
                await self._records.file_turn_notice(game, self._time.now_ms())

        # A game of days ignores its players' presence, so it is not even read.
        game_ids = await self._histories.live_by_minutes(player_id)
        await all_in_waves(game_ids, tell)
        if is_away and not game_ids:
            await self._presence.forget_if_away(player_id)
        return None if is_away or where.terms else where.away_at_ms

    async def sweep_dead_services(self) -> None:
        silent = [
            (beats, term, outage)
            for beats in self._heartbeats.logs.values()
            for term in beats.terms
            if (outage := beats.outage_of(term))
        ]
        self._credited.intersection_update((beats, term) for beats, term, _ in silent)
        # Every sweep is awaited even if one fails, so that two calls of this method never overlap.
        results = await asyncio.gather(*(self._sweep(*each) for each in silent), return_exceptions=True)
        # The results are added up by term, since in a Cluster each partition reports the same term.
        gone: dict[str, tuple[int, int]] = {}
        for (_, term, outage), result in zip(silent, results, strict=True):
            if isinstance(result, int):
                gone[term] = (outage.start_ms, gone.get(term, (0, 0))[1] + result)
        for term, (last_heard_ms, players) in gone.items():
            log.warning("game_service_gone", term=term, last_heard_ms=last_heard_ms, players=players)
        if failure := next((result for result in results if isinstance(result, BaseException)), None):
            raise failure

    async def _sweep(self, beats: HeartbeatLog, term: str, outage: Outage) -> int | None:
        """Ends a silent game service's term and credits its players. Returns how many it had, the first time.

        The players stay on the term's lists, and so count as present, for as long as they may come back.
        """
        if (beats, term) not in self._credited:
            if not await beats.end_term(term, if_silent_since_ms=outage.start_ms):
                return None  # The service has sent a heartbeat since.
            players = await _from_each(beats.partitions, partial(self._presence.players_of, term))
            players |= await _from_each(beats.partitions, partial(self._presence.callers_of, term))
            if not self._was_an_outage_for_all(outage):
                await self._in_turns(players, partial(self._credit, outage))
            self._credited.add((beats, term))
            return len(players)
        if not self._may_come_back(beats, outage):
            players = await _from_each(beats.partitions, partial(self._presence.players_of, term))
            await self._in_turns(players, lambda name: self._presence.release(name, term, outage.start_ms))
            await beats.forget_term(term)
        return None

    def _may_come_back(self, beats: HeartbeatLog, outage: Outage) -> bool:
        """Whether a dead service's players are still awaited. A further outage can have kept them out."""
        awaited = self._heartbeats.returns.awaited_at(self._time.now_ms())
        return not beats.live_terms() or any(one.start_ms <= outage.returns_until_ms for one in awaited)

    def _was_an_outage_for_all(self, outage: Outage) -> bool:
        """Whether an outage of all services covers this one. Each game books that credit when it is read."""
        return all(
            any(one.start_ms <= outage.start_ms and outage.end_ms <= one.end_ms for one in beats.outages)
            for beats in self._heartbeats.logs.values()
        )

    async def _credit(self, outage: Outage, player_id: str) -> None:
        # A game may have ended before the service was known to be dead.
        recent = await self._histories.since(player_id, outage.start_ms)
        live = await self._histories.live(player_id)  # A game of days can be near its flag too.
        failure = None
        for game_id in {*recent, *live}:
            try:
                await self._commit(game_id, commands.CreditOutage(player_id, outage))
            except NotCleared:
                pass  # The referee gives this credit itself, before it lets the flag fall.
            except Unavailable as error:
                failure = error  # A game on a dead shard must not keep the player's other games waiting.
        if failure is not None:
            raise failure

    async def _in_turns(self, player_ids: set[str], work: Callable[[str], Awaitable[None]]) -> None:
        """The work is paced, so that players who are waiting to be let in come first."""
        share = Share(CATCH_UP)
        await all_in_waves(list(player_ids), lambda player_id: self._pacer.run(work(player_id), share))

    async def _commit(self, game_id: str, command: commands.Command) -> Game | None:
        with contextlib.suppress(NoSuchGame):
            return (await self._games.commit(game_id, command, self._time.now_ms()))[0]
        return None


async def _from_each(partitions: list[int], read: Callable[[int], Awaitable[list[str]]]) -> set[str]:
    return {name for some in await asyncio.gather(*map(read, partitions)) for name in some}
