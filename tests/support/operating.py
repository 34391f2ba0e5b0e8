"""For tests of the operator's commands: running them, and filling a store without a server."""

import asyncio
import io
import os
import secrets

from clocks import TimeControl
from games import commands
from games.entries import Seat, Settings, Setup
from matchmaking.start import new_game_id
from services.wiring import Actions
from store.backup.backup import Backup
from store.backup.file import BackupFile, Writer
from store.backup.keyspace import Keyspace, is_data
from store.backup.restore import Restore
from tests.support.forking import run_forked
from tests.support.processes import ARBITER, PATIENCE_S


def run(*words, stdin=b"", env=None):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ARBITER_")}
    return run_forked([ARBITER, *words], stdin=stdin, env=inherited | (env or {}), timeout_s=PATIENCE_S)


async def output_of(*words, **options):
    """Of a command that must succeed, and say nothing on standard error."""
    done = await asyncio.to_thread(run, *words, **options)
    assert (done.returncode, done.stderr) == (0, b""), done
    return done.stdout.decode()


async def error_of(*words, **options):
    """The one line of a command that must fail."""
    done = await asyncio.to_thread(run, *words, **options)
    assert done.returncode in (1, 2) and done.stderr.count(b"\n") == 1, done
    return done.stderr.decode()


def new_prefix():
    """Makes a store of its own on a shared Redis."""
    return f"{secrets.token_hex(4)}:"


async def new_players(store, count=2):
    ids = [secrets.token_hex(6) for _ in range(count)]
    for player_id in ids:
        await store.players.register(player_id, f"Player {player_id}", b"hash")
    return ids


async def new_game(store, players, moves=(), control="10+0", mode="friend"):
    seats = tuple(Seat(player_id, player_id, "person", 1500, 350) for player_id in players)
    settings = Settings(control and TimeControl.parse(control), rated=True)
    game = await Actions(store).starter.start_game(
        Setup(new_game_id(store.database), mode, seats, settings, 0)
    )
    return await move_in(store, game, moves)


async def move_in(store, game, moves):
    for move in moves:
        game, _ = await store.games.commit(
            game.id, commands.Move(game.seat_to_move.id, move), store.time.now_ms()
        )
    return game


def archive_of(header, items):
    return BackupFile(io.BytesIO(bytes_of(header, items)))


def bytes_of(header, items):
    file = io.BytesIO()
    writer = Writer(file, header)
    writer.write(items)
    writer.finish()
    return file.getvalue()


async def back_up(store, after_each_batch=None):
    backup, items = Backup(store), []
    header = await backup.begin("test")
    async for batch in backup.batches():
        items += batch
        if after_each_batch:
            await after_each_batch(items)
    return archive_of(header, items)


async def restore_into(store, archive, *, overwrite=False):
    await Restore(store, archive).run(overwrite=overwrite, on_written=lambda items: None)


async def contents(store):
    """Every key that is not a running process's or a connection's, by partition and name."""
    keyspace, found = Keyspace(store.database), {}
    async for places in keyspace.scan():
        for item in await keyspace.read(at for at in places if is_data(at[1]) and at[1] != "due:presence"):
            values = item.values
            if item.shape == "hash":
                values = dict(zip(values[::2], values[1::2], strict=True))
            found[item.partition, item.name] = set(values) if item.shape == "set" else values, item.expires_ms
    return found


async def delete(store, player_id):
    await Actions(store).erasure.delete_player(await store.players.find(player_id))
