"""The ops port: `/metrics`, `/healthz` and `/readyz`."""

from collections.abc import Awaitable, Callable, Iterable

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    REGISTRY,
    Gauge,
    disable_created_metrics,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily, Metric

from services.version import BUILD, VERSION
from store.app_events.outbox import Outbox
from store.fleet.census import Headcounts, take_census
from store.fleet.heartbeats import Heartbeats
from store.keys import PARTITIONS
from store.transport.database import Database
from store.transport.time import TimeBase

MetricSource = Callable[[], Awaitable[Iterable[Metric]]]

disable_created_metrics()  # type: ignore[no-untyped-call]
ROLES = Gauge("arbiter_role_info", "One for each role that this process runs", ["role", "version", "build"])


class Health:
    def __init__(self, heartbeats: Heartbeats) -> None:
        self._heartbeats = heartbeats
        self.stopping = False

    def add_routes(self, app: web.Application) -> None:
        app.router.add_get("/healthz", self._alive)
        app.router.add_get("/readyz", self._ready)

    async def _alive(self, request: web.Request) -> web.Response:
        return web.json_response({"status": "ok"})

    async def _ready(self, request: web.Request) -> web.Response:
        if self.stopping or not self._heartbeats.is_writable():
            status = "stopping" if self.stopping else "cannot write to Redis"
            return web.json_response({"status": status}, status=503, headers={"Retry-After": "1"})
        return web.json_response({"status": "ok"})


async def own_metrics() -> list[Metric]:
    return list(REGISTRY.collect())


async def census_metrics(database: Database, time: TimeBase, outbox: Outbox) -> list[Metric]:
    """Returns the whole deployment's metrics. All timekeepers report the same, so take `max`, not `sum`."""
    census = await take_census(database, time.now_ms())
    if census.partitions_missing == PARTITIONS:
        return []  # The figures are unknown, and a dashboard must not show that as zero.
    backlog = await outbox.backlog()
    depth = GaugeMetricFamily("arbiter_due_work", "Work that is due and not yet taken", labels=["kind"])
    age = GaugeMetricFamily(
        "arbiter_due_work_age_seconds", "How long the oldest due work has waited", labels=["kind"]
    )
    for kind, queue in census.queues.items():
        depth.add_metric([kind], queue.due)
        age.add_metric([kind], queue.oldest_wait_ms / 1000)
    return [
        GaugeMetricFamily("arbiter_live_games", "Games that have not ended", census.live_games),
        GaugeMetricFamily("arbiter_seekers", "Players who wait for a random opponent", census.seekers),
        GaugeMetricFamily("arbiter_archived_games", "Games in the archive", census.archived_games),
        GaugeMetricFamily(
            "arbiter_archive_backlog", "Games that are due to be archived", census.queues["archive"].due
        ),
        GaugeMetricFamily("arbiter_feed_backlog", "Events that wait in Redis for the feed", backlog.events),
        GaugeMetricFamily(
            "arbiter_feed_backlog_age_seconds",
            "How long the oldest of them has waited",
            backlog.wait_ms(time.now_ms()) / 1000,
        ),
        depth,
        age,
    ]


async def headcount_metrics(headcounts: Headcounts) -> list[Metric]:
    if (count := await headcounts.latest()) is None:
        return []
    return [
        GaugeMetricFamily("arbiter_players", "Players, guests among them", count.players),
        GaugeMetricFamily("arbiter_redis_games", "Games in Redis, live or finished", count.games_in_redis),
    ]


def ops_app(health: Health, roles: Iterable[str], sources: list[MetricSource]) -> web.Application:
    async def metrics(request: web.Request) -> web.Response:
        gathered = _Gathered([family for source in sources for family in await source()])
        return web.Response(
            body=generate_latest(gathered), headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4}
        )

    for role in roles:
        ROLES.labels(role, VERSION, BUILD).set(1)
    app = web.Application()
    app.router.add_get("/metrics", metrics)
    health.add_routes(app)
    return app


class _Gathered:
    def __init__(self, families: list[Metric]) -> None:
        self._families = families

    def collect(self) -> list[Metric]:
        return self._families
