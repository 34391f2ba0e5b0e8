"""The long waits, which a test may shorten so that it need not sit through them.

They are not options of `arbiter serve`, since all processes that share a Redis must agree on them.
"""

import os

import msgspec
from msgspec import Struct

from games.policy import CLAIM_WIN_MS, RANDOM_ABORT_MS
from matchmaking.pairer import SEEK_LIFETIME_MS
from services.errors import CannotStart
from store.fleet.roster import UPGRADE_PATIENCE_MS

PING_INTERVAL_S = 5.0
SILENCE_LIMIT_S = 45.0
# Together these two leave over a second for `turn.waiting` to come within 10 s of a dead socket's turn.
QUIET_TURN_S = 5.5
PONG_PATIENCE_S = 2.5
WEBHOOK_RETRY_MS = 5_000
SCRUB_INTERVAL_S = 20.0
VARIABLE = "ARBITER_TEST_TIMERS"


class Timers(Struct, frozen=True, forbid_unknown_fields=True):
    claim_win_ms: int = CLAIM_WIN_MS
    random_abort_ms: int = RANDOM_ABORT_MS
    seek_lifetime_ms: int = SEEK_LIFETIME_MS
    upgrade_patience_ms: int = UPGRADE_PATIENCE_MS
    ping_interval_s: float = PING_INTERVAL_S
    silence_limit_s: float = SILENCE_LIMIT_S
    quiet_turn_s: float = QUIET_TURN_S
    pong_patience_s: float = PONG_PATIENCE_S
    webhook_retry_ms: int = WEBHOOK_RETRY_MS  # the shortest wait after a failure
    scrub_interval_s: float = SCRUB_INTERVAL_S


def timers_from_environment() -> Timers:
    """Raises CannotStart if the variable is malformed."""
    try:
        return msgspec.json.decode(os.environ.get(VARIABLE, "{}"), type=Timers)
    except msgspec.DecodeError as error:
        raise CannotStart(f"{VARIABLE}: {error}") from None
