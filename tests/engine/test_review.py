import pickle
import shutil

import pytest

from engine.analysis import Analysis, analyse_slice
from engine.judgement import accuracy_of, judgement_of, loss_of, winning_chances
from engine.review import review_of
from engine.scores import MATE
from rules import STARTING_FEN
from tests.engine.test_external import fake_engine

SCHOLARS_MATE = ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"]


def review(moves, fen=STARTING_FEN, chess960=False, **options):
    analysis = Analysis()
    while not analysis.is_complete:
        analysis = analyse_slice(fen, moves, analysis, chess960=chess960, nodes=200, **options)
        analysis = pickle.loads(pickle.dumps(analysis))
    return review_of(fen, moves, analysis, chess960=chess960)


def test_the_move_that_allows_mate_is_a_blunder_and_lowers_its_side_s_accuracy():
    found = review(SCHOLARS_MATE)
    blunder, mate = found.moves[-2:]
    assert (blunder.cp, blunder.mate, blunder.judgement) == (None, 1, "blunder")
    assert blunder.best in ("g7g6", "d8e7", "d8f6", "g8h6")
    assert tuple(mate) == (None, 0, "h5f7", None)
    assert found.accuracy[0] > 80 > 60 > found.accuracy[1]
    assert found == review(SCHOLARS_MATE)


def test_scores_are_white_s_whoever_starts():
    hung, taken = review(["d8d5", "e4d5"], "3qk3/7p/8/8/4P3/8/7P/R3K3 b - - 0 1").moves
    assert (hung.judgement, taken.judgement, taken.best) == ("blunder", None, "e4d5")
    assert min(hung.cp, taken.cp) > 400
    assert review(["f2f3", "e7e5", "g2g4"]).moves[-1].mate == -1


def test_stalemating_a_won_game_is_a_blunder():
    found = review(["f1f7"], "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1")
    assert (tuple(found.moves[0]), found.accuracy[1]) == ((0, None, "f1f8", "blunder"), None)


def test_repeating_a_position_once_gives_no_lead_away():
    found = review(["d1d2", "g8h8", "d2d1", "h8g8", "d1d2"], "6k1/r4pp1/7p/8/8/7P/5PP1/3Q2K1 w - - 0 1")
    assert min(move.cp for move in found.moves) > 200


def test_a_third_occurrence_within_the_loser_s_reach_is_a_draw():
    moves = ["d1d2", "g8h8", "d2d1", "h8g8"] * 2
    found = review([*moves[:-1], "h6h5"], "6k1/r4pp1/7p/8/8/7P/5PP1/3Q2K1 w - - 0 1")
    assert (found.moves[-2].cp, found.moves[-2].judgement, found.moves[-1].best) == (0, "blunder", "h8g8")


def test_walking_into_a_draw_by_rule_is_a_blunder():
    (move,) = review(["d1d2"], "6k1/r4pp1/7p/8/8/7P/5PP1/3Q1QK1 w - - 99 80", is_drawn=True).moves
    assert (move.cp, move.judgement) == (0, "blunder")


def test_what_the_game_went_on_to_show_counts_for_the_moves_before():
    smothering = ["f7h6", "g8h8", "c4g8", "e8g8", "h6f7"]
    found = review(["a7a6", *smothering], "4r1k1/pp3Npp/8/8/2Q5/q7/5PPP/6K1 b - - 0 1")
    assert [move.mate for move in found.moves] == [3, 2, 2, 1, 1, 0]


def test_a_game_keeps_to_its_nodes():
    analysis = Analysis()
    while not analysis.is_complete:
        analysis = analyse_slice(STARTING_FEN, SCHOLARS_MATE[:-1], analysis, nodes=300)
    assert 300 < analysis.nodes <= 20 * 300  # a short game gets those of twenty positions


def test_chess960_castling_is_the_king_taking_its_rook():
    (move,) = review(["g1h1"], "4rkr1/4p1p1/8/8/8/8/8/6KR w K - 0 1", chess960=True).moves
    assert tuple(move) == (None, 0, "g1h1", None)


def test_a_game_without_moves_has_no_accuracy():
    assert tuple(review([])) == ("Arbiter", (None, None), ())


def test_a_loss_counts_for_less_in_a_game_that_is_won_anyway():
    losses = [
        winning_chances(before) - winning_chances(after)
        for before, after in ((0, -200), (60, -60), (30, -30), (1200, 800))
    ]
    assert list(map(judgement_of, losses)) == ["blunder", "mistake", "inaccuracy", None]
    assert accuracy_of([0, 0]) == 100 > accuracy_of([0, 0.1]) > accuracy_of([0, 2]) > 0


def test_another_engine_s_last_exact_score_of_its_best_line_counts(tmp_path):
    lines = ("score cp 10", "multipv 1 score mate -3", "multipv 2 score cp 5", "score cp 900 lowerbound")
    on_go = "; ".join(f"echo info depth 1 {line} pv a2a3" for line in lines)
    on_go += '; if tail -2 "$0.log" | grep -q moves; then echo bestmove a7a6; else echo bestmove a2a3; fi'
    found = review(["e2e4"], uci_engine=fake_engine(tmp_path / "fake", on_go))
    assert (found.engine, tuple(found.moves[0])) == ("Fake 1.0", (None, 3, "a2a3", None))


@pytest.mark.parametrize(
    "on_go", ["exit 1", "echo bestmove a2a3", "echo info score cp 1; echo bestmove a2a3"]
)
def test_our_engine_reviews_the_whole_game_if_the_other_fails(tmp_path, on_go):
    assert review(["e2e4"], uci_engine=fake_engine(tmp_path / "fake", on_go)) == review(["e2e4"])


@pytest.mark.system
def test_stockfish_reviews_a_game():
    stockfish = (
        shutil.which("stockfish") or shutil.which("/usr/games/stockfish") or pytest.skip("needs stockfish")
    )
    found = review(SCHOLARS_MATE, uci_engine=stockfish)
    assert found.engine.startswith("Stockfish")
    assert (found.moves[-2].mate, found.moves[-2].judgement) == (1, "blunder")


@pytest.fixture(params=["own", pytest.param("stockfish", marks=pytest.mark.system)])
def either_engine(request):
    if request.param == "own":
        return {}
    return {
        "uci_engine": shutil.which("stockfish")
        or shutil.which("/usr/games/stockfish")
        or pytest.skip("needs stockfish")
    }


@pytest.mark.parametrize(
    ("fen", "moves", "best"),
    [
        ("6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1", "h2h3 h7h6", "a1a8"),
        ("r5k1/5ppp/8/8/8/8/5PPP/6K1 b - - 0 1", "h7h6", "a8a1"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 0 1", "a1b1 h8g8 b1b8", "a1a8"),  # the mate only comes a move later
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "a1h1", "a1a6"),  # a mate in two that begins quietly
        ("8/4k3/8/8/8/3K4/4P3/8 w - - 0 1", "e2e4 e7e6", None),
        ("8/4p3/3k4/8/8/8/4K3/8 b - - 0 1", "e7e5", None),
    ],
)
def test_a_missed_mate_and_a_won_ending_that_is_drawn_are_judged(either_engine, fen, moves, best):
    found = review(moves.split(), fen, **either_engine)
    assert found.moves[0].judgement is not None
    assert found.moves[0].best == best or best is None
    assert min(accuracy for accuracy in found.accuracy if accuracy is not None) < 95


def test_allowing_mate_is_judged_in_a_game_that_is_lost_anyway(either_engine):
    (move,) = review(["g8h8"], "6k1/5pp1/6P1/8/8/8/1R3PPP/1R4K1 b - - 0 1", **either_engine).moves
    assert (move.mate, move.judgement is None) == (1, False)


def test_any_of_several_mates_is_best(either_engine):
    for mate in ("a1a8", "b1b8"):
        (move,) = review([mate], "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1", **either_engine).moves
        assert tuple(move) == (None, 0, mate, None)


def test_in_king_and_pawn_only_a_move_that_changes_the_result_is_judged(either_engine):
    found = review(["d3d4", "e7e6", "d4e4", "e6f6"], "8/4k3/8/8/8/3K4/4P3/8 w - - 0 1", **either_engine)
    assert [(move.cp > 900, move.judgement) for move in found.moves] == [(True, None)] * 4
    for move, judgement in (("e8e7", None), ("e8d8", "blunder")):
        (found,) = review([move], "4k3/8/4P3/4K3/8/8/8/8 b - - 0 1", **either_engine).moves
        assert (found.best, found.judgement) == ("e8e7", judgement)


def test_repeating_a_won_pawn_ending_into_a_draw_is_judged():
    moves = ["d3d4", "e7d7", "d4d3", "d7e7"] * 2
    found = review(moves, "8/4k3/8/8/8/3K4/4P3/8 w - - 0 1", is_drawn=True)
    assert [move.judgement for move in found.moves[-2:]] == ["blunder", None]


@pytest.mark.parametrize(
    ("before", "after", "judgement"),
    [
        (MATE - 1, 650, "blunder"),
        (MATE - 3, 900, "mistake"),
        (MATE - 1, 2_500, "inaccuracy"),
        (MATE - 1, MATE - 2, "inaccuracy"),
        (MATE - 3, MATE - 4, None),
        (MATE - 3, MATE - 12, "inaccuracy"),
        (MATE - 29, 2_500, None),
        (MATE - 1, MATE, None),
        (-2_500, 1 - MATE, "inaccuracy"),
        (-800, 5 - MATE, "mistake"),
        (12 - MATE, 1 - MATE, "inaccuracy"),
        (4 - MATE, 1 - MATE, None),
        (2 - MATE, 1 - MATE, None),
    ],
)
def test_a_near_mate_that_is_missed_or_allowed_is_judged_whatever_the_lead(before, after, judgement):
    assert judgement_of(loss_of(before, after)) == judgement
