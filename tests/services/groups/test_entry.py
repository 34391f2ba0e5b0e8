"""What groups do for tournaments: conditions of entry, teams, and keeping schoolmates apart."""

from tests.services.groups.school import reason_of
from tests.support.tournaments import Event


async def test_a_refusal_names_the_condition_that_failed(admin, anyone):
    club = await admin.group()
    event = await Event.create(
        anyone, rated=True, entry={"min_rating": 1400, "max_rating": 1800, "groups": [club]}
    )
    for groups, ratings, reason in [
        ([club], {}, "rating_too_low"),
        ([club], {"blitz": 1399, "rapid": 1600}, "rating_too_low"),
        ([club], {"blitz": 1801}, "rating_too_high"),
        ([], {"blitz": 1600}, "not_in_entry_groups"),
    ]:
        (player,) = await admin.members(1, *groups, ratings=ratings)
        assert await reason_of(player, "POST", f"{event.path}/join") == reason
        assert await reason_of(admin, "PUT", f"{event.path}/players/{player.id}") == reason
    await event.enter(*await admin.members(1, club, ratings={"blitz": 1800}))


async def test_pupils_join_the_admins_public_event_for_their_closed_group(admin, anyone):
    school = await admin.group(closed=True)
    event = await Event.create(anyone, organiser=admin, visibility="public", entry={"groups": [school]})
    await event.enter(*await admin.members(1, school))
    assert await anyone.refusal("GET", event.path) == (404, "not_found")


async def test_schoolmates_are_kept_apart(admin, anyone):
    event, schools = await Event.create(anyone, keep_apart="school:"), [await admin.group() for _ in range(2)]
    school_of = {}
    for school in schools * 4:  # By seeding alone, each would meet a schoolmate.
        school_of[(await event.enter(*await admin.members(1, school))).id] = school
    await event.do("start")
    for number in (1, 2):
        assert all(
            school_of[one["white"]["id"]] != school_of[one["black"]["id"]]
            for one in await event.play_round(number)
        )
    assert "\r\n260 " in await admin.get(f"{event.path}/trf") and "\r\n260 " not in await event.read("trf")


async def test_an_organiser_learns_nothing_of_the_groups_of_strangers_whom_they_enter(admin, anyone):
    school = await admin.group()
    players = [*await admin.members(2, school), await anyone.guest(), await anyone.guest()]
    event = await Event.create(anyone, keep_apart=school, entry={"by_organiser": True, "groups": [school]})
    for player in players:
        assert (
            await reason_of(event.organiser, "PUT", f"{event.path}/players/{player.id}")
            == "not_in_entry_groups"
        )
    await event.change(entry={"by_organiser": True})
    for player in players[::2] + players[1::2]:
        event.players[player.id] = player
        await event.organiser.call("PUT", f"{event.path}/players/{player.id}")
    await event.do("start")
    await event.play_round(1)
    await event.when(lambda trf: " w " in trf, "trf")
    assert "\r\n260 " not in await admin.get(f"{event.path}/trf")


async def test_a_group_becomes_a_team_by_rating_for_the_admin_and_its_own_members_only(admin, anyone):
    school = await admin.group(name="North School")
    members = [
        (await admin.members(1, school, ratings={"blitz": rating}))[0] for rating in (1200, 1900, 1500)
    ]
    for organiser in (admin, members[0]):
        event = await Event.create(anyone, "round_robin", organiser=organiser, team_boards=2)
        (team,) = (await event.set_team("north", group=school))["teams"]
        assert (team["name"], team["rating"]) == ("North School", 1700)
        assert [one["rating"] for one in team["players"]] == [1900, 1500, 1200]
    event = await Event.create(anyone, "round_robin", team_boards=2)
    assert (
        await reason_of(event.organiser, "PUT", f"{event.path}/teams/north", {"group": school})
        == "no_such_group"
    )


async def test_the_start_takes_names_and_the_ratings_of_the_speed_that_is_played(admin, anyone):
    event = await Event.create(anyone)
    first, second = [
        await event.enter(await admin.user(ratings={"blitz": blitz, "rapid": rapid}))
        for blitz, rapid in ((2000, 1100), (1000, 2100))
    ]
    await event.change(time_control="15+10")
    await event.organiser.call("PATCH", f"{event.path}/players/{first.id}", {"name": "Board Two"})
    for player in (first, second):
        await admin.call("PUT", f"/v1/admin/players/{player.id}", {"name": "New Name"})
    await event.do("start")
    rows = (await event.read("standings"))["standings"]
    assert [(row["player"]["name"], row["rating"]) for row in rows] == [
        ("New Name", 2100),
        ("Board Two", 1100),
    ]
    assert '[Black "Board Two"]' in await event.read("pgn")
    assert (await anyone.game((await event.round(1))[0]["game_id"]))["black"]["name"] == "Board Two"
