"""`arbiter conform` catches a planted fault for each rule that it claims to check."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from services.conform.rules import TITLES, Rule
from tests.clients.packages import CLIENTS, WITH_PYTHON_CLIENT, conform
from tests.support.processes import ARBITER, wait_until

pytestmark = pytest.mark.system
PLANTED = Path(__file__).with_name("planted.py")


def kit(*arguments):
    return subprocess.run(
        [ARBITER, "conform", *map(str, arguments)], capture_output=True, text=True, env=WITH_PYTHON_CLIENT
    )


@pytest.mark.parametrize("rule", Rule, ids=lambda rule: f"{rule}-{rule.name}")
def test_a_planted_fault_is_blamed_on_its_own_rule_and_no_other(rule, tmp_path):
    status, verdicts = conform(
        tmp_path, "--rule", rule, "--", sys.executable, PLANTED, rule, env=WITH_PYTHON_CLIENT
    )
    assert (status, {verdict["broken_rule"] for verdict in verdicts} - {None}) == (1, {rule}), verdicts


def test_the_report_names_the_rule_and_the_clock_that_was_lost():
    rule = Rule.LEAVE_WITHOUT_ANSWER
    report = kit("--rule", rule, "--", sys.executable, PLANTED, rule).stdout
    pattern = r"^BROKEN +A dead link, as the client moves +([\d.]+) s of clock\n +(.+)\n +(.+)"
    lost_s, named, deed = re.search(pattern, report, re.MULTILINE).groups()
    assert float(lost_s) >= 6  # The fault is a wait of 6 s.
    assert named == f"Rule 7: {TITLES[rule]}."
    assert "after a move that got no answer" in deed and report.endswith("\nRules broken: 7.\n")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "name the client's command"),
        (["--rule", "2", "--", "true"], "and not 2"),
        (["--", "./no-such-client"], "cannot run ./no-such-client"),
        (
            ["--", "sh", "-c", 'echo "bad token $1"; exit 3'],
            "exited with status 3. It printed: bad token TOKEN",
        ),
    ],
)
def test_a_run_that_cannot_begin_says_why(arguments, complaint):
    done = kit(*arguments)
    assert done.returncode == 1 and complaint in done.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_no_process_and_no_file(number, tmp_path):
    command = [ARBITER, "conform", "--", sys.executable, CLIENTS / "python/examples/bot.py"]
    env = WITH_PYTHON_CLIENT | {"TMPDIR": str(tmp_path)}
    # A job in a shell's background inherits an ignored SIGINT, and a user's terminal does not.
    options = {"env": env, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    ) as run:
        assert run.stdout.readline().startswith("ok")
        children = subprocess.check_output(["pgrep", "-P", str(run.pid)], text=True).split()
        run.send_signal(number)
        assert "Traceback" not in run.communicate()[1]
    assert (len(children), run.returncode) == (3, 128 + number)  # They are Redis, the server and the client.
    wait_until(lambda: not any(Path("/proc", pid).exists() for pid in children), "the children to end")
    assert list(tmp_path.iterdir()) == []
