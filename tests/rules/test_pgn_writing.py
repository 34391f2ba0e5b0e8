import io
import os
import shutil
import subprocess
from random import Random

import chess.pgn
import pytest

from rules import STARTING_FEN, Position, chess960_fen
from rules.pgn import Note, read_games, write_game, write_tidy

AWKWARD_NAME = 'Zoë "]\\\n[Result "1-0"]\x00'


def random_game(seed):
    random = Random(seed)
    fen = [STARTING_FEN, chess960_fen(seed * 37), "r3k2r/1P6/8/8/8/8/6p1/R3K2R b KQkq - 3 17"][seed % 3]
    start = position = Position.from_fen(fen, chess960=seed % 3 == 1)
    moves = []
    while len(moves) < 10 * seed and not position.ending():
        moves.append(position.parse_move(random.choice(position.legal_uci())))
        position = position.after(moves[-1])
    result = {None: "*", "checkmate": ["0-1", "1-0"][position.turn]}.get(position.ending(), "1/2-1/2")
    clocks_ms = [random.randrange(10_800_000) for _ in moves] if seed % 2 else None
    return write_game({"White": AWKWARD_NAME, "Result": result}, start, moves, clocks_ms), position, clocks_ms


def test_the_export_is_exactly_the_standard_form():
    start = Position.from_fen("4k3/8/8/8/8/8/8/R3K3 b Q - 0 9")
    first = start.parse_move("Kd8")
    moves = [first, start.after(first).parse_move("O-O-O")]
    tags = {"TimeControl": "180+2", "Result": "1-0", "Black": 'A "B"', "Site": ""}
    assert write_game(tags, start, moves, [3_723_000, 40]) == (
        '[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "?"]\n[Black "A \\"B\\""]\n'
        '[Result "1-0"]\n[FEN "4k3/8/8/8/8/8/8/R3K3 b Q - 0 9"]\n[SetUp "1"]\n[TimeControl "180+2"]\n\n'
        "9... Kd8 {[%clk 1:02:03]} 10. O-O-O+ {[%clk 0:00:00.04]} 1-0\n\n"
    )


def test_notes_become_glyphs_evaluations_and_variations():
    start = position = Position.from_fen(STARTING_FEN)
    moves = []
    for text in ("f3", "e5", "g4", "Qh4"):
        moves.append(position.parse_move(text))
        position = position.after(moves[-1])
    notes = [
        Note(-55, nag=6, remark="Weak.", better=start.parse_move("e4")),
        Note(0),
        Note(mate=-1),
        Note(mate=0),
    ]
    pgn = write_game({"Result": "0-1"}, start, moves, [1_000], notes)
    assert " ".join(pgn.split("\n\n")[1].split()) == (
        "1. f3 $6 {[%eval -0.55] [%clk 0:00:01] Weak.} ( 1. e4 ) 1... e5 {[%eval 0.00]} 2. g4 {[%eval #-1]} "
        "2... Qh4# 0-1"
    )
    oracle = chess.pgn.read_game(io.StringIO(pgn))
    assert [str(node.eval().white()) for node in list(oracle.mainline())[:3]] == ["-55", "0", "#-1"]
    assert write_tidy(next(read_games([pgn.encode()]))) == pgn


def test_we_and_python_chess_read_the_export():
    games = [random_game(seed) for seed in range(12)]
    text = "".join(pgn for pgn, _, _ in games)
    assert max(len(line) for line in text.splitlines() if not line.startswith("[")) < 80
    file = io.StringIO(text)
    for (pgn, end, clocks_ms), ours in zip(games, read_games([text.encode()]), strict=True):
        oracle = chess.pgn.read_game(file)
        assert (oracle.errors, oracle.end().board().fen()) == ([], end.fen())
        if clocks_ms:
            assert [round(node.clock() * 1000) for node in oracle.mainline()] == clocks_ms
        assert (ours.end, ours.tags["White"]) == (end, 'Zoë "]\\ [Result "1-0"] ')
        assert write_tidy(ours) == pgn


def lost_by_both(plies):
    """After six plies White could castle, and after nine Black could."""
    start = position = Position.from_fen(STARTING_FEN)
    moves = []
    for san in ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "O-O", "Nf6", "d3"][:plies]:
        moves.append(position.parse_move(san))
        position = position.after(moves[-1])
    return write_game({"Result": "0-0"}, start, moves)


@pytest.mark.parametrize("plies", [0, 6, 7, 9])
def test_a_loss_for_both_is_never_read_as_castling(plies):
    pgn = lost_by_both(plies)
    (ours,), oracle = read_games([pgn.encode()]), chess.pgn.read_game(io.StringIO(pgn))
    assert (ours.error, ours.warnings, ours.tags["Result"], len(ours.moves)) == (None, [], "0-0", plies)
    assert (oracle.errors, oracle.headers["Result"], oracle.end().ply()) == ([], "0-0", plies)


@pytest.mark.system
def test_pgn_extract_reads_the_export_without_complaint():
    program = shutil.which("pgn-extract", path=os.environ["PATH"] + ":/usr/games")
    if program is None:
        pytest.skip("needs pgn-extract")
    text = "".join(random_game(seed)[0] for seed in range(24)) + "".join(map(lost_by_both, (0, 6, 9)))
    run = subprocess.run([program, "-s"], input=text.encode(), capture_output=True, check=True, timeout=60)
    assert run.stderr == b""
    assert run.stdout.count(b"[Event ") == 27
    assert run.stdout.count(b'[Result "0-0"]') == 3


def test_tidying_keeps_every_annotation():
    loose = '[Result "+/-"][By "A"][By "B"] {Start} 1.e4!? (1.d4 $1 ♞f6 (d5)) e5 ;a } b\nnf3+- {End}'
    (game,) = read_games([loose.encode()])
    header, moves = write_tidy(game).split("\n\n", 1)
    assert header.endswith('[Result "*"]\n[By "A; B"]\n[OriginalResult "+/-"]')
    assert (
        moves == "{Start} 1. e4 $5 ( 1. d4 $1 1... Nf6 ( 1... d5 ) ) 1... e5 ; a } b\n2. Nf3 $18 {End} *\n\n"
    )
