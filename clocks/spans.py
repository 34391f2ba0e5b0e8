"""Spans of time, each from its start up to its end, in milliseconds."""

from collections.abc import Iterable

Span = tuple[int, int]


def covered_ms(spans: Iterable[Span], start_ms: int, end_ms: int) -> int:
    """Returns how much of the time between two instants lies in any of the spans."""
    total_ms = 0
    for from_ms, to_ms in sorted(spans):
        total_ms += max(0, min(to_ms, end_ms) - max(from_ms, start_ms))
        start_ms = max(start_ms, to_ms)
    return total_ms


def within(spans: Iterable[Span], start_ms: int, end_ms: int) -> list[Span]:
    """Returns the parts of the spans that lie between two instants."""
    parts = ((max(from_ms, start_ms), min(to_ms, end_ms)) for from_ms, to_ms in spans)
    return [(from_ms, to_ms) for from_ms, to_ms in parts if from_ms < to_ms]


def without(spans: Iterable[Span], start_ms: int, end_ms: int) -> list[Span]:
    """Returns the spans with the time between two instants cut out of them."""
    parts = (
        part
        for from_ms, to_ms in spans
        for part in ((from_ms, min(to_ms, start_ms)), (max(from_ms, end_ms), to_ms))
    )
    return [(from_ms, to_ms) for from_ms, to_ms in parts if from_ms < to_ms]
