import pytest

from engine.external import analysis_engine
from engine.record import Record
from engine.screening import examiner_of
from tests.engine.test_external import fake_engine

# White's quiet move Nc7 forks the king and the rook.
FORK = "r3k3/7p/8/3N4/8/8/P7/4K3 w - - 0 1"


@pytest.mark.parametrize("uci_engine", [None, pytest.param("stockfish", marks=pytest.mark.system)])
def test_an_engine_finds_the_fork_scores_another_move_lower_and_says_the_same_again(uci_engine):
    with examiner_of(uci_engine) as examiner:
        opinion, other = examiner.opinion(Record(FORK)), examiner.score_of(Record(FORK), "a2a3")
        assert opinion.best == "d5c7" and opinion.score > other + 200
    with examiner_of(uci_engine) as examiner:
        assert examiner.opinion(Record(FORK)) == opinion


def test_stockfish_is_used_where_it_is_installed_unless_another_engine_is_chosen(tmp_path, monkeypatch):
    installed = fake_engine(tmp_path / "stockfish")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert [analysis_engine(choice) for choice in (None, "own", "other")] == [installed, None, "other"]
