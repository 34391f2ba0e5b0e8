import pytest

from games import commands
from games.move_list import uci_moves
from games.spectating import as_delayed
from tests.games.table import Table
from tests.support.real_games import SPANISH


@pytest.mark.parametrize(("spectators", "behind"), [("live", 0), ("delayed", 6), ("after", 99)])
def test_spectators_get_an_earlier_state_of_the_log_until_the_game_ends(spectators, behind):
    table = Table(spectators=spectators)
    for move in SPANISH:
        table.play(move).do(commands.Chat("white", f"After {move}", None))
        seen = as_delayed(table.game)
        assert seen.ply == max(0, table.game.ply - behind)
        assert uci_moves(seen) == uci_moves(table.game)[: seen.ply]
        assert table.game.log.startswith(seen.log)
    table.do(commands.Resign("white"))
    assert as_delayed(table.game) is table.game


def test_spectators_stay_six_plies_behind_through_a_takeback():
    table = Table(spectators="delayed", takebacks=True).play(*SPANISH[:10])
    table.do(commands.Takeback("white", "offer"))
    table.do(commands.Takeback("black", "accept"))
    assert uci_moves(as_delayed(table.game)) == ["e2e4", "e7e5"]
    table.play("d3", "d6", "c3", "g6", "h3", "Bg7", "a3")
    assert uci_moves(as_delayed(table.game))[-2:] == ["g8f6", "d2d3"]
