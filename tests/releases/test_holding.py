"""An operator decides when the stored format rises, and has a way back."""

import asyncio
import os
import time

import pytest

from store.backup.before_upgrade import KEPT_DAYS
from store.fleet.formats import FORMAT, OLDEST_WRITTEN
from store.fleet.roster import SIGN_IN_INTERVAL_S
from tests.faults.scenes import table_on
from tests.releases.released import stored_format
from tests.support.clients import Client
from tests.support.operating import error_of, output_of
from tests.support.processes import Arbiter, wait_until

pytestmark = pytest.mark.system


async def test_a_held_upgrade_is_rolled_back_and_then_made_under_play(
    release_before, start, redis, tmp_path, http
):
    stores = ("--database-url", f"sqlite:///{tmp_path}/games.sqlite", "--archive-after", "1s")
    upgrade = ("upgrade", "--redis-url", redis.url, *stores[:2])
    old = start(Arbiter(tmp_path, redis.url, *stores, program=release_before.program))
    table, ended = [await table_on(http, old, time_control="10+0", rated=True) for _ in range(2)]
    await table.play("e4")
    new = start(Arbiter(tmp_path, redis.url, *stores, "--hold-format"))
    assert "while an earlier release runs" in await error_of(*upgrade)
    old.stop()
    new.stop()
    new = start(Arbiter(tmp_path, redis.url, *stores))  # The hold outlasts the process that began it.
    await output_of("archive", "--adopt", *upgrade[1:])
    await (table := table.on(new)).play("e5")
    await ended.on(new).play("f3", "e5", "g4", "Qh4#")
    settled = await ended.on(new).white.game_when(ended.id, lambda game: game["settled"])
    await asyncio.sleep(1.5 * SIGN_IN_INTERVAL_S)
    assert "held until" in await output_of("status", *upgrade[1:])

    old.start()
    await (table := table.on(old)).play("Nf3")
    assert (await ended.on(old).white.game(ended.id))["white"] == settled["white"]
    old.stop()

    assert f"risen from {OLDEST_WRITTEN} to {FORMAT}" in await output_of(*upgrade)
    assert "already" in await output_of(*upgrade) and stored_format(redis) == FORMAT
    assert (await table.on(new).play("Nc6"))["ply"] == 4
    assert old.launch().popen.wait(60) == 1 and not new.errors()


async def test_the_embedded_server_keeps_a_backup_that_the_old_release_restores(
    release, start, tmp_path, http
):
    old = start(Arbiter(tmp_path, program=release.program))
    table = await table_on(http, old, time_control="10+0")
    await table.play("e4", "e5")
    old.stop()
    if release.stored_format < OLDEST_WRITTEN:
        held = ("serve", "--port", 0, "--hold-format", "--data-dir", old.data_dir)
        assert "run `arbiter upgrade`" in await error_of(*held)
    new = start(Arbiter(tmp_path))
    await table.on(new).play("Nf3")
    new.stop()

    backup, back = (
        old.data_dir / f"before-format-{FORMAT}.gz",
        Arbiter(tmp_path / "back", program=release.program),
    )
    release.output_of("restore", backup, "--data-dir", back.data_dir)
    assert (await table.on(start(back)).play("Bc4"))["ply"] == 3

    os.utime(backup, (0, time.time() - (KEPT_DAYS + 1) * 86_400))
    new.start()
    wait_until(lambda: not backup.exists(), "the old backup to be deleted")


async def test_a_new_server_has_nothing_to_hold_or_to_back_up(start, tmp_path, http):
    server = start(Arbiter(tmp_path, None, "--hold-format"))
    await Client(http, server.url).guest()
    assert "already" in await output_of("upgrade", "--data-dir", server.data_dir)
    assert not list(server.data_dir.glob("*.gz"))


async def test_adopting_an_archive_keeps_a_backup_before_the_format_rises(
    release_before, start, tmp_path, http
):
    elsewhere = ("--database-url", f"sqlite:///{tmp_path}/elsewhere.sqlite")
    old = Arbiter(tmp_path, program=release_before.program)
    for server, database in (
        (Arbiter(tmp_path / "other", None, *elsewhere, program=release_before.program), elsewhere),
        (old, ()),
    ):
        ended = await table_on(http, start(server), time_control="10+0")
        await ended.play("f3", "e5", "g4", "Qh4#")
        await ended.white.game_when(ended.id, lambda game: game["settled"])
        release_before.output_of("archive", "--data-dir", server.data_dir, *database)
        server.stop()

    adopt = ("archive", "--adopt", "--data-dir", old.data_dir, *elsewhere)
    (backup := old.data_dir / f"before-format-{FORMAT}.gz").mkdir()
    assert "was not written" in await error_of(*adopt)
    backup.rmdir()
    assert "did not know" in await output_of(*adopt) and backup.is_file()
