"""The manual is true to the product. CI also runs the README's game on installed copies of Arbiter."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import get_args

import pytest

from games.due import Kind
from tests.support.operating import run
from tests.support.processes import ADMIN_KEY, ARBITER, Arbiter

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = [*MANUAL, ROOT / "CHANGELOG.md", ROOT / "SECURITY.md", *sorted(ROOT.glob("clients/*/README.md"))]


def output_of_script(page, server):
    script = re.search(r"```sh\n(api=.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]
    script = script.replace("http://127.0.0.1:8080", server.url)
    return subprocess.run(["sh", "-ec", script], capture_output=True, text=True, check=True).stdout


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_game_with_curl_ends_in_mate(start, tmp_path):
    arbiter = start(
        Arbiter(tmp_path, rate_limits=True, program=os.environ.get("ARBITER_TEST_PROGRAM", ARBITER))
    )
    printed = output_of_script("README.md", arbiter)
    assert '"reason":"checkmate"' in printed
    assert '[Result "0-1"]' in printed


@pytest.mark.system
def test_the_organisers_commands_start_a_tournament(start, tmp_path):
    printed = output_of_script("docs/tournaments.md", start(Arbiter(tmp_path, rate_limits=True)))
    assert '"status":"running"' in printed and '"about:blank"' not in printed


@pytest.mark.system
def test_the_page_on_children_hides_a_pupil(start, tmp_path):
    serving, filling = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/children.md").read_text(), re.DOTALL)
    options = serving.partition("arbiter serve")[2].split()
    arbiter = start(Arbiter(tmp_path, None, "--admin-key", ADMIN_KEY, *options))
    script = f"""ARBITER_ADMIN_KEY={ADMIN_KEY}
        {filling.replace("http://127.0.0.1:8080", arbiter.url)}
        admin PUT players/outsider '{{}}'; admin POST players/outsider/tokens '{{}}'"""
    printed = subprocess.run(["sh", "-ec", script], capture_output=True, text=True, check=True).stdout

    def status_for(token):
        asking = ["curl", "-so/dev/null", "-w%{http_code}", f"-HAuthorization: Bearer {token}"]
        return subprocess.check_output([*asking, f"{arbiter.url}/v1/players/pupil-2"], text=True)

    assert list(map(status_for, re.findall(r'"token":"(.+?)"', printed))) == ["200", "404"]


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), (path, anchor)


def test_every_kind_of_due_work_has_its_role_in_the_manual():
    manual = (ROOT / "docs" / "monitoring.md").read_text()
    table = manual.partition("| Role | Kinds |")[2].partition("\n\n")[0]
    assert set(re.findall(r"`(\w+)`", table)) == set(get_args(Kind))


def test_every_option_that_the_manual_names_exists():
    commands = (["serve"], ["prune"], ["restore"], ["status"], ["archive"], ["token"], ["bench"], ["pgn"])
    helped = b"".join(run(*words, "--help", env={"COLUMNS": "200"}).stdout for words in commands).decode()
    named = {option for page in MANUAL for option in re.findall(r"`(--[a-z-]+)", page.read_text())}
    assert "--hold-format" in named and {option for option in named if option not in helped} == set()
    assert "--redis-url there is no default" in " ".join(helped.replace("│", "").split())


def test_the_admins_commands_run_as_they_are_written(start, tmp_path):
    server = start(Arbiter(tmp_path))
    block = re.search(r"```sh\n(arbiter admin .*?)```", (ROOT / "docs/admin.md").read_text(), re.DOTALL)[1]
    done = [run(*shlex.split(line)[1:], "--data-dir", server.data_dir) for line in block.splitlines()]
    assert [one.stderr for one in done if one.returncode] == []
    assert b'[White "Player one"]' in b"".join(one.stdout for one in done)


def test_the_manual_stays_short():
    assert sum(len(page.read_text().split()) for page in MANUAL) <= 30_000
