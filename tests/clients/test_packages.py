"""Each package installs by itself, passes the transcripts and the kit, and its README's example plays a game.

The kit times its client, so CI runs this file and `test_kit.py` apart from the other system tests.
"""

import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from services.conform.scenes import SCENES
from tests.clients.packages import ROOT, conform, copy_of, first_example, run
from tests.clients.real_games import real_games
from tests.clients.transcripts import FOLDER, TRANSCRIPTS, WRONG_TRANSCRIPT
from tests.support.programs import program

pytestmark = [pytest.mark.system, pytest.mark.timeout(400)]


@pytest.fixture
def transcripts(tmp_path):
    """Lays the transcripts where a package's copy looks for them, with real games. Returns how many there are."""
    games = real_games()
    (shutil.copytree(FOLDER, tmp_path / "transcripts") / "real.json").write_text(json.dumps(games))
    return len(TRANSCRIPTS) + len(games)


def assert_a_wrong_transcript_fails(package, *command):
    (package.parent / "transcripts" / "wrong.json").write_text(json.dumps([WRONG_TRANSCRIPT]))
    done = subprocess.run(command, cwd=package, capture_output=True, text=True)
    assert done.returncode == 1 and "sockets was" in done.stdout


def assert_they_play_each_other(folder, *commands):
    with ThreadPoolExecutor() as threads:
        one, other = threads.map(lambda command: run(folder, *command).splitlines(), commands)
    assert one[-1] == other[-1] and one[-1].split()[0] in ("1-0", "0-1", "1/2-1/2")
    assert "aborted" not in one[-1] and "timeout" not in one[-1]


def assert_it_conforms(package, *command):
    status, verdicts = conform(package, "--", *command)
    assert [verdict for verdict in verdicts if verdict["broken_rule"]] == []
    assert (status, len(verdicts)) == (0, len(SCENES))


def test_typescript(tmp_path, transcripts, own_server):
    program("npm")
    package, app, url = copy_of("typescript", tmp_path), tmp_path / "app", own_server().url
    run(package, "npm", "install")
    run(package, "npm", "run", "build")
    assert f"# pass {transcripts}\n" in run(
        package, "node", "--test", "--test-reporter=tap", "test/transcripts.test.js"
    )
    assert_a_wrong_transcript_fails(package, "npm", "test")

    app.mkdir()
    (app / "package.json").write_text('{"type": "module"}')
    run(app, "npm", "install", "--install-links", package)
    for name, folder in (("ours", package), ("front", ROOT)):
        (app / f"{name}.ts").write_text(first_example(folder / "README.md", "js", url))
    strict = ("--strict", "--module", "nodenext", "--target", "es2022")
    run(app, package / "node_modules/.bin/tsc", *strict, "ours.ts", "front.ts")
    assert_they_play_each_other(app, ["node", "ours.js"], ["node", "front.js"])
    assert_it_conforms(package, "node", "examples/bot.mjs")


def test_python(tmp_path, own_server):
    package, python = copy_of("python", tmp_path), tmp_path / "venv/bin/python"
    run(tmp_path, sys.executable, "-m", "venv", "venv")
    run(package, python, "-m", "pip", "install", "-c", ROOT / "constraints.txt", ".")
    installed = run(tmp_path, python, "-I", "-m", "pip", "list", "--format=freeze").lower()
    assert "arbiter-client==" in installed and "arbiter-chess" not in installed and "redis" not in installed

    (tmp_path / "example.py").write_text(first_example(package / "README.md", "python", own_server().url))
    run(
        tmp_path,
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        "--python-executable",
        python,
        "example.py",
        package / "examples",
    )
    assert_they_play_each_other(tmp_path, *[[python, "-I", "example.py"]] * 2)
    assert_it_conforms(package, python, "-I", "examples/bot.py")


def test_dart(tmp_path, transcripts, own_server):
    program("dart")
    package = copy_of("dart", tmp_path)
    run(package, "dart", "pub", "get", "--offline")
    run(package, "dart", "format", "--output=none", "--set-exit-if-changed", ".")
    (package / "example/readme.dart").write_text(
        first_example(package / "README.md", "dart", own_server().url)
    )
    run(package, "dart", "analyze", "--fatal-infos")
    assert run(package, "dart", "run", "test/transcripts.dart") == f"{transcripts} passed\n"
    assert_a_wrong_transcript_fails(package, "dart", "run", "test/transcripts.dart")
    assert_they_play_each_other(package, *[["dart", "run", "example/readme.dart"]] * 2)
    assert_it_conforms(package, "dart", "run", "example/bot.dart")
