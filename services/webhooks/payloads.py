"""The bodies of the webhooks, in the shape that Standard Webhooks recommends."""

from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.due import reminder_ms
from games.entries import Settled
from games.game import Game
from games.log import entries_in, rewind
from games.pgn import game_pgn
from games.summary import summarise
from games.view_types import Color, GameView, SeatView
from games.views import COLORS, admin_game_view, seat_view

WebhookType = Literal["game.started", "game.finished", "turn.waiting"]
RELEASED_TYPES = {
    "game.started": "A game has started.",
    "game.finished": "A game has ended, and is settled.",
    "turn.waiting": "The player to move is not connected.",
}


class WebhookData(Struct, omit_defaults=True):
    """`pgn` comes with `game.finished`. `player` and `color`, who is to move, come with `turn.waiting`.

    `reminder` marks a turn's second `turn.waiting`, shortly before the time runs out in a game of days.
    """

    game_id: str
    game: GameView
    pgn: str | None = None
    player: SeatView | None = None
    color: Color | None = None
    reminder: bool = False


class Webhook(Struct):
    """`data.game` is the game as it was at `timestamp`."""

    type: WebhookType
    timestamp: datetime
    data: WebhookData
    id: str


def webhook_for(kind: WebhookType, game: Game, *, reminder: bool = False) -> tuple[str, Webhook]:
    """Returns a webhook's id and body, which are the same in every attempt whatever has happened since.

    The id holds the event's time, since after a restore a game can reach the same ply, or its end, again.
    """
    game = _as_it_was(kind, game)
    data = WebhookData(game.id, frozen_view(game), reminder=reminder)
    webhook_id = f"{kind.replace('.', '_')}_{game.id}"
    if kind == "game.finished":
        data.pgn, summary = game_pgn(game), summarise(game.log, game.seq)
        webhook_id += f"_{summary.finished_ms if summary else game.at_ms}"
    elif kind == "turn.waiting":
        data.player, data.color = seat_view(game.seat_to_move), COLORS[game.position.turn]
        webhook_id += f"_{game.ply}_{game.at_ms}" + ("_reminder" if reminder else "")
    at_ms = (reminder and reminder_ms(game)) or game.at_ms
    return webhook_id, Webhook(kind, datetime.fromtimestamp(at_ms / 1000, UTC), data, webhook_id)


def frozen_view(game: Game) -> GameView:
    """Returns the back end's view at the game's last entry, without chat, which may yet be deleted."""
    return replace(admin_game_view(game, game.at_ms), chat_lines=[])


def _as_it_was(kind: WebhookType, game: Game) -> Game:
    if kind == "game.finished":
        entries = enumerate(entries_in(game.log, game.seq), 1)
        return next((rewind(game, seq) for seq, entry in entries if isinstance(entry, Settled)), game)
    return rewind(game, game.turn_seq if kind == "turn.waiting" else 1)
