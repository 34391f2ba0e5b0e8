"""Making groups, and what they filter."""

from urllib.parse import quote

import pytest

from tests.services.groups.school import reason_of
from tests.services.safety.helpers import all_pages
from tests.services.v1.admin.back_end import player_path
from tests.support.clients import eventually
from tests.support.processes import ADMIN_KEY, Arbiter


async def leaders(caller, **query):
    found = await all_pages(caller, "/v1/leaderboard", "players", provisional="true", limit=2, **query)
    return [leader["id"] for leader in found]


async def test_a_group_is_made_changed_listed_and_deleted(admin):
    group = await admin.group(name=" North  School ", closed=True)
    members, path = await admin.members(3, group), f"/v1/admin/groups/{group}"
    rules = {"closed": True, "chat": True, "may_organise": True}
    assert await admin.get(path) == {"id": group, "name": "North School", **rules, "players": 3}
    await admin.set_rules(group, chat=False)
    renamed = await admin.set_rules(group, name=None)
    assert renamed == {"id": group, "name": None, **rules, "chat": False, "players": 3}
    assert renamed in await all_pages(admin, "/v1/admin/groups", "groups", limit=3)
    listed = await all_pages(admin, f"{path}/players", "players", limit=2)
    assert [player["id"] for player in listed] == sorted(member.id for member in members)
    await admin.call("DELETE", path)
    assert await reason_of(admin, "GET", path) == "no_such_group"


@pytest.mark.parametrize("group_id", ["two words", "a,b", "-", "x" * 101, "nul\0"])
async def test_an_id_that_a_list_could_not_hold_is_refused(group_id, admin):
    assert await reason_of(admin, "PUT", f"/v1/admin/groups/{quote(group_id)}", {}) == "invalid_field"


async def test_an_id_is_the_same_however_its_accents_are_encoded(admin):
    await admin.set_rules("e\u0301cole:1")
    assert await admin.groups_of(await admin.user(groups=["\u00e9cole:1"])) == ["\u00e9cole:1"]


async def test_a_mistyped_group_stores_nothing(admin):
    body = {"name": "Pupil", "groups": [await admin.group(), "shcool"]}
    assert await reason_of(admin, "PUT", player_path("mistyped"), body) == "unknown_group"
    assert await reason_of(admin, "GET", player_path("mistyped")) == "no_such_player"


async def test_groups_and_metadata_stay_unless_they_are_given(admin):
    group = await admin.group()
    pupil = await admin.user(groups=[group], metadata={"year": 4})
    renamed = await admin.call("PUT", player_path(pupil.id), {"name": "Renamed"})
    assert (renamed["groups"], renamed["metadata"]) == ([group], {"year": 4})
    cleared = await admin.call("PUT", player_path(pupil.id), {"groups": [], "metadata": None})
    assert (cleared["name"], cleared["groups"], cleared["metadata"]) == ("Renamed", [], None)


async def test_a_closed_groups_leaderboard_is_for_its_members(admin, anyone):
    region, north, south = await admin.group(), await admin.group(closed=True), await admin.group(closed=True)
    by_rating = [[region, north], [region, south], [region], [region, north], [north], []]
    players = [
        await admin.user(groups=groups, ratings={"blitz": 2900 - place})
        for place, groups in enumerate(by_rating)
    ]
    first, rival, neighbour, second, third, outsider = (player.id for player in players)
    pupil = players[0]

    assert await leaders(pupil, group=north) == [first, second, third]
    assert await leaders(pupil, group=region) == [first, second]
    assert await leaders(admin, group=region) == [first, rival, neighbour, second]
    assert await leaders(anyone, group=region) == [neighbour]
    assert (await leaders(anyone))[:2] == [neighbour, outsider]
    assert await leaders(pupil) == [first, second, third]
    assert await reason_of(pupil, "GET", f"/v1/leaderboard?group={south}") == "no_such_group"
    assert [group["id"] for group in (await pupil.get("/v1/me/groups"))["groups"]] == sorted([region, north])

    await admin.regroup(pupil, south)
    assert await leaders(pupil, group=south) == [first, rival]
    assert await leaders(admin, group=north) == [second, third]


async def test_a_class_leaderboard_pages_through_equal_ratings_within_the_school(admin):
    school, other, form = await admin.group(closed=True), await admin.group(closed=True), await admin.group()
    pupils = await admin.members(7, school, form, ratings={"blitz": 1000})
    for groups in ([school], [other, form]):
        await admin.members(3, *groups, ratings={"blitz": 1000})
    assert await leaders(pupils[0], group=form) == sorted((pupil.id for pupil in pupils), reverse=True)


async def test_a_rated_game_moves_a_pupil_on_their_groups_leaderboard_alone(admin, anyone):
    group = await admin.group(closed=True)
    white, black = await admin.members(2, group)
    await admin.lost_by_white(white, black, rated=True)
    assert await leaders(white, group=group) == [black.id, white.id]
    assert not {white.id, black.id} & set(await leaders(anyone))


async def test_the_admins_searches_are_narrowed_to_a_group(admin):
    group = await admin.group()
    member, other = await admin.user(name="Qzx", groups=[group]), await admin.user(name="Qzx")
    game_id = await admin.arrange(member, other)
    await admin.arrange(other, await admin.user())
    found = await admin.get("/v1/admin/players", q="qzx", group=group)
    assert [player["id"] for player in found["players"]] == [member.id]
    assert [game["id"] for game in await all_pages(admin, "/v1/admin/games", "games", group=group)] == [
        game_id
    ]
    assert await reason_of(admin, "GET", "/v1/admin/games?group=unmade") == "no_such_group"


async def test_the_feed_tells_of_groups_and_metadata(admin, redis, start, tmp_path):
    database = ("--database-url", f"sqlite:///{tmp_path}/archive.sqlite")
    admin.url = start(Arbiter(tmp_path, redis.url, "--admin-key", ADMIN_KEY, *database)).url
    group = await admin.group(closed=True)
    pupil = await admin.user(groups=[group], metadata={"year": 4})
    await admin.call("DELETE", f"/v1/admin/groups/{group}")

    async def all_told():
        told = {}
        for event in (await admin.get("/v1/admin/events"))["events"]:
            told.setdefault(event["type"], []).append(event["data"])
        return "group.deleted" in told and len(told.get("player.groups_changed", ())) == 2 and told

    told = await eventually(all_told)
    assert [data["groups"] for data in told["player.groups_changed"]] == [[group], []]
    assert [(data["player_id"], data["metadata"]) for data in told["player.updated"]] == [
        (pupil.id, {"year": 4})
    ]
    assert [data["closed"] for data in told["group.updated"]] == [True]
