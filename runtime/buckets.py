"""Token buckets by key, which take no memory for callers who have gone."""

_SWEEP_ABOVE = 1_000


class Buckets(dict[str, float]):
    """The instant at which each key's bucket will be full again. A missing key has a full bucket."""

    _sweep_above = _SWEEP_ABOVE

    def sweep(self, now_s: float) -> None:
        """Drops the full buckets once there are many keys, and again whenever those have doubled."""
        if len(self) > self._sweep_above:
            for key in [key for key, full_at_s in self.items() if full_at_s <= now_s]:
                del self[key]
            self._sweep_above = max(_SWEEP_ABOVE, 2 * len(self))
