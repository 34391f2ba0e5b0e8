"""The error for storage that is down. Background work expects it, and tries again."""

from games.errors import RequestError


class Unavailable(RequestError):
    """Storage did not confirm. What was sent may or may not have taken effect, so send it again."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            "unavailable", "Storage is unavailable for the moment. Send this again.", retry_after_s=1
        )
        self.cause = cause  # The cause is only for operators, since it may name hosts.

    def __str__(self) -> str:
        return self.cause
