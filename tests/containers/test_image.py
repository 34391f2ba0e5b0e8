"""The image alone, with one volume."""

from tests.containers.podman import IMAGE, is_healthy, podman
from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.processes import wait_until


def run_image():
    container = podman("run", "--detach", "--publish", "8080:8080", "--volume", "arbiter:/data", IMAGE)
    wait_until(lambda: is_healthy(container), "the image to serve")
    return container


async def test_it_is_a_whole_server_whose_games_outlive_it(http):
    async def review():
        answer = (await white.send("POST", f"/v1/games/{finished}/review?wait=10"))[1]
        return answer["status"] == "done" and answer

    container = run_image()
    assert set(podman("top", container, "user").split()[1:]) == {"10001"}
    white, black, finished = await Client(http, "http://127.0.0.1:8080").pair(time_control="10+0")
    await play(white, black, finished, FOOLS_MATE)
    assert "Stockfish" in (await eventually(review))["engine"]
    assert "Moved 1 game" in podman("exec", container, "arbiter", "archive")
    live = await white.game_with(black, time_control="10+0")
    await play(white, black, live, ["e4", "e5"])

    for options in (["--time", 0], []):  # The first kills it, and the second stops it.
        podman("rm", "--force", *options, container)
        container = run_image()
    assert (await white.move(live, "Nf3"))["clock"]["white_ms"] > 595_000
    assert (await white.game(finished))["outcome"]["reason"] == "checkmate"
    assert "All is well" in podman("exec", container, "arbiter", "status")
