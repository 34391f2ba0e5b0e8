"""`visibility` and `chat` on every way to start a game, and the operator's rules for new games."""

import json
import random
import secrets
import time
from functools import partial

import jwt
import pytest

from clocks import TimeControl
from games.entries import Settings
from services.lichess.rematches import next_id
from services.wiring import Actions
from store.keys import DEFAULT_PREFIX
from store.store import open_store
from tests.support.clients import Client, eventually
from tests.support.operating import error_of, output_of
from tests.support.processes import ADMIN_KEY, Arbiter
from tournaments.entries import Regulations

JWT_KEY = "a-secret-that-is-long-enough-for-hs256"
RATED = {"rated": True, "time_control": "5+0"}
OPEN = {"visibility": "public", "chat_audience": "everyone"}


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


async def account(client, player_id=None, **claims):
    """Its id has the shape of a guest's."""
    player_id = player_id or "".join(secrets.choice("abcdefgh") for _ in range(20))
    token = jwt.encode({"sub": player_id, "exp": time.time() + 600, **claims}, JWT_KEY)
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


async def in_a_tournament(first, second, path="/v1/tournaments", **settings):
    """Its game, once the first player's tournament has paired the two."""
    form = {"name": "Cup", "system": "round_robin", "time_control": "5+0"}
    form = form if path.startswith("/v1") else {"clock.limit": 300, "nbRounds": 1}
    _, made = await first.send("POST", path, form | settings)
    return await first_game_of(f"/v1/tournaments/{made['id']}", first, second)


async def first_game_of(path, first, second):
    async def own_game_id():
        return (await first.get(path))["me"]["game_id"]

    for player in (first, second):
        await player.post(f"{path}/join")
    await first.post(f"{path}/start")
    return await eventually(own_game_id)


async def by_bulk_pairing(first, second):
    bulk = await first.post("/api/bulk-pairing", {"players": f"{first.token}:{second.token}", "days": 1})
    return (await first.game_when(bulk["games"][0]["id"], bool))["id"]


async def by_the_admin(first, second):
    admin = Client(first.http, first.url, ADMIN_KEY)
    return (await admin.post("/v1/admin/games", {"white": first.id, "black": second.id}, expect=201))["id"]


async def rematch_of(game_id, offering, accepting):
    await offering.act(game_id, "resign")
    await offering.act(game_id, "rematch", action="offer")
    return (await accepting.act(game_id, "rematch", action="accept"))["rematch_game"]


async def after_a_game_with_open_chat(first, second):
    return await rematch_of(await first.game_with(second, chat="everyone"), first, second)


OTHER_WAYS = {
    "tournament": in_a_tournament,
    "lichess swiss": partial(in_a_tournament, path="/api/swiss/new/club"),
    "bulk pairing": by_bulk_pairing,
    "admin": by_the_admin,
    "rematch": after_a_game_with_open_chat,
}


@pytest.mark.parametrize("way", WAYS | OTHER_WAYS)
async def test_by_default_only_the_players_read_the_chat(anyone, way):
    first, second = await anyone.guest(), await anyone.guest()
    game_id = await (WAYS | OTHER_WAYS)[way](first, second)
    await first.act(game_id, "chat", text="Between us")
    assert [len((await reader.game(game_id))["chat_lines"]) for reader in (first, anyone)] == [1, 0]


@pytest.mark.parametrize("path", ["/v1/tournaments", "/api/swiss/new/club"])
async def test_an_organiser_may_open_the_chat(anyone, path):
    first, second = await anyone.guest(), await anyone.guest()
    game_id = await in_a_tournament(first, second, path, chat="everyone")
    assert await audience(first, game_id) == ("unlisted", "everyone")


async def test_a_tournament_from_when_chat_was_open_by_default_goes_on_with_it_closed(anyone, shared_redis):
    first, second = await anyone.guest(), await anyone.guest()
    settings = Settings(TimeControl.parse("5+0"), chat="everyone")
    stored = Regulations("Cup", "round_robin", settings, None, 1, None, None, 0, 60_000, (), False, None)
    async with open_store(shared_redis.url, DEFAULT_PREFIX) as store:
        organiser = await store.players.find(first.id)
        old = await Actions(store).organising.create(
            organiser, stored, random.SystemRandom(), is_limited=False
        )
    await first.call("PATCH", f"/v1/tournaments/{old.id}", {"name": "Renamed"})
    game_id = await first_game_of(f"/v1/tournaments/{old.id}", first, second)
    assert await audience(first, game_id) == ("unlisted", "players")


async def prefer(player, **preferences):
    return await player.call("PATCH", "/v1/me/preferences", preferences)


@pytest.mark.parametrize("way", WAYS)
async def test_a_players_preferences_are_the_defaults_of_the_games_that_they_start(anyone, way):
    first, second = await anyone.guest(), await anyone.guest()
    await prefer(first, visibility="private", chat_audience="off")
    assert await audience(first, await WAYS[way](first, second)) == ("private", "off")


async def test_a_preference_stays_until_it_is_withdrawn(anyone):
    player = await anyone.guest()
    await prefer(player, visibility="private", chat_audience="off")
    assert await prefer(player, chat=False, chat_audience=None) == {"chat": False, "visibility": "private"}


@pytest.mark.parametrize(
    ("old", "offerers", "accepters", "expected"),
    [
        (("public", "players"), {"visibility": "private"}, {}, ("private", "players")),
        (("public", "players"), {}, {"visibility": "private", "chat_audience": "off"}, ("private", "off")),
        (("public", "players"), {}, {"visibility": "unlisted"}, ("private", "players")),
        (("unlisted", "off"), OPEN, OPEN, ("unlisted", "off")),
        (("public", "everyone"), OPEN, {}, ("public", "players")),
        (("public", "everyone"), OPEN, OPEN, ("public", "everyone")),
    ],
)
async def test_a_rematch_is_no_more_open_than_either_player_allows(
    anyone, old, offerers, accepters, expected
):
    first, second, game_id = await anyone.pair(visibility=old[0], chat=old[1])
    await prefer(first, **offerers)
    await prefer(second, **accepters)
    assert await audience(first, await rematch_of(game_id, first, second)) == expected


async def test_a_preference_that_is_saved_after_the_offer_holds_when_a_lichess_client_accepts(anyone):
    first, second, game_id = await anyone.pair(visibility="public")
    await first.act(game_id, "resign")
    await first.act(game_id, "rematch", action="offer")
    await prefer(first, visibility="private")
    await second.post(f"/api/challenge/{next_id(game_id)}/accept")
    assert (await first.game_when(next_id(game_id), bool))["visibility"] == "private"


async def test_a_line_for_lichesss_player_room_never_reaches_a_spectator(anyone):
    white, black, game_id = await anyone.pair(chat="everyone")
    readers = {black: ["Between us", "Hello, all"], anyone: ["Hello, all"]}
    sockets = {reader: await reader.socket() for reader in readers}
    for socket in sockets.values():
        await socket.watch(game_id)
    for room, text in (("player", "Between us"), ("spectator", "Hello, all")):
        await white.post(f"/api/board/game/{game_id}/chat", {"room": room, "text": text})
    for reader, expected in readers.items():
        await sockets[reader].expect("chat", text="Hello, all")
        await sockets[reader].close()
        lines = (await reader.game(game_id))["chat_lines"]
        for seen in (lines, await reader.events(game_id), sockets[reader].received):
            assert [one["text"] for one in seen if one.get("text")] == expected


@pytest.mark.parametrize(
    ("anonymous", "real"),
    [
        ({"is_anonymous": True}, {"is_anonymous": False}),
        ({"firebase": {"sign_in_provider": "anonymous"}}, {"firebase": {"sign_in_provider": "password"}}),
    ],
    ids=["Supabase", "Firebase"],
)
async def test_an_anonymous_user_is_a_guest_until_they_sign_in_for_real(strict, anonymous, real):
    visitor, member = await account(strict, **anonymous), await account(strict)
    profile, challenge = f"/v1/players/{visitor.id}", {"opponent": visitor.id, **RATED}
    assert (await member.get(profile))["guest"]
    assert await visitor.refusal("POST", "/v1/seek", RATED) == (409, "not_allowed")
    assert await member.refusal("POST", "/v1/challenges", challenge) == (409, "not_allowed")
    game_id = await visitor.local_game()

    signed_in = await account(strict, visitor.id, **real)
    await visitor.get("/v1/me")  # another device still holds the anonymous token
    assert not (await member.get(profile))["guest"]
    await member.post("/v1/challenges", challenge, expect=201)
    assert [game["id"] for game in (await signed_in.get("/v1/me/games"))["games"]] == [game_id]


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
