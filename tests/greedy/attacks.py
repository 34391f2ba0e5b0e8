"""The worst that one client can send: to every route in the router, as every socket message, and beside both."""

import gzip
import itertools
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import get_args
from unittest.mock import AsyncMock, MagicMock

from services.process.ops import Health
from services.public import public_app
from services.v1.descriptions.schemas import Schemas
from services.v1.routes import ROUTES
from services.v1.websocket import messages
from tests.support.long_games import long_line

_PARAMETER = re.compile(r"\{(\w+)\}")
_BODY_TYPES = {(route.method, route.path): route.body for route in ROUTES}
_MIB = 1024 * 1024


@dataclass(frozen=True)
class Attack:
    """`make` is given the ground, and returns what each connection sends again and again, in turn."""

    name: str
    make: Callable
    over_socket: bool = False
    connections: int = 200


def request(method, path, token=None, body=b"", headers=()):
    lines = [f"{method} {path} HTTP/1.1", "Host: arbiter", *headers]
    lines += [f"Authorization: Bearer {token}"] if token else []
    lines += [f"Content-Length: {len(body)}"] if body else []
    return "\r\n".join([*lines, "", ""]).encode("latin-1") + body


def frame(payload, opcode=0x81):
    """Masked with zeros."""
    data = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    size = bytes([0x80 | len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
    return bytes([opcode]) + size + bytes(4) + data


def all_attacks():
    """A route or a message that is not named in this file is sent the example from its description."""
    routes = _public_routes()
    files = [path for _, path in routes if path.startswith("/static/")]
    attacks = [
        Attack(f"{method} {path}", partial(_requests_to, method, path))
        for method, path in routes
        if path not in files
    ]
    attacks.append(Attack("GET /static/*", lambda ground: [request("GET", path) for path in files]))
    for kind in get_args(messages.ClientMessage):
        attacks.append(
            Attack(f"socket {kind.__struct_config__.tag}", partial(_messages_of, kind), over_socket=True)
        )
    return attacks + _OTHERS


def _public_routes():
    app = public_app(MagicMock(), MagicMock(serve=AsyncMock()), Health(MagicMock()))
    found = (
        (route.method, route.resource.canonical) for route in app.router.routes() if route.method != "HEAD"
    )
    return list(dict.fromkeys(("GET" if method == "*" else method, path) for method, path in found))


def _requests_to(method, pattern, ground):
    """With a token and without, on the live game and on the finished one, or on each tournament."""
    query = {
        "/v1/games/{game_id}/events": f"?since={max(0, ground.live_plies - 590)}",
        "/v1/me/games": "?limit=100",
        "/api/users/status": "?ids=" + ",".join([ground.player_id, *(f"u{number}" for number in range(99))]),
        "/game/export/{game_id}": "?clocks=true&pgnInJson=true",
    }.get(pattern, "")
    body, requests = _body_for(method, pattern, ground), []
    games = (ground.live_game, ground.finished_game)
    for game_id, tournament_id in itertools.product(games, ground.tournaments):
        values = {
            "tournament_id": tournament_id,
            "round": "1",
            "board": "1",
            "team_id": "t0",
            "game_id": game_id,
            "code": ground.room,
            "challenge_id": ground.challenge,
            "username": ground.player_id,
            "player_id": "p0" if "{tournament_id}/players" in pattern else ground.player_id,
            "move": ground.old_move["move"],
            "answer": "no",
        }
        path = _PARAMETER.sub(lambda name, values=values: values.get(name[1], "x"), pattern) + query
        requests += [
            request(method, path, token, body, ["Accept: application/json"]) for token in (ground.token, None)
        ]
    return requests


def _body_for(method, pattern, ground):
    body_type = _BODY_TYPES.get((method, pattern))
    if body_type is bytes:
        return b"1. e4 e5 2. Nf3 Nc6 *\n\n" * 80_000
    if body_type is None:
        return (
            b"text=hello&time=3&increment=2&level=10"
            if method == "POST" and pattern.startswith("/api")
            else b""
        )
    worst = {
        "/v1/games": {"mode": "computer", "level": 10, "color": "black"},
        "/v1/games/{game_id}/moves": ground.old_move,
        "/v1/games/{game_id}/rematch": {"action": "offer"},
        "/v1/games/{game_id}/resign": {"color": "white"},
        "/v1/tournaments/{tournament_id}/teams/{team_id}": {"players": ["p4", "p3", "p2", "p1", "p0"]},
        "/v1/positions": {"moves": long_line(2_000), "draws": "claim", "include": ["can_mate"]},
    }
    return json.dumps(worst.get(pattern) or _example(body_type)).encode()


def _messages_of(kind, ground):
    message = _example(kind) | {"type": kind.__struct_config__.tag, "ref": 1}
    message |= {messages.Auth: {"token": ground.token}, messages.Move: ground.old_move}.get(kind, {})
    if "game_id" not in message:
        return [frame(message)]
    variants = [message | {"game_id": game_id} for game_id in (ground.live_game, ground.finished_game)]
    if kind is messages.Watch:
        variants.append(variants[0] | {"since": max(0, ground.live_plies - 590)})
    return list(map(frame, variants))


def _example(wire_type):
    return Schemas([wire_type]).example(wire_type)


def _watch(ground):
    return [frame({"type": "watch", "game_id": ground.finished_game, "ref": 1})]


def _stream(ground):
    path = f"/v1/games/{ground.live_game}/events?since={max(0, ground.live_plies - 590)}"
    return [
        request("GET", path, token, headers=["Accept: text/event-stream"]) for token in (ground.token, None)
    ]


def gzipped_spaces(ground=None):
    """A hundred megabytes of them."""
    body = gzip.compress(b" " * 100 * _MIB, 1)
    return [
        request("POST", path, None, body, ["Content-Encoding: gzip"]) for path in ("/v1/players", "/v1/pgn")
    ]


_OTHERS = [
    Attack("500 sockets watch a long game", _watch, over_socket=True, connections=500),
    Attack("socket: pings of the protocol", lambda ground: [frame(b"", 0x89) * 1_000], over_socket=True),
    Attack("socket: empty messages", lambda ground: [frame(b"") * 1_000], over_socket=True),
    Attack("event streams", _stream),
    Attack("gzipped spaces", gzipped_spaces, connections=20),
    Attack("pipelined requests", lambda ground: [request("GET", "/v1/pools") * 2_000], connections=50),
    Attack(
        "made-up tokens",
        lambda ground: [request("GET", "/v1/me", f"{ground.token[:-4]}{n:04}") for n in range(999)],
    ),
    Attack("malformed requests", lambda ground: [b"\xff\xff HTTP/9\r\n\r\n"]),
]
