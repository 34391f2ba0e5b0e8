"""The errors that a client can be told of."""

from typing import Any, Unpack

from games.refusal_reasons import REASONS, Values

# An error's `reason` and values, as the fields that a client gets. An error under a narrow code has none.
Grounds = dict[str, Any]


class RequestError(Exception):
    """A request failed. `code` and `grounds` are stable and part of the API, and `detail` is for a person.

    `cause` is one of the reasons in `refusal_reasons.py`, which gives its code, or else a code without reasons.
    """

    def __init__(
        self, cause: str, detail: str, *, retry_after_s: int | None = None, **values: Unpack[Values]
    ) -> None:
        super().__init__(detail)
        reason = REASONS.get(cause)
        self.code = reason.code if reason else cause
        self.grounds: Grounds = {"reason": cause, **values} if reason else {}
        self.detail = detail
        self.retry_after_s = retry_after_s


class Refusal(RequestError):
    """The request was turned down, and changed nothing."""


class RelayedRefusal(Refusal):
    """A refusal that another process made. One of an earlier release sends no grounds."""

    def __init__(self, code: str, detail: str, grounds: Grounds | None) -> None:
        super().__init__(code, detail)
        self.grounds = grounds or {}


class NoSuchGame(Refusal):
    """No game has this id: it never existed, or it has expired."""

    def __init__(self, game_id: str) -> None:
        super().__init__("no_such_game", f"There is no game {game_id[:40]!r}.")
