import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import STARTING_FEN, Position
from rules.errors import InvalidFen
from tests.rules.helpers import play


@pytest.mark.parametrize(
    ("fen", "reason"),
    [
        ("", "2 to 6 fields"),
        ("4k3/8/8/8/8/8/8/4K3", "side to move is missing"),
        ("4k3/8/8/8/8/8/8/4K3 w e3", "castling right e"),
        ("8/" * 500, "at most 256 characters"),
        ("4k3/8/8/8/8/8/4K3 w - -", "8 ranks"),
        ("4k3/8/8/8/8/8/8/4K3R w - -", "rank 1 must have 8 squares"),
        ("4k3/8/8/8/8/8/8/4KS2 w - -", "'S' on rank 1"),
        ("8/8/8/8/8/8/8/4K3 w - -", "Black must have one king"),
        ("8/8/8/8/8/8/8/3kK3 w - -", "Black is in check"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", "more than 8 pawns"),
        ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w - -", "too many pieces"),
        ("4k3/8/8/8/8/8/PPPPPPPP/B1B1K3 w - -", "too many pieces"),
        ("4k3/8/8/8/8/8/8/r3K2r w - -", "a1 and h1 at once"),
        ("4k3/8/8/8/8/3n1n2/8/4K3 w - -", "d3 and f3 at once"),
        ("4k3/8/8/8/8/8/8/R4K1R w KQ -", "unless the variant is chess960"),
        ("4k3/8/8/8/8/8/4K3/R6R w K -", "king on its first rank"),
        ("4k3/8/8/8/8/8/8/4K2R w X -", "not a castling right"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", "skipped"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "rank 3 or 6"),
        ("4k3/8/8/3p4/8/8/8/r3K3 w - d6", "already in check"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "half-move clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 ²", "move number"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1000000", "move number"),
    ],
)
def test_a_refusal_gives_the_reason(fen, reason):
    with pytest.raises(InvalidFen, match=reason):
        Position.from_fen(fen)


@pytest.mark.parametrize(
    "fen",
    [
        "  " + STARTING_FEN.replace(" ", " \t\u00a0") + "\r\n",
        STARTING_FEN.replace("KQkq", "qkQK"),
        STARTING_FEN.replace("KQkq", "HAha"),
        STARTING_FEN.replace("-", "–"),
        STARTING_FEN.replace(" w ", " W "),
        STARTING_FEN.removesuffix(" 1"),
        STARTING_FEN.removesuffix(" - 0 1"),
        STARTING_FEN.replace(" - ", " "),
        STARTING_FEN.replace(" w ", "/ White "),
        STARTING_FEN.replace(" 0 1", ' bm e4; id "start";'),
        *(STARTING_FEN.replace(" ", space) for space in ("_", "+", "%20", "\u200b ", "\u3000")),
        *(STARTING_FEN.replace("/", slash) for slash in ("/ ", " / ", "/\n", "/\u200b", "\u00ad/", "%2F")),
        *(wrapping.format(STARTING_FEN) for wrapping in ("\ufeff{}", "“{}”", '[FEN "{}"]', "FEN: {}.")),
    ],
)
def test_loose_spellings_give_the_same_position(fen):
    assert Position.from_fen(fen) == Position.from_fen(STARTING_FEN)


@pytest.mark.parametrize(
    ("short", "whole"),
    [
        ("b", "b - - 0 1"),
        ("w K", "w K - 0 1"),
        ("b 3 40", "b - - 3 40"),
        ("w - - hmvc 7; fmvn 9;", "w - - 7 9"),
    ],
)
def test_fields_that_are_left_out_grant_nothing(short, whole):
    assert Position.from_fen(f"4k3/8/8/8/8/8/8/4K2R {short}").fen() == f"4k3/8/8/8/8/8/8/4K2R {whole}"


@pytest.mark.parametrize(("read", "written"), [("HAh", "KQk"), ("KQk", "KQk"), ("Gg", "Gg"), ("GQ", "GQ")])
def test_chess960_castling_is_written_as_x_fen(read, written):
    fen = "2k3rr/8/8/8/8/8/8/R1K3RR w {} - 0 1"
    assert Position.from_fen(fen.format(read), chess960=True).fen() == fen.format(written)


def test_two_rights_on_one_side_are_refused():
    with pytest.raises(InvalidFen, match="two castling rights"):
        Position.from_fen("2k5/8/8/8/8/8/8/R1K3RR w GH -", chess960=True)


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/8/2k5/3Pp3/8/8/4K3 b - d3 0 1",  # the pawn gives check
        "8/8/8/8/k2Pp3/8/8/3BK3 b - - 0 1",
        "8/8/7k/8/3Pp3/8/8/2B1K3 b - d3 0 1",  # the pawn uncovers a check
    ],
)
def test_checks_that_a_double_step_can_give_are_accepted(fen):
    assert Position.from_fen(fen).checkers()


def test_counters_at_their_bound_can_be_read_again():
    fen = play("Kd8", "4k3/8/8/8/8/8/8/R3K3 b - - 999999 999999").fen()
    assert Position.from_fen(fen).fen() == fen


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([STARTING_FEN, "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 2", "4k3/8/8/8/8/8/8/4K3 b - -"]),
    st.lists(st.tuples(st.integers(0, 60), st.sampled_from(["", *"KkPpRrHab1368/ -"]) | st.text(max_size=2))),
    st.booleans(),
)
def test_a_damaged_fen_is_refused_or_playable(fen, edits, chess960):
    for at, text in edits[:3]:
        fen = fen[:at] + text + fen[at + 1 :]
    try:
        position = Position.from_fen(fen, chess960)
    except InvalidFen as refusal:
        assert len(str(refusal).encode()) < 400
        return
    for uci in position.legal_uci()[::5]:
        after = position.after(position.parse_move(uci))
        assert Position.from_fen(after.fen(), chess960).fen() == after.fen()


@pytest.mark.parametrize(
    "typed",
    [
        "https://example.org/analysis/4k3/8/8/8/8/8/8/4K2R_w_K_-_3_9?color=white",
        "https://example.org/board?fen=4k3%2F8%2F8%2F8%2F8%2F8%2F8%2F4K2R+w+K+-+3+9&flip=1",
        "position fen 4k3/8/8/8/8/8/8/4K2R w K - 3 9",
        "«4k3/8/8/8/8/8/8/4K2R w K - 3 9»,",
        "4k3/8/8/8/8/8/8/4K2R w\ufe0f K - \uff13 \uff19;",
    ],
)
def test_what_surrounds_a_copied_fen_is_ignored(typed):
    assert Position.from_fen(typed).fen() == "4k3/8/8/8/8/8/8/4K2R w K - 3 9"
