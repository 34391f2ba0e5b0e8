"""The player's token, and its renewal through the app's callback."""

import asyncio
from collections.abc import Awaitable, Callable

from arbiter_client._errors import ArbiterError
from arbiter_client._platform import Platform
from arbiter_client._timers import sleep

RenewToken = Callable[[], Awaitable[str | None]]

# After each refusal in a row, the app is asked once this wait has passed. Then the token is dropped. One refusal
# of a fresh token proves nothing: it may have expired while the machine slept, or come from the app's cache.
_RENEWAL_WAITS_MS = (0, 1_500, 3_000)
# The app's own request may hang on a dead link, so after this long the app is asked again.
_RENEWAL_PATIENCE_MS = 10_000


class Tokens:
    def __init__(
        self,
        token: str | None,
        renew_token: RenewToken | None,
        platform: Platform,
        on_end: Callable[[ArbiterError], None],
    ) -> None:
        """`on_end` is called when the token has been dropped, and there is no other to be had."""
        self.set(token)
        self._renew_token, self._platform, self._on_end = renew_token, platform, on_end
        self.can_renew = renew_token is not None
        self._is_spent = not self.current and self.can_renew
        self._has_expired = False
        self._renewal: asyncio.Task[None] | None = None

    def set(self, token: str | None) -> None:
        self.current = (token or "").strip() or None
        self._is_spent, self._refusals = False, 0

    async def usable(self) -> str | None:
        """Returns the token to use. One that the server has refused is renewed first."""
        while self._is_spent:
            await self.renew()
        return self.current

    async def renew(self) -> None:
        """All who ask at the same time share one call of the app's callback."""
        if self._renewal is None or self._renewal.done():
            self._renewal = asyncio.create_task(self._ask_app())
        await asyncio.shield(self._renewal)

    def note_accepted(self, token: str | None) -> None:
        if token == self.current:
            self._refusals = 0

    def note_refused(self, token: str, error: ArbiterError) -> bool:
        """Returns whether a try with a renewed token is worthwhile."""
        if token == self.current and not self._is_spent:
            self._spend(error)
        return self.can_renew and self.current is not None

    async def _ask_app(self) -> None:
        assert self._renew_token is not None
        old = self.current
        if self._refusals > 1:
            await sleep(self._platform, _RENEWAL_WAITS_MS[self._refusals - 1])
        try:
            async with asyncio.timeout(None) as limit:
                stop_timer = self._platform.start_timer(_RENEWAL_PATIENCE_MS, lambda: limit.reschedule(0))
                token = (await self._renew_token() or "").strip()
        except TimeoutError:
            raise ArbiterError("unreachable", "The app's callback gave no token in time.") from None
        finally:
            stop_timer()
        if self.current != old:
            return  # The app has set a token itself meanwhile.
        none = ArbiterError("unauthorized", "The app has no fresh token for this player.")
        if not token:
            self._end(none)
        elif token == old and self._is_spent:
            # An app that gives the expired token again has it in a cache, and will soon have a fresh one.
            if self._has_expired:
                raise ArbiterError("token_expired", "The app gave the expired token again.")
            self._spend(none)
        else:
            self.current, self._is_spent = token, False

    def _spend(self, error: ArbiterError) -> None:
        self._has_expired = error.code == "token_expired"
        self._refusals += 1
        self._is_spent = self.can_renew and self._refusals <= len(_RENEWAL_WAITS_MS)
        if not self._is_spent:
            self._end(error)

    def _end(self, error: ArbiterError) -> None:
        self.set(None)
        self._on_end(error)
