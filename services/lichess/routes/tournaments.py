"""Arenas and Swiss tournaments: creating, joining and running them."""

import contextlib
import random

from msgspec.structs import replace

from games.errors import Refusal
from services.lichess import tournament_forms as forms
from services.lichess import tournament_shapes as shapes
from services.lichess.forms import BadField
from services.lichess.routes.tournament_results import ARENA, SWISS, shown_arena
from services.lichess.routing import OK, Call, Routes
from services.lichess.shapes import Json
from services.routing import tournament_calls
from services.routing.tournament_calls import get_named, get_visible
from store.fleet.formats import Newest
from tournaments import entering, organising, regulations
from tournaments.card import card_of
from tournaments.entries import Entry, Regulations
from tournaments.state import NoSuchTournament, Tournament
from tournaments.systems import has_rounds

_CLOCKS_DIFFER_BY_MS = 5_000
_PAIR_ME_ASAP_MS = 60_000

routes = Routes()


@routes("POST", "/api/tournament")
async def create_arena(call: Call) -> Json:
    created = await _create(call, forms.arena_of(call.form, call.node.settings.house_rules, call.now_ms))
    return await shown_arena(call, created)


@routes("POST", "/api/swiss/new/{team}")
async def create_swiss(call: Call) -> Json:
    """Creates a Swiss. Lichess's clubs have no counterpart here, so any name will do for `team`."""
    created = await _create(call, forms.swiss_of(call.form, call.node.settings.house_rules, call.now_ms))
    return shapes.swiss(card_of(created, call.now_ms), call.viewer, call.now_ms)


@routes("POST", f"{ARENA}/join")
@routes("POST", f"{SWISS}/join")
async def join(call: Call) -> Json:
    """The `password` of a private tournament is its code."""
    name, code = call.path("tournament_id"), call.form.text("password")
    invited, waits = None, call.form.flag("pairMeAsap")
    if code is not None:
        with contextlib.suppress(NoSuchTournament):  # Clients send a password to an open tournament too.
            invited = await get_named(call.node, code, call.address, call.viewer_id, invites=True)
    tournament = invited if invited and invited.id == name else await get_visible(call, invites=True)
    await tournament_calls.join(call, tournament)
    if waits and not has_rounds(tournament) and tournament.status == "running":
        # An arena pairs those who are present, and the player stays so for this long after a connection ends.
        with call.node.connected(call.player_id, call.address, _PAIR_ME_ASAP_MS):
            pass
    return OK


@routes("POST", f"{ARENA}/withdraw")
@routes("POST", f"{SWISS}/withdraw")
async def withdraw(call: Call) -> Json:
    await call.node.store.tournaments.commit(
        (await get_visible(call)).id, lambda now, now_ms: entering.withdraw(now, call.player_id, now_ms)
    )
    return OK


@routes("POST", f"{ARENA}/terminate")
@routes("POST", f"{SWISS}/terminate")
async def terminate(call: Call) -> Json:
    def end(now: Tournament, now_ms: int) -> list[Entry]:
        return organising.cancel(now, now_ms) if now.started_ms is None else organising.finish(now, now_ms)

    await tournament_calls.organise(call, end)
    return OK


@routes("POST", f"{SWISS}/edit")
@routes("POST", f"{SWISS}/edit/")
async def edit_swiss(call: Call) -> Json:
    def amend(now: Tournament, now_ms: int) -> list[Entry]:
        if not has_rounds(now):
            raise Refusal("not_allowed", "This tournament is an arena.")
        wanted = forms.edited_swiss(call.form, call.node.settings.house_rules, now.regulations)
        regulations.check(wanted)
        if wanted.starts_ms != now.regulations.starts_ms:
            regulations.check_start_time(wanted.starts_ms, now_ms)
        return organising.amend(now, wanted, now_ms)

    return shapes.swiss(
        card_of(await tournament_calls.organise(call, amend), call.now_ms), call.viewer, call.now_ms
    )


@routes("POST", f"{SWISS}/schedule-next-round")
async def schedule_next_round(call: Call) -> Json:
    """Without a `date` the round starts now. berserk reads the answer as JSON, so it is not Lichess's 204."""
    due_ms = call.form.instant_ms("date") or call.now_ms
    if due_ms > call.now_ms + regulations.MAX_NOTICE_MS:
        raise BadField("date", "must be within the next year, in Unix milliseconds")

    def schedule(now: Tournament, now_ms: int) -> list[Entry]:
        if due_ms > now_ms + _CLOCKS_DIFFER_BY_MS or now.in_play:
            call.node.store.formats.require(Newest.SCHEDULED_ROUNDS)
            return organising.schedule_round(now, due_ms, now_ms)
        if now.status == "created" and has_rounds(now):
            by_hand = replace(now.regulations, pause_ms=None, held=False)
            # `start` may add an amendment that would undo `by_hand`, so only its `Started` is kept.
            return [*organising.amend(now, by_hand, now_ms), organising.start(now, now_ms)[-1]]
        called = organising.call_round(now, None, now_ms)
        return [*organising.amend(now, replace(now.regulations, pause_ms=None), now_ms), *called]

    if due_ms <= call.now_ms + _CLOCKS_DIFFER_BY_MS:
        await tournament_calls.prepare_start(call)
    await tournament_calls.organise(call, schedule)
    return OK


async def _create(call: Call, wanted: Regulations) -> Tournament:
    regulations.check(wanted)
    return await tournament_calls.create(call, wanted, random.SystemRandom())
