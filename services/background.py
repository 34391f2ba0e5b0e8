"""Starts the background roles of one process. Each line here says which part does which kind of due work."""

import asyncio
from contextlib import AsyncExitStack
from functools import partial

import aiohttp

from clocks import HEARTBEAT_INTERVAL_MS
from matchmaking.director.director import Director
from matchmaking.director.pairing import RoundPairing
from matchmaking.offers import Offers
from matchmaking.pairer import Pairer
from services.players.rating_upgrade import UPGRADE_CHECK_INTERVAL_S, RatingUpgrade
from services.process.timers import Timers
from services.reviews.reviewer import Reviewer
from services.roles import archiving, computer, retention
from services.roles.archiving import Archiving
from services.roles.computer import Computer
from services.roles.retention import Sweeper
from services.roles.scorekeeper import Scorekeeper
from services.roles.timekeeper import Timekeeper
from services.settings import ServerSettings
from services.tournaments.calculator import ChildCalculator
from services.webhooks import sender
from services.webhooks.expiry import expire_events
from services.webhooks.forgetting import Forgetting
from services.webhooks.relay import Relay
from services.webhooks.sender import Sender, signer_for
from services.webhooks.turns import Turns
from services.webhooks.unwanted import discard_unwanted_webhooks
from services.wiring import Actions
from store.keys import LOBBY
from store.store import Store

_LONGEST_EXPIRY_INTERVAL_S = 60.0


def start_background_roles(
    settings: ServerSettings, timers: Timers, store: Store, actions: Actions, stack: AsyncExitStack
) -> None:
    """`stack` stops the work first, and then closes what the work has used."""
    if {"game", "matchmaker"} & set(settings.roles):
        # Game services announce games too, since the time for a first move runs while any of them is up.
        store.due_workers.start("announce", actions.announcer.announce_late)
    if "matchmaker" in settings.roles:
        _start_matchmaker(settings, timers, store, actions)
        _start_director(store, actions, stack)
    if "timekeeper" in settings.roles:
        _start_timekeeper(store)
    if "computer" in settings.roles:
        _start_computer(settings, store, stack)
    if "scorekeeper" in settings.roles:
        _start_scorekeeper(store, actions)
        _start_app_events(settings, timers, store, _start_keeping(settings, store, actions), stack)
    stack.push_async_callback(store.due_workers.stop)


def _start_matchmaker(settings: ServerSettings, timers: Timers, store: Store, actions: Actions) -> None:
    async def start_recorded(game_id: str) -> None:
        await actions.starter.start_recorded(game_id)

    work_on, pairer = (
        store.due_workers.start,
        Pairer(store.time, store.heartbeats, store.blocks, store.lobby, actions.starter),
    )
    work_on(
        "pairing", lambda _: pairer.pair_seekers(timers.seek_lifetime_ms), concurrency=1, partitions=[LOBBY]
    )
    work_on("start", start_recorded, partitions=[LOBBY])
    work_on("bulk", actions.bulk_pairing.pair_scheduled, concurrency=4)
    offers = Offers(
        store.games,
        store.players,
        store.blocks,
        store.histories,
        store.lobby,
        settings.house_rules,
        actions.starter,
        actions.seeks,
    )
    work_on("commands", offers.apply_waiting)


def _start_director(store: Store, actions: Actions, stack: AsyncExitStack) -> None:
    calculator = ChildCalculator()
    stack.push_async_callback(calculator.close)
    round_pairing = RoundPairing(
        store.database, store.time, store.pacer, store.tournaments, calculator, actions.boards
    )
    director = Director(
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
    store.due_workers.start("tournament", director.direct)
    store.due_workers.start("round", round_pairing.pair_round)
    store.due_workers.start("result", actions.results.count)


def _start_timekeeper(store: Store) -> None:
    timekeeper = Timekeeper(store.time, store.heartbeats, store.presence, store.games, store.histories)
    store.due_workers.start("deadline", timekeeper.enforce_deadline)
    store.due_workers.start("presence", timekeeper.check_presence)
    store.tasks.every(HEARTBEAT_INTERVAL_MS / 1000, timekeeper.sweep_dead_services)


def _start_computer(settings: ServerSettings, store: Store, stack: AsyncExitStack) -> None:
    opponent = Computer(
        store.time, store.pacer, store.games, store.puzzles, settings.engine_processes, settings.uci_engine
    )
    reviewer = Reviewer(store.time, store.finished, store.reviews, settings.uci_engine, opponent.is_busy)
    stack.push_async_callback(reviewer.children.close)
    stack.push_async_callback(opponent.children.close)
    store.due_workers.start("engine", opponent.take_turn, concurrency=computer.TURNS_IN_VIEW)
    store.due_workers.start("review", reviewer.take_turn, concurrency=1)
    store.tasks.every(computer.MINT_CHECK_INTERVAL_S, opponent.mint_if_due)


def _start_scorekeeper(store: Store, actions: Actions) -> None:
    work_on = store.due_workers.start
    scorekeeper = Scorekeeper(
        store.time,
        store.presence,
        store.games,
        store.players,
        store.histories,
        store.finished,
        store.public_games,
        store.lobby,
        actions.seeks,
        actions.ratings,
    )
    work_on("settle", scorekeeper.settle)
    work_on("erase", actions.erasure.erase_some, concurrency=4)
    work_on("merge", actions.merging.merge_some, concurrency=4)
    work_on("ban", actions.banning.follow_up_ban, concurrency=4)
    upgrade = RatingUpgrade(store.database, store.formats, store.players, store.standings, actions.replays)
    store.tasks.every(UPGRADE_CHECK_INTERVAL_S, upgrade.upgrade_ratings)


def _start_keeping(settings: ServerSettings, store: Store, actions: Actions) -> asyncio.Event | None:
    """Starts archiving and retention. Returns what a writer to the database must wait for, if there is one."""
    shelve = partial(actions.tournament_keeping.keep_tournament, settings.archive_after_ms)
    store.due_workers.start("shelve", shelve, concurrency=4)
    has_adopted = None
    if settings.archive_url:
        mover = Archiving(
            store.archive,
            store.continuity,
            store.archiver,
            store.shelf,
            store.recall,
            settings.archive_after_ms,
        )
        has_adopted = mover.has_adopted
        for work in (mover.move_due, mover.adopt_and_sweep, mover.adopt_after_loss):
            store.tasks.every(archiving.INTERVAL_S, work)
    sweeper = Sweeper(
        store.database,
        store.time,
        store.formats,
        store.roster,
        store.archive,
        store.retention,
        store.archiver,
        actions.old_games,
        settings.retention_ms,
        has_adopted,
    )
    store.tasks.spawn(sweeper.remove_expiries())
    store.tasks.every(retention.LOOK_INTERVAL_S, sweeper.sweep_if_due)
    return has_adopted


def _start_app_events(
    settings: ServerSettings,
    timers: Timers,
    store: Store,
    has_adopted: asyncio.Event | None,
    stack: AsyncExitStack,
) -> None:
    work_on = store.due_workers.start
    relay = Relay(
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
        settings.webhook_types if settings.webhook_url else (),
    )
    turns = Turns(store.database, store.time, store.presence, store.games)
    forgetting = Forgetting(
        store.database, store.time, store.archive, store.outbox, store.event_feed, store.redactions
    )
    work_on("turn", turns.record_turn, concurrency=32)
    work_on("forget", forgetting.forget_player, concurrency=2)
    work_on("redact", forgetting.redact_late_events, concurrency=2)
    if has_adopted is not None:
        relay.fill_feed(has_adopted)
        interval_s = min(_LONGEST_EXPIRY_INTERVAL_S, settings.feed_retention_ms / 4_000)
        store.tasks.every(
            interval_s, partial(expire_events, store.roster, store.event_feed, settings.feed_retention_ms)
        )
    if settings.webhook_url and settings.webhook_secrets:
        signer = signer_for(*settings.webhook_secrets)
        session = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
        stack.push_async_callback(session.close)
        caller = Sender(
            store.time,
            store.games,
            turns,
            settings.webhook_url,
            signer,
            session,
            timers.webhook_retry_ms,
            settings.webhook_types,
        )
        work_on("webhook", caller.deliver, concurrency=sender.AT_ONCE)
    else:
        discard_unwanted_webhooks(store.roster, store.tasks, store.due_workers)
