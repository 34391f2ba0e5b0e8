"""The `arbiter` command."""

import os
import signal
import sys
from pathlib import Path

from cyclopts import App, CycloptsError
from cyclopts.config import Env

from runtime.errors import Unavailable
from services.errors import CannotStart
from services.version import BUILD, VERSION
from store.errors import CannotOpen

app = App(
    name="arbiter",
    help="A chess server that loses no game and no second of clock when any process is killed.",
    version=f"arbiter {VERSION} ({BUILD})",
    config=Env("ARBITER_", command=False),
)
# The commands are registered by name, so that each imports only what it needs.
app.command("services.commands.serve:serve", name="serve", help="Run the server.")
app.command(
    "services.commands.pgn:pgn", name="pgn", help="Check PGN files, or print them as tidy PGN or JSON."
)
app.command(
    "services.commands.screen:screen", name="screen", help="Screen the players of PGN files for engine use."
)
app.command(
    "services.commands.uci:uci", name="uci", help="Run the engine for a chess program that speaks UCI."
)
app.command(
    "services.commands.status:status", name="status", help="Show what is running, and what is at risk."
)
app.command("services.commands.backup:backup", name="backup", help="Write everything stored to a file.")
app.command("services.commands.backup:restore", name="restore", help="Read a backup into the stores.")
app.command("services.commands.upgrade:upgrade", name="upgrade", help="Raise a stored format that is held.")
app.command(
    "services.commands.archive:archive", name="archive", help="Move finished games to the database now."
)
app.command("services.commands.archive:prune", name="prune", help="Delete finished games that are old.")
app.command(
    "services.commands.admin:admin", name="admin", help="Look up and manage players, games, bans and reports."
)
app.command("services.commands.token:token", name="token", help="Make a token for a named player or bot.")
app.command("services.commands.bench:bench", name="bench", help="Put a server under load, and measure it.")
app.command(
    "services.commands.conform:conform", name="conform", help="Play a client through faults, and judge it."
)
puzzles = App(name="puzzles", help="Mint puzzles.")
puzzles.command(
    "services.commands.puzzles:generate", name="generate", help="Mint puzzles from the engine's games."
)
app.command(puzzles)


def main() -> None:
    for name, value in list(os.environ.items()):
        # Compose passes an unset variable as empty, and Kubernetes sets ARBITER_PORT=tcp://... for a Service.
        if name.startswith("ARBITER_") and (not value or value.startswith("tcp://")):
            del os.environ[name]
    try:
        _read_redis_url_file()
        app(exit_on_error=False, print_error=False)
    except CycloptsError as error:
        error.verbose = False
        _fail(str(error), 2)
    except (CannotStart, CannotOpen, Unavailable) as error:
        _fail(str(error), 1)
    except BrokenPipeError:  # The reader has gone, as under `| head`, so end as any Unix tool does.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGPIPE)


def _read_redis_url_file() -> None:
    """Compose needs the URL in a file, since it fixes the variables before Redis's password is made."""
    if (path := os.environ.pop("ARBITER_REDIS_URL_FILE", None)) is None:
        return
    if "ARBITER_REDIS_URL" in os.environ:
        raise CannotStart("set ARBITER_REDIS_URL or ARBITER_REDIS_URL_FILE, and not both")
    try:
        url = Path(path).read_text(errors="replace").strip()
    except OSError as error:
        raise CannotStart(
            f"cannot read {path}, which ARBITER_REDIS_URL_FILE names: {error.strerror}."
            " Under Compose, `docker compose up password` makes it"
        ) from None
    if not url:
        raise CannotStart(f"{path}, which ARBITER_REDIS_URL_FILE names, is empty")
    os.environ["ARBITER_REDIS_URL"] = url


def _fail(message: str, exit_code: int) -> None:
    print(f"arbiter: {' '.join(message.split())}", file=sys.stderr)
    sys.exit(exit_code)
