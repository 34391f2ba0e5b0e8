"""Groups that come from a claim in the app's JWTs."""

import re
import secrets
import time

import pytest

from tests.services.groups.school import reason_of
from tests.support.processes import wait_until


@pytest.fixture
def signed_in(admin):
    """Signs one user in, with the groups in a JWT of the given age."""
    player_id = f"user-{secrets.token_hex(4)}"

    async def sign_in(groups, age_s=0):
        player = admin.with_jwt(player_id, name="Pupil", iat=int(time.time()) - age_s, app={"groups": groups})
        await player.get("/v1/me")
        return player

    return sign_in


async def test_a_pupil_is_hidden_from_their_first_request(signed_in, admin, outsider):
    pupil = await signed_in([await admin.group(closed=True)])
    assert await outsider.refusal("GET", f"/v1/players/{pupil.id}") == (404, "not_found")


async def test_a_claimed_group_has_its_rules_once_it_is_made(signed_in, admin, outsider):
    pupil = await signed_in([group := f"later:{secrets.token_hex(4)}"])
    await outsider.get(f"/v1/players/{pupil.id}")
    assert (await admin.set_rules(group, closed=True))["players"] == 1
    assert await outsider.refusal("GET", f"/v1/players/{pupil.id}") == (404, "not_found")


async def test_an_old_jwt_does_not_take_a_pupil_back_to_their_old_group(signed_in, admin):
    old = await signed_in(["old"], age_s=20)
    await signed_in(["new"], age_s=10)
    await old.get("/v1/me")
    assert await admin.groups_of(old) == ["new"]


async def test_a_claim_leaves_the_groups_that_the_admin_has_added(signed_in, admin):
    pupil, added = await signed_in(["class"], age_s=20), await admin.group()
    await admin.regroup(pupil, "class", added)
    await signed_in(None, age_s=10)
    assert await admin.groups_of(pupil) == ["class", added]
    await signed_in([], age_s=-2)
    assert await admin.groups_of(pupil) == [added]


@pytest.mark.parametrize("claim", [["a", 7], "a, 7", "7 a", ["/a", "7", "Domain Users"]])
async def test_a_claim_is_read_as_providers_write_it(claim, signed_in, admin):
    assert await admin.groups_of(await signed_in(claim)) == ["7", "a"]


@pytest.mark.parametrize("claim", [{"a": True}, [["a"]], True, [f"g{number}" for number in range(101)]])
async def test_a_claim_that_cannot_be_read_lets_nobody_in(claim, admin):
    status, problem = await admin.with_jwt("unread", app={"groups": claim}).send("GET", "/v1/me")
    assert (status, "app.groups" in problem["detail"]) == (401, True)
    assert await reason_of(admin, "GET", "/v1/admin/players/unread") == "no_such_player"


async def test_a_socket_that_signs_in_takes_the_claim(admin, anyone):
    group, socket = await admin.group(closed=True), await anyone.socket()
    pupil = admin.with_jwt(f"user-{secrets.token_hex(4)}", app={"groups": [group]})
    await socket.do("auth", token=pupil.token)
    assert await admin.groups_of(pupil) == [group]


async def test_a_path_of_keycloaks_names_a_group(signed_in, admin):
    assert await admin.groups_of(await signed_in(["/school/north"])) == ["school:north"]


async def test_a_jwt_from_before_the_admins_change_does_not_undo_it(signed_in, admin):
    pupil, south = await signed_in(["north"], age_s=20), await admin.group()
    await admin.regroup(pupil, south)
    await signed_in(["north"], age_s=10)
    assert await admin.groups_of(pupil) == [south]


async def test_the_log_warns_of_a_group_that_has_not_been_made(signed_in, server):
    await signed_in(["school:nroth"])
    wait_until(lambda: re.search("school:nroth.*jwt_names_unknown_groups", server.log()), "the warning")
