"""`arbiter backup` and `arbiter restore`."""

import asyncio
import contextlib
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Annotated

from cyclopts import Parameter

from runtime.errors import Unavailable
from runtime.file_modes import keep_to_owner
from services.commands.progress import Bar, counted, progress_bar
from services.commands.stores import store_of
from services.errors import CannotStart
from services.settings import Storage
from services.version import VERSION
from services.wiring import Actions
from store.backup.archived import is_row
from store.backup.backup import Backup
from store.backup.file import BackupError, BackupFile, Item, Writer, looks_like_backup, replacing
from store.backup.guards import KnownPlayers, require_successor, require_worth_saving, some_players_in
from store.backup.keyspace import Keyspace, kind_of
from store.backup.outline import game_id_of
from store.backup.restore import Restore
from store.errors import ArchiveUnavailable
from store.fleet.census import take_census
from store.store import Store

# This bounds memory. Past it, a game that is in both Redis and the archive may be counted twice.
_MOST_GAMES_REMEMBERED = 200_000
_STANDARD_STREAM = Path("-")


def _refuse_option(_type: object, path: Path) -> None:
    if str(path).startswith("-") and path != _STANDARD_STREAM:
        raise ValueError(f"{path} is not an option. For a file of that name, give its whole path.")


File = Annotated[Path, Parameter(allow_leading_hyphen=True, validator=_refuse_option)]


def backup(file: File, /, *, storage: Storage | None = None) -> None:
    """Write every player, game and room to a file, from Redis and the database. Games go on meanwhile.

    Parameters
    ----------
    file
        Where to write; - is standard output. An earlier backup is replaced only by a whole one of the same store.
    """
    # SIGTERM raises an exception as Ctrl-C does, so that the temporary file is removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    name = "standard output" if file == _STANDARD_STREAM else file
    try:
        earlier = _players_in_earlier_backup(file.expanduser())
        with _output(file.expanduser()) as output, progress_bar("Saving") as bar:
            tally = _Tally(bar)
            asyncio.run(_save(storage, output, tally, earlier))
    except OSError as error:
        raise CannotStart(f"cannot write to {name}: {error.strerror}") from None
    except BackupError as error:
        raise CannotStart(str(error)) from None
    print(f"Saved {tally} to {name}.", file=sys.stderr if file == _STANDARD_STREAM else sys.stdout)


def restore(
    file: File,
    /,
    *,
    overwrite: Annotated[bool, Parameter(negative=())] = False,
    storage: Storage | None = None,
) -> None:
    """Read a backup into Redis and the database. No clock is charged for the time since the backup.

    Parameters
    ----------
    file
        The backup; - is standard input. It is checked whole before anything is written.
    overwrite
        Delete the players and games that are there already.
    """
    name = "standard input" if file == _STANDARD_STREAM else file
    try:
        with _input(file.expanduser()) as source, progress_bar("Restoring") as bar:
            tally = _Tally(bar)
            backup_file = BackupFile(source)
            asyncio.run(_load(storage, backup_file, overwrite, tally))
    except OSError as error:
        raise CannotStart(f"cannot read {name}: {error.strerror}") from None
    except BackupError as error:
        raise CannotStart(f"{name} was not restored: {error}") from None
    made = datetime.fromtimestamp(backup_file.header.started_ms / 1000, UTC)
    print(f"Restored {tally}, as of {made:%Y-%m-%d %H:%M:%S} UTC.")


async def _save(storage: Storage | None, output: IO[bytes], tally: "_Tally", earlier: KnownPlayers) -> None:
    async with store_of(storage, keeps_format=True) as store:
        reading = Backup(store)
        header = await reading.begin(VERSION)
        await require_worth_saving(store)
        await require_successor(store, earlier)
        await _leave_out_the_deleted(store)
        writer = Writer(output, header)
        census = await take_census(store.database, store.time.now_ms())
        tally.expect(await Keyspace(store.database).size() + census.archived_games)
        async for items in reading.batches():
            # A thread writes, since a slow pipe would block the loop and make Redis seem silent.
            await asyncio.to_thread(writer.write, items)
            tally.add(items)
    writer.finish()


async def _leave_out_the_deleted(store: Store) -> None:
    try:
        await Actions(store).erasure.finish_erasures()
    except TimeoutError:
        raise BackupError(
            "nothing was saved, since a deleted player is not yet erased, and that waits for the server:"
            " start it if it is stopped, and run this again"
        ) from None
    except ArchiveUnavailable:
        raise
    except Unavailable as error:  # A Redis that is full refuses the erasure, and needs its backup most.
        print(
            f"Warning: this backup holds a deleted player, who cannot be erased yet: {error}", file=sys.stderr
        )


async def _load(storage: Storage | None, backup_file: BackupFile, overwrite: bool, tally: "_Tally") -> None:
    # The restore itself raises the format, once it knows that it will go ahead.
    async with store_of(storage, create=True, may_migrate=True, keeps_format=True) as store:
        tally.expect(backup_file.item_count)
        await Restore(store, backup_file).run(overwrite=overwrite, on_written=tally.add)


@contextlib.contextmanager
def _output(path: Path) -> Iterator[IO[bytes]]:
    if path == _STANDARD_STREAM:
        if sys.stdout.isatty():
            raise BackupError("a backup is not text: name a file, or redirect the output")
        if (redirected := Path("/dev/stdout")).is_file():
            keep_to_owner([redirected])
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():
        with path.open("wb") as pipe:
            yield pipe
    else:
        with replacing(path.resolve()) as file:
            yield file


def _players_in_earlier_backup(path: Path) -> KnownPlayers:
    """Returns some players of the backup at this path, if there is one.

    Raises BackupError if the path names another kind of file, which must never be replaced.
    """
    if path == _STANDARD_STREAM or not path.is_file() or not path.stat().st_size:
        return {}
    with path.open("rb") as file:
        if not looks_like_backup(file):
            raise BackupError(f"{path} exists and is not a backup: choose another name")
        try:
            return some_players_in(BackupFile(file))
        except BackupError:  # A damaged backup may be replaced.
            return {}


@contextlib.contextmanager
def _input(path: Path) -> Iterator[IO[bytes]]:
    if path == _STANDARD_STREAM and sys.stdin.isatty():
        raise BackupError("it is a terminal. Name a file, or redirect the input")
    with contextlib.nullcontext(sys.stdin.buffer) if path == _STANDARD_STREAM else path.open("rb") as file:
        if file.seekable():
            yield file
        else:
            with tempfile.TemporaryFile() as copy:  # A pipe is copied, since a backup is read more than once.
                shutil.copyfileobj(file, copy)
                yield copy


class _Tally:
    """Counts players and games."""

    def __init__(self, bar: Bar) -> None:
        self._bar = bar
        self._players = self._games = 0
        # Games in Redis come first. Their ids are kept, since some come again as rows of the archive.
        self._from_redis: set[str] = set()

    def __str__(self) -> str:
        return f"{counted(self._players, 'player')} and {counted(self._games, 'game')}"

    def expect(self, items: int) -> None:
        self._bar(total=items)

    def add(self, items: list[Item]) -> None:
        self._players += sum(kind_of(item.name) == "player" for item in items)
        for item in items:
            if game_id := game_id_of(item.name):
                self._games += 1
                if len(self._from_redis) < _MOST_GAMES_REMEMBERED:
                    self._from_redis.add(game_id)
            elif is_row(item) and item.name.partition(":")[2] not in self._from_redis:
                self._games += 1
        self._bar(advance=len(items))
