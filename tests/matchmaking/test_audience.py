"""`visibility` and `chat` on every way to start a game, and the operator's rules for new games."""

import json
import secrets
import time

import jwt
import pytest

from tests.support.clients import Client
from tests.support.operating import error_of, output_of
from tests.support.processes import Arbiter

JWT_KEY = "a-secret-that-is-long-enough-for-hs256"
RATED = {"rated": True, "time_control": "5+0"}


@pytest.fixture(scope="module")
def strict_server(shared_redis, tmp_path_factory):
    options = ["--key-prefix", "strict:", "--default-visibility", "private", "--default-chat", "off"]
    options += ["--no-rated-guests", "--jwt-key", JWT_KEY]
    with Arbiter(tmp_path_factory.mktemp("strict"), shared_redis.url, *options) as arbiter:
        yield arbiter
    assert arbiter.errors() == []


@pytest.fixture
def strict(http, strict_server):
    return Client(http, strict_server.url)


async def account(client):
    """Its id has the shape of a guest's."""
    player_id = "".join(secrets.choice("abcdefgh") for _ in range(20))
    token = jwt.encode({"sub": player_id, "exp": time.time() + 600}, JWT_KEY)
    player = Client(client.http, client.url, token, player_id)
    await player.get("/v1/me")
    return player


async def by_challenge(first, second, **settings):
    challenge = await first.post("/v1/challenges", {"opponent": second.id, **settings}, expect=201)
    return (await second.post(f"/v1/challenges/{challenge['id']}/accept"))["game_id"]


async def by_lichess_challenge(first, second, **settings):
    challenge = await first.post(f"/api/challenge/{second.id}", settings)
    await second.post(f"/api/challenge/{challenge['id']}/accept")
    return challenge["id"]


async def against_the_computer(first, _, **settings):
    return (await first.post("/v1/games", {"mode": "computer", **settings}, expect=201))["id"]


async def by_lichess_ai(first, _, **settings):
    return (await first.post("/api/challenge/ai", settings, expect=201))["id"]


async def by_seeks(first, second, theirs=None, time_control="5+0", **settings):
    """One over the socket, and one over HTTP."""
    socket = await first.socket()
    await socket.do("seek", time_control=time_control, **settings)
    seek = {"time_control": time_control, **(settings if theirs is None else theirs)}
    game_id = (await second.post("/v1/seek", seek, wait=30))["game_id"]
    await socket.close()
    return game_id


WAYS = {
    "local": lambda first, _, **settings: first.local_game(**settings),
    "computer": against_the_computer,
    "room": Client.game_with,
    "challenge": by_challenge,
    "seek": by_seeks,
    "lichess challenge": by_lichess_challenge,
    "lichess ai": by_lichess_ai,
}


async def audience(player, game_id):
    game = await player.game(game_id)
    return game["visibility"], game["chat"]


@pytest.mark.parametrize("way", WAYS)
async def test_a_game_has_what_it_asks_for_or_else_the_default(strict, way):
    for asked, expected in (
        ({}, ("private", "off")),
        ({"visibility": "public", "chat": "players"}, ("public", "players")),
    ):
        first, second = await strict.guest(), await strict.guest()
        assert await audience(first, await WAYS[way](first, second, **asked)) == expected


async def test_two_seeks_that_differ_meet_with_the_stricter_of_each(anyone):
    first, second = await anyone.guest(), await anyone.guest()
    theirs = {"visibility": "private", "chat": "everyone"}
    game_id = await by_seeks(first, second, theirs, "17+13", visibility="public", chat="players")
    assert await audience(first, game_id) == ("private", "players")


async def test_a_room_shows_them_and_a_rematch_keeps_them(anyone):
    white, black = await anyone.guest(), await anyone.guest()
    room = await white.post("/v1/rooms", {"visibility": "private", "chat": "off"}, expect=201)
    assert (room["settings"]["visibility"], room["settings"]["chat"]) == ("private", "off")
    game_id = (await black.post(f"/v1/rooms/{room['code']}/join"))["id"]
    await white.act(game_id, "resign")
    await white.act(game_id, "rematch", action="offer")
    rematch_id = (await black.act(game_id, "rematch", action="accept"))["rematch_game"]
    assert await audience(white, rematch_id) == ("private", "off")


async def test_only_accounts_play_rated_games(strict):
    guest, member, other = await strict.guest(), await account(strict), await account(strict)
    room = await member.post("/v1/rooms", RATED, expect=201)
    for player, path, body in (
        (guest, "/v1/seek", RATED),
        (guest, "/v1/rooms", RATED),
        (guest, f"/v1/rooms/{room['code']}/join", None),
        (guest, "/v1/challenges", {"opponent": member.id, **RATED}),
        (member, "/v1/challenges", {"opponent": guest.id, **RATED}),
    ):
        assert await player.refusal("POST", path, body) == (409, "not_allowed")
    challenge = await member.post("/api/challenge/open", {"rated": True})
    refusal = await guest.post(f"/api/challenge/{challenge['id']}/accept", expect=400)
    assert "Only accounts" in refusal["error"]
    assert (await other.post(f"/v1/rooms/{room['code']}/join"))["rated"]


async def test_the_command_line_starts_games_under_the_running_servers_rules(strict, shared_redis):
    guest, member = await strict.guest(), await account(strict)
    start = [
        "admin",
        "start",
        guest.id,
        member.id,
        "--redis-url",
        shared_redis.url,
        "--key-prefix",
        "strict:",
    ]
    assert "account" in await error_of(*start, "--rated", "--time-control", "5+0")
    game = json.loads(await output_of(*start))
    assert (game["visibility"], game["chat"]) == ("private", "off")
