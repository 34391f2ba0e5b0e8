"""Starts the background roles of one process, and says which part does which kind of due work."""

import asyncio
from collections.abc import Collection
from contextlib import AsyncExitStack
from functools import partial

import aiohttp

from clocks import HEARTBEAT_INTERVAL_MS
from engine.external import analysis_engine
from matchmaking.director.director import Director
from matchmaking.director.pairing import Calculator, RoundPairing
from runtime.pacing import Share
from services.fair_play.engine_budget import EngineBudget
from services.fair_play.podiums import screen_podium
from services.fair_play.screener import Screener
from services.players.rating_upgrade import UPGRADE_CHECK_INTERVAL_S
from services.process.timers import Timers
from services.reviews.reviewer import Reviewer
from services.roles import archiving, computer, retention
from services.roles.archiving import Archiving
from services.roles.computer import Computer
from services.roles.retention import Sweeper
from services.settings import ServerSettings
from services.tournaments.calculator import ChildCalculator
from services.webhooks import sender
from services.webhooks.expiry import expire_events
from services.webhooks.relay import Relay
from services.webhooks.sender import Sender, signer_for
from services.webhooks.unwanted import discard_unwanted_webhooks
from services.wiring import Actions
from store.fair_play.screenings import SCREENING_KINDS
from store.keys import LOBBY
from store.store import Store

_LONGEST_EXPIRY_INTERVAL_S = 60.0


def start_background_roles(
    settings: ServerSettings, timers: Timers, store: Store, actions: Actions, stack: AsyncExitStack
) -> None:
    """When `stack` unwinds, it stops the due work first, and then closes what that work has used."""
    if {"game", "matchmaker"} & set(settings.roles):
        # Game services announce games too, since a first move's timer runs while any game service is up.
        store.due_workers.start("announce", actions.announcer.announce_late)
    if "matchmaker" in settings.roles:
        calculator = ChildCalculator()
        stack.push_async_callback(calculator.close)
        start_matchmaker(store, actions, timers.seek_lifetime_ms)
        start_director(store, actions, calculator)
    if "timekeeper" in settings.roles:
        start_timekeeper(store, actions)
    if "computer" in settings.roles:
        start_computer(store, actions, settings, stack)
    if "scorekeeper" in settings.roles:
        start_scorekeeper(store, actions)
        start_shelving(store, actions, settings.archive_after_ms)
        has_adopted = start_archiving(store, settings.archive_after_ms) if settings.archive_url else None
        start_retention(store, actions, settings.retention_ms, has_adopted)
        start_app_events(store, actions, settings, has_adopted)
        start_webhooks(store, actions, settings, timers.webhook_retry_ms, stack)
    stack.push_async_callback(store.due_workers.stop)


def start_matchmaker(store: Store, actions: Actions, seek_lifetime_ms: int) -> None:
    async def start_recorded(game_id: str) -> None:
        await actions.starter.start_recorded(game_id)

    work_on = store.due_workers.start
    work_on(
        "pairing", lambda _: actions.pairer.pair_seekers(seek_lifetime_ms), concurrency=1, partitions=[LOBBY]
    )
    work_on("start", start_recorded, partitions=[LOBBY])
    work_on("bulk", actions.bulk_pairing.pair_scheduled, concurrency=4)
    work_on("commands", actions.offers.apply_waiting)
    work_on("group", actions.grouping.update_members, concurrency=4, partitions=[LOBBY])
    work_on("enrol", actions.registering.enrol, concurrency=2, partitions=[LOBBY])
    work_on("regroup", actions.grouping.follow_up, concurrency=32)
    work_on("entrants", actions.entrants.check, concurrency=4)


def start_director(store: Store, actions: Actions, calculator: Calculator) -> None:
    round_pairing = round_pairing_for(store, actions, calculator)
    store.due_workers.start("tournament", director_for(store, actions, calculator, round_pairing).direct)
    store.due_workers.start("round", round_pairing.pair_round)
    store.due_workers.start("result", actions.results.count)


def round_pairing_for(store: Store, actions: Actions, calculator: Calculator) -> RoundPairing:
    return RoundPairing(
        store.database,
        store.time,
        store.pacer,
        store.memberships,
        store.tournaments,
        calculator,
        actions.boards,
    )


def director_for(
    store: Store, actions: Actions, calculator: Calculator, round_pairing: RoundPairing
) -> Director:
    return Director(
        store.time,
        store.heartbeats,
        store.pacer,
        store.tournaments,
        store.tournament_lists,
        calculator,
        actions.boards,
        round_pairing,
        actions.results,
    )


def start_timekeeper(store: Store, actions: Actions) -> None:
    store.due_workers.start("deadline", actions.timekeeper.enforce_deadline)
    store.due_workers.start("presence", actions.timekeeper.check_presence)
    store.tasks.every(HEARTBEAT_INTERVAL_MS / 1000, actions.timekeeper.sweep_dead_services)


def start_computer(store: Store, actions: Actions, settings: ServerSettings, stack: AsyncExitStack) -> None:
    opponent = Computer(
        store.time,
        store.pacer,
        store.games,
        store.puzzles,
        actions.live_positions,
        settings.engine_processes,
        settings.uci_engine,
    )
    uci_engine = analysis_engine(settings.analysis_engine or settings.uci_engine)
    reviewer = Reviewer(store.time, store.games, store.reviews, uci_engine, opponent.is_busy)
    budget = EngineBudget(
        settings.screening_budget_ms / 1000, lambda: opponent.is_busy() or reviewer.children.callers > 0
    )
    screener = Screener(
        store.time,
        store.formats,
        store.pacer,
        store.games,
        store.players,
        store.finished,
        store.tournaments,
        store.screenings,
        actions.casework,
        budget,
        uci_engine,
    )
    stack.push_async_callback(screener.children.close)
    stack.push_async_callback(reviewer.children.close)
    stack.push_async_callback(opponent.children.close)
    store.due_workers.start("engine", opponent.take_turn, concurrency=computer.TURNS_IN_VIEW)
    store.due_workers.start("review", reviewer.take_turn, concurrency=1)
    for kind in SCREENING_KINDS:
        store.due_workers.start(kind, partial(screener.screen, kind), concurrency=1)
    store.tasks.every(computer.MINT_CHECK_INTERVAL_S, opponent.mint_if_due)


def start_scorekeeper(store: Store, actions: Actions) -> None:
    store.due_workers.start("settle", actions.scorekeeper.settle)
    store.due_workers.start("erase", actions.erasure.erase_some, concurrency=4)
    store.due_workers.start("merge", actions.merging.merge_some, concurrency=4)
    store.due_workers.start("ban", actions.banning.follow_up_ban, concurrency=4)
    store.due_workers.start("void", actions.game_voiding.finish, concurrency=2)
    store.tasks.every(UPGRADE_CHECK_INTERVAL_S, actions.rating_upgrade.upgrade_ratings)


def start_shelving(store: Store, actions: Actions, stay_ms: int) -> None:
    async def shelve(tournament_id: str) -> int | None:
        podium = screen_podium(store.tournaments, store.screenings, tournament_id)
        await store.pacer.run(podium, Share("tournaments", tournament_id))
        return await actions.tournament_keeping.keep_tournament(stay_ms, tournament_id)

    store.due_workers.start("shelve", shelve, concurrency=4)


def start_archiving(store: Store, stay_ms: int) -> asyncio.Event:
    """Returns the event that every writer to the database must wait for."""
    mover = Archiving(store.archive, store.continuity, store.archiver, store.shelf, store.recall, stay_ms)
    for work in (mover.move_due, mover.adopt_and_sweep, mover.adopt_after_loss):
        store.tasks.every(archiving.INTERVAL_S, work)
    return mover.has_adopted


def start_retention(
    store: Store, actions: Actions, retention_ms: int | None, has_adopted: asyncio.Event | None
) -> None:
    sweeper = sweeper_for(store, actions, retention_ms, has_adopted)
    store.tasks.spawn(sweeper.remove_expiries())
    store.tasks.every(retention.LOOK_INTERVAL_S, sweeper.sweep_if_due)


def sweeper_for(
    store: Store, actions: Actions, retention_ms: int | None, has_adopted: asyncio.Event | None
) -> Sweeper:
    return Sweeper(
        store.database,
        store.time,
        store.formats,
        store.roster,
        store.archive,
        store.retention,
        store.archiver,
        actions.old_games,
        retention_ms,
        has_adopted,
    )


def start_app_events(
    store: Store, actions: Actions, settings: ServerSettings, has_adopted: asyncio.Event | None
) -> None:
    relay = relay_for(store, settings.sent_webhook_types)
    store.due_workers.start("turn", actions.turns.record_turn, concurrency=32)
    store.due_workers.start("forget", actions.forgetting.forget_player, concurrency=2)
    store.due_workers.start("redact", actions.forgetting.redact_late_events, concurrency=2)
    if has_adopted is not None:
        relay.fill_feed(has_adopted)
        interval_s = min(_LONGEST_EXPIRY_INTERVAL_S, settings.feed_retention_ms / 4_000)
        store.tasks.every(
            interval_s, partial(expire_events, store.roster, store.event_feed, settings.feed_retention_ms)
        )


def relay_for(store: Store, webhook_types: Collection[str]) -> Relay:
    return Relay(
        store.database,
        store.time,
        store.roster,
        store.feed,
        store.pacer,
        store.archive,
        store.games,
        store.outbox,
        store.event_feed,
        store.tasks,
        webhook_types,
    )


def start_webhooks(
    store: Store, actions: Actions, settings: ServerSettings, first_retry_ms: int, stack: AsyncExitStack
) -> None:
    if not (settings.webhook_url and settings.webhook_secrets):
        discard_unwanted_webhooks(store.roster, store.tasks, store.due_workers)
        return
    signer = signer_for(*settings.webhook_secrets)
    session = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
    stack.push_async_callback(session.close)
    caller = Sender(
        store.time,
        store.games,
        actions.turns,
        settings.webhook_url,
        signer,
        session,
        first_retry_ms,
        settings.webhook_types,
    )
    store.due_workers.start("webhook", caller.deliver, concurrency=sender.AT_ONCE)
