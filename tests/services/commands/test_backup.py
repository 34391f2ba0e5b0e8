"""`arbiter backup` and `arbiter restore` as an operator uses them. backups/ has the format and the races."""

import asyncio
import itertools
import shutil
import stat

import pytest

from store.store import open_store
from tests.store.backup.test_kept_backups import KEPT
from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.operating import contents, error_of, new_game, new_players, new_prefix, output_of, run
from tests.support.processes import Arbiter, free_port


@pytest.mark.system
async def test_a_running_server_is_saved_and_put_back_under_its_players(start, tmp_path, http):
    server, file = start(Arbiter(tmp_path)), tmp_path / "my backup.gz"
    here = ("--data-dir", server.data_dir)
    assert "2 players" in await output_of("restore", KEPT[0], *here)  # an idle server is not in the way
    white, black, game_id = await Client(http, server.url).pair(time_control="10+0")
    await play(white, black, game_id, ["e4", "e5"])
    socket = await black.socket()
    await socket.watch(game_id)

    assert await output_of("backup", file, *here) == f"Saved 4 players and 12 games to {file}.\n"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    await white.move(game_id, "Ke2")
    await socket.expect("move", san="Ke2")
    assert "--overwrite" in await error_of("restore", file, *here)
    await output_of("restore", file, "--overwrite", *here)

    assert (await socket.expect("snapshot"))["game"]["ply"] == 2
    await white.move(game_id, "Nf3", ply=3)
    await socket.expect("move", san="Nf3")
    await socket.close()


@pytest.mark.system
async def test_a_cut_file_is_refused_before_anything_is_deleted(shared_redis):
    prefix, whole = new_prefix(), KEPT[0].read_bytes()
    env = {"ARBITER_REDIS_URL": shared_redis.url, "ARBITER_KEY_PREFIX": prefix}
    await output_of("restore", "-", stdin=whole, env=env)
    piped = run("backup", "-", env=env)
    assert piped.stderr == b"Saved 2 players and 11 games to standard output.\n"
    async with open_store(shared_redis.url, prefix) as store:
        before = await contents(store)
        assert "cut short" in await error_of("restore", "-", "--overwrite", stdin=piped.stdout[:-9], env=env)
        assert await contents(store) == before


@pytest.mark.system
async def test_a_redis_that_is_full_can_be_backed_up_and_status_says_that_it_is(redis, tmp_path):
    async with open_store(redis.url) as store:
        await new_game(store, await new_players(store))
    with redis.client() as client:
        client.config_set("maxmemory", 1_000)
    assert "2 players and 1 game" in await output_of("backup", tmp_path / "a.gz", "--redis-url", redis.url)
    assert b"Problem: Redis refuses writes" in run("status", "--redis-url", redis.url).stdout


@pytest.mark.system
async def test_a_failed_backup_leaves_the_earlier_one_and_no_other_file(tmp_path):
    file = tmp_path / "nightly.gz"
    file.write_bytes(KEPT[0].read_bytes())
    assert "cannot reach Redis" in await error_of(
        "backup", file, "--redis-url", f"redis://127.0.0.1:{free_port()}"
    )
    assert "holds no data" in await error_of("backup", file, "--data-dir", tmp_path / "mistyped")
    assert list(tmp_path.iterdir()) == [file] and file.read_bytes() == KEPT[0].read_bytes()


@pytest.mark.system
async def test_a_folder_that_has_lost_redis_is_told_so_and_the_way_forward_works(tmp_path):
    file, here = tmp_path / "new.gz", ("--data-dir", tmp_path / "data")
    await output_of("restore", KEPT[-1], *here)
    shutil.rmtree(tmp_path / "data" / "appendonlydir")
    error = await error_of("backup", file, *here)
    assert "appendonlydir, are gone" in error and "arbiter status --accept-loss" in error
    await asyncio.to_thread(run, "status", "--accept-loss", *here)
    assert "Saved 0 players" in await output_of("backup", file, *here)


@pytest.mark.system
async def test_a_full_redis_is_backed_up_though_it_refuses_to_finish_an_erasure(redis, tmp_path):
    async with open_store(redis.url) as store:
        await new_game(store, players := await new_players(store))
        await store.deletions.begin(await store.players.find(players[0]))
    with redis.client() as client:
        client.config_set("maxmemory", 1_000)
    done = await asyncio.to_thread(run, "backup", tmp_path / "a.gz", "--redis-url", redis.url)
    assert done.returncode == 0 and b"holds a deleted player" in done.stderr


@pytest.mark.parametrize(
    ("command", "name", "cause"),
    [
        ("backup", "notes.txt", "is not a backup"),
        ("backup", "missing/a.gz", "No such file"),
        ("restore", "notes.txt", "not a backup"),
        ("restore", "", "Is a directory"),
    ],
)
async def test_a_wrong_file_gets_one_line_and_stays_as_it_is(tmp_path, command, name, cause):
    notes = tmp_path / "notes.txt"
    notes.write_text("precious")
    assert cause in await error_of(command, tmp_path / name, "--data-dir", tmp_path / "data")
    assert list(tmp_path.iterdir()) == [notes] and notes.read_text() == "precious"


@pytest.mark.system
async def test_a_backup_made_under_load_restores_to_ratings_that_agree_with_the_games(
    start, redis, tmp_path, http
):
    other, file = ("--key-prefix", "restored:"), tmp_path / "busy.gz"
    source, target = start(Arbiter(tmp_path, redis.url), Arbiter(tmp_path, redis.url, *other))
    with redis.client() as client:  # so that each scan takes many steps, between which games end
        client.eval("for n = 1, 20000 do redis.call('SET', n, '') end", 0)
    players = []

    async def keep_playing():
        for number in itertools.count():
            if number % 3 == 0:
                white, black = [await Client(http, source.url).guest() for _ in range(2)]
                players.extend((white, black))
            game_id = await white.game_with(black, time_control="10+0", rated=True)
            await play(white, black, game_id, FOOLS_MATE)

    async with asyncio.TaskGroup() as group:
        load = [group.create_task(keep_playing()) for _ in range(4)]
        await output_of("backup", file, "--redis-url", redis.url)
        for task in load:
            task.cancel()
    await output_of("restore", file, "--redis-url", redis.url, *other)

    async def is_settled():
        async with open_store(redis.url, other[1]) as store:
            return not any(name == "due:settle" for _, name in await contents(store))

    await eventually(is_settled)
    listed, seated = set(), set()
    for player in (player.on(target) for player in players):
        status, me = await player.send("GET", "/v1/me")
        games = (await player.get("/v1/me/games"))["games"] if status == 200 else []
        finished = [game for game in games if game["outcome"]]
        assert all(game["settled"] for game in finished)
        assert me.get("ratings", {}).get("rapid", {"games": 0})["games"] == len(finished)
        listed |= {(player.id, game["id"]) for game in games}
        seated |= {(game[side]["id"], game["id"]) for game in games for side in ("white", "black")}
    assert listed == seated and len(listed) > 8
