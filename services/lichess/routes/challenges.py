"""Challenges: to a player, to the computer, and open."""

import contextlib
import math
import random

from aiohttp import web

from engine.levels import LEVELS
from games.commands import OfferAction
from games.entries import Settings
from games.errors import Refusal
from games.views import COLORS
from matchmaking import challenges
from matchmaking.audience import rules_for
from matchmaking.start import new_game_id
from runtime.errors import Unavailable
from services.actions import solo
from services.lichess import rematches, shapes
from services.lichess.challenge_shape import DECLINE_TEXTS, challenge_json
from services.lichess.game_settings import settings_of, side_of
from services.lichess.lines import Lines
from services.lichess.routes.accounts import find_user
from services.lichess.routing import OK, Call, Routes
from services.lichess.shapes import Json, clock_of
from services.routing.routes import json_response
from store.lobby.challenges import Challenge

CLOCKED_LIFETIME_MS = 60_000  # Whoever asks for a game on the clock wants to play now.
_REASONS = {reason.replace("_", ""): reason for reason in DECLINE_TEXTS}

routes = Routes()


@routes("GET", "/api/challenge")
async def list_challenges(call: Call) -> Json:
    found = [_shape(call, each) for each in await call.node.store.challenges.pending(call.player_id)]
    return {way: [shape for shape in found if shape["direction"] == way] for way in ("in", "out")}


@routes("POST", "/api/challenge/ai")
async def challenge_the_computer(call: Call) -> web.Response:
    level = int(call.form.choice("level", [str(level.level) for level in LEVELS], "1"))
    store, settings, side = call.node.store, _admit(call), side_of(call.form)
    await call.actions.live_positions.require_free_start(call.player_id, settings)
    game = await solo.start_computer_game(
        call.actions.starter,
        call.player,
        settings,
        side,
        random.SystemRandom(),
        level=level,
        game_id=new_game_id(store.database),
    )
    turns = {
        "player": COLORS[game.side_of(call.player_id)],
        "turns": game.ply,
        "createdAt": game.setup.created_ms,
    }
    return json_response(shapes.my_game(game, call.player_id, call.now_ms) | turns, 201)


@routes("POST", "/api/challenge/open")
async def open_challenge(call: Call) -> Json:
    store, settings = call.node.store, _admit(call)
    challenge = await call.actions.challenging.create(
        call.player, None, settings, None, random.SystemRandom(), game_id=new_game_id(store.database)
    )
    return _shape(call, challenge)


@routes("POST", "/api/challenge/{username}", waits=True)
async def challenge_a_player(call: Call) -> Json | web.StreamResponse:
    node, settings, keeps_alive = call.node, _admit(call), call.form.flag("keepAliveStream")
    opponent = await find_user(call, call.path("username"))
    node.new_games.charge_for_challenge(call.player_id, opponent)
    lifetime_ms = CLOCKED_LIFETIME_MS if clock_of(settings) and not keeps_alive else challenges.LIFETIME_MS
    with node.connected(call.player_id, call.address):
        challenge = await node.actions.challenging.create(
            call.player,
            opponent,
            settings,
            side_of(call.form),
            random.SystemRandom(),
            lifetime_ms,
            game_id=new_game_id(node.store.database),
        )
        return await _keep_alive(call, challenge) if keeps_alive else _shape(call, challenge)


@routes("GET", "/api/challenge/{challenge_id}/show")
async def show(call: Call) -> Json:
    return _shape(call, await call.actions.challenging.find(call.path("challenge_id"), call.player_id))


@routes("POST", "/api/challenge/{challenge_id}/accept")
async def accept(call: Call) -> Json:
    if not await _answer_rematch(call, "accept"):
        call.node.new_games.charge(call.player_id, is_answer=True)
        await call.actions.challenging.accept(call.path("challenge_id"), call.player, side_of(call.form))
    return OK


@routes("POST", "/api/challenge/{challenge_id}/decline")
async def decline(call: Call) -> Json:
    reason = _REASONS.get((call.form.text("reason") or "").lower(), "generic")
    if not await _answer_rematch(call, "decline"):
        await call.actions.challenging.decline(call.path("challenge_id"), call.player_id, reason)
    return OK


@routes("POST", "/api/challenge/{challenge_id}/cancel")
async def cancel(call: Call) -> Json:
    """A challenge that has just been accepted is cancelled by aborting its game."""
    call.form.forbid("opponentToken")
    challenge_id = call.path("challenge_id")
    try:
        await call.actions.challenging.cancel(challenge_id, call.player_id)
    except Refusal:
        challenge = await call.actions.challenging.find(challenge_id, call.player_id)
        if challenge.status != "accepted" or challenge.creator_id != call.player_id:
            raise
        await call.node.play.abort(challenge_id, call.player_id, call.now_ms)
    return OK


def _admit(call: Call) -> Settings:
    house_rules = rules_for(call.player, call.node.settings.house_rules)
    settings = settings_of(call.form, house_rules=house_rules, casual_takebacks=True)
    call.node.store.formats.require_for(settings)
    call.node.new_games.charge(call.player_id)
    return settings


def _shape(call: Call, challenge: Challenge) -> Json:
    return challenge_json(challenge, call.player_id, call.origin)


async def _keep_alive(call: Call, challenge: Challenge) -> web.StreamResponse:
    node, lines = call.node, Lines(call)

    async def tell_of_answer() -> None:
        answered = await node.seeking.await_answer(challenge, math.inf)
        if answered.status == "pending":
            raise Unavailable("this service is stopping")
        lines.send({"done": _shape(call, answered)["status"]})

    async def withdraw() -> None:
        with contextlib.suppress(Refusal):  # The challenge may have been answered already.
            await node.actions.challenging.cancel(challenge.id, call.player_id)

    lines.send(_shape(call, challenge))
    try:
        with lines.until_dismissed():
            return await lines.serve_during(tell_of_answer())
    finally:
        node.store.tasks.spawn(withdraw())


async def _answer_rematch(call: Call, answer: OfferAction) -> bool:
    """Answers the rematch offer that the challenge's id stands for. Returns False if it stands for none."""
    store, challenge_id = call.node.store, call.path("challenge_id")
    challenge = await store.challenges.find(challenge_id)
    if challenge and challenges.is_shown_to(challenge, call.player_id, call.actions.house_rules):
        return False
    game = await store.games.find(rematches.previous_id(challenge_id))
    if challenge or game is None or game.find_side(call.player_id) is None:
        await call.node.privacy.require_archive()
        return False
    await call.node.play.rematch(game.id, call.player_id, answer, call.now_ms, challenge_id)
    return True
