"""Bringing the ends of games into their tournament."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field

from prometheus_client import Counter, Histogram

from clocks import Outage
from games.errors import NoSuchGame
from games.game import Game
from matchmaking.director.boards import for_each_board, start_games
from store.keys import partition_of
from store.store import Store
from store.tournaments.live_games import which_are_live
from tournaments.entries import Entry, GameEnded
from tournaments.results import count_games
from tournaments.state import Board, NoSuchTournament, Tournament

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
    def __init__(self, store: Store) -> None:
        self._store = store
        self._next_batches: dict[str, _Batch] = {}  # by tournament

    async def count(self, game_id: str) -> None:
        """The work that follows from settling. Results that arrive during one commit share the next."""
        game = await self._store.games.get(game_id)
        if (place := game.setup.tournament) is None:
            return
        batch = self._next_batches.setdefault(place.id, _Batch())
        batch.games.append(game)
        async with self._store.tournaments.lock("results", place.id):
            if self._next_batches.get(place.id) is batch:
                del self._next_batches[place.id]
            if not batch.is_counted:
                with contextlib.suppress(NoSuchTournament):
                    await count_results(self._store, place.id, batch.games)
                batch.is_counted = True


async def count_results(
    store: Store, tournament_id: str, games: Sequence[Game], *, by_director: bool = False
) -> int:
    """Returns how many were new."""
    tournament = await store.tournaments.get(tournament_id)
    if (
        tournament.ends_ms is not None
        and store.time.now_ms() >= tournament.ends_ms
        and not tournament.is_over
    ):
        await store.heartbeats.of(partition_of(tournament_id)).refresh()  # an outage may have moved the end
    new: list[Entry] = []

    def count(now: Tournament, now_ms: int) -> list[Entry]:
        new[:] = count_games(now, games, known_outages(store) if now.is_arena else (), now_ms)
        return new

    await store.tournaments.commit(tournament_id, count, by_director=by_director)
    ended = {
        (entry.round, entry.board) for entry in new if isinstance(entry, GameEnded) and not entry.corrections
    }
    for game in games:
        if (place := game.setup.tournament) and (place.round, place.board) in ended:
            RESULT_SECONDS.observe(max(0, store.time.now_ms() - (game.finished_ms or 0)) / 1000)
    return len(ended)


async def look_at_boards(
    store: Store, tournament: Tournament, boards: Sequence[Board], *, by_director: bool = True
) -> None:
    """The safety net: counts the games that have ended, whether or not any news of that comes."""
    boards = [board for board in boards if board.round not in tournament.unstarted_rounds]
    live = await which_are_live(store.database, map(tournament.game_id_of, boards))
    ended: list[Game] = []
    lost: list[Board] = []

    async def read(store: Store, tournament: Tournament, board: Board) -> None:
        try:
            # Durably, or a failover could take back an ending that has been counted.
            game, _ = await store.records.load(tournament.game_id_of(board), durable=True)
        except NoSuchGame:
            lost.append(board)
        else:
            if game.outcome is not None:
                ended.append(game)

    await for_each_board(
        store, tournament, [one for one in boards if tournament.game_id_of(one) not in live], read
    )
    if ended:
        FOUND.inc(await count_results(store, tournament.id, ended, by_director=by_director))
    if by_director:
        await start_games(
            store, tournament, lost
        )  # as after a Redis that had no replica lost its last writes


def known_outages(store: Store) -> list[Outage]:
    """On any shard, since an arena's games are on all of them."""
    outages = {outage for beats in store.heartbeats.logs.values() for outage in beats.outages}
    return sorted(outages, key=lambda outage: outage.start_ms)
