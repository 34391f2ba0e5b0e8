"""When a webhook is tried again, as Standard Webhooks advises. Nothing here reads a clock."""

import random
from datetime import UTC
from email.utils import parsedate_to_datetime
from http import HTTPStatus

LONGEST_RETRY_MS = 3_600_000
LONGEST_RETRY_AFTER_MS = 86_400_000
GIVE_UP_AFTER_MS = 3 * 86_400_000
# Up to this share of a wait is added to it. Nothing is taken off, so no call comes before a `Retry-After`.
JITTER = 0.25
_OVERLOADED = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT)


def retry_delay_ms(age_ms: int, first_ms: int) -> int:
    """Returns twice the webhook's age, within bounds, so waits grow with no stored count of attempts."""
    return min(LONGEST_RETRY_MS, max(first_ms, 2 * age_ms))


def retry_after_ms(header: str, now_ms: int) -> int | None:
    """Returns the wait that a `Retry-After` gives in seconds or as a date, or None if it is neither."""
    try:
        wait_ms = int(float(header) * 1000)
    except (ValueError, OverflowError):
        try:
            date = parsedate_to_datetime(header)
        except (ValueError, OverflowError):
            return None
        wait_ms = int(date.replace(tzinfo=date.tzinfo or UTC).timestamp() * 1000) - now_ms
    return min(LONGEST_RETRY_AFTER_MS, max(0, wait_ms))


class Backoff:
    """The pause that the receiver has asked of this process. It holds for every webhook, not just one."""

    def __init__(self, first_retry_ms: int) -> None:
        self._first_retry_ms = first_retry_ms
        self._paused_until_ms = 0
        self.is_gone = False

    def note_failure(self, status: int, retry_after: str, now_ms: int) -> None:
        self.is_gone |= status == HTTPStatus.GONE
        pause_ms = retry_after_ms(retry_after, now_ms)
        if pause_ms is None:
            pause_ms = self._first_retry_ms if status in _OVERLOADED else 0
        self._paused_until_ms = max(self._paused_until_ms, now_ms + pause_ms)

    def is_paused(self, now_ms: int) -> bool:
        return now_ms < self._paused_until_ms

    def after_pause_ms(self, now_ms: int) -> int:
        return now_ms + _with_jitter(self._paused_until_ms - now_ms)

    def next_attempt_ms(self, age_ms: int, now_ms: int) -> int:
        wait_ms = max(retry_delay_ms(age_ms, self._first_retry_ms), self._paused_until_ms - now_ms)
        return now_ms + _with_jitter(wait_ms)


def _with_jitter(wait_ms: int) -> int:
    return round(wait_ms * (1 + random.uniform(0, JITTER)))
