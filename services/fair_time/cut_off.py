"""A service that has lost Redis sends its players to another, while their grace still lasts.

A lone service keeps its players: they have nowhere to go, and no clock runs until it is back.
"""

from collections.abc import Callable

import structlog

from runtime.tasks import Tasks
from services.live.holds import HeldRequests
from store.fleet.heartbeats import Heartbeats

_CHECK_INTERVAL_S = 0.2
log = structlog.get_logger()


def leave_when_cut_off(
    tasks: Tasks, heartbeats: Heartbeats, held_requests: HeldRequests, close_sockets: Callable[[], None]
) -> None:
    async def check() -> None:
        if not heartbeats.is_cut_off():
            held_requests.take_again()
        elif not held_requests.released:
            log.warning("cut_off_from_redis", action="sending players to other services")
            held_requests.send_away()
            close_sockets()

    tasks.every(_CHECK_INTERVAL_S, check)
