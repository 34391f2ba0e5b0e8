"""An entry that is in use survives a flood of others, and an idle one makes room."""

import pytest
from aiohttp.test_utils import make_mocked_request

from games.errors import Refusal
from runtime.pacing import Pacer
from services.edge.admin_keys import AdminKeys
from services.edge.shares import Shares
from services.limits import Limits

KEY, WRONG_KEY = "k" * 40, "w" * 40


def test_a_token_in_use_keeps_its_lane(monkeypatch):
    monkeypatch.setattr("services.edge.shares._REMEMBERED_TOKENS", 4)
    shares = Shares(Limits(enabled=True), Pacer())

    def sign_in(player_id):
        request = make_mocked_request("GET", "/", {"Authorization": f"Bearer {player_id}"})
        shares.note_player(request, "address", player_id)
        return request

    busy, idle = sign_in("busy"), sign_in("idle")
    for number in range(20):
        sign_in(f"other{number}")
        assert shares.likely_player(busy) == "busy"
    assert shares.likely_player(idle) is None


def test_a_back_end_at_work_stays_hard_to_lock_out(monkeypatch):
    monkeypatch.setattr("services.edge.admin_keys._REMEMBERED_ADDRESSES", 4)
    keys = AdminKeys([KEY], {}, Limits(enabled=True))
    assert keys.holder_of(KEY, "busy") and keys.holder_of(KEY, "idle")
    for address in ("busy", "idle"):
        with pytest.raises(Refusal, match="Too many"):
            for _ in range(1_000):
                keys.holder_of(WRONG_KEY, address)
    for number in range(20):
        assert keys.holder_of(KEY, f"other{number}")
        assert keys.holder_of(KEY, "busy")
    with pytest.raises(Refusal, match="Too many"):
        keys.holder_of(KEY, "idle")
