"""Counting finished games in their tournament."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from prometheus_client import Counter, Histogram

from clocks import Outage
from games.errors import NoSuchGame
from games.game import Game
from matchmaking.director.boards import Boards
from store.fleet.heartbeats import Heartbeats
from store.games.commit_loop import Games
from store.games.records import Records
from store.keys import partition_of
from store.tournaments.live_games import which_are_live
from store.tournaments.logs import Tournaments
from store.transport.database import Database
from store.transport.time import TimeBase
from tournaments.entries import Entry, GameEnded
from tournaments.parts import Board
from tournaments.results import count_games
from tournaments.state import NoSuchTournament, Tournament

RESULT_SECONDS = Histogram(
    "arbiter_tournament_result_seconds",
    "From the end of a tournament's game until its result is in the standings",
    buckets=(0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 30),
)
FOUND = Counter(
    "arbiter_tournament_results_found_total", "Results that the director found before it was told of them"
)


@dataclass
class _Batch:
    games: list[Game] = field(default_factory=list)
    is_counted: bool = False


class Results:
    def __init__(
        self,
        database: Database,
        time: TimeBase,
        heartbeats: Heartbeats,
        records: Records,
        games: Games,
        tournaments: Tournaments,
        boards: Boards,
    ) -> None:
        self._database, self._time, self._heartbeats = database, time, heartbeats
        self._records, self._games = records, games
        self._tournaments, self._boards = tournaments, boards
        self._next_batches: dict[str, _Batch] = {}  # by tournament

    async def count(self, game_id: str) -> None:
        """Handles a settled game's `result` work. Results that arrive during one commit share the next."""
        game = await self._games.get(game_id)
        if (place := game.setup.tournament) is None:
            return
        batch = self._next_batches.setdefault(place.id, _Batch())
        batch.games.append(game)
        async with self._tournaments.lock("results", place.id):
            if self._next_batches.get(place.id) is batch:
                del self._next_batches[place.id]
            if not batch.is_counted:
                with contextlib.suppress(NoSuchTournament):
                    await self.count_results(place.id, batch.games)
                batch.is_counted = True

    async def count_results(
        self, tournament_id: str, games: Sequence[Game], *, by_director: bool = False
    ) -> int:
        """Records the games' results in the tournament, and returns how many of them were new."""
        tournament = await self._tournaments.get(tournament_id)
        is_time_up = tournament.ends_ms is not None and self._time.now_ms() >= tournament.ends_ms
        if is_time_up and not tournament.is_over:
            # The heartbeats may show an outage, which moves the tournament's end.
            await self._heartbeats.of(partition_of(tournament_id)).refresh()
        new: list[Entry] = []

        def count(now: Tournament, now_ms: int) -> list[Entry]:
            new[:] = count_games(now, games, known_outages(self._heartbeats) if now.ends_ms else (), now_ms)
            return new

        await self._tournaments.commit(tournament_id, count, by_director=by_director)
        ended = {
            (entry.round, entry.board)
            for entry in new
            if isinstance(entry, GameEnded) and not entry.corrections
        }
        for game in games:
            if (place := game.setup.tournament) and (place.round, place.board) in ended:
                RESULT_SECONDS.observe(max(0, self._time.now_ms() - (game.finished_ms or 0)) / 1000)
        return len(ended)

    async def look_at_boards(
        self, tournament: Tournament, boards: Sequence[Board], *, by_director: bool = True
    ) -> None:
        """Counts the games on these boards that have ended, in case their `result` work is late or lost."""
        boards = [board for board in boards if tournament.has_started(board)]
        live = await which_are_live(self._database, map(tournament.game_id_of, boards))
        ended: list[Game] = []
        lost: list[Board] = []

        async def read(tournament: Tournament, board: Board) -> None:
            try:
                # The read is durable, or a failover could take back an ending that has been counted.
                game, _ = await self._records.load(tournament.game_id_of(board), durable=True)
            except NoSuchGame:
                lost.append(board)
            else:
                if game.outcome is not None:
                    ended.append(game)

        await self._boards.for_each_board(
            tournament, [one for one in boards if tournament.game_id_of(one) not in live], read
        )
        if ended:
            FOUND.inc(await self.count_results(tournament.id, ended, by_director=by_director))
        if by_director:
            # A game is missing if a Redis without a replica has lost its last writes.
            await self._boards.start_games(tournament, lost)


def known_outages(heartbeats: Heartbeats) -> list[Outage]:
    """Returns the outages of every shard, oldest first, since an arena's games lie on all shards."""
    outages = {outage for beats in heartbeats.logs.values() for outage in beats.outages}
    return sorted(outages, key=lambda outage: outage.start_ms)
