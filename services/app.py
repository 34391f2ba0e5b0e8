"""Wiring only: starts the roles of one process, and stops them in the right order."""

import asyncio
import contextlib
import gc
import signal
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from functools import partial

import aiohttp
import structlog
import uvloop

from games.policy import set_waits
from matchmaking.announcer import run_announcer
from matchmaking.director.director import run_director
from matchmaking.role import run_matchmaker
from services.actions.live_figures import MoveMeter
from services.edge.auth import Auth
from services.edge.jwts import JwtVerifier
from services.fair_time.cut_off import leave_when_cut_off
from services.node import Node
from services.process.listening import serving, url_of
from services.process.load import Load
from services.process.local_redis import redis_url_for
from services.process.logs import configure_logs
from services.process.open_files import allow_many_sockets
from services.process.ops import Health, MetricSource, census_metrics, headcount_metrics, ops_app, own_metrics
from services.process.scrubbing import run_scrubbing
from services.process.timers import Timers, timers_from_environment
from services.process.workers import Workers
from services.public import public_app
from services.roles.archiving import run_archiving
from services.roles.computer import Computer
from services.roles.retention import run_retention
from services.roles.scorekeeper import run_scorekeeper
from services.roles.timekeeper import run_timekeeper
from services.settings import ServerSettings
from services.tournaments.calculator import ChildCalculator
from services.tournaments.keeping import keep_tournament
from services.v1.websocket.endpoint import Sockets
from services.version import BUILD, VERSION
from services.webhooks.role import run_app_events
from services.webhooks.sender import Sender, signer_for
from services.webhooks.unwanted import discard_unwanted_webhooks
from store.errors import CannotOpen, Unavailable
from store.fleet.census import Headcounts
from store.fleet.continuity import CHECK_INTERVAL_S
from store.fleet.roster import SIGN_IN_INTERVAL_S
from store.store import Store, open_store
from store.transport.durability import require_durable

DRAIN_S = 1.0  # after SIGTERM, for a load balancer to see /readyz fail
_LAST_WRITE_PATIENCE_S = 0.25
log = structlog.get_logger()


def run(
    settings: ServerSettings, public: socket.socket | None, ops: socket.socket, *, is_worker: bool = False
) -> None:
    """Serves until a signal comes. Raises CannotStart and CannotOpen."""
    configure_logs(settings.log_level)
    allow_many_sockets()
    # A full collection walks every socket's objects and stalls all games, so it should be rare.
    # The young ones stall them too, for as long as their generation is large.
    gc.freeze()
    gc.set_threshold(3_000, 2, 800)
    with contextlib.suppress(asyncio.CancelledError):
        uvloop.run(_serve(settings, public, ops, is_worker))


async def _serve(
    settings: ServerSettings, public: socket.socket | None, ops: socket.socket, is_worker: bool
) -> None:
    stop = _StopSignal()
    timers = timers_from_environment()
    set_waits(random_abort_ms=timers.random_abort_ms, claim_win_ms=timers.claim_win_ms)
    async with AsyncExitStack() as stack:
        url = await stack.enter_async_context(redis_url_for(settings))
        store = await stack.enter_async_context(
            open_store(url, settings.key_prefix, settings.archive_url, may_migrate=True)
        )
        store.house_rules = settings.house_rules
        store.roster.house_rules = settings.house_rules if "game" in settings.roles else None
        if "scorekeeper" in settings.roles:
            store.roster.retention_ms = settings.retention_ms
            store.roster.feed_retention_ms = settings.feed_retention_ms
        store.roster.own_webhook_types = settings.webhook_types if settings.webhook_url else ()
        store.roster.upgrade_patience_ms = timers.upgrade_patience_ms
        store.roster.read_moves = MoveMeter().read
        if denials := await store.database.find_denials():
            raise CannotOpen(denials[0])
        if not is_worker:
            await require_durable(store.database)
        if {"game", "matchmaker", "scorekeeper"} & set(settings.roles):
            await store.archive.require_the_right_database()
        await _watch_for_loss(store)
        health, load = Health(store), Load()
        store.tasks.every(0, load.sample)
        if not is_worker:
            run_scrubbing(store, settings, timers.scrub_interval_s)
        await stack.enter_async_context(_on_the_roster(settings, store, stop))
        await _start_background_roles(settings, timers, store, stack)
        workers = None
        if public is not None:
            await stack.enter_async_context(_game_service(settings, timers, store, health, load, public))
            if settings.workers > 1 and not is_worker:
                workers = Workers(settings, url, public.getsockname()[1])
                stack.push_async_callback(workers.stop)
        sources: list[MetricSource] = [workers.metrics if workers else own_metrics]
        if "timekeeper" in settings.roles:
            sources.append(partial(census_metrics, store))
            sources.append(partial(headcount_metrics, Headcounts(store.database, store.tasks)))
        await stack.enter_async_context(serving(ops_app(health, settings.roles, sources), ops))
        if not is_worker:
            _greet(settings, store, public, ops)

        signal_number = await stop.wait()
        health.stopping = True
        log.info("stopping", signal=signal.Signals(signal_number).name)
        if workers is not None:
            workers.signal(signal_number)
        if signal_number == signal.SIGTERM and public is not None:
            await asyncio.sleep(DRAIN_S)


async def _watch_for_loss(store: Store) -> None:
    with contextlib.suppress(Unavailable):
        await store.continuity.check_against_archive()
        await store.continuity.check()
    store.tasks.every(CHECK_INTERVAL_S, store.continuity.check)


async def _start_background_roles(
    settings: ServerSettings, timers: Timers, store: Store, stack: AsyncExitStack
) -> None:
    if "matchmaker" in settings.roles:
        run_matchmaker(store, timers.seek_lifetime_ms)
        calculator = ChildCalculator()
        stack.push_async_callback(calculator.close)
        run_director(store, calculator)
    elif "game" in settings.roles:
        run_announcer(store)
    if "timekeeper" in settings.roles:
        run_timekeeper(store)
    if "computer" in settings.roles:
        stack.push_async_callback(Computer(store, settings.engine_processes, settings.uci_engine).close)
    if "scorekeeper" in settings.roles:
        run_scorekeeper(store)
        store.work_on("shelve", partial(keep_tournament, store, settings.archive_after_ms), 4)
        has_adopted = run_archiving(store, settings.archive_after_ms) if settings.archive_url else None
        run_retention(store, settings.retention_ms, has_adopted)
        run_app_events(store, settings, has_adopted)
        if settings.webhook_url and settings.webhook_secrets:
            session = await stack.enter_async_context(
                aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
            )
            signer = signer_for(*settings.webhook_secrets)
            Sender(
                store, settings.webhook_url, signer, session, timers.webhook_retry_ms, settings.webhook_types
            )
        else:
            discard_unwanted_webhooks(store)
    stack.push_async_callback(store.stop_working)


@contextlib.asynccontextmanager
async def _game_service(
    settings: ServerSettings,
    timers: Timers,
    store: Store,
    health: Health,
    load: Load,
    listener: socket.socket,
) -> AsyncIterator[None]:
    verifier = (
        JwtVerifier(settings.jwt_key, settings.jwt_issuer, settings.jwt_audiences, settings.jwt_name_claims)
        if settings.jwt_key
        else None
    )
    node = Node(settings, store, Auth(store, verifier, guests_allowed=not settings.no_guests), load, timers)
    sockets = Sockets(node)
    node.fair_time.arrivals.listener = listener
    leave_when_cut_off(store.tasks, store.heartbeats, node.held_requests, sockets.close_all)
    await store.heartbeats.start_beating()
    async with serving(public_app(node, sockets, health), listener) as site:
        try:
            yield
        finally:
            await site.stop()
            # Before the sockets close, so that their players get time to reconnect, and do not count as gone.
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(store.heartbeats.stop_beating(), _LAST_WRITE_PATIENCE_S)
            node.held_requests.release()
            sockets.close_all()
    node.fair_time.arrivals.close()
    await node.pgn_readers.close()
    await node.standings.calculator.close()


@contextlib.asynccontextmanager
async def _on_the_roster(settings: ServerSettings, store: Store, stop: "_StopSignal") -> AsyncIterator[None]:
    sign_in = partial(store.roster.sign_in, settings.roles, VERSION, wants_turns=settings.wants_turns)
    with contextlib.suppress(Unavailable):
        await sign_in()

    async def sign_in_again() -> None:
        try:
            await sign_in()
        except CannotOpen as error:  # a newer release took over while this process was frozen or cut off
            stop.fail(error)

    store.tasks.every(SIGN_IN_INTERVAL_S, sign_in_again)
    yield
    with contextlib.suppress(Unavailable, TimeoutError):
        await asyncio.wait_for(store.roster.sign_out(), _LAST_WRITE_PATIENCE_S)


def _greet(settings: ServerSettings, store: Store, public: socket.socket | None, ops: socket.socket) -> None:
    data = (
        f"Redis at {store.database.address} ({store.database.topology})"
        if settings.redis_url
        else settings.data_path
    )
    if settings.database_url:
        data = f"{data}, and {store.archive.name}"
    lines = [f"Arbiter {VERSION} ({BUILD}) runs: {', '.join(settings.roles)}"]
    if public is not None:
        lines.append(f"  Play     {url_of(public)}")
    print(*lines, f"  Metrics  {url_of(ops)}/metrics", f"  Data     {data}", sep="\n", flush=True)


class _StopSignal:
    """A signal during start-up cancels it; one after that is handed to whoever waits."""

    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self._starting = asyncio.current_task()
        self._received: asyncio.Future[int] = loop.create_future()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                loop.add_signal_handler(number, self._on_signal, number)

    async def wait(self) -> int:
        self._starting = None
        return await self._received

    def fail(self, error: Exception) -> None:
        if not self._received.done():
            self._received.set_exception(error)

    def _on_signal(self, number: int) -> None:
        if not self._received.done():
            self._received.set_result(number)
            if self._starting is not None:
                self._starting.cancel()
