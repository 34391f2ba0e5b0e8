"""Deleting a player while other things are under way."""

import pytest
from msgspec.msgpack import encode

from clocks import TimeControl
from games import commands
from games.entries import Settings
from games.ratings import Rating
from matchmaking.offers import Offers
from services.wiring import Actions
from store.fleet.formats import FORMAT
from store.keys import partition_of
from store.store import open_store
from tests.support.clients import FOOLS_MATE, SLOW_MATE
from tests.support.operating import contents, delete, move_in, new_game, new_players, new_prefix
from tests.support.parts import start_beating


@pytest.fixture
async def store(shared_redis):
    async with open_store(shared_redis.url, new_prefix()) as store:
        await start_beating(store)
        yield store


async def test_the_winner_is_rated_against_a_deleted_players_own_rating(store):
    changes = []
    for is_deleted in (False, True):
        strong, winner = await new_players(store)
        await store.database.call(
            partition_of(strong),
            "HSET",
            store.players.channel_of(strong),
            "rating:rapid",
            encode(Rating(1809.0, 200.0)),
        )
        players = [await store.players.find(name) for name in (strong, winner)]
        game = await Actions(store).starter.start_between(
            *players, Settings(TimeControl.parse("10+0"), rated=True), "friend"
        )
        await move_in(store, game, SLOW_MATE[:-1])
        await store.games.commit(game.id, commands.Resign(strong), store.time.now_ms())
        if is_deleted:
            await delete(store, strong)
        await Actions(store).scorekeeper.settle(game.id)
        changes.append((await store.games.get(game.id)).rating_changes[1])
        assert round((await store.players.find(winner)).ratings["rapid"].rating) == 1500 + changes[-1]
    assert changes[0] == changes[1] > 300
    assert (await store.games.get(game.id)).setup.seats[0].rating is None


@pytest.mark.parametrize("moment", ["before the next game starts", "after it has"])
async def test_a_rematch_that_races_a_deletion_has_one_outcome(store, monkeypatch, moment):
    async def start_and_delete(*arguments):
        started = await start_rematch(*arguments)
        await delete(store, leaver)
        return started

    await store.roster.raise_format(FORMAT)
    leaver, stayer = await new_players(store)
    old = await new_game(store, (leaver, stayer), FOOLS_MATE)
    await store.games.commit(old.id, commands.Rematch(leaver, "offer", "Unused12"), store.time.now_ms())
    _, queued, _ = await store.games.vet(
        old.id, commands.Rematch(stayer, "accept", "NextGame"), store.time.now_ms()
    )
    await store.records.enqueue(old.id, queued)
    start_rematch = Offers._start_rematch
    if moment == "after it has":
        monkeypatch.setattr(Offers, "_start_rematch", start_and_delete)
    else:
        await delete(store, leaver)
    await Actions(store).offers.apply_waiting(old.id)
    assert await Actions(store).erasure.erase_some(leaver) is None

    old, rematch = await store.games.get(old.id), await store.games.find("NextGame")
    assert old.rematch_game == (rematch and rematch.id) == ("NextGame" if moment == "after it has" else None)
    assert rematch is None or rematch.outcome is not None
    assert all(game.account_ids == [stayer] for game in filter(None, (old, rematch)))


async def test_a_deleted_player_is_gone_from_rooms_and_challenges_whether_answered_or_not(
    anyone, shared_redis
):
    async def challenge(sender, receiver):
        return (await sender.post("/v1/challenges", {"opponent": receiver.id}, expect=201))["id"]

    leaver, other = await anyone.guest("Zbigniew Leaver"), await anyone.guest()
    room = await leaver.post("/v1/rooms", {}, expect=201)
    await leaver.game_with(other)
    await other.game_with(leaver)
    sent, received, declined, accepted = [
        await challenge(*pair)
        for pair in [(leaver, other), (other, leaver), (leaver, other), (leaver, other)]
    ]
    await other.post(f"/v1/challenges/{declined}/decline", {})
    await other.post(f"/v1/challenges/{accepted}/accept", {})
    await leaver.call("DELETE", "/v1/me")

    assert await other.refusal("GET", f"/v1/rooms/{room['code']}") == (404, "not_found")
    for challenge_id, status in [(sent, "cancelled"), (received, "cancelled"), (accepted, "accepted")]:
        assert (await other.get(f"/v1/challenges/{challenge_id}"))["status"] == status
    async with open_store(shared_redis.url) as store:
        stored = [repr(key) for key in (await contents(store)).items()]
    assert [
        key for key in stored if "Zbigniew Leaver" in key or (leaver.id in key and "due:" not in key)
    ] == []


async def test_a_game_that_starts_as_its_player_is_erased_loses_their_name_too(store):
    leaver, stayer = [await store.players.find(one) for one in await new_players(store)]
    await delete(store, leaver.id)
    game = await Actions(store).starter.start_between(leaver, stayer, Settings(), "friend")

    due = store.database.keys.due(partition_of(leaver.id), "erase")
    assert await store.database.call(partition_of(leaver.id), "ZSCORE", due, leaver.id)
    assert await Actions(store).erasure.erase_some(leaver.id) is None
    game = await store.games.get(game.id)
    assert game.account_ids == [stayer.id] and game.outcome is not None
