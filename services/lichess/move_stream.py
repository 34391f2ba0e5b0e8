"""Streams one game to a spectator: its description, every position, and the description again at the end."""

from aiohttp import web

from games import move_list
from games.game import Game
from games.log import first_position
from games.views import COLORS
from services.lichess import shapes
from services.lichess.lines import KEEP_ALIVE_S, Lines
from services.lichess.routing import Call
from services.live.packets import Packet

_PLIES_A_TURN = 16  # The work then yields to the event loop.


async def stream_moves(call: Call) -> web.StreamResponse:
    node, lines = call.node, Lines(call)
    writer = _MoveWriter(lines)
    with (
        node.connected(None, call.address),
        await call.watch(writer.deliver, lines.end) as watch,
        lines.until_dismissed(),
    ):
        writer.begin(watch.game)
        return await lines.serve(writer.catch_up)


class _MoveWriter:
    _game: Game

    def __init__(self, lines: Lines) -> None:
        self._lines = lines

    def begin(self, game: Game) -> None:
        """Starts from the first position. A takeback does so again, since no line can undo a move."""
        self._game, self._position, self._ply = game, first_position(game.setup.settings), 0
        self._takeback_seq = game.takebacks.last_seq
        controls = game.setup.settings.controls
        self._left_ms = [one.initial_ms for one in controls] if controls else [shapes.NO_CLOCK_MS] * 2
        self._lines.send(self._description())
        self._send_position(None)

    def deliver(self, packet: Packet) -> None:
        was_rewound = packet.game.seq <= self._game.seq and packet.game.log != self._game.log
        if was_rewound or packet.game.takebacks.last_seq != self._takeback_seq:
            self.begin(packet.game)
        self._game = packet.game
        self._lines.wake()

    async def catch_up(self) -> float:
        game, upto = self._game, min(self._game.ply, self._ply + _PLIES_A_TURN)
        if self._ply < upto:
            moves, clocks_ms = move_list.written_moves(game), move_list.clocks_left_ms(game)
            for ply in range(self._ply, upto):
                before, uci = self._position, moves[ply].uci
                self._position = (
                    game.position if ply + 1 == game.ply else before.after(before.parse_move(uci))
                )
                if clocks_ms:
                    self._left_ms[before.turn] = clocks_ms[ply]
                self._send_position(uci)
            self._ply = upto
        if self._ply < game.ply:
            return 0
        if game.outcome is not None:
            self._lines.send(self._description())
            self._lines.end()
        return KEEP_ALIVE_S

    def _send_position(self, uci: str | None) -> None:
        white_s, black_s = (left_ms // 1000 for left_ms in self._left_ms)
        self._lines.send(shapes.present(fen=self._position.fen(), lm=uci, wc=white_s, bc=black_s))

    def _description(self) -> shapes.Json:
        game, settings = self._game, self._game.setup.settings
        return shapes.kind_of_game(settings) | shapes.present(
            id=game.id,
            perf=shapes.perf_key(settings),
            initialFen=first_position(settings).fen(),
            fen=game.position.fen(),
            player=COLORS[game.position.turn],
            turns=game.ply,
            startedAtTurn=0,
            source=shapes.source_of(game),
            status=shapes.status_of(game),
            winner=shapes.winner_of(game),
            createdAt=game.setup.created_ms,
            lastMove=shapes.last_move(game) or None,
            players=shapes.players_of(game),
        )
