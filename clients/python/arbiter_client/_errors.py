"""Refusals."""

from collections.abc import Mapping
from typing import Any

# The codes by which the server refuses the token itself.
BAD_TOKEN = frozenset({"unauthorized", "token_expired", "guests_disabled"})
# After an error with one of these codes, the same request may succeed a little later.
PASSING = frozenset({"unavailable", "unreachable", "rate_limited", "internal_error"})


class ArbiterError(Exception):
    """A refusal by the server, or a failure to reach it.

    `code` is the server's stable code, or `unreachable`, `unexpected_answer`, `seek_ended`, `bad_webhook` or
    `closed`. Under a broad code such as `not_allowed`, `reason` is the stable name of the cause. `problem` is
    all that the server said, with the values that go with `reason`.
    """

    def __init__(self, code: str, detail: str, problem: Mapping[str, Any] | None = None) -> None:
        super().__init__(code, detail, problem)
        self.code, self.detail, self.problem = code, detail, problem or {}
        self.reason: str | None = self.problem.get("reason")

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"
