"""One game, for one of its players: `gameFull`, and then a line for each change."""

import math

from aiohttp import web

from games import deadlines, event_types, move_list
from games.game import Game
from games.views import COLORS
from services.fair_time.arrivals import KERNEL_TICK_MS
from services.lichess import shapes
from services.lichess.lines import KEEP_ALIVE_S, Lines
from services.lichess.routing import Call
from services.live.packets import Packet
from store.fleet.presence import SOCKET_PATIENCE_MS

_CHANGES_OF_STATE = (
    event_types.MoveEvent,
    event_types.FinishedEvent,
    event_types.DrawOfferedEvent,
    event_types.DrawDeclinedEvent,
    event_types.TakebackOfferedEvent,
    event_types.TakebackDeclinedEvent,
    event_types.ClockEvent,
    event_types.Snapshot,
)


async def stream_game(call: Call) -> web.StreamResponse:
    node, lines = call.node, Lines(call)
    writer = _GameWriter(call, lines)
    with (
        node.connected(call.player_id, call.address, SOCKET_PATIENCE_MS),
        await call.watch(writer.deliver, lines.end) as watch,
        lines.until_dismissed(),
    ):
        writer.begin(watch.game)
        await lines.replace_earlier(call.game_id, ascii(call.request.headers.get("User-Agent", "")[:200]))
        return await lines.serve(writer.mind_absence)


class _GameWriter:
    _game: Game

    def __init__(self, call: Call, lines: Lines) -> None:
        self._player_id, self._time, self._lines = call.player_id, call.node.store.time, lines
        self._moves: list[str] = []
        # The client was last told this: whether the opponent is gone, when a win can be claimed, and whether
        # it can be claimed yet.
        self._absence: tuple[bool, int | None, bool] = (False, None, False)

    def begin(self, game: Game) -> None:
        self._opponent_side = 1 - game.side_of(self._player_id)
        self._game, self._moves = game, move_list.uci_moves(game)
        self._send(shapes.game_full(game, self._moves, self._time.now_ms()))

    def deliver(self, packet: Packet) -> None:
        event, self._game = packet.event, packet.game
        if isinstance(event, event_types.MoveEvent):
            self._moves.append(event.uci)
        elif isinstance(event, event_types.Snapshot):
            self._moves = [move.uci for move in event.game.moves]
        if isinstance(event, _CHANGES_OF_STATE):
            self._send(shapes.game_state(self._game, self._moves, self._time.now_ms()))
        elif isinstance(event, event_types.ChatEvent) and event.text:
            username = shapes.seat_name(self._game.setup.seats[COLORS.index(event.by)])
            line = next(line.entry for line in self._game.chat_lines if line.seq == event.seq)
            room = "spectator" if self._game.shows_spectators(line) else "player"
            self._send({"type": "chatLine", "room": room, "username": username, "text": event.text})
        else:
            self._lines.wake()

    async def mind_absence(self) -> float:
        """Tells when the opponent goes or returns, and again at the moment when a win can be claimed."""
        game, side = self._game, self._opponent_side
        is_gone = game.absent_since_ms[side] is not None
        claim_at_ms = deadlines.claim_win_at_ms(game) if game.position.turn == side else None
        left_ms = None if claim_at_ms is None else claim_at_ms - self._time.now_ms()
        # The kernel can date a claim one tick early, so the stream says that a claim is allowed a tick late.
        wait_s = None if left_ms is None else max(0, left_ms + KERNEL_TICK_MS) / 1000
        absence = (is_gone, claim_at_ms, wait_s == 0)
        if absence != self._absence:
            self._absence = absence
            seconds = None if left_ms is None else max(1, math.ceil(left_ms / 1000)) if wait_s else 0
            self._send(shapes.present(type="opponentGone", gone=is_gone, claimWinInSeconds=seconds))
        return wait_s or KEEP_ALIVE_S

    def _send(self, line: shapes.Json) -> None:
        self._lines.send(line)
        if self._game.outcome is not None:
            self._lines.end()
