"""Takes a tournament one step further, and says when to look at it again.

The director acts only on what is stored, and every step is safe to repeat. So any number of directors may
run, and each may die or freeze at any point.
"""

import contextlib
from collections.abc import Sequence

import structlog
from cachetools import LRUCache
from prometheus_client import Counter

from clocks import HEARTBEAT_INTERVAL_MS, OUTAGE_GAP_MS
from matchmaking.director.boards import Boards
from matchmaking.director.pairing import Calculator, RoundPairing
from matchmaking.director.results import Results, known_outages
from runtime.pacing import Pacer, Share
from store.fleet.heartbeats import Heartbeats
from store.keys import partition_of
from store.tournaments.lists import TournamentLists
from store.tournaments.logs import Tournaments
from store.transport.time import TimeBase
from tournaments import entries, schedule
from tournaments.card import card_of
from tournaments.entries import Entry
from tournaments.results import extend
from tournaments.state import NoSuchTournament, Tournament
from tournaments.systems import has_rounds, system_of
from tournaments.table import placings_of

PAIRING_INTERVAL_MS = 1_000  # how often an arena, or a match that waits for its players, is looked at
LOOK_INTERVAL_MS = 3_000  # how often the boards in play are checked for games that have ended
_LOOK_INTERVAL_BY_DAYS_MS = 60_000
_LISTING_INTERVAL_MS = 10_000
_RETRY_MS = 250
_MOST_REMEMBERED = 10_000

ENDED = Counter("arbiter_tournaments_ended_total", "Tournaments that have ended", ["system", "reason"])
log = structlog.get_logger()


class Director:
    def __init__(
        self,
        time: TimeBase,
        heartbeats: Heartbeats,
        pacer: Pacer,
        tournaments: Tournaments,
        tournament_lists: TournamentLists,
        calculator: Calculator,
        boards: Boards,
        round_pairing: RoundPairing,
        results: Results,
    ) -> None:
        self._time, self._heartbeats, self._pacer = time, heartbeats, pacer
        self._tournaments, self._tournament_lists = tournaments, tournament_lists
        self._calculator, self._round_pairing = calculator, round_pairing
        self._boards, self._results = boards, results
        # When each tournament's boards were last checked, and when it was last listed. Both only save work.
        self._looked_ms: LRUCache[str, int] = LRUCache(_MOST_REMEMBERED)
        self._listed_ms: LRUCache[str, int] = LRUCache(_MOST_REMEMBERED)

    async def direct(self, tournament_id: str) -> int | None:
        """Handles `tournament` work. Returns when to look at the tournament again, if ever."""
        async with self._tournaments.lock("direct", tournament_id):
            with contextlib.suppress(NoSuchTournament):
                return await self._pacer.run(self._direct(tournament_id), Share("tournaments", tournament_id))
        return None

    async def _direct(self, tournament_id: str) -> int | None:
        tournament = await self._tournaments.get(tournament_id)
        await self._tend_games(tournament)
        wait_until_ms = None if tournament.is_over else await self._go_on(tournament)
        if schedule.awaits_conclusion(tournament):
            await self._conclude(tournament)
        # If a failover or a restore has rewound Redis meanwhile, the director starts again at once.
        if await self._tournaments.get(tournament_id) is not tournament:
            return self._time.now_ms()
        await self._keep_listed(tournament)
        if tournament.is_at_rest:
            await self._tournaments.put_to_rest(tournament)
            return None
        return wait_until_ms or self._next_visit_ms(tournament)

    async def _tend_games(self, tournament: Tournament) -> None:
        now_ms = self._time.now_ms()
        await self._boards.start_rounds(tournament)
        is_urgent = bool(tournament.adjudicated) or _is_due(tournament, now_ms) or tournament.is_over
        await self._boards.end_adjudicated(tournament)
        if is_urgent or now_ms - self._looked_ms.get(tournament.id, 0) >= LOOK_INTERVAL_MS:
            await self._results.look_at_boards(tournament, list(tournament.in_play.values()))
            self._looked_ms[tournament.id] = now_ms

    async def _go_on(self, tournament: Tournament) -> int | None:
        """Starts the tournament, pairs its next round or ends it, whichever is due.

        Returns when to try again if an outage keeps players from being served, and otherwise None.
        """
        now_ms = self._time.now_ms()
        is_on = _is_timed(tournament) or schedule.are_games_due(tournament, now_ms)
        if not (is_on or _is_due(tournament, now_ms) or schedule.is_round_due(tournament, now_ms)):
            return None
        beats = self._heartbeats.of(partition_of(tournament.id))
        await beats.refresh()
        if now_ms - beats.last_ms > OUTAGE_GAP_MS:
            return now_ms + HEARTBEAT_INTERVAL_MS
        outages = known_outages(self._heartbeats)
        known_ms = self._known_until_ms(tournament) if _is_due(tournament, now_ms) else 0

        def pass_time(now: Tournament, now_ms: int) -> Sequence[Entry]:
            is_due = now.ends_ms is None or _is_due(now, known_ms)
            return extend(now, outages, now_ms) or (schedule.expire(now, now_ms) if is_due else [])

        if tournament.status == "created":
            await self._boards.retake_seats(tournament)
        if pass_time(tournament, max(now_ms, tournament.at_ms)):
            await self._tournaments.commit(tournament.id, pass_time, by_director=True)
        if (free_until_ms := max((outage.free_until_ms for outage in outages), default=0)) > now_ms:
            return free_until_ms  # Players are still reconnecting.
        if schedule.are_games_due(tournament, self._time.now_ms()):
            await self._round_pairing.pair_games(tournament)
            await self._boards.start_rounds(tournament)
        elif schedule.is_round_due(tournament, self._time.now_ms()):
            await self._tournaments.file_once(
                "round", tournament.id, f"{tournament.id} {tournament.round + 1}"
            )
        return None

    def _known_until_ms(self, tournament: Tournament) -> int:
        """Returns the time up to which every result and every outage is known.

        An arena ends only when this has passed its end. In a Cluster its games lie on many partitions, and
        each partition's outage is on record only once that partition has had another heartbeat.
        """
        ids = [tournament.id, *map(tournament.game_id_of, tournament.in_play.values())]
        beats_ms = (self._heartbeats.of(partition_of(one)).last_ms for one in ids)
        return min(self._looked_ms.get(tournament.id, 0), *beats_ms)

    async def _conclude(self, tournament: Tournament) -> None:
        cursor, is_first = tournament.cursor, not tournament.has_concluded
        ranked = await self._calculator.answer(system_of(tournament).rank(tournament))

        def conclude(now: Tournament, now_ms: int) -> list[Entry]:
            is_due = (ranked is None or now.cursor == cursor) and schedule.awaits_conclusion(now)
            return (
                [entries.Concluded(now_ms, placings_of(now, ranked), now.annuls_no_shows)] if is_due else []
            )

        await self._tournaments.commit(tournament.id, conclude, by_director=True)
        if is_first and tournament.has_concluded:
            ENDED.labels(tournament.regulations.system, tournament.reason).inc()
            log.info("tournament_ended", tournament_id=tournament.id, reason=tournament.reason)

    async def _keep_listed(self, tournament: Tournament) -> None:
        """Files the tournament in the lists, after a restore or in case the process that changed it died."""
        now_ms = self._time.now_ms()
        is_visited_often = schedule.are_games_due(tournament, now_ms) or bool(tournament.in_play)
        is_visited_often |= schedule.is_round_due(tournament, now_ms)
        if not is_visited_often or now_ms - self._listed_ms.get(tournament.id, 0) >= _LISTING_INTERVAL_MS:
            await self._tournament_lists.file(card_of(tournament, now_ms))
            self._listed_ms[tournament.id] = now_ms

    def _next_visit_ms(self, tournament: Tournament) -> int:
        now_ms, control = self._time.now_ms(), tournament.regulations.settings.time_control
        if tournament.unstarted_rounds or schedule.awaits_conclusion(tournament):
            return now_ms
        visits_ms = [schedule.deadline_ms(tournament), schedule.next_round_ms(tournament)]
        if _is_timed(tournament) or schedule.are_games_due(tournament, now_ms):
            visits_ms.append(now_ms + PAIRING_INTERVAL_MS)
        if tournament.in_play:
            visits_ms.append(
                now_ms + (_LOOK_INTERVAL_BY_DAYS_MS if control and control.days else LOOK_INTERVAL_MS)
            )
        # A step that is overdue is waiting for a heartbeat or for a pairing, so it is soon tried again.
        return min(
            at_ms if at_ms > now_ms else now_ms + _RETRY_MS for at_ms in visits_ms if at_ms is not None
        )


def _is_due(tournament: Tournament, now_ms: int) -> bool:
    deadline_ms = schedule.deadline_ms(tournament)
    return deadline_ms is not None and deadline_ms <= now_ms


def _is_timed(tournament: Tournament) -> bool:
    return tournament.status == "running" and not has_rounds(tournament)
