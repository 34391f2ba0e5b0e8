"""A player's groups and metadata in exports, merges and deletions."""

import json

import pytest

from tests.services.groups.school import reason_of, status_becomes
from tests.services.v1.admin.back_end import player_path
from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.tournaments import Event


async def members_and_leaders(admin, group):
    members = await admin.get(f"/v1/admin/groups/{group}/players")
    leaders = await admin.get("/v1/leaderboard", group=group, speed="blitz", provisional="true")
    assert (await admin.get(f"/v1/admin/groups/{group}"))["players"] == len(members["players"])
    return [{one["id"] for one in page["players"]} for page in (members, leaders)]


async def test_an_export_has_the_groups_and_not_the_metadata(admin):
    group = await admin.group(name="North School", closed=True)
    pupil = await admin.user(groups=[group], metadata={"remark": "Needs watching"})

    async def export_with_events():
        export = await admin.get(player_path(pupil.id, "/export"))
        return {"player.updated", "player.groups_changed"} <= {
            one["type"] for one in export["events"]
        } and export

    export = await eventually(export_with_events)
    assert export["groups"] == [{"id": group, "name": "North School"}]
    assert "Needs watching" not in json.dumps(export)


async def test_a_merge_gives_the_account_the_groups_of_both(admin):
    anyone = Client(admin.http, admin.url)
    school, club = await admin.group(closed=True), await admin.group()
    guest, account = await anyone.guest(), await admin.user(groups=[club], ratings={"blitz": 1200})
    await admin.call("PUT", player_path(guest.id), {"groups": [school], "ratings": {"blitz": 900}})

    await account.post("/v1/me/merge", {"guest_token": guest.token})
    await status_becomes(admin, player_path(guest.id), 404)

    assert await admin.groups_of(account) == sorted([school, club])
    assert await members_and_leaders(admin, school) == [{account.id}, {account.id}]
    outsider = await anyone.guest()
    assert await outsider.refusal("GET", f"/v1/players/{account.id}") == (404, "not_found")


async def test_a_merge_shows_a_pupil_to_nobody_whom_the_guest_met(admin, anyone):
    (pupil,), guest, stranger = await admin.closed_class(1), await anyone.guest(), await anyone.guest()
    event = await Event.create(anyone, players=1, visibility="public")
    await event.enter(guest)
    alone, game_id = await guest.local_game(), await guest.game_with(stranger)
    merge = ("POST", "/v1/me/merge", {"guest_token": guest.token})
    assert await reason_of(pupil, *merge) == "guest_plays_outsider"
    await play(guest, stranger, game_id, FOOLS_MATE)

    await pupil.call(*merge)
    await status_becomes(admin, player_path(guest.id), 404)

    assert (await pupil.game(alone))["white"]["id"] == pupil.id
    assert (await stranger.game(game_id))["white"]["name"] == "Anonymous"
    assert pupil.id not in str(await anyone.get(f"{event.path}/events?since=0"))


async def test_a_merge_makes_no_organiser_of_a_pupil_who_may_not_be_one(admin, anyone):
    pupil, event = (
        await admin.user(groups=[await admin.group(may_organise=False)]),
        await Event.create(anyone),
    )
    await pupil.post("/v1/me/merge", {"guest_token": event.organiser.token})
    await status_becomes(admin, player_path(event.organiser.id), 404)
    assert await pupil.refusal("DELETE", event.path) == (403, "not_organiser")


@pytest.mark.parametrize("deleter", ["player", "admin"])
@pytest.mark.parametrize("closed", [True, False])
async def test_a_deleted_member_leaves_the_groups_list_and_leaderboard(closed, deleter, admin):
    group = await admin.group(closed=closed)
    leaver, stayer = await admin.members(2, group, ratings={"blitz": 1200})
    assert await members_and_leaders(admin, group) == [{leaver.id, stayer.id}] * 2

    await (
        leaver.call("DELETE", "/v1/me")
        if deleter == "player"
        else admin.call("DELETE", player_path(leaver.id))
    )

    assert await members_and_leaders(admin, group) == [{stayer.id}] * 2

    async def comes_back():
        return (await admin.send("PUT", player_path(leaver.id), {}))[0] == 200

    await eventually(comes_back)
    assert await admin.groups_of(leaver) == ([group] if closed and deleter == "player" else [])
