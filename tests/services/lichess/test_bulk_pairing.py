import time

import pytest

from matchmaking import bulks
from store.keys import DEFAULT_PREFIX, Keys, partition_of
from tests.services.lichess.required_fields import assert_has_required
from tests.services.lichess.users import FOOLS_MATE, play, refused
from tests.support.clients import Client
from tests.support.processes import ADMIN_KEY, wait_until

BLITZ = {"clock.limit": 180, "clock.increment": 2}


def tokens(*pairs):
    return [(white.native.token, black.native.token) for white, black in pairs]


def create(organiser, pairs, **fields):
    """berserk 0.14.0's own `bulk_pairings.create` raises TypeError before it sends anything."""
    return organiser._r.post("/api/bulk-pairing", data={"players": ",".join(map(":".join, pairs)), **fields})


def in_ms(wait_ms):
    return int(time.time() * 1000) + wait_ms


@pytest.fixture
async def organiser(new_user):
    return await new_user("Organiser")


async def test_a_bulk_starts_its_games_at_once_and_exports_them(organiser, white, black, bot, new_user):
    fourth, events = await new_user(), black.events()
    bulk = create(organiser, tokens((white, black), (bot, fourth)), **BLITZ, rules="noAbort")
    assert_has_required("bulk", bulk)
    assert bulk["startClocksAt"] + 180_000 == bulk["pairAt"] + 86_400_000  # An absent White forfeits then.
    assert [(game["white"], game["black"]) for game in bulk["games"]] == [
        (white.id, black.id),
        (bot.id, fourth.id),
    ]
    game_id, path = bulk["games"][0]["id"], f"/api/bulk-pairing/{bulk['id']}"
    started = events.expect("gameStart")["game"]
    assert (started["id"], started["source"], started["secondsLeft"]) == (game_id, "api", 180)
    with refused(400, "cannot abort"):
        white.board.abort_game(game_id)
    play(white, black, game_id, FOOLS_MATE)
    organiser.bulk_pairings.cancel(bulk["id"])  # too late
    assert await organiser.native.get(path) == bulk
    assert organiser.bulk_pairings.get_upcoming() == []
    assert (await organiser.native.get(f"{path}/games")).count("[Event ") == 2
    assert (await white.native.send("GET", f"{path}/games"))[0] == 404


async def test_a_scheduled_bulk_starts_by_itself_unless_it_is_cancelled(organiser, white, black, anyone):
    cancelled = create(organiser, tokens((black, white)), **BLITZ, pairAt=in_ms(60_000))
    assert cancelled["pairedAt"] is None
    assert organiser.bulk_pairings.get_upcoming() == [cancelled]
    with refused(400, "paired twice at one time"):
        create(organiser, tokens((white, black)), **BLITZ, pairAt=cancelled["pairAt"])
    organiser.bulk_pairings.cancel(cancelled["id"])
    assert organiser.bulk_pairings.get_upcoming() == []
    at_ms = in_ms(400)
    bulk = create(organiser, tokens((white, black)), **BLITZ, pairAt=at_ms, startClocksAt=at_ms + 20_000)
    game = await anyone.game_when(bulk["games"][0]["id"], bool)
    assert game["created_at"] >= at_ms
    assert game["abort_at"] - game["created_at"] == bulk["startClocksAt"] - bulk["pairAt"] + 180_000
    assert [each["gameId"] for each in white.games.get_ongoing()] == [game["id"]]


@pytest.mark.parametrize(("terms", "whole_s"), [({"days": 2}, 172_800), (BLITZ | {"startClocksAt": 0}, 180)])
async def test_seconds_left_run_down_before_the_first_move(organiser, white, black, terms, whole_s):
    create(organiser, tokens((white, black)), **terms)
    wait_until(lambda: white.games.get_ongoing()[0]["secondsLeft"] < whole_s, "White's time to run")
    assert black.games.get_ongoing()[0]["secondsLeft"] == whole_s


async def test_a_bulk_with_one_fault_starts_no_game(organiser, white, black, bot):
    good = tokens((white, black))
    for words, pairs, terms in (
        ("Black's in game 2", [*good, (bot.native.token, "arb_wrong")], BLITZ),
        ("paired twice", good + tokens((bot, white)), BLITZ),
        ("with themselves", good + tokens((bot, bot)), {"days": 1}),
        ("1 to 500", [("a", "b")] * (bulks.MAX_GAMES + 1), BLITZ),
        ("`days` is required", good, {}),
        ("pairAt", good, BLITZ | {"pairAt": in_ms(8 * 86_400_000)}),
        ("may hold only noAbort", good, BLITZ | {"rules": "noRematch"}),
        ("message", good, BLITZ | {"message": "Good luck in {game}"}),
    ):
        with refused(400, words):
            create(organiser, pairs, **terms)
    assert white.games.get_ongoing() == organiser.bulk_pairings.get_upcoming() == []


async def test_a_bulk_of_days_may_pair_a_player_twice_and_is_safe_to_send_again(organiser, white, black):
    body = {
        "players": ", ".join(map(":".join, tokens((white, black), (black, white)))),
        "days": 3,
        "visibility": "private",
    }
    first, again = [
        await organiser.native.post("/api/bulk-pairing", body, headers={"Idempotency-Key": "round 1"})
        for _ in range(2)
    ]
    assert first == again
    assert await organiser.native.get(f"/api/bulk-pairing/{first['id']}/games") == ""
    assert len(white.games.get_ongoing()) == 2


async def test_a_player_who_has_gone_loses_only_their_own_game_of_a_bulk(
    organiser, white, black, bot, new_user, anyone
):
    leaver = await new_user()
    bulk = create(organiser, tokens((leaver, bot), (white, black)), **BLITZ, pairAt=in_ms(1_000))
    await leaver.native.call("DELETE", "/v1/me")
    await anyone.game_when(bulk["games"][1]["id"], bool)
    assert bot.games.get_ongoing() == []


async def test_a_ban_ends_an_organisers_waiting_bulks(organiser, white, black, anyone):
    admin, path = Client(anyone.http, anyone.url, ADMIN_KEY), f"/v1/admin/bans/{organiser.id}"
    create(organiser, tokens((white, black)), **BLITZ, pairAt=in_ms(60_000))
    await admin.call("PUT", path)
    await admin.call("DELETE", path)
    assert organiser.bulk_pairings.get_upcoming() == []


async def test_a_deleted_organiser_leaves_no_work_behind(organiser, white, black, shared_redis):
    bulk = create(organiser, tokens((white, black)), **BLITZ, pairAt=in_ms(60_000))
    work = Keys(DEFAULT_PREFIX).due(partition_of(organiser.id), "bulk"), f"{bulk['id']} {organiser.id}"
    with shared_redis.client() as client:
        assert client.zscore(*work) == bulk["pairAt"]
        await organiser.native.call("DELETE", "/v1/me")
        assert client.zscore(*work) is None
