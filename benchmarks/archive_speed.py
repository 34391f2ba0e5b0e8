"""The archive's figures: `python -m benchmarks.archive_speed sqlite`, or `postgresql`. It takes some minutes.

Real games of 80 plies are moved from a real Redis. The bulk of the table is copies of one, made in SQL.
"""

import argparse
import asyncio
import contextlib
import os
import random
import resource
import signal
import statistics
import tempfile
import time
from pathlib import Path

import uvloop
from msgspec.structs import replace
from sqlalchemy import text

from games import commands, log
from games.entries import Seat, Settled
from matchmaking.start import game_id_from
from services.bench.lines import make_lines
from services.process.logs import configure_logs
from services.version import BUILD
from store.archive_values import Search
from store.archiving.archiver import GAMES_A_BATCH, GAMES_A_LARGE_BATCH
from store.fleet.formats import FORMAT
from store.keys import Key, partition_of
from store.players.histories import entry_of
from store.record_format import record_of
from store.sql import connection as sql_connection
from store.sql import schema
from store.store import open_store
from store.transport import link
from tests.games.table import Table
from tests.support.postgresql import Postgres
from tests.support.processes import Redis

PAGE = 20
TRIES = 5  # of each page. The best counts, which leaves out what else the machine was doing
PLAYERS = [f"player{number}" for number in range(20)]
FIRST_MS, SPAN_MS = 1_700_000_000_000, 1_000_000_000
chance = random.Random(1)


def template_game():
    table = Table("10+5")
    for move in make_lines(1, 80)[0]:
        lagging = commands.Move(table.game.seat_to_move.id, move, round_trip_ms=chance.randint(30, 45))
        table.do(lagging, chance.randint(300, 15_000))
    table.do(commands.Resign("white"))
    return log.advance(table.game, Settled(5, (-8, 8), (1492, 1508))).after


async def store_games(store, template, count):
    """As an older release leaves them in Redis."""
    entries = log.entries_in(template.log, template.seq)[1:]
    for _ in range(count // 100):
        writes = []
        for _ in range(100):
            seats = tuple(Seat(name, name, "person", 1500, 60) for name in chance.sample(PLAYERS, 2))
            created_ms = FIRST_MS + chance.randrange(SPAN_MS)
            setup = replace(template.setup, id=game_id_from(chance), seats=seats, created_ms=created_ms)
            game = log.with_log(template, setup, entries)
            key = store.records.channel_of(game.id)
            writes.append(store.database.call(partition_of(game.id), "SET", key, record_of(game)))
            for name in game.account_ids:
                history = store.database.keys.of(Key.HISTORY, name)
                writes.append(store.database.call(partition_of(name), "ZADD", history, 0, entry_of(game)))
        await asyncio.gather(*writes)


async def move_games(store, redis, template, count, batch):
    def used_bytes():
        with redis.client() as client:
            return sum(client.memory_usage(key, samples=0) for key in client.scan_iter(count=1_000))

    before_bytes = used_bytes()
    await store_games(store, template, count)
    started_s, started_cpu_s = time.perf_counter(), time.process_time()
    moved = sum([number async for _, number in store.archiver.sweep(0, batch)])
    wall_s, cpu_s = time.perf_counter() - started_s, time.process_time() - started_cpu_s
    assert moved == count
    print(
        f"  in batches of {batch}: archived {count / wall_s:,.0f} games a second, at {cpu_s / count * 1e6:.0f} µs of CPU each"
    )
    print(f"  left in Redis: {(used_bytes() - before_bytes) / count:.0f} bytes a game")


async def fill(store, first, last):
    """One bot plays a tenth of the games. One in a hundred is `local`, and a tournament has 500."""

    async def insert(connection):
        is_sqlite = connection.dialect.name == "sqlite"
        at_ms = f"({FIRST_MS} + n * 7919 % 1000003 * {SPAN_MS // 1_000_003})"
        at = f"to_timestamp({at_ms} / 1000.0)"
        if is_sqlite:
            at = f"strftime('%Y-%m-%d %H:%M:%f000', {at_ms} / 1000.0, 'unixepoch')"
        changes = {
            "id": "'copy' || (10000000 + n)",
            "mode": "CASE WHEN n % 101 = 0 THEN 'local' ELSE 'random' END",
            "white_id": "CASE WHEN n % 20 = 0 THEN 'bot' ELSE 'p' || (n * 31 % 49999) END",
            "black_id": "CASE WHEN n % 20 = 1 THEN 'bot' ELSE 'p' || (n * 37 % 49999) END",
            "tournament_id": "CASE WHEN n % 7 = 0 THEN 't' || (n / 3500) END",
            "created_at": at,
            "finished_at": at,
        }
        columns = ", ".join(changes.get(column.name, column.name) for column in schema.games.c)
        numbers = f"SELECT CAST({first} AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < {last}"
        for index in schema.games.indexes:
            await connection.run_sync(index.drop)
        await connection.exec_driver_sql(
            f"INSERT INTO games WITH RECURSIVE numbers(n) AS ({numbers})"
            f" SELECT {columns} FROM (SELECT * FROM games LIMIT 1) AS one, numbers"
        )
        for index in schema.games.indexes:
            await connection.run_sync(index.create)
        if not is_sqlite:
            await connection.execute(text("ANALYZE"))  # as autovacuum would have

    await store.archive.any_tables().sql.write(insert, None)


async def time_pages(name, read_page):
    """At the start of the list, at its end, and at nine places between."""
    times_ms = []
    for tenth in range(11):
        before, tries_ms = (FIRST_MS + SPAN_MS * (10 * tenth + 3) // 100, ""), []
        for _ in range(TRIES):
            started_s = time.perf_counter()
            await read_page(before)
            tries_ms.append((time.perf_counter() - started_s) * 1000)
        times_ms.append(min(tries_ms))
    print(f"  {name:<34} median {statistics.median(times_ms):5.1f} ms, slowest {max(times_ms):5.1f} ms")


async def time_all_pages(store):
    async def games_page(before):
        for game_id in replayed:  # as if nobody had read them before
            store.records._finished.drop(game_id)
        replayed.clear()
        async for game in store.finished.of_player(PLAYERS[0], f"{before[0]:011x}0"):
            replayed.append(game.id)
            if len(replayed) == PAGE:
                break

    replayed, tables = [], store.archive.any_tables()
    searches = {
        "all games": Search(),
        "a player": Search(player_id=PLAYERS[0]),
        "a bot with a tenth of all games": Search(player_id="bot"),
        "that bot, in a rare mode": Search(player_id="bot", mode="local"),
        "a rare mode": Search(mode="local"),
        "a mode that has no game": Search(mode="computer"),
        "a tournament": Search(tournament_id="t3"),
        "that bot, in a tournament": Search(player_id="bot", tournament_id="t3"),
        "a common mode, in a tournament": Search(mode="random", tournament_id="t3"),
        "between two times": Search(since_ms=FIRST_MS + SPAN_MS // 4, until_ms=FIRST_MS + SPAN_MS // 2),
    }
    for name, search in searches.items():
        await time_pages(name, lambda before, search=search: tables.search(search, before, PAGE, 60))
    await time_pages("a player's games, each replayed", games_page)


async def export(store):
    def peak_mib():
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024

    before_mib, started_s, count = peak_mib(), time.perf_counter(), 0
    async for rows in store.archive.batches():
        count += len(rows)
    rate = count / (time.perf_counter() - started_s)
    print(
        f"  exported {count:,} games, {rate:,.0f} a second; peak memory {before_mib:.0f} to {peak_mib():.0f} MiB"
    )


async def measure(redis, url, sizes, moved):
    template, filled = template_game(), 0
    async with open_store(redis.url, database_url=url, may_migrate=True) as store:
        await store.roster.raise_format(FORMAT)
        for name in PLAYERS:
            await store.players.register(name, name, b"", expires=False)
        await store_games(store, template, 100)
        [_ async for _ in store.archiver.sweep(0)]
        for number, size in enumerate(sizes, 1):
            copies = size - 100 - number * moved
            await fill(store, filled + 1, copies)
            filled = copies
            print(f"{size:,} games, {BUILD}, load average {os.getloadavg()[0]:.1f}")
            for batch in (GAMES_A_BATCH, GAMES_A_LARGE_BATCH):  # a scorekeeper's, and `arbiter archive`'s
                await move_games(store, redis, template, moved // 2, batch)
            await time_all_pages(store)
            await export(store)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", choices=["sqlite", "postgresql"])
    parser.add_argument("--games", type=int, default=1_000_000, help="it is also measured at a tenth of this")
    parser.add_argument("--moved", type=int, default=10_000, help="real games, at each size")
    options = parser.parse_args()
    configure_logs("error")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that what it started is stopped too
    sql_connection.CHECK_TIMEOUT_S = link.REPLY_TIMEOUT_S = 120  # a busy machine is no outage
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis = stack.enter_context(Redis(folder, "--appendfsync", "always"))
        url = f"sqlite:///{folder}/games.sqlite"
        if options.database == "postgresql":
            url = stack.enter_context(Postgres("--max_wal_size=8GB")).url
        uvloop.run(measure(redis, url, [options.games // 10, options.games], options.moved))


if __name__ == "__main__":
    main()
