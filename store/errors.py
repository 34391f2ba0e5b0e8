"""The ways in which the store fails, besides a plain `Unavailable`."""

from runtime.errors import Unavailable


class ArchiveUnavailable(Unavailable):
    """The database of finished games cannot be used. Redis may still be working, and so may play."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.detail = "The archive of finished games is unavailable for the moment. Send this again."


class NeedsDatabase(ArchiveUnavailable):
    def __init__(self) -> None:
        super().__init__("this needs the database of finished games: pass its --database-url")
        self.code = "needs_database"
        self.detail = "This needs the archive, and the server was started without --database-url."


class WrongDatabase(ArchiveUnavailable):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} is not the database that the finished games of this Redis went to: correct"
            " --database-url. If that one is lost, `arbiter archive --adopt` goes on with this one"
        )
        self.detail = "The server's --database-url does not name the archive of its finished games."


class FeedBehind(ArchiveUnavailable):
    def __init__(self, events: int, wait_ms: int) -> None:
        waiting = f"{events:,} events have yet to enter it, the oldest for {wait_ms // 1000:,} s"
        super().__init__(
            f"the feed is behind: {waiting}. It needs a scorekeeper that can write to the database"
        )
        self.detail = f"The feed is behind: {waiting}. Send this again."


class CannotOpen(Exception):
    """A reason, in one line, why Arbiter will not run on this Redis or this database."""
