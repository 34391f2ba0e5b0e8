"""Counts each stored step in the metrics, and logs the end of a game."""

from typing import get_args

import structlog
from prometheus_client import Counter

from games import entries
from games.game import Step
from runtime.meters import LoopCounter

MOVES = LoopCounter("arbiter_moves_total", "Moves stored").labels()
ENDINGS = Counter("arbiter_games_finished_total", "Games ended, by reason", ["reason"])
CREDIT_SECONDS = LoopCounter(
    "arbiter_clock_credit_seconds_total", "Clock time not charged to players", ["cause"]
)
_LAG_CREDIT, _SERVER_CREDIT, _OUTAGE_CREDIT = (
    CREDIT_SECONDS.labels(cause) for cause in ("lag", "server", "outage")
)
for _reason in get_args(entries.Reason):
    # Prometheus's rate() misses the first increment of a series that did not exist before.
    ENDINGS.labels(_reason)
log = structlog.get_logger()


def count_step(step: Step) -> None:
    entry, clock = step.entry, step.before.clock
    if isinstance(entry, entries.Moved):
        MOVES.inc()
        if entry.lag_ms and clock is not None and step.before.seat_to_move.is_account:
            _LAG_CREDIT.inc(min(entry.lag_ms, clock.spent_ms(step.after.at_ms)) / 1000)
        if entry.told_late_ms or entry.handled_late_ms:
            _SERVER_CREDIT.inc((entry.told_late_ms + entry.handled_late_ms) / 1000)
    elif isinstance(entry, entries.DelayCredited) and clock is not None:
        paused_ms = entry.end_ms - max(entry.start_ms, clock.at_ms) if clock.running == entry.by else 0
        _SERVER_CREDIT.inc((max(0, paused_ms) + entry.refund_ms) / 1000)
    elif isinstance(entry, entries.Finished):
        ENDINGS.labels(entry.reason).inc()
        log.info("game_finished", game_id=step.after.id, reason=entry.reason, ply=step.after.ply)
    elif isinstance(entry, entries.OutageCredited) and clock is not None:
        _OUTAGE_CREDIT.inc((step.after.waiting_since_ms - step.before.waiting_since_ms) / 1000)
