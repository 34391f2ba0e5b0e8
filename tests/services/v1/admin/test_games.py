import asyncio
import json

import pytest

from tests.services.v1.admin.back_end import SECOND_KEY, BackEnd, player_path
from tests.support.clients import FOOLS_MATE, SLOW_MATE, eventually, play

GAMES = "/v1/admin/games"


@pytest.fixture
async def pair(back_end):
    return await back_end.user(), await back_end.user()


async def test_both_hear_of_their_game_and_only_the_admin_sees_its_metadata(back_end, pair):
    white, black = pair
    socket, metadata = await black.socket(), {"match": 7, "prize": {"coins": [1, 2.5]}}
    tags = {"event": 'The "Cup" \\', "WhiteTeam": "A\nB"}
    game_id = await back_end.arrange(white, black, metadata=metadata, tags=tags, visibility="private")
    started = await socket.expect("game_started", game_id=game_id)
    assert started["game"]["mode"] == "arranged"
    assert "metadata" not in started["game"] and "metadata" not in await white.game(game_id)
    assert (await back_end.get(f"{GAMES}/{game_id}"))["metadata"] == metadata
    pgn = await white.get(f"/v1/games/{game_id}/pgn")
    assert '[Event "The \\"Cup\\" \\\\"]' in pgn and '[WhiteTeam "A B"]' in pgn
    assert await white.refused(game_id, "abort") == (409, "not_allowed")
    await socket.close()


async def test_a_black_who_is_there_wins_by_forfeit(back_end, pair):
    socket = await pair[1].socket()
    outcome = (await back_end.settled(await back_end.arrange(*pair, first_move_ms=1_000)))["outcome"]
    assert (outcome["result"], outcome["reason"]) == ("0-1", "forfeit")
    await socket.close()


async def test_if_neither_comes_both_lose_and_no_rating_changes(back_end, pair):
    game = await back_end.settled(await back_end.arrange(*pair, first_move_ms=1_000, rated=True))
    nil = {"white": 0, "black": 0}
    assert game["outcome"] == {"result": "*", "winner": None, "reason": "forfeit", "by": None, "score": nil}
    assert game["rating_changes"] is None
    assert '[Result "0-0"]' in await pair[0].get(f"/v1/games/{game['id']}/pgn")
    exported = await pair[0].get(f"/game/export/{game['id']}", headers={"Accept": "application/json"})
    assert (exported["status"], "winner" in exported) == ("noStart", False)
    for player in pair:
        await player.post(f"/v1/games/{game['id']}/rematch", {"action": "offer"})
    assert (await pair[0].game((await pair[0].game(game["id"]))["rematch_game"]))["series"] == nil
    assert (await back_end.rule(game["id"], "void"))["outcome"]["score"] is None


async def test_black_has_a_time_of_their_own_in_both_apis_and_in_a_rematch(back_end, pair):
    white, black = pair
    game_id = await back_end.arrange(white, black, black_initial_ms=240_000)
    await play(white, black, game_id, FOOLS_MATE)
    async with back_end.http.get(f"{back_end.url}/api/stream/game/{game_id}") as stream:
        first = json.loads((await stream.text()).splitlines()[1])
    assert (first["wc"], first["bc"]) == (300, 240)
    for player in pair:
        await player.post(f"/v1/games/{game_id}/rematch", {"action": "offer"})
    rematch = await white.game((await white.game(game_id))["rematch_game"])
    assert (rematch["black"]["id"], rematch["black_initial_ms"]) == (white.id, 240_000)
    assert (rematch["clock"]["white_ms"], rematch["clock"]["black_ms"]) == (300_000, 240_000)


async def test_one_key_starts_one_game_under_either_admin_key(back_end, pair):
    body = {"white": pair[0].id, "black": pair[1].id, "variant": "chess960", "metadata": {"a": 1, "b": 2}}
    keyed = {"headers": {"Idempotency-Key": f"match {pair[0].id}"}, "expect": 201}
    rotated = BackEnd(back_end.http, back_end.url, SECOND_KEY)
    games = await asyncio.gather(*(admin.post(GAMES, body, **keyed) for admin in [back_end, rotated] * 3))
    games.append(await back_end.post(GAMES, body | {"metadata": {"b": 2, "a": 1}}, **keyed))
    assert len((await pair[0].get("/v1/me/games"))["games"]) == 1
    for other in ({"rated": True, "variant": "standard"}, {"metadata": {}}, {"white": "somebody else"}):
        problem = await back_end.post(GAMES, body | other, **keyed | {"expect": 400})
        assert "Idempotency-Key" in problem["detail"]
    await back_end.call("DELETE", player_path(pair[1].id))
    await back_end.game_when(games[0]["id"], lambda game: game["black"]["id"] != pair[1].id)
    games.append(await back_end.post(GAMES, body, **keyed))
    assert len({(game["id"], game["initial_fen"]) for game in games}) == 1


async def test_a_bad_game_is_refused_with_its_cause(back_end, pair):
    deep = {}
    for _ in range(20):
        deep = {"in": deep}
    for fields, status, cause in [
        ({"black": pair[0].id}, 400, "two players"),
        ({"black": "nobody"}, 404, "nobody"),
        ({"color": "white"}, 400, "color"),
        ({"first_move_ms": 30}, 400, "first_move_ms"),
        ({"time_control": "5+0", "black_initial_ms": 240}, 400, "black_initial_ms"),
        ({"time_control": "5+0", "black_initial_ms": 240_000, "rated": True}, 400, "same time"),
        ({"time_control": "3d", "black_initial_ms": 240_000}, 400, "of minutes"),
        ({"time_control": None, "black_initial_ms": 240_000}, 400, "of minutes"),
        ({"metadata": {"text": "x" * 5_000}}, 400, "4096"),
        ({"metadata": deep}, 400, "nested"),
        ({"tags": {"result": "1-0"}}, 400, "follows from the game"),
        ({"tags": {'A"] [B': "x"}}, 400, "name"),
        ({"tags": {"Event": "x" * 300}}, 400, "tags.Event"),
    ]:
        body = {"white": pair[0].id, "black": pair[1].id, **fields}
        assert cause in (await back_end.post(GAMES, body, expect=status))["detail"]
    assert (await pair[0].get("/v1/me/games"))["games"] == []


async def test_time_is_added_once_for_each_key_and_only_to_a_running_game(back_end, pair):
    game_id = await back_end.arrange(*pair)
    path, gift = f"{GAMES}/{game_id}/time", {"color": "black", "add_ms": 60_000}
    for key in ("first", "first", "second"):
        game = await back_end.post(path, gift, headers={"Idempotency-Key": key})
    assert (game["clock"]["white_ms"], game["clock"]["black_ms"]) == (300_000, 420_000)
    await back_end.rule(game_id, "void")
    assert await back_end.refusal("POST", path, gift) == (409, "game_over")


async def test_another_decision_under_a_used_key_is_refused_and_not_dropped(back_end, pair):
    game_id, keyed = await back_end.arrange(*pair), {"headers": {"Idempotency-Key": "match-17"}}
    gift = {"color": "black", "add_ms": 1_000}
    for verb, body, others in (
        ("time", gift, [{"color": "white"}, {"add_ms": 2_000}]),
        ("ruling", {"result": "1/2-1/2"}, [{"result": "void"}, {"result": "1-0"}]),
    ):
        path = f"{GAMES}/{game_id}/{verb}"
        await back_end.post(path, body, **keyed)
        for other in others:
            assert await back_end.refusal("POST", path, body | other, **keyed) == (400, "invalid_request")
        await back_end.post(path, body, **keyed)


async def test_a_ruling_ends_a_live_game_and_its_note_is_shown_to_no_player(back_end, pair):
    game_id = await back_end.arrange(*pair, rated=True)
    await play(*pair, game_id, SLOW_MATE[:-1])
    for _ in range(2):
        game = await back_end.post(f"{GAMES}/{game_id}/ruling", {"result": "1-0", "note": "engine use"})
        assert (game["outcome"]["result"], game["outcome"]["reason"]) == ("1-0", "ruling")
    assert (await back_end.settled(game_id))["rating_changes"] == {"white": 162, "black": -162}
    assert (await back_end.get(f"{GAMES}/{game_id}"))["ruling"] == {"moderator": None, "note": "engine use"}
    assert "engine use" not in str([await pair[1].events(game_id), await pair[1].get(f"/v1/games/{game_id}")])


@pytest.mark.parametrize("own_rating", [None, 1900])
async def test_correcting_a_merged_guests_game_moves_only_a_rating_that_holds_it(back_end, own_rating):
    guest, account = await back_end.guest(), await back_end.user(ratings=own_rating and {"blitz": own_rating})
    game = await back_end.lost_by_white(guest, await back_end.user(), rated=True)
    await back_end.rule(game["id"], "1-0")
    await account.post("/v1/me/merge", {"guest_token": guest.token})
    await eventually(lambda: _is_gone(back_end, guest))
    assert (await back_end.blitz(account))["rating"] == (own_rating or 1662)
    await back_end.rule(game["id"], "1/2-1/2")
    assert (await back_end.blitz(account))["rating"] == (own_rating or 1500)


async def _is_gone(back_end, player):
    return (await back_end.send("GET", player_path(player.id)))[0] == 404
