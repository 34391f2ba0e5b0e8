"""The one error that a client's request can earn."""


class Refusal(Exception):
    """`code` is stable and part of the API; `detail` names the cause for a person."""

    def __init__(self, code: str, detail: str, *, retry_after_s: int | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.retry_after_s = retry_after_s
