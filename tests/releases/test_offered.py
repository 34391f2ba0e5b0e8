"""A program written against a release keeps working."""

import asyncio

import pytest

from tests.releases import interfaces
from tests.releases.released import RECORDS, RELEASES

KINDS = ("routes", "openapi", "asyncapi", "commands", "metrics")


@pytest.fixture(scope="module")
def today(shared_redis):
    return asyncio.run(interfaces.describe(shared_redis.url))


def released_facts(commit, kind):
    return (RECORDS / commit / f"{kind}.txt").read_text().splitlines()


def test_the_releases_are_on_record():
    assert {"21f3698", "5b40dea"} <= set(RELEASES)


@pytest.mark.parametrize("commit", RELEASES)
@pytest.mark.parametrize("kind", KINDS)
def test_every_released_interface_is_still_there(commit, kind, today):
    breaks = interfaces.breaks(released_facts(commit, kind), today[kind])
    assert not breaks, "\n".join(breaks)


def test_a_planted_break_in_an_interface_is_found(today):
    released = released_facts("21f3698", "commands")
    planted = {*today["commands"], "arbiter serve requires --port", "arbiter new requires --anything"}
    assert interfaces.breaks(released, planted - {"arbiter token --bot"}) == [
        "lost: arbiter token --bot",
        "new: arbiter serve requires --port",
    ]
