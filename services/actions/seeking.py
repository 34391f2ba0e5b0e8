"""Waiting for an opponent, for as long as a request or a socket is there to hear of one."""

import asyncio
import secrets
import time
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from games.entries import ChatAudience, Visibility
from games.errors import Refusal
from matchmaking import challenges, game_settings, seeks
from matchmaking.audience import rules_for
from matchmaking.start import find_or_start
from services.actions.new_games import charge_for_new_game
from store.keys import LOBBY, partition_of
from store.lobby.challenges import Challenge
from store.players.records import Player

if TYPE_CHECKING:
    from services.node import Node

RENEW_INTERVAL_S = 3.0


class SeekStatus(Struct, omit_defaults=True):
    """`cancelled` answers a cancellation, and a held seek that another request cancelled."""

    status: Literal["waiting", "matched", "cancelled"]
    game_id: str | None = None


def new_holder() -> str:
    return secrets.token_hex(6)


async def place_seek(
    node: "Node",
    player: Player,
    time_control: str,
    holder: str,
    *,
    rated: bool,
    bots: bool,
    any_pool: bool = False,
    visibility: Visibility | None = None,
    chat: ChatAudience | None = None,
) -> str | None:
    """Returns the player's live random game instead, if they have one."""
    control = game_settings.parse_time_control(time_control)
    if control not in node.settings.pool_controls and not (any_pool or node.settings.allows_any_pool):
        pools = ", ".join(map(str, node.settings.pool_controls))
        raise Refusal("invalid_request", f"`time_control`: there is no {control} pool. Choose from {pools}.")
    node.load.require_capacity()
    game_settings.require_room_for_a_game(player)
    if node.limits.enabled and not await _is_repeated(node, player.id):
        charge_for_new_game(node, player.id)
    defaults = rules_for(player, node.store.house_rules)
    return await seeks.place(
        node.store,
        player,
        control,
        holder,
        rated=rated,
        accepts_bots=bots,
        visibility=visibility or defaults.default_visibility,
        chat=chat or defaults.default_chat,
    )


async def _is_repeated(node: "Node", player_id: str) -> bool:
    """A seek is repeated to keep it standing, and to hear of its game. Neither is a new game."""
    stands, game_id = await node.store.lobby.renew_seek(player_id)
    return stands or (game_id is not None and await seeks.is_live(node.store, game_id))


async def await_match(node: "Node", player_id: str, wait_s: float) -> SeekStatus:
    """Keeps a placed seek alive while it waits."""
    store, news = node.store, asyncio.Event()
    deadline_s = time.monotonic() + wait_s
    with node.signals.listening(
        partition_of(player_id), store.players.channel_of(player_id), lambda _: news.set()
    ):
        while (left_s := deadline_s - time.monotonic()) > 0 and not node.held_requests.released:
            await node.held_requests.wait(news, min(left_s, RENEW_INTERVAL_S))
            news.clear()
            stands, game_id = await store.lobby.renew_seek(player_id)
            if game_id is not None and await find_or_start(store, game_id):
                return SeekStatus("matched", game_id)
            if not stands:
                return SeekStatus("cancelled")
    return SeekStatus("waiting")


async def await_answer(node: "Node", challenge: Challenge, wait_s: float) -> Challenge:
    """The challenge once it is no longer pending, or as it stands when the time is up."""
    store, news = node.store, asyncio.Event()
    deadline_s = time.monotonic() + wait_s
    with node.signals.listening(
        LOBBY, store.challenges.channel_of(challenge.creator_id), lambda _: news.set()
    ):
        while (
            challenge.status == "pending"
            and not node.held_requests.released
            and time.monotonic() < deadline_s
        ):
            expires_in_s = (challenge.expires_ms - store.time.now_ms()) / 1000
            await node.held_requests.wait(news, min(deadline_s - time.monotonic(), expires_in_s))
            news.clear()
            challenge = await challenges.find(store, challenge.id, challenge.creator_id)
    return challenge
