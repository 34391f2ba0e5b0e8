"""The Python client's bot, with a fault that breaks one rule. Run as: planted.py RULE URL TOKEN"""

import functools
import runpy
import sys
from pathlib import Path

import aiohttp

from arbiter_client import _arbiter, _commands, _connection, _own_games, _platform, _session, _watches

NEVER_MS = 10**9
RULE = int(sys.argv.pop(1))


def around(owner, name):
    """Replaces a method with the decorated function, which is given the method first."""

    def replace(function):
        method = getattr(owner, name)
        setattr(owner, name, lambda *given, **named: function(method, *given, **named))

    return replace


match RULE:
    case 1:

        @around(_platform.Platform, "open_socket")
        def _(open_socket, platform, url, listener):
            return open_socket(platform, f"{url}?token={sys.argv[2]}", listener)
    case 3:

        @around(_session.Session, "_note_error")
        def _(note_error, session, ref, error):
            return note_error(session, ref, error) if ref else session.connection.reconnect()
    case 4:
        _connection.back_off_ms = lambda _, failures, __: 250 << failures  # The waits never stop growing.
    case 5:
        _connection.back_off_ms = lambda *_: 50
    case 6:
        _connection._QUIET_LIMIT_MS = NEVER_MS
    case 7:

        @around(_connection.Connection, "_await_word")
        def _(await_word, connection, *_):
            await_word(connection, 6_000)
    case 8:
        _connection._SHORT_QUIET_LIMIT_MS = _connection._FIRST_PINGS_EVERY_MS = NEVER_MS
    case 9:
        _connection._UNAVAILABLE_LIMIT_MS = NEVER_MS
    case 10:
        aiohttp.ClientSession.ws_connect = functools.partialmethod(
            aiohttp.ClientSession.ws_connect, autoping=False
        )
    case 12:

        @around(_session.Session, "_note_hello")
        def _(note_hello, session, hello):
            return note_hello(session, hello | {"games": []} if session.own_games.player_id else hello)
    case 13:
        _watches.Watches.resume = lambda _: None
        _own_games.OwnGames.fetch_and_tell = lambda *_: None
    case 15:

        @around(_watches.Watches, "advance")
        def _(advance, watches, event):
            held = watches.game(event["game_id"])
            if not (held and event["type"] == "snapshot" and event["seq"] < held["seq"]):
                advance(watches, event)
    case 16:
        _watches.Watches.is_catching_up = lambda *_: False
    case 17:

        @around(_watches.Watches, "advance")
        def _(advance, watches, event):
            if not event["type"].startswith("novel"):
                return advance(watches, event)
            raise ValueError(event["type"])
    case 18:
        _commands.Commands.resend = lambda *_: None
    case 19:
        _arbiter._seen_in = lambda _: None
    case 20:
        _commands._TRY_AGAIN = ()
    case 21:
        _commands._TRY_AGAIN += ("game_over",)
    case _:
        sys.exit(f"No fault is planted for rule {RULE}")

runpy.run_path(str(Path(__file__).parents[2] / "clients/python/examples/bot.py"))
