"""Pairing the next round, in each of the three systems."""

import math
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from prometheus_client import Histogram

from matchmaking.director.boards import Boards
from runtime.pacing import Pacer, Share
from runtime.tasks import in_waves
from store.tournaments.attendance import who_is_free
from store.tournaments.logs import Tournaments
from store.transport.database import Database
from store.transport.time import TimeBase
from tournaments import entering, rounds, schedule
from tournaments.state import Participant, Tournament
from tournaments.systems.crosstable import Board, Crosstable, Standing

# For this long, a Swiss round is paired again whenever somebody joins or leaves. Then its field is closed.
OPEN_FIELD_S = 3.0
# For this long after the field has closed, the round is still paired again when a player leaves, since their
# opponent would otherwise get a free point.
CLOSED_FIELD_S = 30.0
# An arena pairs this many players in one step, since pairing thousands would hold up moves.
_PLAYERS_A_ROUND = 200

PAIRING_SECONDS = Histogram(
    "arbiter_tournament_pairing_seconds",
    "The time that it took to pair a round",
    ["system"],
    buckets=(0.01, 0.1, 0.5, 1, 2.5, 5, 10, 30, 60),
)


class Calculator(Protocol):
    """Does the work of `systems.swiss` and `systems.standings` away from the event loop."""

    async def pair(self, table: Crosstable, present: Collection[str]) -> Sequence[Board] | None: ...

    async def rank(self, table: Crosstable, tiebreaks: Sequence[str]) -> list[Standing]: ...


@dataclass(frozen=True)
class RoundPairing:
    _database: Database
    _time: TimeBase
    _pacer: Pacer
    _tournaments: Tournaments
    _calculator: Calculator
    _boards: Boards

    async def pair_round(self, subject: str) -> None:
        """Handles `round` work, whose subject is a tournament's id and a round's number.

        Pairing is a kind of due work of its own, since a change to the tournament ends the lease on its
        `tournament` work.
        """
        tournament_id, number = subject.split()[0], int(subject.split()[1])
        started_s, commit = time.monotonic(), partial(self._tournaments.commit, tournament_id)

        async def find_if_due() -> Tournament | None:
            found = await self._tournaments.find(tournament_id)
            return found if found and rounds.is_next(found, number, self._time.now_ms()) else None

        if (tournament := await find_if_due()) is None:
            return
        system = tournament.regulations.system
        await self._drop_the_unplayable(tournament, tournament.participants)
        if system == "round_robin":
            await commit(lambda now, now_ms: rounds.add_round_robin_round(now, number, now_ms))
        closed_s = math.inf
        while system == "swiss" and (tournament := await find_if_due()):
            if time.monotonic() - started_s > OPEN_FIELD_S:
                tournament = await commit(lambda now, now_ms: rounds.close_field(now, number, now_ms))
                closed_s = min(closed_s, time.monotonic())
            field, is_last_try = rounds.field_of(tournament), time.monotonic() - closed_s >= CLOSED_FIELD_S
            boards = await self._calculator.pair(field.table, field.present)
            await commit(partial(rounds.add_swiss_round, field, boards, is_last_try=is_last_try))
        PAIRING_SECONDS.labels(system).observe(time.monotonic() - started_s)

    async def pair_arena(self, tournament: Tournament) -> None:
        """Pairs an arena's free players. Absent players are passed over, so that they hold nobody up."""
        now_ms, started_s = self._time.now_ms(), time.monotonic()
        if not schedule.arena_is_open(tournament, now_ms) or len(tournament.free_since_ms) < 2:
            return
        free = {player.seat.id: player for player in tournament.free_since_ms}
        present = {free[name].key: free[name] for name in await who_is_free(self._database, free, now_ms)}
        in_order = tournament.ranking.in_order(key for key in present if key in tournament.ranking)
        for first in range(0, len(in_order) - 1, _PLAYERS_A_ROUND):
            some = [present[key] for key in in_order[first : first + _PLAYERS_A_ROUND]]
            await self._tournaments.commit(
                tournament.id, partial(rounds.add_arena_round, some), by_director=True
            )
        if len(present) >= 2:
            PAIRING_SECONDS.labels("arena").observe(time.monotonic() - started_s)

    async def _drop_the_unplayable(self, tournament: Tournament, players: Sequence[Participant]) -> None:
        """Withdraws the players who may no longer play.

        A ban or a deletion withdraws its player by itself. This catches a withdrawal that a crash cut short,
        and a player who has become a bot.
        """
        gone, share = list[str](), Share("tournaments", tournament.id)

        async def check(player: Participant) -> None:
            if player.attendance == "active" and await self._boards.find_playable(tournament, player) is None:
                gone.append(player.seat.id)

        await in_waves(players, lambda player: self._pacer.run(check(player), share))
        if gone:
            await self._tournaments.commit(
                tournament.id, lambda now, now_ms: entering.drop(now, gone, now_ms)
            )
