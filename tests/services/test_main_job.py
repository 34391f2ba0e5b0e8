from tests.support.clients import FOOLS_MATE, Client
from tests.support.processes import Arbiter


async def test_strangers_on_two_services_mate_rematch_and_agree_a_draw(start, redis, http, tmp_path):
    roles = ["game", "game", "matchmaker", "timekeeper"]
    first, second, *_ = start(*(Arbiter(tmp_path, redis.url, roles=[role]) for role in roles))
    mobile, bot = (
        await Client(http, first.url).guest("Mobile"),
        await Client(http, second.url).guest("Script"),
    )
    socket = await mobile.socket()

    await socket.do("seek", time_control="3+2")
    game_id = (await bot.post("/v1/seek", {"time_control": "3+2"}, wait=30))["game_id"]
    game = (await socket.expect("game_started", game_id=game_id))["game"]
    await socket.do("watch", game_id=game_id, since=0)

    mobile_is_white = game["white"]["id"] == mobile.id
    for ply, move in enumerate(FOOLS_MATE, 1):
        if (ply % 2 == 1) == mobile_is_white:
            await socket.do("move", game_id=game_id, move=move, ply=ply)
            assert (await bot.events(game_id, since=ply, wait=30))[0]["san"] == move
        else:
            await bot.move(game_id, move, ply)
        assert (await socket.expect("move", ply=ply))["san"] == move
    finished = await socket.expect("finished")
    assert finished["outcome"] == {
        "result": "0-1",
        "winner": "black",
        "reason": "checkmate",
        "by": None,
        "score": {"white": 0, "black": 1},
    }
    assert [
        message for message in socket.received if "cursor" in message and message["type"] != "synced"
    ] == (await bot.events(game_id))

    await socket.do("rematch", game_id=game_id, action="offer")
    await socket.expect("rematch_offered")
    rematch_id = (await bot.act(game_id, "rematch", action="accept"))["rematch_game"]
    assert (await socket.expect("rematch_started"))["rematch_game"] == rematch_id
    rematch = await socket.watch(rematch_id)
    assert (rematch["white"], rematch["black"]) == (game["black"], game["white"])
    assert (rematch["time_control"], rematch["series"]) == ("3+2", {"white": 1, "black": 0})

    await bot.act(rematch_id, "draw", action="offer")
    await socket.expect("draw_offered")
    await socket.do("draw", game_id=rematch_id, action="accept")
    outcome = (await socket.expect("finished", game_id=rematch_id))["outcome"]
    assert (outcome["reason"], outcome["score"]) == ("agreement", {"white": 0.5, "black": 0.5})
