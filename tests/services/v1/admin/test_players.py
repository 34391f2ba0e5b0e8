import asyncio
import time

import pytest

from store.players.users import MAX_TOKENS
from tests.services.v1.admin.back_end import player_path
from tests.support.clients import Client, eventually
from tests.support.processes import PATIENCE_S


@pytest.mark.parametrize("player_id", ["auth0|6F1c", "Zoë Ω 7", "a/b?c=d#e%20", "é" * 255, "42", "{6F1C-77}"])
async def test_a_user_who_has_never_called_is_the_one_whom_a_token_or_a_jwt_names(back_end, player_id):
    by_token = await back_end.user(player_id, name="  Ada   L ", ratings={"blitz": 1800})
    for client in (by_token, back_end.with_jwt(player_id)):
        me = await client.get("/v1/me")
        assert (me["id"], me["name"]) == (player_id, "Ada L")
        assert me["ratings"]["blitz"] == {"rating": 1800, "deviation": 150, "games": 0, "provisional": True}


async def test_only_what_is_given_changes_and_a_repeat_undoes_no_game(back_end):
    given = {"name": "Ada", "ratings": {"blitz": {"rating": 2000, "deviation": 80, "games": 12}}}
    ada = await back_end.user(**given)
    await back_end.lost_by_white(ada, await back_end.user(), rated=True)
    after_the_game = await back_end.blitz(ada)
    assert after_the_game["rating"] < 2000 and after_the_game["games"] == 13
    for body in (given, {}):
        player = await back_end.call("PUT", player_path(ada.id), body)
        assert (player["name"], player["ratings"]["blitz"]) == ("Ada", after_the_game)
    player = await back_end.call("PUT", player_path(ada.id), {"name": "Ada L", "ratings": {"blitz": 1700}})
    assert (player["name"], player["ratings"]["blitz"]) == ("Ada L", after_the_game | {"rating": 1700})


@pytest.mark.parametrize(
    ("player_id", "body", "cause"),
    [
        ("x" * 256, {}, "255"),
        ("a\nb", {}, "printable"),
        ("refused", {"name": "ada@example.org"}, "email"),
        ("refused", {"ratings": {"blitzz": 1500}}, "blitzz"),
        ("refused", {"ratings": {"blitz": 9000}}, "4000"),
    ],
)
async def test_a_bad_user_is_refused_whole(back_end, player_id, body, cause):
    assert cause in (await back_end.call("PUT", player_path(player_id), body, expect=400))["detail"]
    assert await back_end.refusal("GET", player_path(player_id)) == (404, "not_found")
    assert await back_end.refusal("POST", player_path(player_id, "/tokens")) == (404, "not_found")


async def test_a_token_expires_alone_and_takes_its_socket_along(back_end):
    phone = await back_end.user()
    laptop = await back_end.signed_in(phone.id, ttl_ms=1_000)
    socket = await laptop.socket()
    assert (await socket.expect("error"))["code"] == "token_expired"
    await socket.closed()
    await eventually(lambda: _is_refused(laptop, "token_expired"))
    await phone.get("/v1/me")
    forged = Client(phone.http, phone.url, phone.token[:-48] + "0" * 48)
    assert await forged.refusal("GET", "/v1/me") == (401, "unauthorized")


async def _is_refused(client, code):
    return (await client.send("GET", "/v1/me"))[1].get("code") == code


async def test_past_the_most_tokens_the_one_that_expires_first_goes(back_end):
    first = await back_end.user()
    later = [await back_end.signed_in(first.id, ttl_ms=10**10) for _ in range(MAX_TOKENS - 1)]
    await first.get("/v1/me")
    newest = await back_end.signed_in(first.id, ttl_ms=60_000)
    assert await first.refusal("GET", "/v1/me") == (401, "unauthorized")
    for client in (later[0], newest):
        await client.get("/v1/me")


async def test_revoking_ends_every_token_and_connection_and_no_game(back_end):
    ada, opponent = await back_end.user(), await back_end.user()
    game_id = await back_end.arrange(ada, opponent)
    old = [ada, back_end.with_jwt(ada.id, iat=int(time.time())), back_end.with_jwt(ada.id)]
    sockets = [await client.socket() for client in old]
    await back_end.call("DELETE", player_path(ada.id, "/tokens"))
    for client in (back_end.with_jwt(ada.id, iat=int(time.time())), await back_end.signed_in(ada.id)):
        await client.move(game_id, "e4", ply=1)
    for client, socket in zip(old, sockets, strict=True):
        assert await client.refusal("GET", "/v1/me") == (401, "unauthorized")
        assert "revoked" in (await socket.expect("error"))["detail"]
        await socket.closed()


async def test_revoking_ends_every_kind_of_stream(back_end):
    ada, opponent = await back_end.user(), await back_end.user()
    game_id = await back_end.arrange(ada, opponent, visibility="private")
    paths = ["/api/stream/event", f"/v1/games/{game_id}/events"]
    paths += [f"/api/stream/game/{game_id}", f"/api/board/game/stream/{game_id}"]
    headers = ada.headers | {"Accept": "text/event-stream"}
    streams = [await ada.http.get(ada.url + path, headers=headers) for path in paths]
    challenge = f"{ada.url}/api/challenge/{opponent.id}"
    streams.append(await ada.http.post(challenge, headers=ada.headers, data={"keepAliveStream": "true"}))
    assert [(stream.status, stream.content.is_eof()) for stream in streams] == [(200, False)] * 5
    await back_end.call("DELETE", player_path(ada.id, "/tokens"))
    for stream in streams:
        await asyncio.wait_for(stream.read(), PATIENCE_S)


async def test_a_guest_whose_token_is_revoked_is_not_left_to_a_jwt(back_end):
    guest = await back_end.guest()
    assert (await back_end.call("DELETE", player_path(guest.id, "/tokens")))["guest"]
    for client in (guest, back_end.with_jwt(guest.id, iat=int(time.time()))):
        assert await client.refusal("GET", "/v1/me") == (401, "unauthorized")
    await (await back_end.signed_in(guest.id)).get("/v1/me")


async def test_a_deleted_users_token_does_not_open_the_next_account_of_that_id(back_end):
    ada, opponent = await back_end.user(), await back_end.user()
    game_id = await back_end.arrange(ada, opponent)
    await back_end.call("DELETE", player_path(ada.id))
    assert await back_end.refusal("DELETE", player_path(ada.id)) == (404, "not_found")
    game = await back_end.game_when(game_id, lambda game: game["white"]["id"] != ada.id)
    assert game["outcome"]["reason"] == "resignation"

    async def registers():
        return (await back_end.send("PUT", player_path(ada.id)))[0] == 200

    await eventually(registers)
    assert await ada.refusal("GET", "/v1/me") == (401, "unauthorized")


async def test_a_revoked_jwt_neither_makes_nor_opens_the_next_account_of_that_id(back_end):
    ada = await back_end.user()
    stolen = back_end.with_jwt(ada.id, iat=int(time.time()))
    for rest in ("/tokens", ""):
        await back_end.call("DELETE", player_path(ada.id, rest))
    assert await stolen.refusal("GET", "/v1/me") == (401, "unauthorized")
    assert await back_end.refusal("GET", player_path(ada.id)) == (404, "not_found")

    async def signs_in_again():
        return (await back_end.with_jwt(ada.id, iat=int(time.time())).send("GET", "/v1/me"))[0] == 200

    await eventually(signs_in_again)
    assert await stolen.refusal("GET", "/v1/me") == (401, "unauthorized")


async def test_a_banned_player_is_exported_whole_without_what_is_not_theirs(back_end):
    ada, other = await back_end.user(name="Ada"), await back_end.user()
    assert (await back_end.get(player_path(ada.id, "/export")))["games"] == []
    lost = await back_end.lost_by_white(ada, other, rated=True, metadata={"secret": "of the back end"})
    live_id = await back_end.arrange(ada, other, chat="players", visibility="private")
    await ada.act(live_id, "chat", text="My own words")
    for reporter, reported in ((ada, other), (other, ada)):
        await reporter.post("/v1/reports", {"player": reported.id, "text": f"by {reporter.id}"}, expect=201)
    await ada.call("PUT", f"/v1/me/blocks/{other.id}")
    await back_end.call("PUT", f"/v1/admin/bans/{ada.id}", {"reason": "Cheating"})

    export = await back_end.get(player_path(ada.id, "/export"))
    assert (export["player"]["name"], export["player"]["ratings"]["blitz"]["games"]) == ("Ada", 1)
    assert [game["id"] for game in export["games"]] == [live_id, lost["id"]]
    assert [line["text"] for line in export["games"][0]["chat_lines"]] == ["My own words"]
    assert [report["text"] for report in export["reports"]] == [f"by {ada.id}"]
    assert (export["ban"]["reason"], export["blocks"][0]["id"]) == ("Cheating", other.id)
    assert "of the back end" not in str(export) and ada.token not in str(export)
    assert (await back_end.call("DELETE", player_path(ada.id)))["banned"]
    assert await back_end.refusal("GET", player_path(ada.id, "/export")) == (404, "not_found")
