"""The tables, as the operator and the store's searches read them."""

import itertools
import re
from datetime import UTC, datetime
from pathlib import Path

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from clocks import TimeControl
from games import commands
from games.entries import Seat, Settings
from services.wiring import Actions
from store.archive_values import Search
from store.players.histories import entry_of
from store.sql.migrate import NEWEST
from store.sql.schema import metadata
from tests.store.archiving.support import archived_game, listed, query, settle_as_the_worker_does
from tests.support.clients import FOOLS_MATE
from tests.support.operating import move_in, new_game, new_players

PAGE = Path(__file__).parents[3] / "docs" / "archive.md"


async def test_the_migrations_make_the_schema_and_the_manual_names_every_column(store):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"version_table": "arbiter_schema"})
        assert context.get_current_revision() == str(NEWEST)
        return compare_metadata(context, metadata)

    assert (
        await store.archive.any_tables().sql.read(lambda connection: connection.run_sync(differences), 30)
        == []
    )
    columns = [column.name for name in ("games", "ratings") for column in metadata.tables[name].c]
    assert [name for name in columns if f"`{name.replace('black', 'white')}`" not in PAGE.read_text()] == []


async def test_the_queries_in_the_manual(store):
    loser, winner = players = await new_players(store)
    games = [await archived_game(store, players) for _ in range(2)]
    queries = re.findall(r"```sql\n(.*?)```", PAGE.read_text(), re.DOTALL)
    days, endings, gains = [await query(store, statement) for statement in queries]

    assert sum(row[1] for row in days) == 2 and days[0][2] == 2
    assert abs(datetime.fromisoformat(f"{days[0][0]}T12:00Z") - datetime.now(UTC)).days <= 1
    assert endings == [("10+0", "checkmate", 2, 2)]
    lost, gained = (sum(game.rating_changes[side] for game in games) for side in (0, 1))
    assert gains == [(winner, "rapid", gained, 2, 1), (loser, "rapid", lost, 2, 1)]


async def test_the_columns_say_what_a_replay_does_and_text_stays_text(store):
    seats = [Seat("a'; --\0", 'Dvořák "%s" :x'), Seat("b", "Bot", "bot", 800)]
    black_to_mate = "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2"
    for fen, moves in [(black_to_mate, ["Qh4"]), (None, FOOLS_MATE), (None, ["e4", "e5", "Nf3"]), (None, [])]:
        game = await Actions(store).starter.start_between(
            *seats, Settings(TimeControl.parse("3+2"), fen=fen), "friend"
        )
        if (await move_in(store, game, moves)).outcome is None:
            ending = commands.Resign(seats[0].id) if moves else commands.Abort(seats[0].id)
            await store.games.commit(game.id, ending, store.time.now_ms())
        await settle_as_the_worker_does(store, game.id)
        await store.archiver.move([game.id])
        game = await store.games.get(game.id)
        columns = "result, reason, plies, white_name, black_id, black_rating, time_control"
        assert await query(store, f"SELECT {columns} FROM games WHERE id = '{game.id}'") == [
            (game.outcome.result, game.outcome.reason, game.ply, seats[0].name, "b", 800, "3+2")
        ]
    assert len([game async for game in store.finished.search(Search(player_id=seats[0].id))]) == 4


async def test_the_rating_history_is_right_for_games_that_overlap(store):
    players = await new_players(store)
    games, expected = [await new_game(store, players, FOOLS_MATE) for _ in range(3)], []
    for game in games:
        await settle_as_the_worker_does(store, game.id)
        expected.insert(0, round((await store.players.find(players[1])).ratings["rapid"].rating))
    await store.archiver.move_due(0)
    tables = await store.archive.tables()
    first = await tables.rating_history(players[1], "rapid", None, 2)
    rest = await tables.rating_history(players[1], "rapid", (first[-1].at_ms, first[-1].game_id), 2)
    assert [point.rating for point in first + rest] == expected


async def test_every_search_and_list_gives_each_game_once_in_order(store, monkeypatch):
    monkeypatch.setattr("store.archiving.finished._ENTRIES_A_READ", 2)
    me, you, they = await new_players(store, 3)
    pairs = [(me, you), (you, me), (they, you), (me, they)]
    games = [await archived_game(store, pair, mode=mode) for pair in pairs for mode in ("friend", "random")]
    live = await new_game(store, (me, you))
    games = sorted([*games, await archived_game(store, (me, me), mode="local")], key=entry_of, reverse=True)
    since_ms, until_ms = games[-2].setup.created_ms, games[2].setup.created_ms

    for player_id, mode, since, until, before in itertools.product(
        [None, me], [None, "random"], [None, since_ms], [None, until_ms], [None, entry_of(games[1])]
    ):
        search = Search(player_id=player_id, mode=mode, since_ms=since, until_ms=until)
        assert [game.id async for game in store.finished.search(search, before)] == [
            game.id
            for game in games
            if player_id in (None, *game.account_ids)
            and mode in (None, game.setup.mode)
            and (since or 0) <= game.setup.created_ms < (until or 2**62)
            and entry_of(game) < (before or "g")
        ]
    assert [
        game async for game in store.finished.search(Search(player_id=me, tournament_id="None1234"))
    ] == []
    update = text(f"UPDATE games SET tournament_id = 'Cup' WHERE id != '{games[0].id}'")
    await store.archive.any_tables().sql.write(lambda connection: connection.execute(update))
    in_the_cup = store.finished.search(Search(player_id=they, mode="friend", tournament_id="Cup"))
    assert {game.id async for game in in_the_cup} == {
        game.id for game in games[1:] if they in game.account_ids and game.setup.mode == "friend"
    }
    mine = sorted([live, *(game for game in games if me in game.account_ids)], key=entry_of, reverse=True)
    assert await listed(store, me) == [game.id for game in mine]
