import asyncio
import itertools

from tests.services.v1.admin.back_end import player_path

_MINUTES = itertools.count(1)


async def abort_a_game_with_a_stranger(player):
    pool, stranger = {"time_control": f"{next(_MINUTES)}+47"}, await player.guest()
    found, _ = await asyncio.gather(*(one.post("/v1/seek", pool, wait=30) for one in (player, stranger)))
    await player.act(found["game_id"], "abort")
    await player.game_when(found["game_id"], lambda game: game["settled"])
    return stranger


async def test_one_who_keeps_aborting_is_told_to_wait_on_every_api_and_after_signing_in(anyone, back_end):
    quitter, seek = await anyone.guest(), {"time_control": "3+46"}
    strangers = [await abort_a_game_with_a_stranger(quitter) for _ in range(6)]

    problem = await quitter.post("/v1/seek", seek, expect=409)
    fair_play = await back_end.get(player_path(quitter.id, "/fair-play"))
    assert (problem["code"], problem["until"]) == ("cooling_down", fair_play["conduct"]["cooling_until"])
    assert "aborted, left or stalled" in problem["detail"] and "10 min" in problem["detail"]
    assert fair_play["conduct"]["aborted"] == 6
    socket = await quitter.socket()
    assert (await socket.ask("seek", **seek))["until"] == problem["until"]
    await socket.close()
    assert (
        "10 min"
        in (await quitter.post("/api/board/seek", {"time": 10, "increment": 46}, expect=400))["error"]
    )

    await quitter.act(await quitter.game_with(strangers[0]), "abort")
    assert await strangers[0].post("/v1/seek", seek) == {"status": "waiting"}

    account = await back_end.user()
    await account.post("/v1/me/merge", {"guest_token": quitter.token})
    assert (await account.post("/v1/seek", seek, expect=409))["until"] == problem["until"]
