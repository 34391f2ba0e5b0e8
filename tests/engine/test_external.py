import contextlib
import os
import select
import shlex
import shutil
import subprocess
import sys

import chess
import pytest

from engine import external
from engine.external import check_engine
from engine.levels import LEVELS
from rules import chess960_fen
from tests.engine.support import move_of

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
OURS = "a1a8"


def fake_engine(path, on_go="echo bestmove e1e2", at_start=""):
    """A shell script that speaks UCI, and keeps what it hears in a `.log` beside it."""
    path.write_text(f"""#!/bin/sh
{at_start}
while read -r line; do
  echo "$line" >> "$0.log"
  case "$line" in
    uci) printf 'Hello\\r\\nid name Fake 1.0\\r\\nuciok\\r\\n';;
    isready) echo readyok;;
    go*) {on_go};;
  esac
done
""")
    path.chmod(0o755)
    return str(path)


def test_an_engine_is_named_by_a_path_with_spaces_or_by_a_command(tmp_path):
    path = fake_engine(tmp_path / "Bob's engine")
    assert check_engine(path) == "Fake 1.0"
    assert check_engine(f"sh {shlex.quote(path)} --quiet") == "Fake 1.0"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("{folder}/absent", "No such file"),
        ("{folder}", "Permission denied"),
        ("true", "it exited"),
        ("", "neither a path nor a command"),
        ("'unclosed", "neither a path nor a command"),
    ],
)
def test_what_is_no_engine_is_refused_in_one_line(tmp_path, command, cause):
    with pytest.raises(ValueError, match=rf"^cannot use .* as a UCI engine: .*{cause}.*$"):
        check_engine(command.format(folder=tmp_path))


@pytest.mark.parametrize("command", ["cat", "yes", "cat /dev/zero"])
def test_a_program_that_never_says_uciok_is_not_waited_for(monkeypatch, command):
    monkeypatch.setattr(external, "START_UP_S", 0.1)
    with pytest.raises(ValueError, match="did not answer in time"):
        check_engine(command)


@pytest.mark.parametrize(("level", "expected"), [(8, OURS), (9, "e1e2"), (10, "e1e2")])
def test_only_the_grandmasters_use_the_operators_engine(tmp_path, level, expected):
    assert move_of(level, MATE_IN_ONE, uci_engine=fake_engine(tmp_path / "fake")) == expected


def test_the_engine_is_told_the_variant_the_history_and_its_limits(tmp_path):
    command = fake_engine(tmp_path / "fake", "echo bestmove e8h8 ponder a2a3")
    fen = "4k2r/8/8/8/8/8/P7/4K2R w Kk - 0 1"
    assert move_of(9, fen, ["a2a4"], chess960=True, uci_engine=command) == "e8h8"
    heard = (tmp_path / "fake.log").read_text().splitlines()
    assert "setoption name UCI_Chess960 value true" in heard
    assert heard[-2] == f"position fen {fen} moves a2a4"
    assert heard[-1].startswith(f"go nodes {LEVELS[8].nodes} movetime ")


@pytest.mark.parametrize(
    "on_go", ["exit 1", "echo bestmove a1b2", "echo 'bestmove (none)'", "echo bestmove", ":"]
)
def test_ours_plays_when_the_other_crashes_cheats_or_hangs(tmp_path, caplog, on_go):
    command = fake_engine(tmp_path / "fake", on_go)
    assert move_of(9, MATE_IN_ONE, uci_engine=command, remaining_ms=25_000) == OURS
    assert "the UCI engine failed" in caplog.text


def test_no_engine_is_started_in_a_time_scramble(tmp_path):
    assert move_of(9, MATE_IN_ONE, uci_engine=fake_engine(tmp_path / "fake"), remaining_ms=2_000) == OURS
    assert not (tmp_path / "fake.log").exists()


@contextlib.contextmanager
def lifeline(path):
    """A named pipe. Reading it gives b"" once every process that opened it for writing has gone."""
    os.mkfifo(path)
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    try:
        yield lambda: os.read(descriptor, 100) if select.select([descriptor], [], [], 30)[0] else None
    finally:
        os.close(descriptor)


def test_what_an_engine_has_started_ends_with_it(tmp_path):
    with lifeline(tmp_path / "alive") as read:
        check_engine(fake_engine(tmp_path / "fake", at_start=f"exec 3> {tmp_path}/alive; sleep 60 &"))
        assert read() == b""


def test_an_engine_that_ignores_its_input_ends_when_its_parent_is_killed(tmp_path):
    command = fake_engine(tmp_path / "fake", at_start=f"exec 3> {tmp_path}/alive; echo up >&3; sleep 60")
    program = "import sys; from engine.external import check_engine; check_engine(sys.argv[1])"
    with (
        lifeline(tmp_path / "alive") as read,
        subprocess.Popen([sys.executable, "-c", program, command]) as parent,
    ):
        assert read() == b"up\n"
        parent.kill()
        assert read() == b""


@pytest.mark.system
@pytest.mark.parametrize("level", [9, 10])
def test_stockfish_plays_the_grandmasters_moves(caplog, level):
    stockfish = (
        shutil.which("stockfish") or shutil.which("/usr/games/stockfish") or pytest.skip("needs stockfish")
    )
    assert check_engine(stockfish).startswith("Stockfish")
    assert move_of(level, MATE_IN_ONE, uci_engine=stockfish) == OURS
    fen = chess960_fen(300)
    move = move_of(level, fen, ["e2e4"], chess960=True, uci_engine=stockfish)
    board = chess.Board(fen, chess960=True)
    board.push_uci("e2e4")
    assert chess.Move.from_uci(move) in board.legal_moves
    assert not caplog.records
