"""The event feed's storage and its relay, in one process."""

import asyncio
import json

import pytest
from sqlalchemy import text

from games import commands
from services.actions.status import FeedStatus
from services.background import relay_for
from services.process.ops import census_metrics
from services.settings import Storage
from services.webhooks import relay as relay_module
from services.wiring import Actions
from store.app_events.cursor import Cursor, FeedExpired, FeedRewound
from store.app_events.event import AppEvent, EventData, decode_event
from store.app_events.queue import record_event
from store.app_events.types.games import chat_posted_id
from store.backup.file import BackupError
from store.errors import ArchiveUnavailable
from store.keys import PARTITIONS, partition_of
from tests.store.archiving.support import query, settled_game
from tests.support.clients import eventually
from tests.support.operating import back_up, contents, delete, new_game, new_players, restore_into


class Noted(EventData):
    type = "noted"

    number: int
    player_id: str = ""
    text: str = ""


def noted(number, at_ms=1, player_id="", **options):
    data = Noted(number, player_id, "words")
    return AppEvent.of(data, at_ms, identity=[number], player_ids=filter(None, [player_id]), **options)


def run_relay(store, webhook_types=(), *, fills_feed=True):
    relay, may_write = relay_for(store, webhook_types), asyncio.Event()
    relay.fill_feed(may_write)
    if fills_feed:
        may_write.set()
    for partition in range(PARTITIONS):
        relay.look_at(partition)
    return may_write


async def backlog_is(store, recorded, in_outbox):
    async def check():
        backlog = await store.outbox.backlog()
        return (backlog.recorded, backlog.in_outbox) == (recorded, in_outbox)

    await eventually(check)


async def events_of(store, after=None):
    rows, _ = await store.event_feed.read(after, 10_000)
    return [decode_event(row.event) for row in rows]


async def numbers_of(store, after=None):
    return [json.loads(bytes(event.data))["number"] for event in await events_of(store, after)]


async def test_a_reader_who_follows_next_skips_no_row_of_writers_that_race(new_store, store, database_url):
    writers = [store, *[await new_store(database_url, store.database.keys.prefix) for _ in range(2)]]

    async def write(writer, first):
        for number in range(first, 60, 2):  # two of them write the same
            await writer.event_feed.append([noted(number)])

    writing = asyncio.gather(
        *(write(writer, first) for writer, first in zip(writers, (0, 1, 1), strict=True))
    )
    followed, after = [], Cursor()
    while not writing.done() or after != await store.event_feed.latest():
        rows, after = await store.event_feed.read(after, 3)
        followed += [decode_event(row.event) for row in rows]
    await writing
    assert followed == await events_of(store)
    assert sorted(await numbers_of(store)) == list(range(60))


async def test_no_row_is_committed_behind_one_that_is_still_open(store):
    """As a sequence would allow."""
    is_open, may_commit = asyncio.Event(), asyncio.Event()

    async def hold(connection):
        await connection.execute(text("UPDATE feed SET last_position = last_position"))
        is_open.set()
        await may_commit.wait()

    holding = asyncio.create_task(store.archive.any_tables().sql.write(hold))
    await is_open.wait()
    later = asyncio.create_task(store.event_feed.append([noted(1)]))
    await asyncio.wait([later], timeout=0.2)
    assert await events_of(store) == []
    may_commit.set()
    await asyncio.gather(holding, later)
    assert await numbers_of(store) == [1]


async def test_only_a_reader_who_would_miss_an_expired_event_is_refused(store):
    await store.event_feed.append([noted(0, player_id="someone"), noted(1)])
    first, second = [row.cursor for row in (await store.event_feed.read(None, 2))[0]]
    await store.event_feed.expire(60_000)
    assert await numbers_of(store, Cursor()) == [0, 1]
    await store.event_feed.expire(-1_000)
    assert await store.event_feed.read(None, 5) == await store.event_feed.read(second, 5) == ([], second)
    await store.event_feed.append([noted(2)])
    assert await numbers_of(store) == await numbers_of(store, second) == [2]
    for behind in (Cursor(), first):
        with pytest.raises(FeedExpired):
            await store.event_feed.read(behind, 5)
    assert await query(store, "SELECT * FROM event_players") == []


async def test_after_a_restore_a_reader_reads_on_or_is_told_that_history_changed(
    store, new_store, new_database
):
    await store.event_feed.append([noted(-1)])
    await store.event_feed.expire(-1_000)
    await store.event_feed.append([noted(number, player_id="someone") for number in range(250)])
    await record_event(store.database, 3, noted(250))
    may_write = run_relay(store, fills_feed=False)
    await backlog_is(store, 0, 1)
    in_time, backup = await store.event_feed.latest(), await back_up(store)
    may_write.set()
    await backlog_is(store, 0, 0)
    await store.event_feed.append([noted(251)])
    too_far = await store.event_feed.latest()

    other = await new_store(new_database())
    await other.event_feed.append([noted(999)])
    with pytest.raises(BackupError, match="--overwrite"):
        await restore_into(other, backup)
    await restore_into(other, backup, overwrite=True)
    with pytest.raises(FeedRewound):
        await other.event_feed.read(too_far, 5)
    run_relay(other)
    await backlog_is(other, 0, 0)
    await other.event_feed.append([noted(252), noted(253)])
    assert await numbers_of(other) == [*range(251), 252, 253]
    assert await numbers_of(other, in_time) == [250, 252, 253]
    with pytest.raises(FeedRewound):  # though its position is taken again
        await other.event_feed.read(too_far, 5)
    with pytest.raises(FeedExpired):
        await other.event_feed.read(Cursor(), 5)
    assert len(await query(other, "SELECT * FROM event_players")) == 250


async def test_what_waited_for_the_database_arrives_once_and_in_order(
    new_store, store, database_url, monkeypatch
):
    async def refuse(*_):
        refusals.append(1)
        raise ArchiveUnavailable("down")

    refusals, stores = [], [store, await new_store(database_url, store.database.keys.prefix)]
    monkeypatch.setattr(relay_module, "_SQL_RETRY_S", 0.01)
    with monkeypatch.context() as outage:
        outage.setattr(type(store.archive.any_tables().sql), "write", refuse)
        for one in stores:
            run_relay(one, ["noted"])
        for number in range(300):
            await record_event(store.database, number % 3, noted(number))
        await backlog_is(store, 0, 300)
        webhooks = [
            store.database.call(part, "ZCARD", store.database.keys.due(part, "webhook")) for part in range(3)
        ]
        assert await asyncio.gather(*webhooks) == [100] * 3
    await backlog_is(store, 0, 0)
    numbers = await numbers_of(store)
    assert refusals and sorted(numbers) == list(range(300))
    assert all(numbers.index(number) < numbers.index(number + 3) for number in range(297))


async def test_status_and_metrics_show_events_that_wait_for_the_database(store):
    async def no_headcount():
        return None

    due = store.database.keys.due(7, "event")
    await store.database.call(7, "ZADD", due, store.time.now_ms() - 40_000, noted(1).encode())
    may_write = run_relay(store, fills_feed=False)
    await backlog_is(store, 0, 1)
    status = await Actions(store).status_check.gather_status(Storage(redis_url="redis://"), no_headcount)
    assert status.feed.backlog == 1 and "Redis grows" in status.feed.warning
    metrics = {
        family.name: family.samples[0].value
        for family in await census_metrics(store.database, store.time, store.outbox)
    }
    assert metrics["arbiter_feed_backlog"] == 1 and metrics["arbiter_feed_backlog_age_seconds"] >= 40
    may_write.set()
    await backlog_is(store, 0, 0)
    assert (
        await Actions(store).status_check.gather_status(Storage(redis_url="redis://"), no_headcount)
    ).feed == FeedStatus()


async def test_events_that_a_rewound_redis_holds_again_count_once(store):
    await settled_game(store, await new_players(store))
    before = {
        place: values for place, (values, _) in (await contents(store)).items() if place[1] == "due:event"
    }
    run_relay(store)
    await backlog_is(store, 0, 0)
    events = await events_of(store)
    for (partition, name), values in before.items():
        await store.database.call(partition, "ZADD", store.database.keys.at(partition, name), *values[::-1])
        await record_event(store.database, partition, noted(1))
    await backlog_is(store, 0, 0)
    assert [event.type for event in events] == ["game.started", "game.finished"]
    assert await events_of(store) == [*events, noted(1)]


async def test_an_event_that_cannot_be_read_holds_up_no_other(store):
    await store.database.call(5, "ZADD", store.database.keys.due(5, "event"), 1, "{broken")
    await record_event(store.database, 5, noted(1))
    run_relay(store)
    await backlog_is(store, 1, 0)
    assert await numbers_of(store) == [1]


async def test_a_move_records_nothing(store):
    game = await new_game(store, await new_players(store), ["e4", "e5", "Nf3"])
    assert [one.subject for one in await store.outbox.recorded(partition_of(game.id), 9)] == [
        f"{game.id} 0000001".encode()
    ]


async def test_a_deleted_player_leaves_stored_events_waiting_events_and_waiting_webhooks(store):
    gone, other = await new_players(store)
    may_write = run_relay(store, ["chat.posted", "noted"])
    game = await settled_game(store, [gone, other])
    for player_id, words in ((gone, "my secret"), (other, "good game")):
        await store.games.commit(game.id, commands.Chat(player_id, words), store.time.now_ms())
    await backlog_is(store, 0, 0)
    before = await events_of(store)
    may_write.clear()
    await store.event_feed.latest()  # by now the relay has ended its round
    await record_event(store.database, 0, noted(1, player_id=gone))
    await backlog_is(store, 0, 1)

    await delete(store, gone)
    due = store.database.keys.due(partition_of(gone), "forget")
    subject = (await store.database.call(partition_of(gone), "ZPOPMIN", due))[0].decode()
    await asyncio.sleep(
        max(0, await Actions(store).forgetting.forget_player(subject) - store.time.now_ms()) / 1000
    )
    # An event that names the player is still on its way.
    assert await Actions(store).forgetting.forget_player(subject) is not None
    may_write.set()
    await backlog_is(store, 0, 0)
    returned = noted(2, store.time.now_ms(), player_id=gone)  # a JWT has brought the id back
    await store.event_feed.append([returned])
    assert await Actions(store).forgetting.forget_player(subject) is None

    *after, last = await events_of(store)
    assert last == returned
    assert [event.id for event in after[: len(before)]] == [event.id for event in before]
    webhooks = [values for (_, name), values in (await contents(store)).items() if name == "due:webhook"]
    stored = str([event.encode() for event in after]) + str(webhooks)
    assert gone in str([event.encode() for event in before])
    assert gone not in stored and "my secret" not in stored
    assert stored.count("good game") == 2  # in the feed, and in its webhook
    finished = json.loads(bytes(after[1].data))
    assert (finished["game"]["white"]["name"], finished["game"]["black"]["id"]) == ("Anonymous", other)
    assert '[White "Anonymous"]' in finished["pgn"] and "WhiteElo" not in finished["pgn"]


async def test_a_later_event_can_retract_a_line_of_chat(store):
    white, black = await new_players(store)
    game = await new_game(store, [white, black])
    game, _ = await store.games.commit(game.id, commands.Chat(white, "abuse"), store.time.now_ms())
    run_relay(store)
    await backlog_is(store, 0, 0)
    await store.event_feed.append([noted(1, retracts=chat_posted_id(game.id, game.seq, game.at_ms))])
    line = json.loads(bytes((await events_of(store))[1].data))
    assert (line["text"], line["player"]["id"]) == ("", white)
