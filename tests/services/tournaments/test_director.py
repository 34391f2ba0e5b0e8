"""The director's steps, taken by hand on a real Redis, with the faults between them."""

import asyncio

import pytest

from clocks import GRACE_MS
from games.deadlines import abort_at_ms
from games.errors import Refusal
from matchmaking.director import pairing
from matchmaking.start import Starter
from runtime.errors import Unavailable
from services.actions import tournaments
from services.background import start_director
from services.wiring import Actions
from store.fleet.formats import FORMAT
from store.keys import partition_of
from store.store import open_store
from tests.support.clients import eventually
from tests.support.directing import direct, enter, pair_round, play_round, started
from tests.support.operating import new_prefix
from tests.support.parts import start_beating
from tests.tournaments.hall import InProcess


@pytest.fixture
async def stores(shared_redis):
    """Two processes."""
    prefix = new_prefix()
    async with open_store(shared_redis.url, prefix) as one, open_store(shared_redis.url, prefix) as other:
        for store in (one, other):
            await store.roster.raise_format(FORMAT)
        await start_beating(one)
        yield one, other


async def games_of(store, tournament):
    return [await store.histories.live(player_id) for player_id in tournament.by_id]


async def test_a_director_that_dies_half_way_leaves_one_game_a_board(stores, monkeypatch):
    one, other = stores
    tournament = await started(one, 8)
    await asyncio.gather(*(pair_round(store, tournament, 1) for store in stores))
    start_between, lives = Starter.start_between, iter([True, True])

    async def start_or_die(*arguments, **options):
        if not next(lives, False):
            raise Unavailable("killed")
        return await start_between(*arguments, **options)

    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(Starter, "start_between", start_or_die)
        await direct(one, tournament)
    assert sum(map(len, await games_of(one, tournament))) == 4
    await asyncio.gather(direct(one, tournament), direct(other, tournament))
    assert [len(games) for games in await games_of(one, tournament)] == [1] * 8
    assert (await other.tournaments.get(tournament.id)).round == 1


async def test_a_player_is_told_of_their_game_while_the_director_is_dead_half_way(stores, monkeypatch):
    store = stores[0]
    tournament = await started(store, 4)
    await pair_round(store, tournament, 1)
    first, second = tournament.rounds[0].boards
    await Actions(store).boards.start_games(tournament, [first])
    assert await Actions(store).organising.when_seated(tournament, first.white.seat.id) == (tournament, True)
    monkeypatch.setattr(tournaments, "_START_PATIENCE_S", 0.05)
    assert await Actions(store).organising.when_seated(tournament, second.white.seat.id) == (
        tournament,
        False,
    )


async def test_the_time_for_a_first_move_waits_while_a_player_cannot_be_told(stores, monkeypatch):
    store = stores[0]
    tournament = await started(store, 2, first_move_ms=4_000)
    await pair_round(store, tournament, 1)

    async def on_a_dead_shard(player_id, game):
        raise Unavailable("down")

    monkeypatch.setattr(store.histories, "enter", on_a_dead_shard)
    await direct(store, tournament)
    game_id, tried_ms = tournament.game_id_of(tournament.rounds[0].boards[0]), store.time.now_ms()
    with pytest.raises(Unavailable):
        await Actions(store).announcer.announce_late(game_id)
    assert abort_at_ms(await store.games.get(game_id)) >= tried_ms + GRACE_MS + 4_000


async def test_a_round_closes_though_the_news_of_its_games_is_lost_and_counts_it_once_if_it_comes(stores):
    one, other = stores
    tournament = await started(one, 4, rounds=1)
    game_ids = await play_round(one, tournament)
    await direct(one, tournament)
    assert (tournament.status, tournament.reason) == ("finished", "completed")
    assert sum(placing.points for placing in tournament.placings) == 2

    seq = tournament.seq
    await asyncio.gather(*(Actions(store).results.count(game_id) for game_id in game_ids for store in stores))
    assert (await other.tournaments.get(tournament.id)).seq == seq


async def test_a_board_whose_game_was_lost_gets_it_again(stores):
    store = stores[0]
    tournament = await started(store, 2)
    await pair_round(store, tournament, 1)
    await direct(store, tournament)
    game_id = tournament.game_id_of(tournament.rounds[0].boards[0])
    partition, keys = partition_of(game_id), store.database.keys
    await store.database.call(
        partition, "DEL", keys.game(partition, game_id), keys.due(partition, "deadline")
    )
    await direct(store, tournament)
    assert (await store.games.get(game_id)).outcome is None


async def test_a_slow_pairing_keeps_its_lease_and_is_not_starved_by_entries(stores, monkeypatch):
    one, other = stores
    monkeypatch.setattr(pairing, "OPEN_FIELD_S", 0.2)
    tournament, asked = await started(one, 4), []

    class Overtaken(InProcess):
        at_once = 0

        async def answer(self, asked_for):
            self.at_once += 1
            asked.append(self.at_once)
            await enter(other, tournament, 1)
            await asyncio.sleep(0.1)  # for the director, whom that has woken
            self.at_once -= 1
            return await super().answer(asked_for)

    calculator = Overtaken()
    for store in stores:
        start_director(store, Actions(store), calculator)

    async def is_under_way():
        return (await one.tournaments.get(tournament.id)).round and not tournament.unstarted_rounds

    await eventually(is_under_way)
    assert len(asked) > 1 and set(asked) == {1}
    assert sum(len(board.players) for board in tournament.rounds[0].boards) == tournament.player_count - 1


async def test_a_process_notices_that_redis_was_rewound_to_another_history(stores):
    one, other = stores
    tournament = await started(one, 2)
    (lost,) = await enter(one, tournament, 1)
    await one.database.call(partition_of(tournament.id), "RPOP", one.tournaments.channel_of(tournament.id))
    (kept,) = await enter(other, await other.tournaments.get(tournament.id), 1)
    now = await one.tournaments.get(tournament.id)
    assert now.seq == tournament.seq and kept in now.by_id and lost not in now.by_id


async def test_no_entry_is_lost_when_processes_race(stores):
    tournament = await started(stores[0], 2, max_players=30)
    copies = [await store.tournaments.get(tournament.id) for store in stores]
    tries = (enter(store, copy, 1) for store, copy in zip(stores, copies, strict=True) for _ in range(20))
    refusals = [
        found for found in await asyncio.gather(*tries, return_exceptions=True) if isinstance(found, Refusal)
    ]
    assert (await stores[1].tournaments.get(tournament.id)).player_count == 30 and len(refusals) == 12
