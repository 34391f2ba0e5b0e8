"""What the routes that screen a player and a tournament share."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict

from fair_play.figures import Figures, figures_of
from games.view_types import Instant
from services.routing.calls import Call
from store.fair_play.screenings import SCREENING_KINDS, ScreeningKind, Subject
from store.players.records import Player

ScreeningStatus = Literal["none", "pending", "done", "exempt"]
_POLL_S = 0.25


class ScreeningView(Figures, frozen=True, kw_only=True):
    """A player's figures. While another screening is pending, they are those of the one before."""

    status: Annotated[
        ScreeningStatus,
        Meta(description="It is `none` until a screening is asked for, and `exempt` for a bot"),
    ]
    screened_at: Instant | None


async def view_of(call: Call, kind: ScreeningKind, subject: Subject, player: Player) -> ScreeningView:
    if player.kind == "bot":
        return ScreeningView(**asdict(figures_of(None, [])), status="exempt", screened_at=None)
    screenings = call.node.store.screenings
    # The queue is read before the result, or a screening that ended between the reads would show as `none`.
    is_waiting, screening = await screenings.is_waiting(kind, subject), await screenings.find(subject)
    for other in SCREENING_KINDS if screening is None else ():
        is_waiting = is_waiting or await screenings.is_waiting(other, subject)
    figures = figures_of(None, []) if screening is None else figures_of(screening.engine, screening.games)
    status: ScreeningStatus = "pending" if is_waiting else "none" if screening is None else "done"
    return ScreeningView(
        **asdict(figures), status=status, screened_at=screening.done_ms if screening else None
    )


async def wait_while(call: Call, is_waiting: Callable[[], Awaitable[bool]], wait_s: float) -> None:
    node, deadline_s = call.node, time.monotonic() + wait_s
    with node.connected(call.viewer_id, call.address):
        while time.monotonic() < deadline_s and not node.held_requests.released and await is_waiting():  # noqa: ASYNC110 - another process does the work
            await asyncio.sleep(_POLL_S)
