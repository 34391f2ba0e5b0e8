"""The transcripts are true to the server, and the Python client passes them. `test_packages.py` has the others."""

import re
from typing import get_args

import pytest

from games.event_types import Event
from services.conform.rules import TITLES
from services.conform.scenes import SCENES
from tests.clients.packages import ROOT
from tests.clients.real_games import real_games
from tests.clients.transcripts import TRANSCRIPTS, WRONG_TRANSCRIPT, expanded, play
from tests.support.schemas import mismatch_in

GUIDE = (ROOT / "docs" / "mobile-client.md").read_text()
RULES = {int(number): title for number, title in re.findall(r"^(\d+)\. \*\*(.+?)\.\*\*", GUIDE, re.MULTILINE)}


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda transcript: transcript["about"])
async def test_the_python_client_passes(transcript):
    await play(transcript)


async def test_a_wrong_transcript_fails():
    with pytest.raises(AssertionError, match="sockets was"):
        await play(WRONG_TRANSCRIPT)


async def test_a_game_that_follows_its_events_is_the_servers_own_at_every_step():
    games = real_games()
    for transcript in games:
        await play(transcript)
    met = {
        step["receive"]["type"] for transcript in games for step in transcript["steps"] if "receive" in step
    }
    assert {event.__struct_config__.tag for event in get_args(Event)} - met == {"started", "command_refused"}


def test_every_frame_is_one_that_the_server_could_send():
    steps = [step for transcript in TRANSCRIPTS for step in expanded(transcript["steps"])]
    frames = [step["receive"] for step in steps if "receive" in step and not step.get("is_newer")]
    assert list(filter(None, map(mismatch_in, frames))) == []


def test_the_guide_numbers_each_rule_as_the_kit_and_the_transcripts_do():
    assert list(RULES) == list(range(1, len(RULES) + 1))
    assert {number: RULES[number] for number in TITLES} == TITLES
    assert {number for scene in SCENES for number in scene.rules} == set(TITLES)
    in_transcripts = {number for transcript in TRANSCRIPTS for number in transcript["rules"]}
    assert in_transcripts | set(TITLES) == set(RULES)
    unchecked = re.search(r"The kit does not check rules (.+?)\.", GUIDE)[1]
    assert set(map(int, re.findall(r"\d+", unchecked))) == set(RULES) - set(TITLES)
