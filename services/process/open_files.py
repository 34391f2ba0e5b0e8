import contextlib
import resource


def allow_many_sockets() -> None:
    """Raises the soft limit on open files, since the usual 1,024 are enough for only 500 games."""
    with contextlib.suppress(ValueError, OSError):
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
