"""The timekeeper role: deadlines, absent players, and the players of a game service that died."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial

import structlog

from clocks import Outage
from games import commands
from games.deadlines import deadline_ms
from games.errors import NoSuchGame
from runtime.tasks import in_groups
from store.fleet.heartbeats import HeartbeatLog, Heartbeats
from store.fleet.presence import Presence
from store.games.commit_loop import Games
from store.keys import partition_of
from store.players.histories import Histories
from store.transport.time import TimeBase

log = structlog.get_logger()


@dataclass(frozen=True)
class Timekeeper:
    _time: TimeBase
    _heartbeats: Heartbeats
    _presence: Presence
    _games: Games
    _histories: Histories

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
        has_games = await self._tell_games(
            player_id, commands.ReportPresence(player_id, where.seen_ms if is_away else None)
        )
        if is_away and not has_games:
            await self._presence.forget_if_away(player_id)
        return None if is_away or where.terms else where.away_at_ms

    async def sweep_dead_services(self) -> None:
        silent = [
            (beats, term, outage)
            for beats in self._heartbeats.logs.values()
            for term in beats.terms
            if (outage := beats.outage_of(term))
        ]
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
        """Ends a silent game service's term, and credits its players with the outage.

        Returns how many players the term had, or None if the service has sent a heartbeat since.
        """

        async def credit(player_id: str) -> None:
            # A game may have ended before the service was known to be dead.
            recent = await self._histories.since(player_id, outage.start_ms)
            live = await self._histories.live(player_id)  # A game of days can be near its flag too.
            await self._tell_games(player_id, commands.CreditOutage(player_id, outage), [*recent, *live])

        async def credit_and_release(player_id: str) -> None:
            await credit(player_id)
            await self._presence.release(player_id, term, outage.start_ms)

        if not await beats.end_term(term, if_silent_since_ms=outage.start_ms):
            return None
        players = await _from_each(beats.partitions, partial(self._presence.players_of, term))
        callers = await _from_each(beats.partitions, partial(self._presence.callers_of, term)) - players
        # A game on a dead shard must not keep the other players waiting. Its player stays for the next sweep.
        await _for_each(
            [*players, *callers], lambda name: (credit if name in callers else credit_and_release)(name)
        )
        await beats.forget_term(term)
        return len(players) + len(callers)

    async def _tell_games(self, player_id: str, command: commands.Command, also: Sequence[str] = ()) -> bool:
        """Commits the command to the player's live games, and to the games in `also`.

        A game of days is not even read unless it is in `also`. Returns whether the player has a live game
        that is not one of days.
        """

        async def tell(game_id: str) -> None:
            with contextlib.suppress(NoSuchGame):
                await self._games.commit(game_id, command, self._time.now_ms())

        game_ids = await self._histories.live_by_minutes(player_id)
        await _for_each(list({*game_ids, *also}), tell)
        return bool(game_ids)


async def _from_each(partitions: list[int], read: Callable[[int], Awaitable[list[str]]]) -> set[str]:
    return {name for some in await asyncio.gather(*map(read, partitions)) for name in some}


async def _for_each(names: list[str], work: Callable[[str], Awaitable[None]]) -> None:
    """Runs `work` for every name, and then raises the first failure, if there was one."""
    if failure := next(filter(None, await in_groups(names, work)), None):
        raise failure
