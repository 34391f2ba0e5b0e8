import asyncio
import io

import chess.pgn
import pytest

from store.keys import DEFAULT_PREFIX, Keys
from tests.support.clients import FOOLS_MATE, play


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("  Two   words\n", "Two words"), ("Zoe\u0308 ♞", "Zoë ♞"), ("<b>{1}\u202e\x00</b>", "<b>{1} </b>")],
)
async def test_a_name_is_tidied_and_stays_text(anyone, typed, kept):
    assert (await (await anyone.guest(typed)).get("/v1/me"))["name"] == kept


async def test_a_guest_needs_no_body_and_can_take_a_name_later(anyone):
    assert (await anyone.post("/v1/players", expect=201))["player"]["name"].startswith("Guest ")
    me = await anyone.guest()
    await me.call("PATCH", "/v1/me", {"name": "Renamed"})
    assert (await me.get("/v1/me"))["name"] == "Renamed"
    assert await me.refusal("PATCH", "/v1/me", {"name": "x" * 51}) == (400, "invalid_request")


async def test_a_guest_expires_unless_they_play(anyone, shared_redis):
    me = await anyone.guest()
    key = Keys(DEFAULT_PREFIX).of("player", me.id)
    with shared_redis.client() as redis:
        redis.expire(key, 1_000)
        await me.get("/v1/me")
        assert 29 * 86_400 < redis.ttl(key) <= 30 * 86_400
        await me.local_game()
        await me.get("/v1/me")
        assert redis.ttl(key) == -1


async def test_a_token_is_neither_stored_nor_logged(anyone, server, shared_redis):
    me = await anyone.guest()
    await me.send("GET", f"/v1/{me.token}", token=me.token)
    await (await anyone.socket()).do("auth", token=me.token)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(f"GET /v1/me HTTP/1.1\r\nAuthorization : Bearer {me.token}\x00\r\n\r\n".encode())
    assert b" 400 " in await reader.readline()
    writer.close()
    stored = b"".join(path.read_bytes() for path in shared_redis.log_path.parent.glob("appendonlydir/*.aof"))
    assert me.id.encode() in stored
    assert me.token.encode() not in stored
    assert me.token not in server.log()


async def test_games_are_listed_newest_first_in_pages(anyone):
    me = await anyone.guest()
    game_ids = [await me.local_game() for _ in range(5)][::-1]
    for game_id in game_ids[::2]:
        await me.act(game_id, "abort")

    async def listed(**query):
        found, cursor = [], ""
        while cursor is not None:
            page = await me.get("/v1/me/games", limit=2, cursor=cursor, **query)
            found, cursor = found + [game["id"] for game in page["games"]], page["next"]
        return found

    assert await listed() == game_ids
    assert await listed(status="finished") == game_ids[::2]
    assert await listed(status="active") == game_ids[1::2]


async def test_all_games_download_as_one_pgn(anyone):
    me = await anyone.guest()
    for _ in range(2):
        await play(me, me, await me.local_game(time_control="5+0"), FOOLS_MATE)
    text = io.StringIO(await me.get("/v1/me/games.pgn"))
    games = list(iter(lambda: chess.pgn.read_game(text), None))
    assert [(game.headers["Result"], game.errors) for game in games] == [("0-1", [])] * 2


async def test_deleting_resigns_live_games_and_makes_all_anonymous(anyone, shared_redis):
    me, other = await anyone.guest("Leaving soon"), await anyone.guest()
    past, live = await me.game_with(other), await me.game_with(other)
    await play(me, other, past, FOOLS_MATE)
    mine, theirs = await me.socket(), await other.socket()
    await theirs.watch(live)
    await me.call("DELETE", "/v1/me")

    assert await me.refusal("GET", "/v1/me") == (401, "unauthorized")
    assert await mine.closed() == 1008
    assert (await theirs.expect("snapshot"))["game"]["white"]["name"] == "Anonymous"
    for game_id, reason in ((past, "checkmate"), (live, "resignation")):
        game = await other.game_when(game_id, lambda game: game["settled"])
        assert (game["white"]["id"], game["outcome"]["reason"]) == ("anonymous", reason)
    assert await other.refused(past, "rematch", action="offer") == (409, "not_allowed")
    with shared_redis.client() as redis:
        assert all(redis.ttl(key) > 0 for key in redis.keys(f"*{me.id}*"))


async def test_the_id_of_deleted_players_cannot_be_reported_blocked_or_banned(anyone, admin):
    guest = await anyone.guest()
    refusals = [
        await guest.refusal("POST", "/v1/reports", {"player": "anonymous", "text": "Rude"}),
        await guest.refusal("PUT", "/v1/me/blocks/anonymous"),
        await admin.refusal("PUT", "/v1/admin/bans/anonymous", {}),
    ]
    assert refusals == [(404, "not_found")] * 3
