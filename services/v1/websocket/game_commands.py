"""Passes each game command from a socket to its use case."""

from typing import assert_never

from games import commands
from services.node import Node
from services.v1 import wire
from services.v1.websocket import messages


async def carry_out(
    node: Node, message: messages.GameCommand, player_id: str, round_trip_ms: int, now_ms: int
) -> bool:
    """Returns True if the command is stored, and False if it is queued for the matchmaker."""
    play, game_id = node.play, message.game_id
    match message:
        case messages.Move():
            await play.move(
                game_id,
                commands.Move(player_id, message.move, message.ply, round_trip_ms, seen=message.seen),
                now_ms,
            )
        case messages.Draw():
            return await play.draw(game_id, message.command(player_id, round_trip_ms), now_ms) is not None
        case messages.Takeback():
            await play.takeback(game_id, message.command(player_id), now_ms)
        case messages.Rematch():
            return await play.rematch(game_id, player_id, message.action, now_ms) is not None
        case messages.Resign():
            return await play.resign(game_id, player_id, wire.side_named(message.color), now_ms) is not None
        case messages.Abort():
            await play.abort(game_id, player_id, now_ms)
        case messages.ClaimWin():
            await play.claim_win(game_id, player_id, now_ms)
        case messages.Touch():
            await play.touch(game_id, player_id, message.square, now_ms)
        case messages.Chat():
            node.limits.chat.take(player_id)
            await play.chat(game_id, player_id, message.text, now_ms, message.ref)
        case _:
            assert_never(message)
    return True
