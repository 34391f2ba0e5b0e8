import pytest

from services.fair_time.resends import TurnedAway
from tests.games.table import Table


@pytest.mark.parametrize(
    ("ply", "refused_ms", "is_told", "free_until_ms"),
    [
        (3, 1_400, False, 2_000),
        (None, 1_400, False, 2_000),
        (3, 400, True, 1_900),
        (3, 2_200, False, 3_700),
        (3, 2_200, True, 2_000),
        (5, 4_400, True, 5_900),
        (-1, 4_400, True, 5_900),
    ],
    ids=[
        "sent again",
        "with no ply",
        "sent again too late",
        "stored all the same",
        "and the reply was told",
        "not stored yet",
        "no such ply",
    ],
)
def test_the_time_to_send_a_move_again_ends_once_its_player_must_know_that_it_stands(
    ply, refused_ms, is_told, free_until_ms
):
    table = Table("1+0").play("e4", "e5")
    began_ms, told_seq = table.now_ms, table.game.turn_seq
    game = table.play("Nf3", "Nf6", each_ms=2_000).game
    move = TurnedAway("white", ply, began_ms + refused_ms)
    assert move.free_until_ms(game, game.turn_seq if is_told else told_seq) == began_ms + free_until_ms
