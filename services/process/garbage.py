"""Collects garbage on a schedule that suits a process whose objects live long.

Python's own schedule counts allocations. It collects most often when the service is furthest behind, and
walks the same commands under way again and again. Here a new object is walked once, and then left alone.
"""

import gc
import sys

from runtime.tasks import Tasks

_YOUNG_INTERVAL_S = 0.25
_FULL_INTERVAL_S = 30.0
# A full collection walks every socket's objects, and stalls all games. Hardly any old object dies in a
# reference cycle, so that is done only when the heap has grown by this factor since the last time.
_GROWTH = 2


def collect_garbage(tasks: Tasks) -> None:
    """Call it once the process has started, since all that exists by then is taken to live for good."""
    gc.disable()
    gc.freeze()
    blocks_when_collected = sys.getallocatedblocks()

    async def collect_young() -> None:
        gc.collect(1)

    async def collect_all_if_grown() -> None:
        nonlocal blocks_when_collected
        if sys.getallocatedblocks() > _GROWTH * blocks_when_collected:
            gc.collect()
            blocks_when_collected = sys.getallocatedblocks()
        blocks_when_collected = min(blocks_when_collected, sys.getallocatedblocks())

    tasks.every(_YOUNG_INTERVAL_S, collect_young)
    tasks.every(_FULL_INTERVAL_S, collect_all_if_grown)
