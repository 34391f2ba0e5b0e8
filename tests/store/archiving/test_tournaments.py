"""Finished tournaments: the archive, backups, erasure and retention."""

import zlib

import pytest

from clocks import TimeControl
from games.entries import Settings
from services.actions.old_games import Amount
from services.wiring import Actions
from store.errors import ArchiveUnavailable
from store.players.records import Player
from tests.store.archiving.support import pruned, query, settle_as_the_worker_does
from tests.support.directing import direct, play_round, started
from tests.support.operating import back_up, contents, delete, new_game, new_players, restore_into
from tournaments import organising
from tournaments.pgn import board_pgn


async def finished(store, **choices):
    tournament = await started(store, 4, rounds=1, **choices)
    for game_id in await play_round(store, tournament):
        await settle_as_the_worker_does(store, game_id)
    assert await direct(store, tournament) is None
    return tournament


async def archived(store, **choices):
    tournament = await finished(store, **choices)
    assert await Actions(store).tournament_keeping.keep_tournament(0, tournament.id) is None
    assert not await store.shelf.is_in_redis(tournament.id)
    return tournament


async def test_it_is_copied_at_once_leaves_after_its_stay_and_reads_the_same(store, new_store, database_url):
    tournament = await finished(store)
    assert (
        await Actions(store).tournament_keeping.keep_tournament(60_000, tournament.id)
        == tournament.finished_ms + 60_000
    )
    assert await query(store, "SELECT name, status, players FROM tournaments") == [
        ("Club night", "finished", 4)
    ]
    assert (
        await store.shelf.is_in_redis(tournament.id)
        and await Actions(store).tournament_keeping.move_all() == 1
    )

    other = await new_store(database_url, store.database.keys.prefix)
    read = await other.tournaments.get(tournament.id)
    assert (read.cursor, read.placings) == (tournament.cursor, tournament.placings)
    assert (await other.tournaments.find_card(tournament.id)).players == 4


async def test_a_correction_and_an_erasure_reach_the_archive(store):
    tournament = await archived(store)
    stale, player_id = await store.tournaments.find_card(tournament.id), next(iter(tournament.by_id))
    assert [
        one.points
        for one in await Actions(store).players_tournaments.export(await store.players.find(player_id))
    ] == [1]
    await store.tournaments.commit(
        tournament.id, lambda now, at_ms: organising.set_result(now, 1, 1, "0-1", at_ms)
    )
    gone = [player_id, tournament.organiser.id]
    for one in gone:
        await delete(store, one)
    await direct(store, tournament)
    assert not await store.shelf.move_out(stale)  # as a frozen scorekeeper would try
    await Actions(store).tournament_keeping.keep_tournament(0, tournament.id)

    ((log,),) = await query(store, "SELECT log FROM tournaments")
    # Work that is still filed names them, and is the scorekeeper's to do.
    keys = {
        name: value for (_, name), value in (await contents(store)).items() if not name.startswith("due:")
    }
    stored = str(keys) + str(zlib.decompress(log))
    assert not any(one in stored for one in gone) and not await store.shelf.is_in_redis(tournament.id)
    assert [placing.points for placing in tournament.placings if placing.competitor == 0] == [0]


async def unreachable(tournament_id):
    raise ArchiveUnavailable("down")


async def test_ones_own_private_tournament_is_listed_while_the_archive_is_down(
    store, new_store, database_url, monkeypatch
):
    tournament = await archived(store, settings=Settings(TimeControl.parse("5+0"), visibility="private"))
    other = await new_store(database_url, store.database.keys.prefix)
    monkeypatch.setattr(other.shelf, "archived_records", unreachable)
    for viewer_id, own in [(next(iter(tournament.by_id)), [tournament.id]), ("outsider", [])]:
        listed = Actions(other).organising.listed_for(
            viewer_id, None, is_admin=False, only_own=False, only_open=False
        )
        assert [card.id async for _, card in listed if card] == own


async def test_a_merge_hands_over_what_is_in_play_while_the_archive_is_down(store, monkeypatch):
    running, old = await started(store, 2), await archived(store)
    guest_id, (account_id, rival_id) = next(iter(old.by_id)), await new_players(store)
    await Actions(store).organising.join(running, await store.players.find(guest_id))
    game = await new_game(store, [guest_id, rival_id])
    await store.merges.begin(guest_id, account_id)
    with monkeypatch.context() as patch, pytest.raises(ArchiveUnavailable):
        patch.setattr(store.shelf, "archived_records", unreachable)
        await Actions(store).merging.merge_some(guest_id)
    assert account_id in running.by_id and (await store.games.get(game.id)).find_side(account_id) == 0
    assert await Actions(store).merging.merge_some(guest_id) is None
    assert account_id in (await store.tournaments.get(old.id)).by_id


@pytest.mark.parametrize("has_database", [True, False])
async def test_a_backup_holds_archived_and_running_ones(store, new_store, new_database, has_database):
    old, running = await archived(store), await started(store, 4)
    await play_round(store, running)
    restored = await new_store(new_database() if has_database else None)
    await restore_into(restored, await back_up(store))
    for tournament in (old, running):
        await direct(restored, tournament)
        assert await restored.tournament_lists.find_code(tournament.code) == tournament.id
        for player_id in (tournament.organiser.id, *tournament.by_id):
            assert [
                one.id for one in await Actions(restored).players_tournaments.export(Player(player_id, ""))
            ] == [tournament.id]
    assert (await restored.tournaments.get(old.id)).placings == old.placings
    assert not (await restored.tournaments.get(running.id)).in_play


async def test_an_empty_redis_takes_on_the_tournaments_in_the_database(store, new_store, database_url):
    tournament = await archived(store)
    empty = await new_store(database_url)
    assert (await empty.shelf.adopt(), await empty.shelf.adopt()) == (1, 0)
    assert (await empty.tournaments.get(tournament.id)).placings == tournament.placings


async def test_its_games_are_kept_for_as_long_as_it_is_and_then_nothing_is_left(store):
    tournament = await finished(store)
    game_ids = [tournament.game_id_of(board) for board in tournament.rounds[0].boards]
    assert await store.archiver.move(game_ids[:1]) == 1
    assert not await pruned(store, tournament.finished_ms)
    assert all([await store.games.find(game_id) for game_id in game_ids])

    later_ms = tournament.finished_ms + 1
    assert await Actions(store).old_games.count_old(later_ms) == await pruned(store, later_ms) == Amount(2, 1)
    assert not any([await store.games.find(game_id) for game_id in game_ids])
    assert await query(store, "SELECT id FROM tournaments UNION SELECT id FROM games") == []
    assert [name for _, name in await contents(store) if name.startswith(("tournament", "organised"))] == []


async def test_the_games_of_a_running_tournament_are_never_old(store):
    game_ids = await play_round(store, await started(store, 4))
    for game_id in game_ids:
        await settle_as_the_worker_does(store, game_id)
    await store.archiver.move(game_ids[:1])
    assert not await pruned(store, store.time.now_ms() + 60_000)
    assert all([await store.games.find(game_id) for game_id in game_ids])


async def test_prune_deletes_only_what_ended_long_enough_ago(store):
    tournament = await archived(store)
    assert not await pruned(store, tournament.finished_ms)
    assert '[Result "1-0"]' in board_pgn(tournament, tournament.rounds[0].boards[0], None)
    assert (await pruned(store, tournament.finished_ms + 1)).tournaments == 1
    assert await store.tournaments.find(tournament.id) is None
