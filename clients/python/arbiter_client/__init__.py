"""An asynchronous client for the Arbiter chess server. The shapes of its JSON are in `arbiter_client.types`."""

from arbiter_client._admin import Admin, CursorFile, CursorStore, verify_webhook
from arbiter_client._arbiter import Arbiter, GameUpdate, TournamentUpdate
from arbiter_client._errors import ArbiterError
from arbiter_client._game import apply_event, remaining_ms
from arbiter_client._platform import HttpRequest, HttpResponse, Platform, Socket, SocketListener
from arbiter_client._session import News

__all__ = [
    "Admin",
    "Arbiter",
    "ArbiterError",
    "CursorFile",
    "CursorStore",
    "GameUpdate",
    "HttpRequest",
    "HttpResponse",
    "News",
    "Platform",
    "Socket",
    "SocketListener",
    "TournamentUpdate",
    "apply_event",
    "remaining_ms",
    "verify_webhook",
]
