"""The errors that a client can be told of."""


class RequestError(Exception):
    """A request failed. `code` is stable and part of the API, and `detail` names the cause for a person."""

    def __init__(self, code: str, detail: str, *, retry_after_s: int | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.retry_after_s = retry_after_s


class Refusal(RequestError):
    """The request was turned down, and changed nothing."""


class NoSuchGame(Refusal):
    """No game has this id: it never existed, or it has expired."""

    def __init__(self, game_id: str) -> None:
        super().__init__("not_found", f"There is no game {game_id[:40]!r}.")
