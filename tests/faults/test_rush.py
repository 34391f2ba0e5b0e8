"""A smaller run of the rush. It checks what the players are charged, and not how soon they are back."""

import pytest
import uvloop

from services.process.open_files import allow_many_sockets
from tests.faults import rush

pytestmark = [pytest.mark.system, pytest.mark.timeout(600)]


@pytest.mark.parametrize(
    ("fault", "players", "aftermath_s"),
    [("kill_and_crawl", 2_000, 35), ("sigterm", 600, 22), ("failover", 600, 22), ("one_of_two", 600, 22)],
)
def test_nobody_pays_for_a_fault_that_strikes_everybody_at_once(tmp_path, fault, players, aftermath_s):
    allow_many_sockets()
    outcome = uvloop.run(rush.run(tmp_path, fault, players, aftermath_s=aftermath_s))
    assert {name: found[:3] for name, found in outcome.breaches.items() if found} == {}, str(outcome)
    assert outcome.held_up > players / 10 and outcome.charges > players
