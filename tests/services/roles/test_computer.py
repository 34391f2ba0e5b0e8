import asyncio
import shutil

import pytest

from games.entries import Seat, Settings, Setup
from matchmaking.start import new_game_id
from services.players.career import unlocked_level
from services.wiring import Actions
from store.players.records import Player
from store.store import open_store
from tests.support.clients import Client
from tests.support.processes import Arbiter

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


async def computer_game(player, **settings):
    return (await player.post("/v1/games", {"mode": "computer", **settings}, expect=201))["id"]


async def test_the_computer_plays_either_colour_declines_a_draw_and_takes_a_rematch(anyone):
    me = await anyone.guest()
    game_id = await computer_game(me, color="black", level=2, time_control="3+2")
    game = await me.game_when(game_id, lambda game: game["ply"] == 1)
    assert (game["white"]["computer"], game["level"]) == (True, 2)
    await me.move(game_id, game["legal"][0])
    await me.game_when(game_id, lambda game: game["ply"] == 3)
    assert (await me.act(game_id, "draw", action="offer"))["draw_offer"] is None
    await me.act(game_id, "resign")
    rematch = await me.game((await me.act(game_id, "rematch", action="offer"))["rematch_game"])
    assert (rematch["white"]["id"], rematch["black"]["computer"], rematch["level"]) == (me.id, True, 2)


async def test_a_career_win_unlocks_the_next_level_and_a_free_win_does_not(anyone, shared_redis):
    me = await anyone.guest()
    assert [level["level"] for level in (await me.get("/v1/levels"))["levels"]] == list(range(1, 11))
    body = {"mode": "computer", "career": True}
    assert await me.refusal("POST", "/v1/games", body | {"level": 2}) == (403, "level_locked")
    assert await me.refusal("POST", "/v1/games", body | {"fen": MATE_IN_ONE}) == (400, "invalid_request")

    async def win(game_id):
        await me.move(game_id, "Ra8#")
        await me.game_when(game_id, lambda game: game["settled"])
        return await me.get("/v1/me/career")

    assert await win(await computer_game(me, color="white", fen=MATE_IN_ONE)) == {"unlocked": 1, "beaten": []}
    async with open_store(shared_redis.url) as store:  # the API allows a career game no head start
        seats = (Seat(me.id, "Climber"), Seat("computer", "Computer", "computer"))
        settings = Settings(fen=MATE_IN_ONE, level=1, career=True)
        game = await Actions(store).starter.start_game(
            Setup(new_game_id(store.database), "computer", seats, settings, 0)
        )
    assert await win(game.id) == {"unlocked": 2, "beaten": [1]}
    assert (await me.post("/v1/games", body, expect=201))["level"] == 2


def test_beating_master_unlocks_the_grandmasters():
    assert [unlocked_level(Player("id", "name", levels_beaten=(best,))) for best in (7, 8, 10)] == [8, 10, 10]


@pytest.mark.system
async def test_killing_the_computer_in_mid_thought_loses_nothing_and_costs_it_no_time(
    start, redis, http, tmp_path
):
    service, computer = start(
        *(Arbiter(tmp_path, redis.url, roles=roles) for roles in (["game", "timekeeper"], ["computer"]))
    )
    me = await Client(http, service.url).guest()
    fen = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/1PN1PN2/P3BPPP/R1BQ1RK1 w - - 0 9"
    game_id = await computer_game(me, color="white", level=10, time_control="0.1+0", fen=fen)
    await me.move(game_id, "h3")
    game = await me.game_when(game_id, lambda game: game["ply"] == 2)
    await me.move(game_id, game["legal"][0])
    computer.kill()
    await asyncio.sleep(6)  # all that its clock holds
    computer.start()
    game = await me.game_when(game_id, lambda game: game["ply"] == 4 or game["outcome"])
    assert (game["ply"], game["clock"]["black_ms"] > 3_000) == (4, True)


@pytest.mark.system
async def test_the_operators_engine_plays_the_grandmasters(start, redis, http, tmp_path):
    stockfish = shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")
    transcript, wrapper = tmp_path / "transcript", tmp_path / "engine"
    wrapper.write_text(f"#!/bin/sh\ntee -a {transcript} | {stockfish}\n")
    wrapper.chmod(0o755)
    me = await Client(http, start(Arbiter(tmp_path, redis.url, "--uci-engine", wrapper)).url).guest()
    game_id = await computer_game(me, color="black", level=9, fen=MATE_IN_ONE)
    assert (await me.game_when(game_id, lambda game: game["outcome"]))["outcome"]["reason"] == "checkmate"
    assert "\ngo " in transcript.read_text()
