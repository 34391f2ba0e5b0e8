"""A corrected result moves ratings once, wherever the game lies and whatever fails."""

import asyncio
import itertools

import pytest

from runtime.errors import Unavailable
from services.wiring import Actions
from store.keys import Key, partition_of
from tests.store.archiving.support import archived_game, query, settle_as_the_worker_does, settled_game
from tests.support.clients import SLOW_MATE
from tests.support.operating import back_up, contents, delete, new_game, new_players, restore_into

WON, LOST, DRAWN = (1662, 290, 1), (1338, 290, 1), (1500, 290, 1)


async def rule(store, game, result):
    return await Actions(store).rulings.rule_on_game(game.id, result, "", None, store.time.now_ms())


async def correct(store, game, result):
    await rule(store, game, result)
    await settle_as_the_worker_does(store, game.id)
    return await store.games.get(game.id)


async def standing(store, player_id):
    """Rating, deviation and games, or None. The leaderboard must agree."""
    rating = (await store.players.find(player_id)).ratings.get("rapid")
    partition = partition_of(player_id)
    board = store.database.keys.at(partition, f"{Key.LEADERBOARD}:rapid")
    score = await store.database.call(partition, "ZSCORE", board, player_id)
    assert (score and float(score)) == (rating and pytest.approx(rating.rating))
    return rating and (round(rating.rating), round(rating.deviation), rating.games)


async def standings(store, players):
    return [await standing(store, player_id) for player_id in players]


async def test_each_correction_of_an_archived_game_gives_the_ratings_of_that_result(store):
    players = await new_players(store)
    game = await archived_game(store, players, moves=SLOW_MATE)
    for result, expected, changes in [
        ("1-0", [WON, LOST], (162, -162)),
        ("void", [None, None], None),
        ("1/2-1/2", [DRAWN, DRAWN], (0, 0)),
        ("0-1", [LOST, WON], (-162, 162)),
    ]:
        for _ in range(2):
            assert (await correct(store, game, result)).rating_changes == changes
            assert await standings(store, players) == expected
        assert await store.archiver.move([game.id]) == 1
        rows = await query(store, "SELECT player_id, rating FROM ratings")
        assert dict(rows) == {player: now[0] for player, now in zip(players, expected, strict=True) if now}
        assert await query(store, "SELECT result FROM games") == [(result.replace("void", "*"),)]


async def test_voiding_an_earlier_game_rates_the_later_one_as_the_first(store):
    players = await new_players(store)
    first, second = (
        await settled_game(store, players, moves=SLOW_MATE),
        await settled_game(store, players, moves=SLOW_MATE),
    )
    await correct(store, first, "void")
    rating, _, games = await standing(store, players[0])
    assert (rating, games) == (LOST[0], 1)
    assert (await store.games.get(second.id)).rating_changes == (-162, 162)
    await store.archiver.move([first.id, second.id])
    assert (await store.rating_history.page(players[0], "rapid", None, 5))[0].rating == rating


async def test_a_game_counts_from_the_ruling_that_gives_it_a_result_if_it_was_played(store):
    for moves, expected in ((SLOW_MATE[:-1], [WON, LOST]), (["e4"], [None, None])):
        players = await new_players(store)
        game = await new_game(store, players, moves)
        await correct(store, game, "void")
        assert await standings(store, players) == [None, None]
        await correct(store, game, "1-0")
        assert await standings(store, players) == expected


async def test_a_scorekeeper_may_die_after_any_script(store, monkeypatch):
    run = store.database.run
    for fatal in itertools.count():
        players, scripts = await new_players(store), itertools.count()
        game = await rule(store, await archived_game(store, players, moves=SLOW_MATE), "1-0")

        async def dying(*arguments, fatal=fatal, scripts=scripts):
            reply = await run(*arguments)
            if asyncio.current_task().get_name() == "scorekeeper" and next(scripts) == fatal:
                raise Unavailable("the scorekeeper died")
            return reply

        with monkeypatch.context() as patch:
            patch.setattr(store.database, "run", dying)
            scorekeeper = asyncio.create_task(settle_as_the_worker_does(store, game.id), name="scorekeeper")
            (failure,) = await asyncio.gather(scorekeeper, return_exceptions=True)
        await asyncio.gather(*(settle_as_the_worker_does(store, game.id) for _ in range(3)))
        assert await standings(store, players) == [WON, LOST]
        assert (await store.games.get(game.id)).rating_changes == (162, -162)
        if failure is None:
            break
    assert fatal > 5


async def test_a_scorekeeper_that_wakes_with_an_older_result_changes_nothing(store):
    players = await new_players(store)
    original = await settled_game(store, players, moves=SLOW_MATE)
    older = await rule(store, original, "1-0")
    await settle_as_the_worker_does(store, original.id)
    await correct(store, original, "1/2-1/2")
    for stale in (original, older):
        await Actions(store).ratings.count_game(stale)
    assert await standings(store, players) == [DRAWN, DRAWN]


async def test_a_backup_that_read_the_players_before_a_correction_restores_it_once(
    store, new_store, new_database
):
    players = await new_players(store)
    game = await settled_game(store, players, moves=SLOW_MATE)

    async def correct_between_players_and_games(items):
        if {f"player:{player_id}" for player_id in players} <= {item.name for item in items}:
            await correct(store, game, "1-0")

    for backup in (await back_up(store, correct_between_players_and_games), await back_up(store)):
        restored = await new_store(new_database())
        await restore_into(restored, backup)
        partition = partition_of(game.id)
        assert await restored.database.call(
            partition, "ZCARD", restored.database.keys.due(partition, "settle")
        )
        await settle_as_the_worker_does(restored, game.id)
        assert await standings(restored, players) == [WON, LOST]


async def test_a_deleted_player_leaves_no_correction_behind_and_the_other_is_still_corrected(store):
    gone, stays = await new_players(store)
    game = await correct(store, await settled_game(store, [gone, stays], SLOW_MATE), "1-0")
    await delete(store, gone)
    assert [name for _, name in await contents(store) if gone in name] == []
    await correct(store, game, "0-1")
    assert await standing(store, stays) == WON
