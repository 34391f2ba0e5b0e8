"""Starts the roles of one process, and stops them in the right order."""

import asyncio
import contextlib
import os
import signal
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from functools import partial

import structlog
import uvloop

from games.policy import set_waits
from runtime.errors import Unavailable
from services.actions.live_figures import MoveMeter
from services.background import start_background_roles
from services.fair_time.cut_off import leave_when_cut_off
from services.live.channel import GameChannel
from services.node import Node
from services.process.door import Door
from services.process.garbage import collect_garbage
from services.process.line_writer import LineWriter
from services.process.listening import serving, url_of
from services.process.load import Load
from services.process.local_redis import redis_url_for
from services.process.logs import configure_server_logs
from services.process.open_files import allow_many_sockets
from services.process.ops import Health, MetricSource, census_metrics, headcount_metrics, ops_app, own_metrics
from services.process.scrubbing import run_scrubbing
from services.process.timers import Timers, timers_from_environment
from services.process.workers import Workers
from services.public import public_app
from services.settings import ServerSettings
from services.v1.websocket.endpoint import Sockets
from services.version import BUILD, VERSION
from services.wiring import Actions
from store.backup.before_upgrade import keep_backup, remove_old_backups
from store.backup.guards import is_empty
from store.errors import CannotOpen
from store.fleet.census import Headcounts
from store.fleet.clearance import ClearanceAnswers
from store.fleet.continuity import CHECK_INTERVAL_S
from store.fleet.formats import FORMAT, OLDEST_WRITTEN
from store.fleet.heartbeats import GameService
from store.fleet.roster import SIGN_IN_INTERVAL_S, Profile
from store.store import Store, open_store
from store.transport.durability import require_durable

DRAIN_S = 1.0  # Serving goes on this long after SIGTERM, so that a load balancer sees /readyz fail.
_LAST_WRITE_PATIENCE_S = 0.25
log = structlog.get_logger()


def run(
    settings: ServerSettings, public: socket.socket | None, ops: socket.socket, *, is_worker: bool = False
) -> None:
    """Serves until a signal comes. Raises CannotStart and CannotOpen."""
    log_writer = configure_server_logs(settings.log_level)
    allow_many_sockets()

    async def serve_and_exit() -> None:
        await _serve(settings, public, ops, log_writer, is_worker)
        log_writer.drain(_LAST_WRITE_PATIENCE_S)
        # All that matters is closed. Taking each socket's objects apart would hold up a restart for seconds.
        os._exit(0)

    try:
        with contextlib.suppress(asyncio.CancelledError):
            uvloop.run(serve_and_exit())
    finally:
        log_writer.drain(_LAST_WRITE_PATIENCE_S)


async def _serve(
    settings: ServerSettings,
    public: socket.socket | None,
    ops: socket.socket,
    log_writer: LineWriter,
    is_worker: bool,
) -> None:
    stop = _StopSignal()
    timers = timers_from_environment()
    set_waits(random_abort_ms=timers.random_abort_ms, claim_win_ms=timers.claim_win_ms)
    async with AsyncExitStack() as stack:
        url = await stack.enter_async_context(redis_url_for(settings))
        # The hub adds a channel for each watched game, and `Records` tells that channel of each commit.
        channels: dict[str, GameChannel] = {}
        store = await stack.enter_async_context(
            open_store(
                url, settings.key_prefix, settings.archive_url, may_migrate=True, game_listeners=channels
            )
        )
        actions = Actions(store, settings.house_rules)
        if denials := await store.database.find_denials():
            raise CannotOpen(denials[0])
        if not is_worker:
            await require_durable(store.database)
        if {"game", "matchmaker", "scorekeeper"} & set(settings.roles):
            await store.archive.require_the_right_database()
        await _prepare_format(settings, store)
        await _watch_for_loss(store)
        store.groups.follow(store.feed)
        health, load = Health(store.heartbeats), Load()
        store.tasks.every(0, load.sample)
        if not is_worker:
            run_scrubbing(store.database, store.archive, store.tasks, settings, timers.scrub_interval_s)
        await stack.enter_async_context(_on_the_roster(settings, timers, store, log_writer, stop))
        start_background_roles(settings, timers, store, actions, stack)
        # The ops port closes after the game service, since a proxy cuts the players of one that stops answering.
        ops_stack = await stack.enter_async_context(AsyncExitStack())
        workers = None
        if public is not None:
            await actions.lost_groups.follow(store.tasks)
            door = Door(public)
            node = Node(settings, timers, store, actions, channels, load, door)
            await stack.enter_async_context(_game_service(node, health, door))
            if settings.workers > 1 and not is_worker:
                workers = Workers(settings, url, public.getsockname()[1])
                stack.push_async_callback(workers.stop)
        sources: list[MetricSource] = [workers.metrics if workers else own_metrics]
        if "timekeeper" in settings.roles:
            sources.append(partial(census_metrics, store.database, store.time, store.outbox))
            sources.append(partial(headcount_metrics, Headcounts(store.database, store.tasks)))
        await ops_stack.enter_async_context(serving(ops_app(health, settings.roles, sources), Door(ops)))
        collect_garbage(store.tasks)
        if not is_worker:
            _greet(settings, store, public, ops)

        try:
            signal_number = await stop.wait()
        finally:
            health.stopping = True
        log.info("stopping", signal=signal.Signals(signal_number).name)
        if workers is not None:
            workers.signal(signal_number)
        if signal_number == signal.SIGTERM and public is not None:
            await asyncio.sleep(DRAIN_S)


async def _prepare_format(settings: ServerSettings, store: Store) -> None:
    """Does what must come before the first sign-in, which may raise the stored format."""
    in_use, folder = store.formats.in_use, settings.private_redis_path
    if settings.hold_format and in_use < OLDEST_WRITTEN and not await is_empty(store):
        raise CannotOpen(
            f"--hold-format cannot hold format {in_use}, which this release does not write:"
            " take a backup, and run `arbiter upgrade`"
        )
    if settings.hold_format and in_use != OLDEST_WRITTEN:
        log.warning(
            "no_format_to_hold", cause="it has risen already" if in_use == FORMAT else "the store is empty"
        )
    if folder is not None:
        remove_old_backups(folder)
        store.tasks.every(3_600, partial(asyncio.to_thread, remove_old_backups, folder))
        if not settings.hold_format and not await store.formats.is_held():
            await keep_backup(store, folder, VERSION)
    with contextlib.suppress(Unavailable):  # If the lobby's shard is down, a later sign-in does this.
        await store.roster.leave_older_formats()


async def _watch_for_loss(store: Store) -> None:
    with contextlib.suppress(Unavailable):
        await store.continuity.check_against_archive()
        await store.continuity.check()
    store.tasks.every(CHECK_INTERVAL_S, store.continuity.check)


@contextlib.asynccontextmanager
async def _game_service(node: Node, health: Health, door: Door) -> AsyncIterator[None]:
    store, sockets = node.store, Sockets(node)
    leave_when_cut_off(store.tasks, store.heartbeats, node.held_requests, sockets.close_all)
    await store.heartbeats.start_beating(
        GameService(
            on_new_term=store.presence.attach_again,
            on_outage=node.hub.on_outage,
            on_question=ClearanceAnswers(store.heartbeats, node.ledger.catch_up).on_question,
        )
    )
    async with serving(public_app(node, sockets, health), door):
        try:
            yield
        finally:
            door.shut()
            # Heartbeats stop before the sockets close, so that their players get time to reconnect.
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(store.heartbeats.stop_beating(), _LAST_WRITE_PATIENCE_S)
            node.held_requests.release()
            sockets.close_all()
    await node.close()


@contextlib.asynccontextmanager
async def _on_the_roster(
    settings: ServerSettings, timers: Timers, store: Store, log_writer: LineWriter, stop: "_StopSignal"
) -> AsyncIterator[None]:
    is_scorekeeper, move_meter = "scorekeeper" in settings.roles, MoveMeter()
    profile = Profile(
        VERSION,
        tuple(settings.roles),
        house_rules=settings.house_rules if "game" in settings.roles else None,
        retention_ms=settings.retention_ms if is_scorekeeper else None,
        feed_retention_ms=settings.feed_retention_ms if is_scorekeeper else None,
        webhook_types=settings.sent_webhook_types,
        wants_turns=settings.wants_turns,
        holds_format=settings.hold_format,
    )

    async def sign_in() -> None:
        await store.roster.sign_in(profile, move_meter.read(), log_writer.failure, timers.upgrade_patience_ms)

    with contextlib.suppress(Unavailable):
        await sign_in()

    async def sign_in_again() -> None:
        try:
            await sign_in()
        except CannotOpen as error:  # A newer release has taken over, or one that is too old is running.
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
    lines += [f"  Metrics  {url_of(ops)}/metrics", f"  Data     {data}", ""]
    output = LineWriter(sys.stdout.fileno())  # Standard output may be as stuck as the log.
    output.write("\n".join(lines))
    output.drain(_LAST_WRITE_PATIENCE_S)


class _StopSignal:
    """A signal during start-up cancels the start. A later signal is returned by `wait`."""

    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self._starting = asyncio.current_task()
        self._received: asyncio.Future[int] = loop.create_future()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            # Under `nohup` SIGHUP is ignored, and must stay so.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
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
