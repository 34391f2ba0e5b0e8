"""The admin's search lists each game once, wherever it lies."""

import pytest

from games.entries import Arrangement, Seat, Settings, TournamentBoard
from services.actions import searches
from services.wiring import Actions
from store.archive_values import Search
from store.archiving import game_search
from store.errors import NeedsDatabase
from store.players.histories import entry_of
from tests.store.archiving.support import archived_game, settle_as_the_worker_does, settled_game
from tests.support.clients import FOOLS_MATE
from tests.support.operating import move_in, new_game, new_players


@pytest.fixture(autouse=True)
def short_reads(monkeypatch):
    monkeypatch.setattr(game_search, "_ENTRIES_A_READ", 3)


async def fill(store, players, *, archived=True):
    """Games in every place, newest first."""
    games = []
    for number in range(4):
        pair, mode = players[number % 2 :][:2], ("friend", "random", "friend")[number % 3]
        games.append(await new_game(store, pair, mode=mode))
        games.append(await new_game(store, pair, FOOLS_MATE, mode=mode))
        games.append(await settled_game(store, pair, mode=mode))
        if archived:
            games.append(await archived_game(store, pair, mode=mode))
            games.append(await settled_game(store, pair, mode=mode))
            await store.archiver.move([games[-1].id], stay_ms=600_000)  # only copied
    return sorted(games, key=entry_of, reverse=True)


async def paged(store, search, status=None, limit=4):
    found, cursor = [], None
    while True:
        page, cursor = await searches.page_of_games(store.game_search, search, status, cursor, limit)
        assert len(page) <= limit
        found += [game.id for game in page]
        if cursor is None:
            return found


async def test_every_filter_gives_its_games_newest_first(store, monkeypatch):
    monkeypatch.setattr(searches, "_MOST_LOOKED_AT", 5)
    players = await new_players(store, 3)
    games = await fill(store, players)
    since_ms, until_ms = games[-4].setup.created_ms, games[3].setup.created_ms
    for search, fits in [
        (Search(), lambda game: True),
        (Search(player_id=players[0]), lambda game: players[0] in game.account_ids),
        (Search(player_id="nobody"), lambda game: False),
        (Search(tournament_id="none"), lambda game: False),
        (Search(mode="random"), lambda game: game.setup.mode == "random"),
        (Search(player_id=players[1], mode="friend"), lambda game: game.setup.mode == "friend"),
        (
            Search(since_ms=since_ms, until_ms=until_ms),
            lambda game: since_ms <= game.setup.created_ms < until_ms,
        ),
    ]:
        for status, is_live in ((None, (True, False)), ("active", (True,)), ("finished", (False,))):
            expected = [game.id for game in games if fits(game) and (game.outcome is None) in is_live]
            assert await paged(store, search, status) == expected, (search, status)
            assert [
                game.id async for game in searches.all_games(store.game_search, search, status)
            ] == expected


@pytest.mark.parametrize("of_a_player", [False, True])
async def test_games_that_end_and_leave_redis_during_a_download_are_in_it_once(store, of_a_player):
    players = await new_players(store)
    games = sorted([await new_game(store, players) for _ in range(10)], key=entry_of, reverse=True)
    found, live = [], list(games)
    async for game in searches.all_games(
        store.game_search, Search(player_id=players[0] if of_a_player else None), None
    ):
        found.append(game.id)
        ending = await move_in(store, live.pop(), FOOLS_MATE)
        await settle_as_the_worker_does(store, ending.id)
        assert await store.archiver.move([ending.id]) == 1
    assert found == [game.id for game in games]


async def test_without_a_database_only_a_list_of_everybodys_finished_games_fails(new_store):
    store = await new_store(None)
    players = await new_players(store, 3)
    games = await fill(store, players, archived=False)
    assert await paged(store, Search(), "active") == [game.id for game in games if game.outcome is None]
    assert await paged(store, Search(player_id=players[1])) == [game.id for game in games]
    for status in (None, "finished"):
        with pytest.raises(NeedsDatabase):
            await paged(store, Search(), status)


async def test_players_are_found_by_any_part_of_a_name_or_id_across_pages(new_store):
    store = await new_store(None)
    names = {f"user-{number}": f"Zoë {number}" if number % 2 else "Max" for number in range(12)}
    for player_id, name in names.items():
        await store.players.register(player_id, name, b"")

    async def found(text):
        ids, position = [], None
        while True:
            page, position = await searches.page_of_players(store.database, store.players, text, position, 2)
            assert len(page) <= 2
            ids += [player.id for player in page]
            if position is None:
                return ids

    assert sorted(await found("")) == sorted(names)
    assert sorted(await found(" ZOE ")) == sorted(player_id for player_id in names if "Z" in names[player_id])
    first, *others = await found("user-1")
    assert (first, sorted(others)) == ("user-1", ["user-10", "user-11"])
    assert await found("*") == []


async def test_a_tournaments_games_are_found_live_and_archived(store):
    seats = [Seat(player_id, player_id) for player_id in await new_players(store)]
    games = []
    for board, tournament_id in enumerate(["cup", "other", "cup"]):
        arrangement = Arrangement(tournament=TournamentBoard(tournament_id, 1, board))
        games.append(
            await Actions(store).starter.start_between(
                *seats, Settings(), "tournament", arrangement=arrangement
            )
        )
    await move_in(store, games[0], FOOLS_MATE)
    await settle_as_the_worker_does(store, games[0].id)
    assert await store.archiver.move([games[0].id]) == 1
    assert sorted(await paged(store, Search(tournament_id="cup"))) == sorted([games[0].id, games[2].id])
