"""Checks every few seconds what each spectator may still see, since groups and organisers can change during a game."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from games.spectating import holds_back
from runtime.pacing import Pacer, Share
from runtime.tasks import Tasks, all_in_waves
from services.edge.privacy import Privacy, Sight, packet_shown
from services.live.channel import GameChannel, Watch
from services.live.packets import Packet
from store.players.groups import Groups

CHECK_INTERVAL_S = 2.0


@dataclass(slots=True)
class _Spectator:
    viewer_id: str | None
    sight: Sight
    deliver: Callable[[Packet], None]
    on_hidden: Callable[[], None]

    def deliver_in_sight(self, packet: Packet) -> None:
        self.deliver(packet if self.sight is Sight.WHOLE else packet_shown(packet, self.sight.of))


class Spectators:
    def __init__(self, pacer: Pacer, groups: Groups, tasks: Tasks, privacy: Privacy) -> None:
        self._pacer, self._groups, self._privacy = pacer, groups, privacy
        self._by_watch: dict[Watch, _Spectator] = {}
        tasks.every(CHECK_INTERVAL_S, self._check)

    def admit(self, watch: Watch, viewer_id: str | None, sight: Sight, on_hidden: Callable[[], None]) -> None:
        """If the viewer loses sight of the game, their watch is closed and `on_hidden` is called."""
        if watch.player_id is None:
            spectator = self._by_watch[watch] = _Spectator(viewer_id, sight, watch.deliver, on_hidden)
            watch.deliver = spectator.deliver_in_sight

    async def _check(self) -> None:
        self._by_watch = {watch: spectator for watch, spectator in self._by_watch.items() if watch.is_open}
        crowds: defaultdict[GameChannel, list[Watch]] = defaultdict(list)
        for watch, spectator in self._by_watch.items():
            if self._groups.may_be_in_use or (holds_back(watch.game) and not spectator.sight.is_delayed):
                crowds[watch.channel].append(watch)
        share = Share("crowds", "privacy")
        await all_in_waves([*crowds.values()], lambda crowd: self._pacer.run(self._check_crowd(crowd), share))

    async def _check_crowd(self, watches: list[Watch]) -> None:
        spectators = [self._by_watch[watch] for watch in watches]
        sights = await self._privacy.sights_of(watches[0].game, [one.viewer_id for one in spectators])
        for watch, spectator, sight in zip(watches, spectators, sights, strict=True):
            # A watch stays on the channel that it began on, so it ends if that channel now shows too much.
            is_too_early = sight.is_delayed and not spectator.sight.is_delayed
            spectator.sight = sight
            if (sight is Sight.NONE or is_too_early) and watch.is_open:
                watch.close()
                spectator.on_hidden()
