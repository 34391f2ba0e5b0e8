"""Waiting for an opponent, for as long as a request or a socket is there to hear of one."""

import asyncio
import secrets
import time
from typing import Literal

from msgspec import Struct

from games.refusal import Refusal
from matchmaking import challenges, seeks, terms
from matchmaking.start import find_or_start
from services.node import Node
from store.challenges import Challenge
from store.keys import LOBBY, partition_of
from store.players import Player

RENEW_INTERVAL_S = 3.0


class SeekStatus(Struct, omit_defaults=True):
    """`cancelled` answers a cancellation, and a held seek that another request cancelled."""

    status: Literal["waiting", "matched", "cancelled"]
    game_id: str | None = None


def new_holder() -> str:
    return secrets.token_hex(6)


async def place_seek(
    node: Node,
    player: Player,
    time_control: str,
    holder: str,
    *,
    rated: bool,
    bots: bool,
    any_pool: bool = False,
) -> str | None:
    """Returns the player's live random game instead, if they have one."""
    control = terms.parse_time_control(time_control)
    if control not in node.settings.pool_controls and not (any_pool or node.settings.allows_any_pool):
        pools = ", ".join(map(str, node.settings.pool_controls))
        raise Refusal("invalid_request", f"`time_control`: there is no {control} pool. Choose from {pools}.")
    node.load.require_capacity()
    terms.require_room_for_a_game(player)
    return await seeks.place(node.store, player, control, holder, rated=rated, accepts_bots=bots)


async def await_match(node: Node, player_id: str, wait_s: float) -> SeekStatus:
    """Keeps a placed seek alive while it waits."""
    store, news = node.store, asyncio.Event()
    deadline_s = time.monotonic() + wait_s
    with node.signals.listening(
        partition_of(player_id), store.players.channel_of(player_id), lambda _: news.set()
    ):
        while (left_s := deadline_s - time.monotonic()) > 0 and not node.holds.released:
            await node.holds.wait(news, min(left_s, RENEW_INTERVAL_S))
            news.clear()
            stands, game_id = await store.lobby.renew_seek(player_id)
            if game_id is not None and await find_or_start(store, game_id):
                return SeekStatus("matched", game_id)
            if not stands:
                return SeekStatus("cancelled")
    return SeekStatus("waiting")


async def await_answer(node: Node, challenge: Challenge, wait_s: float) -> Challenge:
    """The challenge once it is no longer pending, or as it stands when the time is up."""
    store, news = node.store, asyncio.Event()
    deadline_s = time.monotonic() + wait_s
    with node.signals.listening(
        LOBBY, store.challenges.channel_of(challenge.creator_id), lambda _: news.set()
    ):
        while challenge.status == "pending" and not node.holds.released and time.monotonic() < deadline_s:
            expires_in_s = (challenge.expires_ms - store.time.now_ms()) / 1000
            await node.holds.wait(news, min(deadline_s - time.monotonic(), expires_in_s))
            news.clear()
            challenge = await challenges.find(store, challenge.id, challenge.creator_id)
    return challenge
