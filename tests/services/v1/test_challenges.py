import asyncio
import random

import pytest
from msgspec.structs import replace

from games.entries import Settings, Setup
from services.wiring import Actions
from store.lobby.challenges import MAX_SENT
from store.store import open_store


@pytest.fixture
async def asker(anyone):
    return await anyone.guest("Asker")


@pytest.fixture
async def asked(anyone):
    return await anyone.guest("Asked")


@pytest.fixture
async def store(shared_redis):
    async with open_store(shared_redis.url) as opened:
        yield opened


async def challenge(asker, asked, headers=None, **settings):
    return await asker.post("/v1/challenges", {"opponent": asked.id, **settings}, expect=201, headers=headers)


def path_of(made, verb=""):
    return f"/v1/challenges/{made['id']}{verb}"


async def next_change(socket):
    told = (await socket.expect("challenge"))["challenge"]
    return told["id"], told["status"]


async def test_accepting_starts_one_game_with_the_challenges_id_and_terms(asker, asked, second_server):
    made = await challenge(asker, asked, time_control="3+2", color="black", rated=True)
    assert (made["status"], made["opponent"]["name"], made["game_id"]) == ("pending", "Asked", None)
    assert await asked.get("/v1/challenges") == await asker.get("/v1/challenges") == {"challenges": [made]}
    waiting = asyncio.create_task(asker.on(second_server).get(path_of(made), wait=30))

    answers = await asyncio.gather(
        *(who.post(path_of(made, "/accept")) for who in (asked, asked.on(second_server)))
    )
    assert [answer["game_id"] for answer in (*answers, await waiting)] == [made["id"]] * 3
    [game] = (await asked.get("/v1/me/games"))["games"]
    assert (game["id"], game["black"]["id"], game["time_control"], game["rated"]) == (
        made["id"],
        asker.id,
        "3+2",
        True,
    )
    assert await asked.get("/v1/challenges") == {"challenges": []}


async def test_both_parties_sockets_hear_of_each_change_once(asker, asked, second_server):
    earlier = await challenge(asker, asked)
    sockets = [await asker.socket(), await asked.on(second_server).socket()]

    async def both_hear(made, status):
        assert [await next_change(socket) for socket in sockets] == [(made["id"], status)] * 2

    await both_hear(earlier, "pending")
    for _ in range(2):
        assert (await asked.post(path_of(earlier, "/decline"), {"reason": "later"}))[
            "decline_reason"
        ] == "later"
    await both_hear(earlier, "declined")
    later = await challenge(asker, asked)
    await both_hear(later, "pending")
    for _ in range(2):
        await asker.call("DELETE", path_of(later))
    await both_hear(later, "cancelled")
    for socket in sockets:
        await socket.close()


async def test_of_an_acceptance_and_a_cancellation_that_race_one_stands(asker, asked, second_server):
    for _ in range(10):
        made = await challenge(asker, asked)
        (accepted, _), (cancelled, _) = await asyncio.gather(
            asked.on(second_server).send("POST", path_of(made, "/accept")),
            asker.send("DELETE", path_of(made)),
        )
        assert sorted((accepted, cancelled)) == [200, 409]
        assert (await asker.send("GET", f"/v1/games/{made['id']}"))[0] == (200 if accepted == 200 else 404)


async def test_each_party_can_do_only_their_own_part(asker, asked, anyone):
    made, stranger = await challenge(asker, asked), await anyone.guest()
    for who, method, verb in [(asker, "POST", "/accept"), (asker, "POST", "/decline"), (asked, "DELETE", "")]:
        assert await who.refusal(method, path_of(made, verb)) == (409, "not_allowed")
        assert await stranger.refusal(method, path_of(made, verb)) == (404, "not_found")
    assert await stranger.refusal("GET", path_of(made)) == (404, "not_found")
    assert await asker.get(path_of(made), wait=0.05) == made


async def test_a_challenge_needs_another_player(asker):
    assert await asker.refusal("POST", "/v1/challenges", {"opponent": asker.id}) == (400, "invalid_request")
    assert await asker.refusal("POST", "/v1/challenges", {"opponent": "nobody"}) == (404, "not_found")


async def test_an_idempotency_key_makes_one_challenge(asker, asked):
    key = {"Idempotency-Key": "once"}
    made = await challenge(asker, asked, key, variant="chess960")
    assert await challenge(asker, asked, key, variant="chess960") == made
    assert await asker.refusal("POST", "/v1/challenges", {"opponent": asked.id}, headers=key) == (
        400,
        "invalid_request",
    )
    assert await asked.get("/v1/challenges") == {"challenges": [made]}


async def test_a_player_has_a_limited_number_of_challenges_waiting(asker, asked, anyone):
    opponents = [asked, *[await anyone.guest() for _ in range(MAX_SENT - 1)]]
    made = [await challenge(asker, opponent) for opponent in opponents]
    assert await asker.refusal("POST", "/v1/challenges", {"opponent": asked.id}) == (409, "not_allowed")
    await challenge(asked, asker)
    await asked.post(path_of(made[0], "/decline"))
    await challenge(asker, asked)


async def test_a_deleted_players_challenge_starts_no_game(asker, asked):
    made = await challenge(asker, asked)
    await asker.call("DELETE", "/v1/me")
    assert await asked.refusal("POST", path_of(made, "/accept")) == (409, "not_allowed")
    assert await asked.get("/v1/challenges") == {"challenges": []}


async def test_an_unanswered_challenge_expires_and_so_do_its_keys(asker, asked, store, shared_redis):
    socket = await asked.socket()
    players = [await store.players.find(who.id) for who in (asker, asked)]
    short = await Actions(store).challenging.create(
        *players, Settings(), None, random.SystemRandom(), lifetime_ms=500
    )
    made = {"id": short.id}
    assert (await asker.get(path_of(made), wait=30))["status"] == "expired"
    while await next_change(socket) != (short.id, "expired"):
        pass
    assert await asked.refusal("POST", path_of(made, "/accept")) == (409, "not_allowed")
    await challenge(asker, asked)
    with shared_redis.client() as redis:
        lives_ms = [redis.pttl(key) for key in redis.keys("*:challenge*")]
    assert len(lives_ms) >= 4
    assert -1 not in lives_ms
    await socket.close()


async def test_a_game_starts_though_whoever_recorded_the_acceptance_died(asker, asked, store):
    stored = await store.challenges.find((await challenge(asker, asked))["id"])
    setup = Setup(
        stored.id, "friend", (stored.challenger, stored.opponent), stored.settings, store.time.now_ms()
    )
    assert await store.challenges.change(replace(stored, status="accepted"), setup)
    await asker.game_when(stored.id, lambda game: game["status"] == "active")
