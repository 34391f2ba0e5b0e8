"""What was deleted does not come back with a restore, and does not linger in the feed."""

import asyncio
import json
from functools import partial

import msgspec
import pytest

from games import commands
from games.entries import Settings
from services.actions.old_games import Amount
from services.players.tokens import token_hash
from services.webhooks.union import ENVELOPES, view_of
from services.wiring import Actions
from store.backup.keyspace import Keyspace
from store.keys import PARTITIONS
from store.players.revocations import last_revoked_ms, learn_revocation
from tests.store.archiving.support import archived_game, pruned, settle_as_the_worker_does, settled_game
from tests.store.archiving.test_event_feed import backlog_is, events_of, run_relay
from tests.support.clients import FOOLS_MATE
from tests.support.operating import back_up, delete, move_in, new_players, restore_into


async def do_filed(store, kind):
    """Does all the work of one kind, as a scorekeeper would, and returns how much there was."""
    actions, done = Actions(store), 0
    handler = {
        "erase": actions.erasure.erase_some,
        "forget": actions.forgetting.forget_player,
        "redact": actions.forgetting.redact_late_events,
    }[kind]
    for partition in range(PARTITIONS):
        due = store.database.keys.due(partition, kind)
        for subject in await store.database.call(partition, "ZRANGE", due, 0, -1):
            while await handler(subject.decode()) is not None:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            done += await store.database.call(partition, "ZREM", due, subject)
    return done


async def app_user(store, player_id):
    await store.players.register(player_id, f"Name of {player_id}", b"")
    return player_id


@pytest.mark.parametrize("redis_is_lost", [False, True])
async def test_a_restore_applies_later_deletions_again(redis_is_lost, store, new_store, database_url):
    gone, stayer = await app_user(store, "gone"), await app_user(store, "stayer")
    run_relay(store)
    games = [await archived_game(store, [gone, stayer]), await settled_game(store, [stayer, gone])]
    await backlog_is(store, 0, 0)
    backup = await back_up(store)
    await delete(store, gone)
    await backlog_is(store, 0, 0)
    if redis_is_lost:
        run_relay(store := await new_store(database_url))

    for _ in range(2):  # The first restore has rewound the feed, so the second must know from Redis.
        await restore_into(store, backup, overwrite=True)
        assert await store.players.find(gone) is None and await last_revoked_ms(store.database, gone)
    assert await do_filed(store, "erase") == 1
    await do_filed(store, "forget")

    assert [(await store.games.get(game.id)).account_ids for game in games] == [[stayer]] * 2
    events = await events_of(store)
    assert events[-1].type == "player.deleted" and b"gone" not in b"".join(event.encode() for event in events)


async def test_a_restore_keeps_one_who_came_back_after_their_deletion(store):
    await app_user(store, "returner")
    first_account = await back_up(store)
    await delete(store, "returner")
    await app_user(store, "returner")
    second_account = await back_up(store)

    await restore_into(store, first_account, overwrite=True)
    assert await store.players.find("returner") is None
    await restore_into(store, second_account, overwrite=True)
    assert await store.players.find("returner") is not None


@pytest.mark.parametrize("redis_is_lost", [False, True])
@pytest.mark.parametrize("account_is_deleted", [False, True])
async def test_a_merged_guest_is_restored_unless_their_account_was_deleted(
    account_is_deleted, redis_is_lost, store, new_store, database_url
):
    guest_id, account_id = "a" * 20, await app_user(store, "account")
    await store.players.register(guest_id, "Guest", b"hash")
    backup = await back_up(store)
    run_relay(store)
    await Actions(store).merging.begin_merge(
        await store.players.find(guest_id), await store.players.find(account_id)
    )
    assert await Actions(store).merging.merge_some(guest_id) is None
    if account_is_deleted:
        await delete(store, account_id)
    await do_filed(store, "forget")
    (merged,) = [json.loads(bytes(one.data)) for one in await events_of(store) if one.type == "player.merged"]
    assert merged["guest_id"] == ("anonymous" if account_is_deleted else guest_id)

    store = await new_store(database_url) if redis_is_lost else store
    await restore_into(store, backup, overwrite=True)
    assert (await store.players.find(guest_id) is None) == account_is_deleted


@pytest.mark.parametrize("redis_is_lost", [False, True])
async def test_a_restore_never_revives_a_revoked_or_replaced_token(
    redis_is_lost, store, new_store, database_url, monkeypatch
):
    async def working():
        return [
            token for token, owner in tokens.items() if await store.players.visit(owner, token_hash(token))
        ]

    async def issue(player_id):
        return (await Actions(store).app_users.issue_token(player_id))[0]

    async def write_and_try_tokens(*arguments, **options):
        await write(*arguments, **options)
        assert set(await working()) <= set(kept)

    run_relay(store)
    replace = partial(Actions(store).accounts.issue_named_token, bot=True, replace=True)
    for player_id in ("user", "earlier"):
        await app_user(store, player_id)
    for name in ("renewed", "leaky"):
        await replace(name)
    await Actions(store).app_users.revoke_tokens("earlier")
    kept = {await replace("renewed"): "renewed", await issue("earlier"): "earlier"}
    tokens = kept | {await replace("leaky"): "leaky", await issue("user"): "user"}
    tokens |= {await replace("gone"): "gone", await issue("gone"): "gone"}
    backup = await back_up(store)
    await replace("leaky")
    await delete(store, "gone")
    await Actions(store).app_users.revoke_tokens("user")
    revoked_ms = (await store.players.find("user")).revoked_ms
    await backlog_is(store, 0, 0)
    if redis_is_lost:
        store = await new_store(database_url)

    write = Keyspace.write
    monkeypatch.setattr(Keyspace, "write", write_and_try_tokens)
    for _ in range(2):  # The first restore has rewound the feed, so the second must know from Redis.
        await restore_into(store, backup, overwrite=True)
        assert await working() == list(kept)
        assert (await store.players.find("user")).revoked_ms == revoked_ms


async def test_a_repeated_revocation_does_not_end_a_token_that_was_issued_since(
    store, new_store, database_url
):
    run_relay(store)
    await app_user(store, "user")
    first_backup = await back_up(store)
    await Actions(store).app_users.revoke_tokens("user")
    await restore_into(store, first_backup, overwrite=True)
    token, _ = await Actions(store).app_users.issue_token("user")
    await backlog_is(store, 0, 0)
    second_backup = await back_up(store)

    await restore_into(store := await new_store(database_url), second_backup, overwrite=True)
    assert await store.players.visit("user", token_hash(token))


async def test_the_later_of_two_revocations_counts_whichever_store_knows_it(store):
    for revoked_ms, expected_ms in ((2_000, 2_000), (3_000, 3_000), (1_000, 3_000)):
        await learn_revocation(store.database, "user", revoked_ms)
        assert await last_revoked_ms(store.database, "user") == expected_ms


@pytest.mark.parametrize("events_are_late", [False, True])
async def test_the_events_of_a_pruned_game_lose_its_names_moves_and_chat(events_are_late, store):
    may_write = run_relay(store, fills_feed=not events_are_late)
    white, black = [await store.players.find(one) for one in await new_players(store)]
    made = await Actions(store).challenging.create(
        white, black, Settings(visibility="private"), 0, None, game_id="Doomed12"
    )
    await Actions(store).challenging.accept(made.id, black)
    await store.games.commit(made.id, commands.Chat(white.id, "A secret"), store.time.now_ms())
    await move_in(store, await store.games.get(made.id), FOOLS_MATE)
    await settle_as_the_worker_does(store, made.id)
    await backlog_is(store, 0, 4 if events_are_late else 0)

    assert await pruned(store, store.time.now_ms() + 1) == Amount(games=1)
    kept = await settled_game(store, await new_players(store), moves=["e4", "f6", "d4", "g5", "Qh5#"])
    may_write.set()
    await backlog_is(store, 0, 0)
    assert await do_filed(store, "redact") == events_are_late

    events = await events_of(store)
    told = [msgspec.json.encode(view_of(event)) for event in events if made.id.encode() in event.encode()]
    assert len(told) == 4
    for text in told:
        msgspec.json.decode(text, type=ENVELOPES[json.loads(text)["type"]])
        assert not [
            part for part in (white.id, black.id, "secret", "Qh4", "d8h4", "6Pq") if part.encode() in text
        ]
    assert [event async for event in store.event_feed.naming(white.id)] == []
    assert kept.id.encode() in events[-1].encode() and b"Qh5#" in events[-1].encode()
