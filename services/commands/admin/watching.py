"""The verbs that show what is going on."""

from collections.abc import Callable

from services.actions.live_figures import live_figures
from services.commands.admin.running import run
from services.commands.status import status
from services.settings import Storage


def live(*, storage: Storage | None = None) -> None:
    """Print the live figures of all processes together."""
    run(storage, live_figures)


VERBS: tuple[Callable[..., None], ...] = (status, live)
