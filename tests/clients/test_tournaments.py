"""Each client plays a knockout on a real server, and reads a team event.

Its program joins the knockout, resigns the first game, and moves in the Armageddon game. Once its player is
disqualified, it prints what it has seen.
"""

import asyncio
import json
import shutil
import sys
from pathlib import Path

import pytest

from tests.clients.packages import WITH_PYTHON_CLIENT, copy_of, run
from tests.support.clients import Client
from tests.support.programs import program
from tests.support.tournaments import Event

pytestmark = pytest.mark.system

PROGRAMS = Path(__file__).with_name("programs")


def in_typescript(folder):
    program("npm")
    run(package := copy_of("typescript", folder), "npm", "install")
    run(package, "npm", "run", "build")
    return "node", shutil.copy(PROGRAMS / "knockout.mjs", folder)


def in_python(_):
    return sys.executable, PROGRAMS / "knockout.py"


def in_dart(_):
    program("dart")
    return "dart", PROGRAMS / "knockout.dart"


async def a_match_with_an_empty_board(anyone):
    """North wins both boards."""
    league = await Event.create(anyone, "round_robin", 3, team_boards=2)
    *north, south = league.players
    for name, players in (("North", north), ("South", [south])):
        await league.set_team(name, name=name, players=players)
    await league.do("start")
    (pairing,) = [one for one in await league.round(1) if one["game_id"]]
    await league.players[south].act(pairing["game_id"], "resign")
    await league.end()
    return league


async def play_the_rival(cup, rival, player):
    await cup.when(lambda view: view["players"] == 2)
    await cup.do("start")
    await rival.act((await cup.board(1, 2))["game_id"], "resign")
    armageddon = await cup.board(1, 3)
    game_id, is_white = armageddon["game_id"], armageddon["white"]["id"] == rival.id
    game = await rival.game_when(game_id, lambda game: game["ply"] == (0 if is_white else 1))
    await rival.move(game_id, game["legal"][0])
    await rival.game_when(game_id, lambda game: game["ply"] == (2 if is_white else 3))
    await cup.set_result(armageddon, "1/2-1/2")
    await cup.end()
    assert (await cup.read("standings"))["podium"][0]["player"] == armageddon["black"]
    await cup.organiser.call("PATCH", f"{cup.path}/players/{player.id}", {"disqualified": True})


@pytest.mark.parametrize("prepare", [in_typescript, in_python, in_dart])
async def test_a_client_plays_a_knockout_and_reads_a_team_event(prepare, app_server, http, tmp_path):
    command, anyone = prepare(tmp_path), Client(http, app_server.url)
    league = await a_match_with_an_empty_board(anyone)
    cup, player = await Event.create(anyone, "knockout", 1), await anyone.guest()
    arguments = (app_server.url, player.token, cup.id, league.id)
    output, _ = await asyncio.gather(
        asyncio.to_thread(run, tmp_path, *command, *arguments, env=WITH_PYTHON_CLIENT),
        play_the_rival(cup, *cup.players.values(), player),
    )
    assert json.loads(output) == {
        "clocks": [[300_000, 300_000], [300_000, 300_000], [300_000, 240_000]],
        "rounds": [1, 1, 1],  # `tournament_round` comes again for each game of the match.
        "result": "1/2-1/2",
        "armageddon": [False, False, True],
        "teams": [["North", 2], ["South", 0]],
        "score": [0, 2],
    }
