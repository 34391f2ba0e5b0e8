"""The private Redis on a disk that fills."""

import contextlib
import os
import subprocess
import time

import pytest

from tests.support.clients import Client
from tests.support.processes import ARBITER, PATIENCE_S, Arbiter, redis_server_path, wait_until


@pytest.fixture
def small_disk(tmp_path):
    (folder := tmp_path / "data").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", folder]).returncode:
        pytest.skip("this test needs the right to mount a file system")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.mark.system
async def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(small_disk, start, tmp_path, http):
    arbiter = start(Arbiter(tmp_path))
    white, black, game_id = await Client(http, arbiter.url).pair(time_control="1+0")
    await white.move(game_id, "e4")
    with contextlib.suppress(OSError):
        (small_disk / "filler").write_bytes(bytes(5 << 20))
    named = f"the disk that holds {small_disk} is full"
    wait_until(lambda: named in arbiter.log(), "the log to name the disk")

    time.sleep(8)  # noqa: ASYNC251
    assert arbiter.log().count("private_redis_died") <= 7
    command = [ARBITER, "status", "--data-dir", small_disk]
    status = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)  # noqa: ASYNC221
    assert status.returncode == 1
    assert named in status.stdout + status.stderr

    (small_disk / "filler").unlink()
    await white.game_when(game_id, lambda game: game["ply"] == 1)
    wait_until(arbiter.is_ready, "the server to be ready again")
    await black.move(game_id, "e5")


def test_the_private_redis_is_not_given_a_locale_that_may_be_missing(start, tmp_path):
    """The script stands for Redis 7.2 and later, which exit on such a locale."""
    script = tmp_path / "redis-server"
    script.write_text(
        f'#!/bin/sh\n[ "$1" = --version -o "$LC_ALL" = C ] && exec {redis_server_path()} "$@"\n'
    )
    script.chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "LANG": "xx_XX.UTF-8", "LC_ALL": "xx_XX.UTF-8"}
    assert start(Arbiter(tmp_path, env=env)).is_ready()
