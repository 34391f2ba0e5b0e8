import gzip
import tracemalloc
from itertools import repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import chess960_fen
from rules.pgn import read_games, write_tidy
from tests.support.data import shared_file

TIDY = """[Event "Café"]
[White "Müller"]
[Result "1/2-1/2"]

1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1/2-1/2

[Event "Second"]
[Result "0-1"]

1. f3 e5 2. g4 Qh4# 0-1
"""
GOOD = '\n\n[Event "Good"]\n\n1. d4 {fine} d5 *\n'


def read(data):
    return list(read_games([data if isinstance(data, bytes) else data.encode()]))


def facts(games):
    return [(game.tags, game.moves, game.result, game.error) for game in games]


def sans(game):
    return " ".join(san for _, san in game.moves)


def test_a_tidy_file_gives_its_games():
    first, second = read(TIDY)
    assert (first.tags["White"], first.result, first.moves[-1]) == ("Müller", "1/2-1/2", ("e1g1", "O-O"))
    assert (second.number, second.error, second.end.ending()) == (2, None, "checkmate")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_line_end_and_chunking_reads_alike(encoding, line_end):
    data = TIDY.replace("\n", line_end).encode(encoding)
    assert facts(read(data)) == facts(read_games(bytes([byte]) for byte in data)) == facts(read(TIDY))


@pytest.mark.parametrize(
    ("tidy", "loose"),
    [
        ("\n", "\n\n\n"),
        ("\n\n", "\n"),
        ("\n", " "),
        ("\n", " \t\n  "),
        (". ", "."),
        (". ", " "),
        (". ", ".\u00a0"),
        (" e5", " 1... e5"),
        (" e5", " 1. … e5"),
        (" e5", ", e5"),
        (" e5", "{a (b [c} e5"),
        (" e5", " ; rest { of line\ne5"),
        (" e5", "\n% escaped (\ne5"),
        (" e5", ' {quoting\n[Event "x"]\n} e5'),
        (" e5", " [%clk 0:01:00] e5"),
        (" e5", "!? $14 +- e5±"),
        (" e5", " (1. d4 d5 (1... -- 2. Sf3) 1-0) e5"),
        ("Nf3", "♘f3"),
        ("Nf3", "nf3"),
        ("Nf3", "g1f3"),
        ("4. O-O", "4.0-0"),
        ("O-O 1/2-1/2", "O-O ½–½"),
        ("O-O 1/2-1/2", "O-O"),
        ("# 0-1", "# 0 - 1 {White is mated} 0-1."),
        ("# 0-1", "# *\n\x1a"),
        ('[Event "Second"]', '\ufeff[ event  "Second" ]'),
        ('"Second"', "“Second”"),
        ('[Event "Café"]', '% exported\n; by a program\n{today}\n[Event "Café"]'),
    ],
)
def test_loose_spelling_reads_as_the_tidy_file(tidy, loose):
    assert tidy in TIDY
    assert facts(read(TIDY.replace(tidy, loose))) == facts(read(TIDY))


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (r"a \"b\" \\", 'a "b" \\'),
        ('a "b"', 'a "b"'),
        ("a \\", "a \\"),
        ("a ] [b", "a ] [b"),
        (r"C:\x", r"C:\x"),
    ],
)
def test_tag_values_keep_their_text(written, value):
    assert read(f'[Event "{written}"]\n[Site "x"]\n*')[0].tags == {"Event": value, "Site": "x"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. e4 e5\n2. Ke3 *", "line 2, move 2.: 'Ke3' is illegal"),
        ("1. Sf3 *", "move 1.: 'Sf3': S is not an English piece letter (it is German for a knight)"),
        ("1. e4 e5 2. d4 d6 3. Dxe5 *", "for a queen"),
        ("1. N f3 *", "'N' is not a move"),
        ("1. e4 -- *", "move 1...: '--' is a null move"),
        ("1. e4 2. e5 *", "Black's move is missing"),
        ("23. Nf3 *", "no FEN tag"),
        ("1. e4 {never closed", "never closed"),
        ("1. e4 (1. d4 *", "never closed"),
        ("1. e4 ) *", "closes no variation"),
        ('[Result "1-0"] 1. e4 0-1', "the Result tag says 1-0"),
        ('[Variant "Atomic"] 1. e4 *', "'Atomic'"),
        ('[FEN "8/8/8/8/8/8/8/8 w - -"] *', "the FEN tag is wrong: White must have one king"),
        ('[Event "A]\n[Site "B"]\n1. e4 *', "is not a tag"),
        ("Sf3 Sf6", "German"),
        ("(" * 5000, "nested"),
        ("x" * 200_000, "runs on"),
        ("{" * 200_000, "no closing }"),
        ('[A "1"]' * 5000 + "*", "500 tags"),
        ("{" + ("x" * 60_000 + "}{") * 40 + "} *", "characters"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_game_names_its_fault_and_spoils_no_other(text, cause):
    bad, good = read(text + GOOD)
    assert bad.error.startswith("game 1, line ")
    assert cause in bad.error
    assert (good.error, good.tags, sans(good)) == (None, {"Event": "Good"}, "d4 d5")


def test_a_bad_game_keeps_the_moves_before_its_fault():
    (game,) = read("1. e4 e5 2. Ke3 Nc6 1-0")
    assert (sans(game), game.end.move_number(), game.result) == ("e4 e5", 2, "1-0")


def test_prose_around_the_games_is_skipped_with_a_warning():
    games = read(f"My 2 best games (so far)\n\n{TIDY}\nSent from my phone")
    assert facts(games) == facts(read(TIDY))
    assert [(game.number, *game.warnings) for game in games] == [
        (1, "line 1: text outside any game is skipped, from 'My' on"),
        (2, "line 14: text outside any game is skipped, from 'Sent' on"),
    ]


def test_prose_alone_is_an_error():
    (game,) = read("Not chess at all")
    assert "'Not' is not a move" in game.error


def test_a_compressed_file_is_named_as_such():
    assert "gzip" in read(gzip.compress(TIDY.encode(), mtime=1_700_000_000))[0].error


@pytest.mark.parametrize("text", ["", "\n\n", "\ufeff", "; nothing here"])
def test_a_file_without_games_gives_none(text):
    assert read(text) == []


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("1. e4 e5 1-0 1. d4 0-1", ["e4 e5", "d4"]),
        ("1. e4 e5\n\n1. d4", ["e4 e5", "d4"]),
        ("1. e4\n\n1... e5\n\n2. d4", ["e4 e5 d4"]),
        ('[Event "A"]\n[Event "B"]\n1. e4', ["", "e4"]),
    ],
)
def test_games_are_told_apart_without_tags_or_results(text, games):
    assert [sans(game) for game in read(text)] == games


def test_a_game_goes_on_past_a_repetition():
    (game,) = read("Nf3 Nf6 Ng1 Ng8 " * 50 + "e4 *")
    assert (game.error, len(game.moves)) == (None, 201)


@pytest.mark.parametrize("variant", ['[Variant "Chess960"]', '[Variant "Fischerandom"]', ""])
def test_chess960_is_known_by_its_tag_or_its_castling(variant):
    (game,) = read(
        f'{variant}[FEN "{chess960_fen(3)}"] 1. O-O-O *'.replace("bqnnrkrb", "bq2rkrb").replace("NN", "2")
    )
    assert (game.error, game.moves) == (None, [("f1e1", "O-O-O")])


def test_a_fault_in_a_variation_is_a_warning():
    (game,) = read("1. e4 (1. Ke2 e5) e5 *")
    assert (game.error, sans(game)) == (None, "e4 e5")
    assert "move 1. of a variation: 'Ke2' is illegal" in game.warnings[0]
    assert "( 1. Ke2 e5 )" in write_tidy(game)


def test_memory_does_not_grow_with_the_file():
    chunk = b'[Event "A"] {' + b"x" * 30_000 + b"} *" + b" " * 100_000
    tracemalloc.start()
    try:
        games = sum(game.error is None for game in read_games(repeat(chunk, 100)))
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert games == 100
    assert peak_bytes < 1_500_000


def test_files_that_real_programs_wrote_are_read():
    paths = [path for path in shared_file("pgn").glob("*.pgn") if path.name != "online-games.pgn"]
    games = {path.stem: read(path.read_bytes()) for path in paths}
    assert all(games.values())
    bad = {name for name in games if any(game.error for game in games[name])}
    assert bad == {"chess-library_black2move", "python-chess_anastasian-lewis"}


PIECES = [*'[]{}();%"\\*$.\n', "\n\n", "1.", "e4", "e5", "Nf3", "1-0", "!?", "$1", '[A "b"]', '[Result "?"]']


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([f"{piece} ".encode() for piece in PIECES]) | st.binary(max_size=3)))
def test_any_bytes_give_errors_or_games_that_can_be_written_and_read_again(pieces):
    for game in read_games(pieces):
        if game.error is None:
            (again,) = read(write_tidy(game))
            assert (again.error, again.moves, again.result) == (None, game.moves, game.result)
