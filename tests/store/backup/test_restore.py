"""What holds after a restore, though the backup was not one instant."""

import asyncio

import pytest
from msgspec.structs import replace

from clocks import GRACE_MS, OUTAGE_GAP_MS, TimeControl
from clocks.time_control import DAY_MS
from games import commands
from games.deadlines import IDLE_MS, deadline_ms
from games.entries import Moved, Seat, Settings, Setup
from games.log import advance, begin
from rules import STARTING_FEN, Position
from runtime.errors import Unavailable
from services.background import start_matchmaker, start_scorekeeper, start_timekeeper
from services.process.timers import Timers
from services.wiring import Actions
from store.backup.backup import Backup
from store.backup.file import BackupError, Service
from store.backup.keyspace import kind_of
from store.backup.restore import Restore
from store.fleet.census import take_census
from store.fleet.roster import MoveFigures, Profile
from store.games.records import Queued
from store.keys import PARTITIONS, partition_of
from store.players.leaderboards import places_below
from store.store import open_store
from tests.support.clients import FOOLS_MATE, eventually
from tests.support.operating import (
    archive_of,
    back_up,
    contents,
    delete,
    move_in,
    new_game,
    new_players,
    new_prefix,
    restore_into,
)
from tests.support.parts import start_beating


@pytest.fixture
async def source(shared_redis):
    async with open_store(shared_redis.url, new_prefix()) as store:
        yield store


@pytest.fixture
async def target(shared_redis):
    async with open_store(shared_redis.url, new_prefix()) as store:
        yield store


async def finish_the_work(store):
    async def is_done():
        queues = (await take_census(store.database, store.time.now_ms())).queues
        return not any(queues[kind].filed for kind in ("settle", "commands", "announce", "start", "erase"))

    start_matchmaker(store, Actions(store), Timers().seek_lifetime_ms)
    start_scorekeeper(store, Actions(store))
    await eventually(is_done)


async def settled_game(store, players):
    game = await new_game(store, players, FOOLS_MATE)
    await Actions(store).scorekeeper.settle(game.id)
    return await store.games.get(game.id)


async def ask_for(store, game, command):
    await store.records.enqueue(game.id, Queued(b"12345678", store.time.now_ms(), command))


async def backup_around(store, happening, *, after="player"):
    """A backup in the middle of which something happens: once the players are read, or the games."""
    pending = [happening]
    count = sum(kind_of(name) == after for _, name in await contents(store))

    async def after_each_batch(items):
        if pending and sum(kind_of(item.name) == after for item in items) >= count:
            await pending.pop()()

    archive = await back_up(store, after_each_batch)
    assert not pending
    return archive


async def standing(store, player_id):
    player = await store.players.find(player_id)
    ratings = {speed: (round(rating.rating), rating.games) for speed, rating in player.ratings.items()}
    return ratings, await store.histories.live(player_id), await store.histories.page(player_id, None, 99)


async def test_a_quiet_store_comes_back_key_for_key_with_its_expiries(source, target):
    white, black, _unused_guest = await new_players(source, 3)
    await settled_game(source, (white, black))
    await restore_into(target, await back_up(source))
    before = await contents(source)
    assert await contents(target) == before
    assert sorted(kind_of(name) for (_, name), (_, expires_ms) in before.items() if expires_ms) == ["player"]


async def test_keys_that_this_release_does_not_know_are_kept_by_their_type(source, target):
    many = [bytes([number % 256]) + b"%d" % number for number in range(2_500)]
    scored = [part for number, value in enumerate(many) for part in (number / 7, value)]
    for verb, values in {
        "SET": [b"\0\xff"],
        "RPUSH": many,
        "SADD": many,
        "HSET": many,
        "ZADD": scored,
    }.items():
        await source.database.call(7, verb, source.database.keys.at(7, f"new:{verb} {{é}}\n*"), *values)
    await restore_into(target, await back_up(source))
    assert await contents(target) == await contents(source)
    assert len(await contents(target)) == 5


@pytest.mark.parametrize("count", [500, 501, 12_345])
async def test_a_history_that_is_read_in_pages_comes_back_whole(source, target, count):
    (bot,) = await new_players(source, 1)
    entries = [f"{number:019x}" for number in range(count)]
    scored = [part for entry in entries for part in (0, entry)]
    await source.database.call(partition_of(bot), "ZADD", source.database.keys.of("history", bot), *scored)
    await restore_into(target, await back_up(source))
    assert await target.histories.page(bot, None, count + 1) == entries[::-1]


@pytest.mark.parametrize("moment", ["player", "game"])
async def test_a_game_that_is_settled_during_the_backup_counts_once(source, target, moment):
    players = await new_players(source)
    game = await new_game(source, players, FOOLS_MATE[:3])

    async def mate_and_settle():
        await move_in(source, game, FOOLS_MATE[3:])
        await Actions(source).scorekeeper.settle(game.id)

    await restore_into(target, await backup_around(source, mate_and_settle, after=moment))
    restored = await target.games.get(game.id)
    assert restored.settled == (moment == "player")
    await move_in(target, restored, FOOLS_MATE[restored.ply :])
    await finish_the_work(target)
    for player_id in players:
        assert await standing(target, player_id) == await standing(source, player_id)


async def test_players_who_come_during_the_backup_have_their_games_and_ratings(source, target):
    players = await new_players(source, 1)

    async def newcomers_play():
        players.extend(await new_players(source))
        await settled_game(source, players[:2])
        await new_game(source, players[1:], ["e4"])

    await restore_into(target, await backup_around(source, newcomers_play))
    await finish_the_work(target)
    for player_id in players:
        assert await standing(target, player_id) == await standing(source, player_id)
    places = await places_below(target.database, "rapid", None, 9, provisional=True)
    assert [player_id for _, player_id in places] == [players[1], players[0]]


async def test_a_player_who_is_deleted_during_the_backup_lists_no_game_without_a_seat(source, target):
    white, black = await new_players(source)
    await new_game(source, (white, black), ["e4", "e5"])
    await restore_into(target, await backup_around(source, lambda: delete(source, white)))
    await finish_the_work(target)
    assert await standing(target, white) == ({}, [], [])
    assert (await standing(target, black))[0]["rapid"][1] == 1


async def test_a_rematch_that_a_saved_game_names_is_saved_though_the_scan_missed_it(source, target):
    white, black = await new_players(source)
    game = await settled_game(source, (white, black))
    for command in (commands.Rematch(white, "offer"), commands.Rematch(black, "accept", "Rematch1")):
        await ask_for(source, game, command)
        await Actions(source).offers.apply_waiting(game.id)
    backup = Backup(source)
    scan = backup._keyspace.scan

    async def scan_that_misses_it(*pattern):
        async for places in scan(*pattern):
            yield [place for place in places if place[1] != "game:Rematch1"]

    backup._keyspace.scan = scan_that_misses_it
    header = await backup.begin("test")
    await restore_into(
        target, archive_of(header, [item async for batch in backup.batches() for item in batch])
    )
    assert (await target.games.get("Rematch1")).setup.rematch_of == game.id


async def test_work_is_filed_for_whatever_happened_after_the_due_work_was_read(source, target):
    white, black, leaver = await new_players(source, 3)
    live, resigned = [await new_game(source, (white, black), ["e4", "e5"]) for _ in range(2)]
    mated = await new_game(source, (white, black), FOOLS_MATE)
    await ask_for(source, resigned, commands.Resign(white))
    await source.deletions.begin(await source.players.find(leaver))
    archive = await back_up(source)
    await restore_into(
        target, archive_of(archive.header, [item for item in archive.items() if kind_of(item.name) != "due"])
    )
    await finish_the_work(target)
    assert [(await target.games.get(game.id)).settled for game in (live, resigned, mated)] == [
        False,
        True,
        True,
    ]
    assert (await take_census(target.database, 0)).live_games == 1
    assert await target.histories.live(white) == [live.id]
    assert not [name for _, name in await contents(target) if leaver in name]


async def test_connections_and_seeks_are_not_restored_but_who_is_in_a_random_game_is(source, target):
    white, black, seeker = await new_players(source, 3)
    game = await new_game(source, (white, black), mode="random")
    await start_beating(source)
    await source.roster.sign_in(
        Profile("test", ("game",), None, None, None, (), False), MoveFigures(), None, 0
    )
    source.presence.connect(white)
    await eventually(lambda: terms_of(source, white))
    control = TimeControl.parse("3+2")
    await Actions(source).seeks.place(
        await source.players.find(seeker), control, "x", rated=False, accepts_bots=False
    )
    await restore_into(target, await back_up(source))
    await target.heartbeats.of(0).refresh()
    assert not await terms_of(target, white) and not target.heartbeats.of(0).terms
    assert await target.roster.alive() == await target.lobby.seeks() == []
    assert await Actions(target).seeks.cancel(black) == game.id


async def terms_of(store, player_id):
    return (await store.presence.find(player_id)).terms


async def old_backup(store, control, age_ms):
    """Of one game, in which White had been thinking for a second. Made `age_ms` ago."""
    made_ms = store.time.now_ms() - age_ms
    seats = tuple(Seat(player_id, "") for player_id in await new_players(store))
    game = begin(Setup("OldGame1", "friend", seats, Settings(control), made_ms - 1_000))
    position = Position.from_fen(STARTING_FEN)
    for text in ("e4", "e5"):
        game = advance(game, Moved(0, position.parse_move(text))).after
        position = game.position
    await store.records.create(game)
    archive = await back_up(store)
    header = replace(
        archive.header, started_ms=made_ms, services=[Service([*range(PARTITIONS)], made_ms, [])]
    )
    return archive_of(header, list(archive.items()))


async def test_no_clock_pays_for_the_time_since_the_backup_though_services_are_running(source, target):
    archive = await old_backup(source, TimeControl.parse("1+0"), DAY_MS)
    await start_beating(target)
    start_timekeeper(target, Actions(target))
    began_ms = target.time.now_ms()
    await restore_into(target, archive)
    for game in (await target.games.get("OldGame1"), await target.games.get_current("OldGame1")):
        assert (game.outcome, game.clock.remaining_ms) == (None, (59_000, 60_000))
        assert game.clock.at_ms >= began_ms + GRACE_MS


async def test_clocks_stand_still_from_the_restore_to_the_first_heartbeat(source, target):
    await restore_into(target, await old_backup(source, TimeControl.parse("1+0"), DAY_MS))
    await asyncio.sleep(OUTAGE_GAP_MS / 1000 + 0.1)
    began_ms = target.time.now_ms()
    await start_beating(target)
    await target.heartbeats.of(0).refresh()
    clock = (await target.games.get_current("OldGame1")).clock
    assert clock.remaining_ms == (59_000, 60_000) and clock.at_ms >= began_ms + GRACE_MS


@pytest.mark.parametrize("age_days", [29, 400])
async def test_a_game_without_a_clock_keeps_its_idle_days(source, target, age_days):
    await restore_into(target, await old_backup(source, None, age_days * DAY_MS))
    await start_beating(target)
    now_ms = target.time.now_ms()
    game, _ = await target.games.commit("OldGame1", commands.Tick(), now_ms + 2 * DAY_MS)
    assert game.outcome is None and deadline_ms(game) > now_ms + IDLE_MS - 60_000


async def test_a_backup_of_a_stopped_server_begins_its_outage_at_the_last_heartbeat(source):
    await source.database.call(
        0, "HSET", source.database.keys.at(0, "pulse"), "last", 9_000, "outages", "1-5 "
    )
    (service,) = (await back_up(source)).header.services
    assert (service.until_ms, [span.end_ms for span in service.outages]) == (9_000, [5])


async def test_a_restore_refuses_to_overwrite_unless_told_and_then_leaves_nothing_of_the_old(source, target):
    await settled_game(source, await new_players(source))
    await settled_game(target, await new_players(target))
    archive, before = await back_up(source), await contents(target)
    with pytest.raises(BackupError, match="--overwrite"):
        await restore_into(target, archive)
    assert await contents(target) == before
    await restore_into(target, archive, overwrite=True)
    assert await contents(target) == await contents(source)


async def test_other_keys_on_the_same_redis_are_neither_saved_nor_deleted(source, shared_redis):
    prefix = source.database.keys.prefix
    others = [f"{prefix}inner:{{1}}:player:a", f"{prefix}{{user}}:1", f"{prefix}plain"]
    with shared_redis.client() as client:
        client.mset(dict.fromkeys(others, 1))
        archive = await back_up(source)
        await restore_into(source, archive, overwrite=True)
        assert (archive.item_count, client.exists(*others)) == (0, 3)


async def test_data_of_a_newer_release_is_refused(source, target):
    header = replace((await back_up(source)).header, data_format=99, release="9.9")
    with pytest.raises(BackupError, match=r"needs Arbiter 9\.9"):
        await restore_into(target, archive_of(header, []))


async def test_half_a_restore_cannot_be_backed_up_until_it_is_run_again(source, target):
    def interrupt(items):
        raise Unavailable("Redis is gone")

    await new_players(source)
    archive = await back_up(source)
    with pytest.raises(BackupError, match="part way"):
        await Restore(target, archive).run(overwrite=False, on_written=interrupt)
    with pytest.raises(BackupError, match="not finished"):
        await back_up(target)
    await restore_into(target, archive, overwrite=True)
    assert (await back_up(target)).item_count == 2


async def test_a_backup_fails_if_redis_restarts_under_it(redis):
    async with open_store(redis.url) as store:
        await new_players(store)

        async def restart():
            redis.stop()
            redis.start()
            await eventually(answers)

        async def answers():
            return (await asyncio.gather(store.database.call(0, "PING"), return_exceptions=True)) == [b"PONG"]

        with pytest.raises(BackupError, match="run it again"):
            await backup_around(store, restart)
