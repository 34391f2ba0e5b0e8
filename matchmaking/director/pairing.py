"""Pairing the next round, and the games that wait for no round."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol, TypeVar

from prometheus_client import Histogram

from matchmaking.director.boards import Boards
from runtime.pacing import Pacer, Share
from runtime.tasks import in_waves
from store.players.memberships import Memberships
from store.tournaments.attendance import who_is_free
from store.tournaments.logs import Tournaments
from store.transport.database import Database
from store.transport.time import TimeBase
from tournaments import entering, rounds, schedule
from tournaments.entries import WaitReason
from tournaments.pairing.crosstable import Circles, Draw
from tournaments.parts import Participant
from tournaments.state import Tournament
from tournaments.systems import has_rounds
from tournaments.systems.interface import Calculation

T = TypeVar("T")

# For this long, a round is paired again whenever somebody joins or leaves. Then its field is closed.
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
    async def answer(self, asked: Calculation[T] | T) -> T:
        """Works a calculation out away from the event loop. Anything else is the answer already."""
        ...


@dataclass(frozen=True)
class RoundPairing:
    _database: Database
    _time: TimeBase
    _pacer: Pacer
    _memberships: Memberships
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
        system, closed_s = tournament.regulations.system, math.inf
        await self._drop_the_unplayable(tournament, tournament.participants)
        while tournament := await find_if_due():
            if time.monotonic() - started_s > OPEN_FIELD_S:
                tournament = await commit(lambda now, now_ms: rounds.close_field(now, number, now_ms))
                closed_s = min(closed_s, time.monotonic())
            mates = await self._mates_in(tournament)
            if not rounds.is_next(tournament, number, self._time.now_ms()):
                break
            basis, is_last_try = rounds.basis_of(tournament), time.monotonic() - closed_s >= CLOSED_FIELD_S
            asked = rounds.draw(tournament, basis, mates)
            drawn: Draw | WaitReason | None = await self._calculator.answer(asked)
            await commit(partial(rounds.add_round, basis, drawn, is_last_try=is_last_try))
        PAIRING_SECONDS.labels(system).observe(time.monotonic() - started_s)

    async def pair_games(self, tournament: Tournament) -> None:
        """Pairs an arena's free players, or a match's next games. An arena passes over those who cannot play."""
        now_ms, started_s = self._time.now_ms(), time.monotonic()
        if not schedule.are_games_due(tournament, now_ms):
            return
        if has_rounds(tournament):
            await self._tournaments.commit(tournament.id, partial(rounds.add_games, []), by_director=True)
            return
        waiting = {player.seat.id: player for player in tournament.free_since_ms}
        free_ids = await who_is_free(self._database, waiting, now_ms) if len(waiting) > 1 else set()
        free = {waiting[player_id].key: waiting[player_id] for player_id in free_ids}
        in_order = tournament.ranking.in_order(key for key in free if key in tournament.ranking)
        for first in range(0, len(in_order) - 1, _PLAYERS_A_ROUND):
            some = [free[key] for key in in_order[first : first + _PLAYERS_A_ROUND]]
            await self._tournaments.commit(tournament.id, partial(rounds.add_games, some), by_director=True)
        if len(free) >= 2:
            PAIRING_SECONDS.labels(tournament.regulations.system).observe(time.monotonic() - started_s)

    async def _mates_in(self, tournament: Tournament) -> Circles:
        if tournament.regulations.keep_apart is None:
            return ()
        # The pairing shows who shares a group, and an organiser must not learn that of strangers.
        player_ids = [player_id for player_id, player in tournament.by_id.items() if not player.is_drafted]
        memberships = zip(player_ids, await self._memberships.of(player_ids), strict=True)
        return rounds.mates_in(tournament, {player_id: found.groups for player_id, found in memberships})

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
