"""What the server says so that a client need not poll."""

from tests.support.clients import FOOLS_MATE, play
from tests.support.tournaments import Event


async def test_a_socket_hears_only_of_the_lists_that_it_watches(anyone):
    of_games, of_tournaments = await anyone.socket(), await anyone.socket()
    await of_games.do("watch_lists", lists=["games"])
    await of_tournaments.do("watch_lists", lists=["tournaments"])
    await anyone.pair(visibility="public")
    await Event.create(anyone, visibility="public")
    await of_games.expect("list_changed", list="games")
    await of_tournaments.expect("list_changed", list="tournaments")
    assert {one["list"] for one in of_games.received if one["type"] == "list_changed"} == {"games"}


async def test_a_player_hears_of_a_rematch_and_a_correction_without_watching(anyone, admin):
    white, black, game_id = await anyone.pair(time_control="10+0")
    await play(white, black, game_id, FOOLS_MATE)
    await white.game_when(game_id, lambda game: game["settled"])
    socket = await white.socket()
    await black.act(game_id, "rematch", action="offer")
    for one in (socket, await white.socket()):
        assert (await one.expect("game_news", game_id=game_id))["kind"] == "rematch_offered"
    await admin.post(f"/v1/admin/games/{game_id}/ruling", {"result": "1-0"})
    news = await socket.expect("game_news", game_id=game_id)
    assert news["kind"] == "result"
    await (await white.socket()).expect("game_news", game_id=game_id, at=news["at"])
    assert (await white.game(game_id))["outcome"]["corrected"]


async def test_a_player_who_was_away_hears_of_a_ruling_and_of_a_slow_games_end(anyone, admin):
    white, black, ruled = await anyone.pair(time_control="10+0")
    quick, slow = [await white.game_with(black, time_control=control) for control in ("10+0", "3d")]
    await admin.post(f"/v1/admin/games/{ruled}/ruling", {"result": "void"})
    for game_id in (quick, slow):
        await play(white, black, game_id, FOOLS_MATE)
    for game_id in (ruled, quick, slow):
        await white.game_when(game_id, lambda game: game["settled"])
    socket = await white.socket()
    await socket.expect("game_news", game_id=slow, at=(await white.game(slow))["finished_at"])
    assert [one["game_id"] for one in socket.received if one["type"] == "game_news"] == [ruled, slow]


async def test_a_player_can_ask_whether_they_may_chat(anyone):
    white, black, game_id = await anyone.pair()
    assert (await white.get(f"/v1/games/{game_id}/chat"))["may_write"]
    await black.call("PATCH", "/v1/me/preferences", {"chat": False})
    rights = await white.get(f"/v1/games/{game_id}/chat")
    _, refusal = await white.send("POST", f"/v1/games/{game_id}/chat", {"text": "Hello"})
    assert rights == {"may_write": False, "reason": refusal["reason"], "detail": refusal["detail"]}
