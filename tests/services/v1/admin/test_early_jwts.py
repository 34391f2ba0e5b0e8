"""A JWT from an issuer whose clock is ahead ends with a revocation or a deletion, like any other."""

import time

import pytest

from tests.services.v1.admin.back_end import player_path


@pytest.mark.parametrize("act", ["/tokens", ""], ids=["revocation", "deletion"])
async def test_a_jwt_that_was_accepted_ahead_of_its_iat_is_ended(back_end, act):
    player_id, now_s = (await back_end.user()).id, int(time.time())
    early = [back_end.with_jwt(player_id, iat=now_s + ahead_s) for ahead_s in (50, 30)]
    for client in early:
        await client.get("/v1/me")
    await back_end.call("DELETE", player_path(player_id, act))

    for client in early:
        assert await client.refusal("GET", "/v1/me") == (401, "unauthorized")
    await back_end.with_jwt(player_id, iat=now_s + 51).get("/v1/me")
    assert await early[0].refusal("GET", "/v1/me") == (401, "unauthorized")
