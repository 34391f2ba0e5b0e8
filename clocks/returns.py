"""How long players may take to come back after an outage.

A player who is back by `Outage.returns_until_ms` is not charged until their return. When thousands come at
once they must queue, and some cannot even connect. The deadline is therefore put off by the time during
which returning players were waiting to be let in.

No client can stretch the deadline by much. A player counts once for each outage, only for time in which the
server kept them waiting, and for at most `MOST_FOR_EACH_MS`.
"""

from collections.abc import Iterable

from clocks.outages import Outage
from clocks.spans import Span

MOST_FOR_EACH_MS = 10  # It takes 1 to 2 ms to let a player in, so this allows for a slower machine.


class Returns:
    def __init__(self) -> None:
        self.until_ms = 0  # No player who comes back later than this is credited.
        self.queueing_ms = 0  # how long the queue has lasted, at the service where it lasted longest
        self._outages: list[Outage] = []  # the oldest first
        self._queueing_here_ms = self._counted_to_ms = 0
        self._counted: set[str] = set()

    def excused_ms(self, door: Iterable[Span]) -> int:
        """Sums a socket's waits to be let in. A wait from before an outage is no excuse for a late return."""
        began_ms = max((outage.start_ms for outage in self._outages), default=0)
        return sum(end_ms - start_ms for start_ms, end_ms in door if began_ms < end_ms)

    def awaited_at(self, instant_ms: int) -> list[Outage]:
        """Returns the outages whose players may still come back at that instant, the oldest first."""
        return [
            outage for outage in self._outages if instant_ms <= outage.returns_until_ms + self.queueing_ms
        ]

    def note_outage(self, outage: Outage, now_ms: int) -> None:
        """Notes an outage of all services or of one. It is safe to repeat."""
        if outage in self._outages or outage.returns_until_ms < min(now_ms, self.until_ms - self.queueing_ms):
            return
        if outage.start_ms > self.until_ms:  # The last queue is over, and has nothing to do with this one.
            self.queueing_ms = self._queueing_here_ms = 0
        self._outages = sorted([*self.awaited_at(outage.start_ms), outage], key=lambda one: one.end_ms)
        self._counted = set()
        self.note_queue(self.queueing_ms)

    def note_queue(self, queueing_ms: int) -> None:
        """Notes how long players have queued at some service."""
        self.queueing_ms = max(self.queueing_ms, queueing_ms)
        self.until_ms = max((one.returns_until_ms + self.queueing_ms for one in self._outages), default=0)

    def let_in(self, player_id: str, waited_ms: int, now_ms: int) -> None:
        """Counts the wait of a player whom an outage may have cut off, and who is now back at this service."""
        if player_id not in self._counted:
            self._counted.add(player_id)
            # Waits that overlap are one queue, so an instant that is already counted adds nothing.
            from_ms = max(self._counted_to_ms, now_ms - waited_ms)
            added_ms = max(0, min(MOST_FOR_EACH_MS, now_ms - from_ms))
            self._queueing_here_ms += added_ms
            self._counted_to_ms = from_ms + added_ms
            self.note_queue(self._queueing_here_ms)
