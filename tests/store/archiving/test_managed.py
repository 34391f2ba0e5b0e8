"""PostgreSQL as managed services offer it: with failovers, behind a pooler, and at the URLs that they print."""

import asyncio
import os
import shutil

import pytest

from store.errors import CannotOpen
from tests.store.archiving.support import archived_game
from tests.store.archiving.test_unnoticed import finished_game, until_archived
from tests.support.certificates import make_certificate
from tests.support.clients import Client, eventually
from tests.support.operating import new_players, new_prefix
from tests.support.postgresql import Pair, PgBouncer, Postgres
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.proxy import Proxy

pytestmark = pytest.mark.system


@pytest.fixture
def serve(start, shared_redis, tmp_path, http):
    async def serving(database_url):
        options = ["--key-prefix", new_prefix(), "--database-url", database_url, "--archive-after", "1s"]
        server = start(Arbiter(tmp_path, shared_redis.url, *options, "--admin-key", ADMIN_KEY))
        white, black = [await Client(http, server.url).guest() for _ in range(2)]
        await finished_game(white, black)
        await until_archived(server, 1)
        return server, white, black, Client(http, server.url, ADMIN_KEY)

    return serving


async def until_in_feed(admin, endings):
    async def has_them():
        status, page = await admin.send("GET", "/v1/admin/events")
        assert status in (200, 503)  # A connection to the former primary fails once.
        return sum(event["type"] == "game.finished" for event in page.get("events", ())) == endings

    await eventually(has_them)


async def test_the_archive_follows_a_failover_between_two_hosts(serve):
    with Pair("--fsync=off") as pair:
        server, white, black, admin = await serve(pair.url)
        for count, harm in enumerate((Postgres.kill, Postgres.freeze), 2):
            harm(pair.primary)
            pair.promote()
            await finished_game(white, black)
            await until_archived(server, count)
            await until_in_feed(admin, count)
            if harm is Postgres.kill:
                pair.rejoin()
        pair.standby.kill()


async def test_the_primary_is_found_among_the_hosts_in_pghost(new_store, monkeypatch):
    with Pair("--fsync=off") as pair:
        monkeypatch.setenv("PGHOST", f"127.0.0.1:{pair.standby.port},127.0.0.1:{pair.primary.port}")
        store = await new_store(f"postgresql://arbiter:{pair.primary.password}@/postgres")
        game = await archived_game(store, await new_players(store))
        assert await store.archive.any_tables().find([game.id])


async def test_a_former_primary_is_left_though_its_connections_still_answer(serve, start):
    async def is_known_down():
        return await asyncio.to_thread(server.metric, "arbiter_database_up") == 0

    with Pair("--fsync=off") as pair:
        old, new = pair.primary, pair.standby
        endpoint = start(Proxy(old.port))  # It stands for the provider's name for whichever is the primary.
        server, white, black, admin = await serve(old.url.replace(f":{old.port}/", f":{endpoint.port}/"))
        old.psql(old.url, "ALTER SYSTEM SET default_transaction_read_only = on")
        old.psql(old.url, "SELECT pg_reload_conf()")
        pair.promote()
        await eventually(is_known_down)
        await finished_game(white, black)
        assert await admin.refusal("GET", "/v1/admin/events") == (503, "unavailable")
        assert "a standby, or read-only" in server.log()
        endpoint.target_port = new.port
        await until_archived(server, 2)
        await until_in_feed(admin, 2)


async def test_searches_and_the_feed_work_behind_pgbouncer(serve):
    with Postgres("--fsync=off") as postgres, PgBouncer(postgres) as pooler:
        server, white, black, admin = await serve(f"{pooler.url}?pgbouncer=true&connection_limit=1")
        await finished_game(white, black, rated=True, time_control="3+2")
        await until_archived(server, 2)
        pages = await asyncio.gather(*(white.get("/v1/me/games") for _ in range(72)))
        assert {len(page["games"]) for page in pages} == {2}
        await until_in_feed(admin, 2)
        assert "database_" not in server.log()
        server.stop()


async def test_pgbouncers_refusal_of_a_wrong_url_stops_the_start(postgres, new_store):
    with PgBouncer(postgres) as pooler:
        causes = {
            pooler.url.replace("@", "typo@"): "authentication failed",
            pooler.url.replace(f":{postgres.password}", ""): "authentication failed",
            f"{pooler.url}typo": "no such database",
            f"{pooler.url}?typo=1": "unsupported startup parameter",
        }
        for wrong, cause in causes.items():
            with pytest.raises(CannotOpen, match=cause):
                await new_store(wrong)


async def test_a_pgbouncer_that_requires_tls_stops_a_start_without_it(with_tls, new_store):
    postgres, certificate = with_tls
    files = (
        f"client_tls_cert_file = {certificate}",
        f"client_tls_key_file = {certificate.with_suffix('.key')}",
    )
    with (
        PgBouncer(postgres, "client_tls_sslmode = require", *files) as pooler,
        pytest.raises(CannotOpen, match="SSL required"),
    ):
        await new_store(f"{pooler.url}?sslmode=disable")


async def test_a_feed_that_is_behind_says_so(serve):
    async def is_refused():
        status, answer = await admin.send("GET", f"/v1/admin/events?after={end}")
        assert not answer.get("events")
        return status == 503 and "The feed is behind" in answer["detail"]

    with Postgres("--fsync=off") as postgres:
        _, white, black, admin = await serve(postgres.url)
        await until_in_feed(admin, 1)
        with postgres.locking("feed"):
            end = (await admin.get("/v1/admin/events", after="latest"))["next"]
            await finished_game(white, black)
            await eventually(is_refused)
        await until_in_feed(admin, 2)


@pytest.fixture(scope="module")
def with_tls():
    with Postgres("--fsync=off") as server:
        certificate, key = make_certificate(server.data)
        key.chmod(0o600)
        shutil.chown(key, server.data.stat().st_uid)
        for setting in (f"ssl_cert_file = '{certificate}'", f"ssl_key_file = '{key}'", "ssl = on"):
            server.psql(server.url, f"ALTER SYSTEM SET {setting}")
        server.stop()
        yield server.start(), certificate


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=verify-full&sslrootcert=system",
        "sslmode=require&channel_binding=require",
        "ssl=true",
        "sslmode=require&connect_timeout=10&keepalives=1&target_session_attrs=read-write",
    ],
)
async def test_providers_urls_work(with_tls, new_store, monkeypatch, options):
    postgres, certificate = with_tls
    monkeypatch.setitem(os.environ, "SSL_CERT_FILE", str(certificate))
    store = await new_store(f"{postgres.new_database()}&{options}")
    game = await archived_game(store, await new_players(store))
    assert await store.archive.any_tables().find([game.id])


async def test_a_wrong_or_mistyped_authority_is_refused_at_the_start(
    with_tls, postgres, new_store, tmp_path, monkeypatch
):
    (other, key), url = make_certificate(tmp_path), with_tls[0].url
    causes = {
        f"{url}?sslmode=verify-full&sslrootcert={other}": "certificate cannot be verified",
        f"{url}?sslrootcert={other}": "certificate cannot be verified",
        f"{url}?sslrootcert=system": "certificate cannot be verified",
        f"{url}?sslmode=require&channel_binding=require": "which channel_binding=require needs",
        f"{url}?sslmode=verify-full&sslrootcert={other}.typo": "cannot read .*typo, which is its sslrootcert",
        f"{url}?sslmode=verify-full&sslrootcert={key}": "TLS failed",
        f"{postgres.url}?sslmode=require": "rejected SSL",
        f"{postgres.url}?service=strict": "service files are not read",
        "postgresql://127.0.0.1,/arbiter": "--database-url",
    }
    for wrong, cause in causes.items():
        with pytest.raises(CannotOpen, match=cause):
            await new_store(wrong)
    monkeypatch.setenv("PGSERVICE", "strict")
    with pytest.raises(CannotOpen, match="service files are not read"):
        await new_store(url)
