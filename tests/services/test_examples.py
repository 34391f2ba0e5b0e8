import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.clients import Client, eventually
from tests.support.processes import Arbiter

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
GAME_PATIENCE_S = 150


@pytest.fixture
def run_bot():
    bots = []

    def run(name, *arguments):
        bots.append(
            subprocess.Popen([sys.executable, EXAMPLES / name, *arguments], stdout=subprocess.PIPE, text=True)
        )
        return bots[-1]

    yield run
    for bot in bots:
        bot.kill()
        bot.communicate()


async def game_played_by(bot, anyone):
    game_id, result, reason = bot.communicate(timeout=GAME_PATIENCE_S)[0].split()
    game = await anyone.game(game_id)
    assert (bot.returncode, game["outcome"]["result"], game["outcome"]["reason"]) == (0, result, reason)
    assert reason not in ("aborted", "timeout", "resignation")
    return game


@pytest.mark.parametrize("name", ["http_bot.py", "websocket_bot.py", "sse_bot.py"])
def test_a_bot_has_under_60_lines(name):
    assert len((EXAMPLES / name).read_text().splitlines()) < 60


async def test_the_http_bot_and_the_socket_bot_play_a_whole_game(run_bot, server, anyone):
    bots = [run_bot(name, server.url, "17+1") for name in ("http_bot.py", "websocket_bot.py")]
    first, second = [await game_played_by(bot, anyone) for bot in bots]
    assert first["id"] == second["id"]


@pytest.mark.system
async def test_the_stream_bot_plays_the_computer(run_bot, server, anyone):
    assert (await game_played_by(run_bot("sse_bot.py", server.url), anyone))["mode"] == "computer"


@pytest.mark.system
async def test_the_bots_carry_on_after_their_server_is_killed(run_bot, start, shared_redis, tmp_path, http):
    server = start(Arbiter(tmp_path, shared_redis.url, "--key-prefix", "bots:", roles=["game", "matchmaker"]))
    anyone, games = Client(http, server.url), []
    for name in ("http_bot.py", "websocket_bot.py"):
        bot, opponent = run_bot(name, server.url), await anyone.guest()

        async def matched(opponent=opponent):
            return (await opponent.post("/v1/seek", {"time_control": "3+2"}, wait=30)).get("game_id")

        games.append((bot, opponent, await eventually(matched)))

    async def move_in_turn(opponent, game_id):
        game = await opponent.game_when(game_id, lambda game: game[game["turn"]]["id"] == opponent.id)
        await opponent.move(game_id, game["legal"][0])

    for _, opponent, game_id in games:
        await move_in_turn(opponent, game_id)
        await move_in_turn(opponent, game_id)
    server.kill()
    server.start()
    for bot, opponent, game_id in games:
        await move_in_turn(opponent, game_id)
        await opponent.game_when(
            game_id, lambda game, me=opponent.id: game["outcome"] or game[game["turn"]]["id"] == me
        )
        await opponent.send("POST", f"/v1/games/{game_id}/resign")
        assert bot.communicate(timeout=GAME_PATIENCE_S)[0].split()[0] == game_id
