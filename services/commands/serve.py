"""`arbiter serve`."""

import gc

from engine.external import OWN, check_engine
from services.errors import CannotStart
from services.settings import ServerSettings


def serve(settings: ServerSettings | None = None) -> None:
    """Run the server: every role, or those named with --role."""
    gc.disable()  # Starting makes little garbage, and players may be waiting. The server collects by itself.
    # These are imported here, so that the other commands and --help start without aiohttp.
    from services.app import run
    from services.process.listening import take_port

    settings = settings or ServerSettings()
    if "computer" in settings.roles:
        _require_engine(settings.uci_engine, "--uci-engine")
        if settings.analysis_engine != OWN:
            _require_engine(settings.analysis_engine, "--analysis-engine")
    public = None
    if "game" in settings.roles:
        public = take_port(settings.host, settings.port, "--port")
        if settings.workers > 1:
            # The port was first taken exclusively, or another Arbiter on it would have gone unnoticed.
            port = public.getsockname()[1]
            public.close()
            public = take_port(settings.host, port, "--port", shared=True)
    run(settings, public, take_port(settings.ops_host, settings.ops_port_number, "--ops-port"))


def _require_engine(command: str | None, option: str) -> None:
    try:
        if command:
            check_engine(command)
    except ValueError as error:
        raise CannotStart(f"{option}: {error}") from None
