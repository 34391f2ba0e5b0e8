import pytest

from games import commands
from games.anonymity import without_player
from games.chat import MAX_CHATS_A_SIDE, say, without_line
from games.entries import Seat, Settings, Setup
from games.errors import Refusal
from games.log import begin, restore


def after(game, player, text, key=None):
    steps = say(game, commands.Chat(player, text, key), game.at_ms + 1)
    return steps[-1].after if steps else game


def new_game():
    return begin(Setup("Chatting", "friend", (Seat("white", "W"), Seat("black", "B")), Settings(), 0))


def test_one_player_cannot_use_up_the_others_lines():
    game = new_game()
    for _ in range(MAX_CHATS_A_SIDE):
        game = after(game, "white", "spam")
    with pytest.raises(Refusal, match="of yours"):
        after(game, "white", "spam")
    assert after(game, "black", "stop").chat_lines[-1].entry.text == "stop"


def test_a_deleted_line_does_not_come_back_when_it_is_resent():
    game = without_line(after(new_game(), "white", "rude", b"key"), 2)
    assert [line.entry.text for line in after(game, "white", "rude", b"key").chat_lines] == [""]


def test_a_rewritten_game_has_the_lines_that_its_log_replays_to():
    game = after(after(after(new_game(), "white", "one"), "black", "two"), "white", "three")
    for rewritten in (without_line(game, 3), without_player(game, "white")):
        assert rewritten.chat_lines == restore(rewritten.log, rewritten.seq).chat_lines != game.chat_lines
