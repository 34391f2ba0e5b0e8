"""Nothing that happens to the log stops a game."""

import asyncio
import json
import os
import subprocess

import pytest

from services.process.line_writer import LineWriter
from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.processes import ADMIN_KEY, Arbiter, wait_until


class LoggingTo(Arbiter):
    def __init__(self, descriptor, *arguments):
        super().__init__(*arguments)
        self._descriptor = descriptor

    def _spawn(self, env):
        self.log_path.touch()
        return subprocess.Popen(self.command, stdout=self._descriptor, stderr=self._descriptor, env=env)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [("unread", "nobody reads it"), ("reader died", "Broken pipe"), ("disk full", "No space left on device")],
)
async def test_play_goes_on_and_the_status_says_why_lines_are_dropped(
    start, tmp_path, redis, http, harm, cause
):
    reading, writing = os.pipe()
    if harm == "reader died":
        os.close(reading)
    elif harm == "disk full":
        os.dup2(os.open("/dev/full", os.O_WRONLY), writing)
    server = start(LoggingTo(writing, tmp_path, redis.url, "--admin-key", ADMIN_KEY))
    anyone = Client(http, server.url)
    while not server.metric("arbiter_log_lines_dropped_total"):
        await asyncio.gather(
            *(
                anyone.refusal("GET", "/v1/games/nowhere", headers={"X-Request-Id": "x" * 64})
                for _ in range(200)
            )
        )
    white, black, game_id = await anyone.pair()
    assert (await play(white, black, game_id, FOOLS_MATE))["outcome"]["reason"] == "checkmate"

    async def problems():
        return (await Client(http, server.url, ADMIN_KEY).get("/v1/admin/status"))["problems"]

    [problem] = await eventually(problems)
    assert problem.endswith(f"is dropping the lines of its log: {cause}")
    server.stop()
    assert server.popen.returncode == 0


def test_a_log_that_is_read_again_has_whole_lines_in_order_and_recovers():
    reading, writing = os.pipe()
    writer, count = LineWriter(writing), 5_000
    for number in range(count):
        writer.write(json.dumps([number, "x" * 500]) + "\n")
    assert (writer.dropped > 0, writer.failure) == (True, "nobody reads it")
    with os.fdopen(reading) as pipe:
        numbers = [json.loads(pipe.readline())[0] for _ in range(count - writer.dropped)]
        assert numbers == sorted(set(numbers))
        wait_until(lambda: writer.failure is None, "the writer to recover")
