"""The player's token, and its renewal through the app's callback."""

import asyncio
from collections.abc import Awaitable, Callable

from arbiter_client._errors import ArbiterError

RenewToken = Callable[[], Awaitable[str | None]]

# A fresh token can expire unused while the machine sleeps, so one refusal of a fresh token proves nothing.
_MOST_RENEWALS_IN_VAIN = 2


class Tokens:
    def __init__(
        self, token: str | None, renew_token: RenewToken | None, on_end: Callable[[ArbiterError], None]
    ) -> None:
        """`on_end` is called when the token has been dropped, and there is no other to be had."""
        self.current, self._renew_token, self._on_end = token, renew_token, on_end
        self.can_renew = renew_token is not None
        self._is_spent = not token and self.can_renew
        self._renewals_in_vain = 0
        self._renewal: asyncio.Task[None] | None = None

    def set(self, token: str | None) -> None:
        self.current, self._is_spent, self._renewals_in_vain = token, False, 0

    async def usable(self) -> str | None:
        """Returns the token to use. One that the server has refused is renewed first."""
        if self._is_spent:
            await self.renew()
        return self.current

    async def renew(self) -> None:
        """All who ask at the same time share one call of the app's callback."""
        if self._renewal is None or self._renewal.done():
            self._renewal = asyncio.create_task(self._ask_app())
        await asyncio.shield(self._renewal)

    def note_accepted(self, token: str | None) -> None:
        if token == self.current:
            self._renewals_in_vain = 0

    def note_refused(self, token: str, error: ArbiterError) -> bool:
        """Returns whether a try with a renewed token is worthwhile."""
        if token == self.current and not self._is_spent:
            self._renewals_in_vain += 1
            if self.can_renew and self._renewals_in_vain <= _MOST_RENEWALS_IN_VAIN:
                self._is_spent = True
            else:
                self._end(error)
        return self.can_renew and self.current is not None

    async def _ask_app(self) -> None:
        assert self._renew_token is not None
        old = self.current
        token = await self._renew_token()
        if self.current != old:
            return  # The app has set a token itself meanwhile.
        if token:
            self.current, self._is_spent = token, False
        else:
            self._end(ArbiterError("unauthorized", "The app has no token for this player."))

    def _end(self, error: ArbiterError) -> None:
        self.set(None)
        self._on_end(error)
