"""Notices that Redis has lost its groups, which lasts until the operator restores them or accepts the loss.

The archive and the app's JWTs outlive the loss, while nothing says any more who was in a closed group.
"""

import contextlib

from runtime.errors import Unavailable
from runtime.tasks import Tasks
from store.event_feed.recall import Recall
from store.fleet.continuity import CHECK_INTERVAL_S, Continuity
from store.players.groups import Groups


class LostGroups:
    def __init__(self, continuity: Continuity, groups: Groups, recall: Recall) -> None:
        self._continuity, self._groups, self._recall = continuity, groups, recall
        self._were_in_feed = False
        self._examined_loss_ms: int | None = None

    @property
    def are_lost(self) -> bool:
        """This reads nothing, and so is as fresh as the last check of `Continuity`."""
        return self._continuity.loss_found_ms is not None and (self._groups.were_in_use or self._were_in_feed)

    async def follow(self, tasks: Tasks) -> None:
        with contextlib.suppress(Unavailable):
            await self._examine_loss()
        tasks.every(CHECK_INTERVAL_S, self._examine_loss)

    async def require_none(self, *, has_claim: bool) -> None:
        """Raises Unavailable if a JWT would make its player again, without the groups that kept strangers away."""
        if await self._continuity.has_lost_data() and (
            has_claim or self._groups.were_in_use or await self._recall.knows_of_groups()
        ):
            raise Unavailable("Redis has lost its groups, so a JWT makes no player")

    async def _examine_loss(self) -> None:
        if (found_ms := self._continuity.loss_found_ms) not in (None, self._examined_loss_ms):
            self._were_in_feed, self._examined_loss_ms = await self._recall.knows_of_groups(), found_ms
