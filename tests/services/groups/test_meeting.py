"""Whom a member of a group can play and write to."""

import asyncio

import pytest

from tests.services.groups.school import reason_of
from tests.services.safety.helpers import challenge, own_pool
from tests.support.clients import FOOLS_MATE, play
from tests.support.seeking import still_waits


async def paired_with(player, pool):
    game = await player.game((await player.post("/v1/seek", pool, wait=20))["game_id"])
    return {game["white"]["id"], game["black"]["id"]} - {player.id}


async def test_a_seek_waits_for_somebody_who_shares_a_closed_group(admin, anyone):
    north, club, region = await admin.group(closed=True), await admin.group(closed=True), await admin.group()
    pupil, rival = await admin.user(groups=[north, region]), *await admin.closed_class(1)
    neighbour, pool = await admin.user(groups=[region]), own_pool()
    for seeker in (pupil, rival):
        await seeker.post("/v1/seek", pool)
    assert await still_waits(neighbour, pool)
    assert await paired_with(await admin.user(groups=[club, north]), pool) == {pupil.id}
    assert await paired_with(await anyone.guest(), pool) == {neighbour.id}


async def test_a_player_in_two_closed_groups_gets_one_game(admin):
    groups, pool = [await admin.group(closed=True) for _ in range(2)], own_pool()
    others = [await admin.user(groups=[group]) for group in groups]
    await asyncio.gather(*(other.post("/v1/seek", pool) for other in others))
    both = await admin.user(groups=groups)
    (opponent_id,) = await paired_with(both, pool)
    assert await still_waits(next(other for other in others if other.id != opponent_id), pool)
    assert len((await both.get("/v1/me/games", status="active"))["games"]) == 1


async def test_a_pupil_cannot_invite_an_outsider_or_take_up_their_invitation(admin, anyone):
    (pupil, classmate), outsider = await admin.closed_class(), await anyone.guest()
    room = await outsider.post("/v1/rooms", {}, expect=201)
    assert await reason_of(pupil, "POST", f"/v1/rooms/{room['code']}/join") == "player_unavailable"
    assert await reason_of(pupil, "POST", "/v1/challenges", {"opponent": outsider.id}) == "player_unavailable"
    open_id = (await outsider.post("/api/challenge/open"))["id"]
    await outsider.post(f"/api/challenge/{open_id}/accept")
    await pupil.post(f"/api/challenge/{open_id}/accept", expect=400)
    assert pupil.id not in str(await outsider.get("/v1/challenges"))

    await classmate.post(f"/v1/challenges/{await challenge(pupil, classmate)}/accept")
    await pupil.game_with(classmate)


async def test_a_pupil_cannot_enter_an_outsiders_open_challenge_even_as_the_first(admin, outsider):
    (pupil,) = await admin.closed_class(1)
    open_id = (await outsider.post("/api/challenge/open"))["id"]
    await pupil.post(f"/api/challenge/{open_id}/accept", expect=400)
    assert pupil.id not in str(await outsider.get("/v1/challenges"))


async def test_a_bulk_pairing_cannot_seat_a_pupil_with_an_outsider(admin):
    (pupil, classmate), outsider = await admin.closed_class(), await admin.user()

    def bulk(white, black):
        return {"players": f"{white.token}:{black.token}", "clock.limit": 300, "clock.increment": 0}

    await pupil.post("/api/bulk-pairing", bulk(pupil, outsider), expect=400)
    await outsider.post("/api/bulk-pairing", bulk(pupil, classmate), expect=400)
    assert len((await pupil.post("/api/bulk-pairing", bulk(pupil, classmate)))["games"]) == 1


async def test_the_admin_seats_a_pupil_with_anybody_for_that_one_game(admin):
    (pupil,), coach = await admin.closed_class(1), await admin.user()
    game_id = await admin.arrange(pupil, coach)
    await coach.get(f"/v1/players/{pupil.id}")
    await coach.act(game_id, "chat", text="Good luck")
    await play(pupil, coach, game_id, FOOLS_MATE)
    await admin.settled(game_id)

    assert [line["text"] for line in (await pupil.game(game_id))["chat_lines"]] == ["Good luck"]
    assert (await coach.game(game_id))["white"]["id"] == pupil.id
    assert await coach.refusal("GET", f"/v1/players/{pupil.id}") == (404, "not_found")
    assert await coach.refused(game_id, "chat", text="Write to me") == (409, "not_allowed")
    assert await coach.refused(game_id, "rematch", action="offer") == (409, "not_allowed")
    await coach.post("/v1/reports", {"player": pupil.id, "game_id": game_id, "text": "Rude"}, expect=201)


@pytest.mark.parametrize("mode", ["local", "computer"])
async def test_a_pupil_plays_alone_unseen(mode, admin, anyone):
    pupil, classmate = await admin.closed_class()
    game_id = (await pupil.post("/v1/games", {"mode": mode}, expect=201))["id"]
    await classmate.game(game_id)
    assert await anyone.refusal("GET", f"/v1/games/{game_id}") == (404, "not_found")


async def test_the_strictest_of_a_players_groups_holds(admin, anyone):
    groups = [await admin.group(chat=False), await admin.group(may_organise=False), await admin.group()]
    pupil, other = await admin.user(groups=groups), await anyone.guest()
    game_id = await other.game_with(pupil, chat="everyone")
    assert (await pupil.game(game_id))["chat"] == "off"
    for writer in (pupil, other):
        assert await writer.refused(game_id, "chat", text="Hello") == (409, "not_allowed")
    event = {"name": "Mine", "system": "arena", "time_control": "3+0", "duration_ms": 600_000}
    assert await reason_of(pupil, "POST", "/v1/tournaments", event) == "group_forbids_organising"


@pytest.mark.parametrize("rules", [{"closed": True}, {"chat": False}])
async def test_a_pupil_who_watches_outsiders_does_not_read_their_chat(rules, admin, anyone):
    pupil = await admin.user(groups=[await admin.group(**rules)])
    white, black, game_id = await anyone.pair(chat="everyone")
    await white.act(game_id, "chat", text="Add me")
    socket = await pupil.socket()
    await socket.watch(game_id)
    await black.act(game_id, "chat", text="Add me")
    await white.move(game_id, "e4")
    await socket.expect("move")
    assert "Add me" not in str([socket.received, await pupil.game(game_id), await pupil.events(game_id)])
    assert "Add me" in str(await anyone.game(game_id))


async def test_a_player_cannot_change_their_own_groups(admin):
    (pupil,) = await admin.closed_class(1)
    for path in ("/v1/me", "/v1/me/preferences"):
        assert await pupil.refusal("PATCH", path, {"groups": []}) == (400, "invalid_request")
    assert len(await admin.groups_of(pupil)) == 1


async def test_a_pupil_without_chat_cannot_write_by_changing_their_name(admin):
    pupil = await admin.user(groups=[await admin.group(chat=False)])
    assert await reason_of(pupil, "PATCH", "/v1/me", {"name": "Meet me outside"}) == "group_forbids_chat"
