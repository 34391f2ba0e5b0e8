"""Limits on rates and connections. Each process counts for itself, so no limit costs a trip to Redis."""

import contextlib
import math
import time
from collections.abc import Iterator

from games.errors import Refusal
from runtime.buckets import Buckets

MAX_BODY_BYTES = 64 * 1024
MAX_PGN_BYTES = 2 * 1024 * 1024
MAX_MESSAGE_BYTES = 16 * 1024
MAX_WATCHES = 256  # on one socket
MAX_OWN_WATCHES = 32  # of one game, by one of its players


class Rate:
    """A token bucket for each key."""

    def __init__(self, what: str, burst: int, per_s: float, *, enabled: bool) -> None:
        self._what, self._enabled = what, enabled
        self._token_s, self._burst_s = 1 / per_s, burst / per_s
        self._full_at_s = Buckets()

    def take(self, key: str, cost: float = 1, now_s: float | None = None) -> None:
        """Takes `cost` tokens, or none and raises `rate_limited`. A cost of 0 only checks for a token."""
        if not self._enabled:
            return
        now_s = time.monotonic() if now_s is None else now_s
        full_at_s = max(now_s, self._full_at_s.get(key, now_s))
        wait_s = full_at_s + (cost or 1) * self._token_s - self._burst_s - now_s
        if wait_s > 1e-9:
            retry_s = math.ceil(wait_s)
            raise Refusal(
                "too_frequent",
                f"Too many {self._what}. Try again in {retry_s} s.",
                retry_after_s=retry_s,
                wait_ms=retry_s * 1000,
            )
        self._full_at_s[key] = full_at_s + cost * self._token_s
        self._full_at_s.sweep(now_s)


class Budget(Rate):
    """Event-loop time for each key. A cost is known only afterwards, so a key can run into debt."""

    def __init__(self, what: str, burst_s: float, share: float, *, enabled: bool) -> None:
        super().__init__(what, round(burst_s * 1000), share * 1000, enabled=enabled)

    def spend(self, key: str, used_s: float) -> None:
        """The debt is capped, so a caller who stops is served again after one refill."""
        now_s = time.monotonic()
        full_at_s = max(now_s, self._full_at_s.get(key, now_s)) + used_s * 1000 * self._token_s
        self._full_at_s[key] = min(full_at_s, now_s + 2 * self._burst_s)
        self._full_at_s.sweep(now_s)


class Quota:
    """How many of something each key may hold at once."""

    def __init__(self, what: str, most: int, *, enabled: bool) -> None:
        self._what, self._most = what, most if enabled else math.inf
        self._held: dict[str, int] = {}

    def acquire(self, key: str, count: int = 1) -> None:
        held = self._held.get(key, 0)
        if held + count > self._most:
            raise Refusal(
                "too_many_at_once",
                f"There may be at most {self._most} {self._what}.",
                retry_after_s=5,
                limit=int(self._most),
            )
        self._held[key] = held + count

    def release(self, key: str, count: int = 1) -> None:
        self._held[key] -= count
        if self._held[key] == 0:
            del self._held[key]

    @contextlib.contextmanager
    def holding(self, key: str) -> Iterator[None]:
        self.acquire(key)
        try:
            yield
        finally:
            self.release(key)


class Limits:
    """Moves count by player alone, so that neither a shared address nor other requests can hold one up."""

    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        self.work_by_player = Budget("costly requests", 4, 0.25, enabled=enabled)
        self.work_by_address = Budget("costly requests from this address", 8, 0.25, enabled=enabled)
        # Past this rate each 429 is sent late, to slow a client that ignores them.
        self.refusals = Rate("refusals", 1_000, 20, enabled=enabled)
        self.moves = Rate("moves", 2_000, 500, enabled=enabled)
        self.requests_by_player = Rate("requests", 1_000, 200, enabled=enabled)
        self.requests_by_address = Rate("requests from this address", 2_000, 300, enabled=enabled)
        self.admin_requests = Rate("admin requests", 20_000, 1_000, enabled=enabled)
        self.admin_downloads = Quota("admin downloads under way", 4, enabled=enabled)
        self.sign_ups = Rate("new guests from this address", 300, 0.5, enabled=enabled)
        self.new_games = Rate("new games and rooms", 60, 1, enabled=enabled)
        self.bulk_games = Rate("games in bulk from this address", 500, 500 / 600, enabled=enabled)
        self.chat = Rate("chat messages", 20, 1, enabled=enabled)
        self.challenges_to_one = Rate("challenges to this player", 20, 0.1, enabled=enabled)
        self.reports_by_player = Rate("reports", 20, 20 / 3_600, enabled=enabled)
        self.reports_by_address = Rate("reports from this address", 200, 200 / 3_600, enabled=enabled)
        self.wrong_room_codes = Rate("wrong room codes from this address", 60, 0.2, enabled=enabled)
        self.new_tournaments = Rate("new tournaments", 40, 40 / 3_600, enabled=enabled)
        self.new_tournaments_by_address = Rate("new tournaments from this address", 200, 0.1, enabled=enabled)
        self.entries_of_others = Rate("players entered in tournaments", 600, 600 / 3_600, enabled=enabled)
        self.wrong_tournament_codes = Rate(
            "wrong tournament codes from this address", 60, 0.2, enabled=enabled
        )
        self.wrong_admin_keys = Rate("wrong keys from this address", 20, 0.2, enabled=enabled)
        self.wrong_keys_beside_the_right_one = Rate("wrong keys from this address", 500, 1, enabled=enabled)
        self.heavy_requests = Rate("PGN imports and exports", 200, 1, enabled=enabled)
        self.reviews = Rate("reviews from this address", 600, 600 / 3_600, enabled=enabled)
        self.screened_entrants = Rate("entrants to screen", 1_000, 1_000 / 86_400, enabled=enabled)
        self.connections_by_player = Quota("open sockets and streams for one player", 256, enabled=enabled)
        self.connections_by_address = Quota(
            "open sockets and streams from one address", 4_000, enabled=enabled
        )
        self.tcp_connections = Quota("connections from one address", 8_000, enabled=enabled)
        self.uploads = Quota(
            "bytes of unfinished uploads from one address", 8 * MAX_PGN_BYTES, enabled=enabled
        )
        self.imports = Quota("imports under way from one address", 4, enabled=enabled)

    def admit(self, address: str, player_id: str | None, *, is_move: bool = False) -> None:
        """Counts one request or message. Raises `rate_limited`."""
        if player_id is None:
            self.work_by_address.take(address, 0)
            self.requests_by_address.take(address)
        elif is_move:
            self.moves.take(player_id)
        else:
            self.work_by_player.take(player_id, 0)
            self.requests_by_player.take(player_id)

    def admit_admin(self, account: str) -> None:
        """A back end speaks for all its users, so it gets more requests than a player, but no more time."""
        self.work_by_player.take(account, 0)
        self.admin_requests.take(account)
