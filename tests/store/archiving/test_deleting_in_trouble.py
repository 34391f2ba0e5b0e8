"""Deleting players when Redis has lost its data, or when no scorekeeper runs."""

import asyncio
import gzip
import json
import time
import zlib

import jwt
import pytest

from games import commands
from games.errors import Refusal
from services.background import start_archiving
from services.commands.status import _accept_loss
from services.edge.auth import Auth
from services.edge.jwts import JwtVerifier
from services.personal_data import erasure, games
from services.settings import Storage
from services.wiring import Actions
from store.archive_values import ArchivedGame
from store.backup.file import BackupFile
from store.keys import Key, partition_of
from store.players.bans import Ban
from store.players.users import UserChange
from tests.store.archiving.support import archived_game, options_for, settle_as_the_worker_does
from tests.store.archiving.test_deleted_stays_deleted import app_user, do_filed
from tests.store.archiving.test_event_feed import backlog_is, events_of, run_relay
from tests.support.clients import FOOLS_MATE
from tests.support.operating import delete, move_in, new_game, output_of

SECRET = "a secret of at least thirty-two bytes"


async def game_with_chat(store, writer, other):
    game = await new_game(store, [writer, other])
    game, _ = await store.games.commit(game.id, commands.Chat(writer, "Qzxwvjkq"), store.time.now_ms())
    await move_in(store, game, FOOLS_MATE)
    await settle_as_the_worker_does(store, game.id)
    return game.id


async def export_of(store, player_id):
    return json.loads(b"".join([piece async for piece in Actions(store).app_users.export_user(player_id)]))


async def sign_in(store, player_id, issued_s):
    token = jwt.encode({"sub": player_id, "iat": issued_s, "exp": 2**32}, SECRET)
    return await Auth(
        store.database,
        store.time,
        store.players,
        store.bans,
        Actions(store).grouping,
        Actions(store).lost_groups,
        JwtVerifier(SECRET, None, ()),
        guests_allowed=True,
    ).identify(token)


async def accept_loss(store):
    """With a Redis URL there is no data folder, so the user's own is never touched."""
    await _accept_loss(store, Storage(redis_url=f"redis://{store.database.address}"))


@pytest.mark.parametrize("has_returned", [False, True])
async def test_a_player_whose_record_was_lost_is_exported_and_deleted(
    has_returned, store, new_store, database_url
):
    lost, other = await app_user(store, "lost"), await app_user(store, "other")
    run_relay(store)
    game_id = await game_with_chat(store, lost, other)
    await Actions(store).registering.register_user(UserChange("never-played", "Qzxwvjkq"))
    await backlog_is(store, 0, 0)
    await store.archiver.move([game_id])
    await accept_loss(store := await new_store(database_url))
    if has_returned:
        await app_user(store, lost)

    run_relay(store)
    export = await export_of(store, lost)
    assert [game["id"] for game in export["games"]] == [game_id] and "Qzxwvjkq" in str(export["events"])
    assert (await store.players.find(lost) is not None) == has_returned
    for player_id in (lost, "never-played"):
        await Actions(store).app_users.delete_user(player_id)
    for player_id in (lost, "anonymous", "unknown", "nul\0"):
        with pytest.raises(Refusal, match="There is no player"):
            await Actions(store).app_users.delete_user(player_id)
    await do_filed(store, "forget")

    assert (await store.games.get(game_id)).account_ids == [other]
    assert not [event for event in await events_of(store) if b"Qzxwvjkq" in event.encode()]
    with pytest.raises(Refusal, match="There is no player"):
        await export_of(store, lost)


async def test_a_copy_that_was_on_its_way_to_the_archive_does_not_bring_a_deleted_player_back(store):
    gone, other = await app_user(store, "gone"), await app_user(store, "other")
    run_relay(store)
    game_id = await game_with_chat(store, gone, other)
    await backlog_is(store, 0, 0)
    record = await store.database.call(
        partition_of(game_id), "GET", store.database.keys.of(Key.GAME, game_id)
    )
    await delete(store, gone)
    await do_filed(store, "forget")
    assert await (await store.archive.tables()).save([(ArchivedGame.of(record), 0)]) == {game_id}

    with pytest.raises(Refusal, match="There is no player"):
        await export_of(store, gone)
    with pytest.raises(Refusal, match="There is no player"):
        await Actions(store).app_users.delete_user(gone)


@pytest.mark.parametrize("told_by", ["the operator", "a scorekeeper"])
async def test_a_deleted_players_jwt_stays_dead_when_redis_is_lost(told_by, store, new_store, database_url):
    old_s = int(time.time()) - 1
    run_relay(store)
    for player_id in ("gone", "quick"):
        await sign_in(store, player_id, old_s)
    await asyncio.gather(delete(store, "gone"), delete(store, "quick"))
    await backlog_is(store, 0, 0)

    store = await new_store(database_url)
    await sign_in(store, "quick", old_s)  # Nobody has noticed the loss yet.
    await (accept_loss(store) if told_by == "the operator" else start_archiving(store, 0).wait())
    for player_id in ("gone", "quick"):
        for _ in range(2):  # The second time, a new JWT has made a new account.
            with pytest.raises(Refusal, match="revoked"):
                await sign_in(store, player_id, old_s)
            await sign_in(store, player_id, int(time.time()) + 1)


@pytest.mark.parametrize("told_by", ["the operator", "a scorekeeper"])
async def test_revocations_and_bans_hold_when_redis_is_lost(told_by, store, new_store, database_url):
    old_s = int(time.time()) - 1
    run_relay(store)
    for player_id in ("revoked", "quick", "banned", "pardoned"):
        await sign_in(store, player_id, old_s)
    await asyncio.gather(
        Actions(store).app_users.revoke_tokens("revoked"), Actions(store).app_users.revoke_tokens("quick")
    )
    for ban in (Ban("banned", "chat"), Ban("pardoned"), Ban("lapsed", until_ms=store.time.now_ms() + 1)):
        await store.players.ban(ban)
    await asyncio.sleep(0.01)  # The feed orders these acts by their millisecond.
    await store.players.ban(Ban("banned", "all", "Cheating"))
    await store.bans.lift("pardoned")
    await backlog_is(store, 0, 0)

    store = await new_store(database_url)
    await sign_in(store, "quick", old_s)  # Nobody has noticed the loss yet.
    await (accept_loss(store) if told_by == "the operator" else start_archiving(store, 0).wait())
    for player_id in ("revoked", "quick"):
        with pytest.raises(Refusal, match="revoked"):
            await sign_in(store, player_id, old_s)
        await sign_in(store, player_id, int(time.time()) + 1)
    with pytest.raises(Refusal, match="Cheating"):
        await sign_in(store, "banned", old_s)
    assert [ban.player_id for ban in await store.bans.page(None, 10)] == ["banned"]


@pytest.mark.parametrize("events_are_in", ["the feed", "the outbox"])
async def test_a_backup_holds_nothing_of_a_deleted_player_though_no_scorekeeper_has_run(
    events_are_in, store, database_url, shared_redis, tmp_path, monkeypatch
):
    gone, other = await app_user(store, "gone"), await app_user(store, "other")
    run_relay(store, ["chat.posted"], fills_feed=events_are_in == "the feed")
    await archived_game(store, [gone, other])
    game_ids = [await game_with_chat(store, gone, other) for _ in range(3)]
    await backlog_is(store, 0, 0 if events_are_in == "the feed" else 13)
    monkeypatch.setattr(games, "_GAMES_A_PASS", 1)  # Their history is thus too long for the deletion itself.
    await delete(store, gone)
    assert await store.deletions.unfinished() == [gone]

    await output_of(
        "backup", file := tmp_path / "new.gz", *options_for(store, database_url, shared_redis.url)
    )
    saved = gzip.decompress(file.read_bytes())
    with file.open("rb") as opened:
        for outbox in (item for item in BackupFile(opened).items() if item.name == Key.OUTBOX):
            saved += b"".join(zlib.decompress(one.partition(b" ")[2]) for one in outbox.values)
    assert b"chat.posted" in saved and b"Qzxwvjkq" not in saved and b'"gone"' not in saved
    assert [(await store.games.get(game_id)).account_ids for game_id in game_ids] == [[other]] * 3


async def test_an_erasure_that_cannot_go_on_is_not_waited_for_without_end(store, monkeypatch):
    gone, other = await app_user(store, "gone"), await app_user(store, "other")
    game_id = await game_with_chat(store, gone, other)
    await store.games.commit(game_id, commands.Rematch(gone, "offer", "Unused12"), store.time.now_ms())
    _, queued, _ = await store.games.vet(
        game_id, commands.Rematch(other, "accept", "NextGame"), store.time.now_ms()
    )
    await store.records.enqueue(game_id, queued)  # Only a matchmaker can apply this.
    await store.deletions.begin(await store.players.find(gone))
    monkeypatch.setattr(erasure, "STALLED_S", 0.5)
    with pytest.raises(TimeoutError):
        await Actions(store).erasure.finish_erasures()
