"""Choosing which seekers play each other. Nothing here does I/O."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Set

from clocks import Pair
from games.entries import Settings
from games.house_rules import strictest_chat, strictest_visibility
from games.ratings import CENTRE
from store.lobby.seeks import Seek
from store.players.records import digest_of

FIRST_WINDOW = 200  # rating points
WINDOW_GAIN_PER_S = 100
ANYONE_AFTER_MS = 8_000
APART_IN_AN_EMPTY_POOL_MS = 3_000


Blocked = Set[frozenset[str]]  # the ids of each two players who must not meet
Queue = tuple[str, str]  # a pool, and a closed group's id or "" for the seekers who are in none


def queues_of(seeks: Iterable[Seek]) -> dict[Queue, list[Seek]]:
    """Sorts seekers into queues, within which their groups let any two meet.

    A seeker in several closed groups stands in the queue of each.
    """
    queues: defaultdict[Queue, list[Seek]] = defaultdict(list)
    for seek in seeks:
        for group_id in seek.closed_groups.split() or [""]:
            queues[seek.pool, group_id].append(seek)
    return queues


def choose_pairs(seeks: Iterable[Seek], now_ms: int, blocked: Blocked = frozenset()) -> list[Pair[Seek]]:
    pairs: list[Pair[Seek]] = []
    paired_ids: set[str] = set()
    for queue in queues_of(seeks).values():
        if len(pool := [seek for seek in queue if seek.seat.id not in paired_ids]) < 2:
            continue
        # Two players who have just aborted a game stay apart for a while. If the pool has other seekers,
        # that is long enough for those to accept an opponent of any rating.
        apart_ms = ANYONE_AFTER_MS if len(pool) > 2 else APART_IN_AN_EMPTY_POOL_MS
        people = [seek for seek in pool if seek.seat.kind != "bot"]
        among_people, alone = _pair_by_rating(people, now_ms, apart_ms, blocked)
        bots = [seek for seek in pool if seek.seat.kind == "bot"]
        with_bots, _ = _pair_by_rating(
            bots + [seek for seek in alone if seek.accepts_bots], now_ms, apart_ms, blocked
        )
        pairs += among_people + with_bots
        paired_ids.update(seek.seat.id for pair in among_people + with_bots for seek in pair)
    return pairs


def with_white_first(first: Seek, second: Seek, chance: random.Random) -> Pair[Seek]:
    """Gives White to the player who has had it less, or by lot if they are level."""
    if first.white_surplus == second.white_surplus:
        return (first, second) if chance.random() < 0.5 else (second, first)
    return (first, second) if first.white_surplus < second.white_surplus else (second, first)


def settings_between(first: Seek, second: Seek) -> Settings:
    """Takes the stricter of the two seekers' choices of privacy, so those choices need not split a pool."""
    return Settings(
        first.time_control,
        first.rated,
        visibility=strictest_visibility(first.visibility, second.visibility),
        chat=strictest_chat(first.chat, second.chat),
    )


def _pair_by_rating(
    seeks: list[Seek], now_ms: int, apart_ms: int, blocked: Blocked
) -> tuple[list[Pair[Seek]], list[Seek]]:
    """Pairs neighbours in rating, and returns the pairs and the seeks that are left.

    Seekers who have waited long enough to accept anybody go first, and then the closest ratings.
    """
    pairs: list[Pair[Seek]] = []
    waiting = sorted(seeks, key=lambda seek: (_rating(seek), seek.since_ms))
    while True:
        candidates = []
        for index, lower in enumerate(waiting):
            above = index + 1
            while blocked and above < len(waiting) and _ids(lower, waiting[above]) in blocked:
                above += 1
            if above == len(waiting):
                continue
            higher = waiting[above]
            gap = _rating(higher) - _rating(lower)
            window = _window(now_ms - min(lower.since_ms, higher.since_ms))
            if gap <= window and not _parted_after(lower, higher, now_ms - apart_ms):
                candidates.append((window < math.inf, gap, index, above))
        if not candidates:
            return pairs, waiting
        taken: set[int] = set()
        for _, _, index, above in sorted(candidates):
            if taken.isdisjoint((index, above)):
                taken.update((index, above))
                pairs.append((waiting[index], waiting[above]))
        waiting = [seek for index, seek in enumerate(waiting) if index not in taken]


def _ids(first: Seek, second: Seek) -> frozenset[str]:
    return frozenset((first.seat.id, second.seat.id))


def _parted_after(first: Seek, second: Seek, instant_ms: int) -> bool:
    return any(
        one.parted_ms > max(0, instant_ms) and one.parted_from == digest_of(other.seat.id)
        for one, other in ((first, second), (second, first))
    )


def _rating(seek: Seek) -> float:
    return CENTRE if seek.seat.rating is None else seek.seat.rating


def _window(waited_ms: int) -> float:
    if waited_ms >= ANYONE_AFTER_MS:
        return math.inf
    return FIRST_WINDOW + WINDOW_GAIN_PER_S * max(0, waited_ms) / 1000
