"""A change of groups reaches what is already open."""

import pytest

from tests.services.groups.school import challenges_end, reason_of, status_becomes
from tests.services.safety.helpers import challenge, own_pool
from tests.support.clients import FOOLS_MATE, play
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.seeking import still_waits


@pytest.fixture(params=["joins a closed group", "has their group closed"])
async def pupil_and_change(request, admin):
    """A player whom everybody may meet, and the call that ends this."""
    if request.param == "joins a closed group":
        pupil, group = await admin.user(), await admin.group(closed=True)
        return pupil, lambda: admin.regroup(pupil, group)
    group = await admin.group()
    return await admin.user(groups=[group]), lambda: admin.set_rules(group, closed=True)


async def test_a_seek_a_room_a_challenge_and_a_rematch_lead_to_no_game(pupil_and_change, anyone):
    (pupil, change), outsider, pool = pupil_and_change, await anyone.guest(), own_pool()
    game_id = await pupil.game_with(outsider)
    await play(pupil, outsider, game_id, FOOLS_MATE)
    await outsider.act(game_id, "rematch", action="offer")
    await challenge(outsider, pupil)
    room, socket = await pupil.post("/v1/rooms", {}, expect=201), await pupil.socket()
    await socket.do("seek", **pool)

    await change()

    assert await outsider.refusal("POST", f"/v1/rooms/{room['code']}/join") == (404, "not_found")
    assert await still_waits(outsider, pool)
    await challenges_end(outsider)
    await pupil.game_when(game_id, lambda game: game["rematch_offer"] is None)
    assert await pupil.refused(game_id, "rematch", action="offer") == (409, "not_allowed")


async def test_a_game_goes_on_without_its_chat_and_its_spectators(pupil_and_change, anyone):
    (pupil, change), opponent = pupil_and_change, await anyone.guest()
    game_id = await pupil.game_with(opponent, visibility="public")
    spectator, writer = await anyone.socket(), await opponent.socket()
    for socket in (spectator, writer):
        await socket.watch(game_id)
    async with anyone.http.get(f"{anyone.url}/api/stream/game/{game_id}") as stream:
        await change()
        await spectator.expect("error", reason="no_such_game", game_id=game_id)
        await stream.read()

    assert (await writer.ask("chat", game_id=game_id, text="Hello"))["reason"] == "chat_unavailable"
    await play(pupil, opponent, game_id, FOOLS_MATE)
    await writer.expect("finished")
    await spectator.send("ping")
    await spectator.expect("pong")
    assert "move" not in [message["type"] for message in spectator.received]


async def test_a_waiting_seek_follows_its_player_into_the_new_group(admin):
    north, south, pool = await admin.group(closed=True), await admin.group(closed=True), own_pool()
    mover, waiter = await admin.user(groups=[north]), await admin.user(groups=[south])
    sockets = [await one.socket() for one in (mover, waiter)]
    for socket in sockets:
        await socket.do("seek", **pool)
    await admin.regroup(mover, south)
    assert len({(await socket.expect("game_started"))["game_id"] for socket in sockets}) == 1


async def test_classmates_whose_group_is_closed_keep_their_challenge(admin):
    group = await admin.group()
    first, second = await admin.members(2, group)
    challenge_id, parted = await challenge(first, second), await admin.user()
    await challenge(first, parted)
    await admin.set_rules(group, closed=True)
    await challenges_end(parted)
    await second.post(f"/v1/challenges/{challenge_id}/accept")


async def test_chat_stops_on_an_open_socket_when_the_group_forbids_it(admin):
    group = await admin.group()
    pupil, opponent = await admin.user(groups=[group]), await admin.user()
    game_id, sockets = await pupil.game_with(opponent), [await one.socket() for one in (pupil, opponent)]
    await sockets[0].do("chat", game_id=game_id, text="Hello")
    await admin.set_rules(group, chat=False)
    answers = [await socket.ask("chat", game_id=game_id, text="Again") for socket in sockets]
    assert [answer["reason"] for answer in answers] == ["group_forbids_chat", "chat_unavailable"]
    said = {"text": "Again"}
    assert await reason_of(pupil, "POST", f"/v1/games/{game_id}/chat", said) == "group_forbids_chat"


async def test_the_members_of_a_deleted_group_leave_it_and_its_rules(admin, outsider):
    group, kept = await admin.group(closed=True), await admin.group()
    pupil = await admin.user(groups=[group, kept])
    await admin.call("DELETE", f"/v1/admin/groups/{group}")
    await outsider.get(f"/v1/players/{pupil.id}")
    assert await admin.groups_of(pupil) == [kept]
    assert (await admin.set_rules(group, closed=True))["players"] == 0


async def test_a_service_that_started_before_the_first_group_hides_its_members(
    admin, anyone, redis, start, tmp_path
):
    first, second = start(
        *(Arbiter(tmp_path, redis.url, "--admin-key", ADMIN_KEY, roles=["game"]) for _ in "12")
    )
    admin.url, anyone.url = first.url, second.url
    pupil = await admin.user()
    game_id = await pupil.local_game()
    await anyone.game(game_id)
    await admin.regroup(pupil, await admin.group(closed=True))
    await status_becomes(anyone, f"/v1/games/{game_id}", 404)
