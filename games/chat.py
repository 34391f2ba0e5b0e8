"""What the players say to each other."""

from msgspec.structs import replace

from games import commands
from games.entries import Chatted
from games.errors import Refusal
from games.game import Game, Step
from games.log import advance_all, entries_in, with_log

MAX_CHATS = 200
MAX_CHATS_A_SIDE = MAX_CHATS // 2  # Neither player can use up the other's share.


def say(game: Game, command: commands.Chat, now_ms: int) -> list[Step]:
    side = game.side_of(command.player)
    if game.setup.settings.chat == "off":
        raise Refusal("game_without_chat", "This game has no chat.")
    if command.key is not None and any(line.entry.key == command.key for line in game.chat_lines):
        return []
    if sum(line.entry.by == side for line in game.chat_lines) >= MAX_CHATS_A_SIDE:
        raise Refusal(
            "too_many_chat_lines",
            f"A game holds at most {MAX_CHATS_A_SIDE} chat messages of yours.",
            limit=MAX_CHATS_A_SIDE,
        )
    return advance_all(
        game, Chatted(now_ms - game.at_ms, side, command.text, command.key, command.for_players)
    )


def without_line(game: Game, seq: int) -> Game:
    """Returns the game with one line's words removed. The event stays, so that `seq` has no gap."""
    entries = entries_in(game.log, game.seq)
    entry = entries[seq - 1] if 0 < seq <= game.seq else None
    if not isinstance(entry, Chatted):
        raise Refusal("no_such_chat_line", f"Game {game.id} has no line of chat with the `seq` {seq}.")
    entries[seq - 1] = replace(entry, text="")
    return with_log(game, game.setup, entries[1:]) if entry.text else game
