"""What the examples show: a short game, played through the real state machine."""

from typing import Any

import msgspec

from clocks import TimeControl
from clocks.time_control import DAY_MS
from engine.levels import LEVELS
from games import commands
from games.decide import decide
from games.entries import Seat, Settings, Setup
from games.events import event_of
from games.game import Game, Step
from games.log import begin
from games.ratings import Rating
from games.views import game_view, seat_view
from rules import Position
from services.v1.routes.rooms import settings_view
from services.v1.wire import player_view
from services.webhooks.payloads import Webhook, WebhookType, webhook_for
from store.players.records import Player

_START_MS = 1_798_171_200_000
_WHITE = Player("k3x7q2m5w4b6n2c7r5td", "Player one", ratings={"blitz": Rating(1562, 84, games=31)})
_BLACK = Seat("f6d2h7s4j5v3z6a2p4ye", "Player two", "person", 1540, 95)
_GAME_ID = "q7ZvsdUF"
_POSITION_FIELDS = ("fen", "turn", "moves", "legal", "checkers", "outcome")


def _play(*moves: str) -> list[Step]:
    seats, settings = (_WHITE.seat("blitz", rated=True), _BLACK), Settings(TimeControl(180_000, 2_000), True)
    game, steps = begin(Setup(_GAME_ID, "friend", seats, settings, _START_MS)), []
    for move in moves:
        steps += decide(game, commands.Move(game.seat_to_move.id, move), game.at_ms + 1_500)
        game = steps[-1].after
    return steps


_FIRST_MOVE = _play("e4")[0]
_GAME = _FIRST_MOVE.after

# These are the examples of fields whose types give none.
SAMPLE_FIELDS: dict[str, Any] = {
    "code": "K7MQ2X",
    "cursor": _GAME.cursor,
    "detail": "It is Black's turn.",
    "deviation": 84,
    "fen": _GAME.position.fen(),
    "legal": _GAME.position.legal_uci(),
    "checkers": [],
    "game_id": _GAME_ID,
    "id": _WHITE.id,
    "invite_url": "https://chess.example.org/join/K7MQ2X",
    "name": _WHITE.name,
    "next": None,
    "pools": ["3+2", "5+0", "10+0"],
    "rating": 1562,
    "ref": "1",
    "rematch_game": "Lm3TxA9c",
    "seq": _GAME.seq,
    "square": "g8",
    "text": "Good luck!",
    "time_control": "3+2",
    "token": "arb_" + "0123456789abcdef" * 3,
    **dict.fromkeys(("at", "now", "abort_at", "claim_win_at", "created_at", "expires_at"), _GAME.at_ms),
}


def sample_objects() -> dict[str, Any]:
    """Returns example objects, by the name of their schema."""
    ending = event_of(_mate()[-1])
    view = game_view(_GAME, _GAME.at_ms + 40)
    head = {"game_id": _GAME_ID, "seq": _GAME.seq, "cursor": _GAME.cursor}
    puzzle = Position.from_fen("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")
    problem = {"fen": puzzle.fen(), "turn": "white", "legal": puzzle.legal_uci()}
    samples: dict[str, Any] = {
        "Game": view,
        "Seat": seat_view(_GAME.setup.seats[0]),
        "Clock": view.clock,
        "Player": player_view(_WHITE),
        "PlayedMove": view.moves[0],
        "MoveEvent": event_of(_FIRST_MOVE),
        "FinishedEvent": ending,
        "Started": {"type": "started", **head, "seq": 1, "cursor": _FIRST_MOVE.before.cursor},
        "CommandRefusedEvent": {"type": "command_refused", **head, "by": "black"}
        | {"command": "draw", "code": "no_offer"},
        "Career": {"unlocked": 3, "beaten": [1, 2]},
        "Challenge": {"id": _GAME_ID, "status": "pending", "challenger": view.white, "opponent": view.black}
        | {"settings": settings_view(_GAME.setup.settings, None), "decline_reason": None, "game_id": None}
        | {"created_at": _START_MS, "expires_at": _START_MS + DAY_MS},
        "Events": {"events": [event_of(_FIRST_MOVE)], "now": view.now},
        "Hello": {"type": "hello", "player": player_view(_WHITE), "games": [_GAME_ID], "now": view.now}
        | {"token_expires_at": None},
        "Error": {"type": "error", "ref": "1", "code": "not_your_turn", "detail": SAMPLE_FIELDS["detail"]},
        "Position": {field: getattr(view, field) for field in _POSITION_FIELDS},
        "PositionRequest": {"moves": ["e4"]},
        "ImportedGame": {"tags": {"Event": "Club night"}, "moves": view.moves, "fen": view.fen, "result": "*"}
        | {"error": None, "warnings": []},
        "Puzzle": {"id": "2026-12-25", "date": "2026-12-25", **problem}
        | {"checkers": [], "mate_in": 2, "streak": 3},
        "SeekStatus": {"status": "matched", "game_id": _GAME_ID},
        # The player is White, so that the example move e4 can follow.
        "NewGameRequest": {"mode": "computer", "color": "white", "time_control": "10+5"},
        "DrawRequest": {"action": "offer"},
        "Level": {"level": 1, "name": LEVELS[0].name, "rating": LEVELS[0].rating},
    }
    plain: dict[str, Any] = msgspec.to_builtins(samples)
    return plain


def sample_webhook(kind: WebhookType) -> Webhook:
    return webhook_for(kind, _settled_game() if kind == "game.finished" else _GAME)[1]


def _mate() -> list[Step]:
    return _play("f3", "e5", "g4", "Qh4#")


def _settled_game() -> Game:
    game = _mate()[-1].after
    return decide(game, commands.Settle((-20, 25)), game.at_ms + 5)[-1].after
