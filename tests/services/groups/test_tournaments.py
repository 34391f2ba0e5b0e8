"""Tournaments that a member of a closed group enters or organises."""

import asyncio

import pytest

from tests.services.groups.school import reason_of, status_becomes
from tests.support.tournaments import Event

MISSING = (404, "not_found")


async def listed_ids(caller):
    return [card["id"] for card in (await caller.get("/v1/tournaments"))["tournaments"]]


async def test_a_pupils_tournament_is_for_their_class_whoever_has_its_code(admin, anyone):
    (organiser, *pupils), outsider = await admin.closed_class(3), await anyone.guest()
    event = await Event.create(anyone, "round_robin", organiser=organiser, visibility="public")
    assert await outsider.refusal("POST", f"/v1/tournaments/{event.code}/join") == MISSING
    assert event.id in await listed_ids(pupils[0]) and event.id not in await listed_ids(outsider)
    for pupil in pupils:
        await event.enter(pupil)
    await event.do("start")
    await event.play_round(1)
    await event.end()
    assert await outsider.refusal("GET", event.path) == MISSING


@pytest.mark.parametrize("organised_by", ["an outsider", "the admin"])
async def test_a_pupil_cannot_enter_a_public_event(organised_by, admin, anyone):
    (pupil,), organiser = await admin.closed_class(1), admin if organised_by == "the admin" else None
    event = await Event.create(anyone, organiser=organiser, visibility="public")
    assert await reason_of(pupil, "POST", f"{event.path}/join") == "tournament_outside_group"
    await anyone.get(event.path)


async def test_the_first_pupil_to_use_the_admins_code_keeps_other_schools_out(admin, anyone):
    (first, second), (rival,) = await admin.closed_class(), await admin.closed_class(1)
    event = await Event.create(anyone, organiser=admin, visibility="private")
    await event.enter(first)
    for stranger in (rival, await anyone.guest()):
        assert await stranger.refusal("POST", f"/v1/tournaments/{event.code}/join") == MISSING
    await event.enter(second)


async def test_two_schools_meet_in_an_event_to_which_the_admin_enters_them(admin, anyone):
    (north, classmate), (south,) = await admin.closed_class(), await admin.closed_class(1)
    event = await Event.create(anyone, "round_robin", organiser=admin, visibility="public")
    for pupil in (north, south):
        await admin.call("PUT", f"{event.path}/players/{pupil.id}")
        event.players[pupil.id] = pupil
    await event.do("start")
    (pairing,) = await event.play_round(1)
    await event.end()

    assert len((await south.get(f"{event.path}/standings"))["standings"]) == 2
    for onlooker in (classmate, anyone):
        assert await onlooker.refusal("GET", event.path) == MISSING
        assert await onlooker.refusal("GET", f"/v1/games/{pairing['game_id']}") == MISSING
    assert await south.refusal("POST", "/v1/challenges", {"opponent": north.id}) == MISSING


async def test_an_entrant_who_leaves_the_class_leaves_its_tournament(admin, anyone):
    organiser, *pupils = await admin.closed_class(4)
    event = await Event.create(anyone, organiser=organiser)
    for pupil in pupils:
        await event.enter(pupil)
    socket = await pupils[0].socket()
    await socket.do("watch_tournament", tournament_id=event.id)

    await admin.regroup(pupils[0])

    assert (await socket.expect("error"))["code"] == "not_found"
    assert await pupils[0].refusal("GET", event.path) == MISSING
    assert (await event.points()).keys() == {pupil.id for pupil in pupils[1:]}


async def test_a_class_that_is_closed_as_a_whole_keeps_its_tournament(admin, anyone):
    group = await admin.group()
    organiser, *pupils = await admin.members(4, group)
    event = await Event.create(anyone, organiser=organiser, visibility="public")
    outsider = await event.enter(await anyone.guest())
    for pupil in pupils:
        await event.enter(pupil)

    await admin.set_rules(group, closed=True)

    assert await anyone.refusal("GET", event.path) == MISSING
    await status_becomes(outsider, event.path, 404)
    assert (await event.points()).keys() == {pupil.id for pupil in pupils}


async def test_an_entrant_who_joins_a_closed_group_does_not_hide_the_event_from_the_public(admin, anyone):
    event = await Event.create(anyone, players=2, visibility="public")
    pupil = await event.enter(await admin.user())
    await admin.regroup(pupil, await admin.group(closed=True))
    standings = await event.when(lambda found: len(found["standings"]) == 2, "standings")
    await status_becomes(anyone, event.path, 200)
    assert pupil.id not in str([standings, await anyone.get(f"{event.path}/events")])


async def test_a_teacher_who_leaves_the_school_no_longer_sees_its_tournament(admin, anyone):
    organiser, *pupils = await admin.closed_class(3)
    event = await Event.create(anyone, organiser=organiser)
    for pupil in pupils:
        await event.enter(pupil)
    await admin.regroup(organiser)
    await status_becomes(organiser, event.path, 404)
    await pupils[0].get(event.path)


async def test_an_outside_organiser_sees_the_pupils_whom_the_admin_enters(admin, anyone):
    event, (pupil,) = await Event.create(anyone), await admin.closed_class(1)
    await admin.call("PUT", f"{event.path}/players/{pupil.id}")
    assert (await event.points()).keys() == {pupil.id}


async def test_an_outsider_who_came_and_left_does_not_see_the_pupils_who_follow(admin, anyone):
    event = await Event.create(anyone, organiser=admin, visibility="public")
    lurker, (north,), (south,) = (
        await anyone.guest(),
        await admin.closed_class(1),
        await admin.closed_class(1),
    )
    await event.enter(lurker)
    await lurker.post(f"{event.path}/withdraw")
    for pupil in (north, south):
        await admin.call("PUT", f"{event.path}/players/{pupil.id}")
    assert await lurker.refusal("GET", f"{event.path}/standings") == MISSING
    assert await lurker.refusal("POST", f"/v1/tournaments/{event.code}/join") == MISSING


async def test_an_outsider_who_came_and_left_keeps_no_pupil_out(admin, anyone):
    event = await Event.create(anyone, organiser=admin, visibility="private")
    leaver = await event.enter(await anyone.guest())
    await leaver.post(f"{event.path}/withdraw")
    for pupil in await admin.closed_class():
        await event.enter(pupil)
    assert len(await event.points()) == 2


async def test_a_pupil_whom_the_admin_enters_plays_those_who_were_there(admin, anyone):
    event, (pupil, classmate) = (
        await Event.create(anyone, "round_robin", players=1),
        await admin.closed_class(),
    )
    await admin.call("PUT", f"{event.path}/players/{pupil.id}")
    event.players[pupil.id] = pupil
    assert (
        await reason_of(classmate, "POST", f"/v1/tournaments/{event.code}/join") == "tournament_outside_group"
    )
    await event.do("start")
    await event.play_round(1)
    await event.end()
    assert sorted((await event.points()).values()) == [0, 1]


async def test_a_removed_pupil_does_not_hide_an_outsider_from_the_count(admin, anyone):
    event, (first, second, third) = await Event.create(anyone), await admin.closed_class(3)
    for pupil in (first, second):
        await admin.call("PUT", f"{event.path}/players/{pupil.id}")
    await event.organiser.call("DELETE", f"{event.path}/players/{second.id}")
    assert await reason_of(third, "POST", f"/v1/tournaments/{event.code}/join") == "tournament_outside_group"


async def test_entering_a_classmate_vouches_for_nobody_who_later_leaves_the_school(admin, anyone):
    teacher, leaver, *entered = await admin.closed_class(5)
    event = await Event.create(anyone, organiser=teacher)
    await event.enter(leaver)
    for pupil in entered:
        await admin.call("PUT", f"{event.path}/players/{pupil.id}")
    for player in (teacher, leaver):
        await admin.regroup(player)
    for player in (teacher, leaver):
        await status_becomes(player, event.path, 404)
    assert len((await entered[0].get(f"{event.path}/standings"))["standings"]) == 3


async def test_an_organiser_keeps_a_running_tournament_that_a_pupil_has_left(admin, anyone):
    teacher, leaver, *pupils = await admin.closed_class(5)
    event = await Event.create(anyone, organiser=teacher, rounds=2, pause_ms=None)
    for pupil in (leaver, *pupils):
        await event.enter(pupil)
    await event.do("start")
    pairings = await event.play_round(1)
    await admin.regroup(leaver, await admin.group(closed=True))
    await status_becomes(leaver, event.path, 404)
    assert event.id in await listed_ids(teacher)
    for pairing in pairings:
        await teacher.game(pairing["game_id"])
    assert (await event.do("next-round"))["round"] == 2


async def test_a_pupil_who_leaves_the_school_leaves_the_class_tournament_that_the_admin_filled(admin, anyone):
    event, (leaver, *pupils) = await Event.create(anyone, organiser=admin), await admin.closed_class(3)
    for pupil in (leaver, *pupils):
        await admin.call("PUT", f"{event.path}/players/{pupil.id}")
    await admin.regroup(leaver)
    await status_becomes(leaver, event.path, 404)
    assert (await event.points()).keys() == {pupil.id for pupil in pupils}


async def test_pupils_of_several_schools_who_are_entered_at_once_all_play(admin, anyone):
    event = await Event.create(anyone, "round_robin", organiser=admin)
    event.players = {pupil.id: pupil for _ in range(3) for pupil in await admin.closed_class()}
    await asyncio.gather(*(admin.call("PUT", f"{event.path}/players/{one}") for one in event.players))
    await event.do("start")
    assert len(await event.play_round(1)) == 3


async def test_no_list_offers_a_pupil_an_outsiders_words(admin, anyone):
    (pupil,), event = await admin.closed_class(1), await Event.create(anyone, visibility="public")
    *_, game_id = await anyone.pair(visibility="public")
    for viewer, is_offered in ((event.organiser, True), (pupil, False)):
        assert (event.id in await listed_ids(viewer)) == is_offered
        assert (game_id in str(await viewer.get("/v1/games"))) == is_offered
