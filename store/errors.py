from games.errors import RequestError


class Unavailable(RequestError):
    """Redis did not confirm. What was sent may or may not have taken effect, so send it again."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            "unavailable", "Storage is unavailable for the moment. Send this again.", retry_after_s=1
        )
        self.cause = cause  # The cause is only for operators, since it may name hosts.

    def __str__(self) -> str:
        return self.cause


class ArchiveUnavailable(Unavailable):
    """The database of finished games cannot be used. Redis may still be working, and so may play."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.detail = "The archive of finished games is unavailable for the moment. Send this again."


class NeedsDatabase(ArchiveUnavailable):
    def __init__(self) -> None:
        super().__init__("finished games of this Redis are in a database: pass its --database-url")
        self.code = "needs_database"
        self.detail = "This needs the archive, and the server was started without --database-url."


class WrongDatabase(ArchiveUnavailable):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} is not the database that the finished games of this Redis went to: correct"
            " --database-url. If that one is lost, `arbiter archive --adopt` goes on with this one"
        )
        self.detail = "The server's --database-url does not name the archive of its finished games."


class CannotOpen(Exception):
    """A reason, in one line, why Arbiter will not run on this Redis or this database."""
