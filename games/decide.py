"""The state machine's entry point: which steps a command adds to a game."""

from collections.abc import Callable
from typing import Any

from games import chat, commands, credits, endings, moves, offers, presence, resends, rulings, takebacks
from games.entries import Refused
from games.errors import Refusal
from games.game import Game, Step
from games.length import is_crowded
from games.log import advance_all

_DECIDERS: dict[type, Callable[[Game, Any, int], list[Step]]] = {
    commands.Move: moves.move,
    commands.ComputerMove: moves.computer_move,
    commands.ComputerRefuses: moves.computer_refuses,
    commands.ClaimDraw: moves.claim_draw,
    commands.Touch: moves.touch,
    commands.Takeback: takebacks.takeback,
    commands.DoubtMove: resends.doubt,
    commands.Draw: offers.draw,
    commands.Rematch: offers.rematch,
    commands.LapseRematch: offers.lapse_rematch,
    commands.Resign: endings.resign,
    commands.Abort: endings.abort,
    commands.Annul: endings.annul,
    commands.Rule: rulings.rule,
    commands.AddTime: rulings.add_time,
    commands.ClaimWin: endings.claim_win,
    commands.Settle: endings.settle,
    commands.CreditOutage: credits.credit_outage,
    commands.ReportPresence: presence.report,
    commands.Chat: chat.say,
    commands.Tick: lambda game, command, now_ms: [],
}


def decide(game: Game, command: commands.Command, now_ms: int) -> list[Step]:
    """Returns the steps that the command adds, or none if it is already in effect. Raises Refusal.

    The caller first applies what time has made due: `credits.pending`, then `endings.expire`.
    """
    return _DECIDERS[type(command)](game, command, max(now_ms, game.at_ms))


def decide_queued(game: Game, command: commands.Queueable, now_ms: int) -> tuple[list[Step], Refusal | None]:
    """Decides a queued command, and returns its steps and any refusal.

    The sender may no longer be waiting for an answer, so a refusal also becomes an event.
    """
    try:
        return decide(game, command, now_ms), None
    except Refusal as refusal:
        side = game.find_side(command.player)
        if side is None or is_crowded(game):
            return [], refusal
        name = str(command.__struct_config__.tag)
        entry = Refused(max(0, now_ms - game.at_ms), side, name, refusal.code, refusal.grounds.get("reason"))
        return advance_all(game, entry), refusal
