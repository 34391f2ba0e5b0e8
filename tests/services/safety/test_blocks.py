import asyncio

import pytest

from tests.services.safety.helpers import all_pages, challenge, own_pool
from tests.support.clients import FOOLS_MATE, play
from tests.support.seeking import still_waits

REFUSED = (409, "not_allowed")


async def block(blocker, blocked):
    return await blocker.call("PUT", f"/v1/me/blocks/{blocked.id}")


@pytest.mark.parametrize("who_blocks", ["first", "second"])
async def test_nothing_brings_two_players_together_while_a_block_stands(who_blocks, anyone):
    first, second, game_id = await anyone.pair()
    await play(first, second, game_id, FOOLS_MATE)
    await first.act(game_id, "rematch", action="offer")
    pending, room = await challenge(first, second), await first.post("/v1/rooms", {}, expect=201)
    open_id = (await first.post("/api/challenge/open"))["id"]
    await first.post(f"/api/challenge/{open_id}/accept")
    blocker, blocked = (first, second) if who_blocks == "first" else (second, first)

    await block(blocker, blocked)

    assert await second.refusal("POST", f"/v1/challenges/{pending}/accept") == REFUSED
    assert await first.refusal("POST", "/v1/challenges", {"opponent": second.id}) == REFUSED
    assert await second.refusal("POST", f"/v1/rooms/{room['code']}/join") == REFUSED
    assert await second.refused(game_id, "rematch", action="accept") == REFUSED
    for path in (f"/api/challenge/{first.id}", f"/api/challenge/{open_id}/accept"):
        assert await second.post(path, expect=400) == {"error": "A game with this player is not available."}

    await blocker.call("DELETE", f"/v1/me/blocks/{blocked.id}")
    await second.post(f"/v1/rooms/{room['code']}/join")


async def test_seekers_are_paired_past_a_block(anyone):
    pool = own_pool()
    first, shunned, third = [await anyone.guest() for _ in range(3)]
    await block(first, shunned)
    await block(shunned, third)
    await first.post("/v1/seek", pool)
    assert await still_waits(shunned, pool)
    game = await third.game((await third.post("/v1/seek", pool, wait=20))["game_id"])
    assert {game["white"]["id"], game["black"]["id"]} == {first.id, third.id}


async def test_blocks_are_listed_for_their_maker_alone(anyone):
    me, *others = [await anyone.guest(f"Player {number}") for number in range(4)]
    made = [await block(me, other) for other in others]
    assert await block(me, others[0]) == made[0]
    listed = await all_pages(me, "/v1/me/blocks", "blocks", limit=2)
    assert sorted(listed, key=lambda one: one["name"]) == made
    assert (await others[0].get("/v1/me/blocks"))["blocks"] == []
    assert await me.refusal("PUT", f"/v1/me/blocks/{me.id}") == (400, "invalid_request")
    assert await me.refusal("PUT", "/v1/me/blocks/nobody") == (404, "not_found")


async def test_deleting_an_account_is_no_way_round_a_block(anyone, member):
    victim, guest, abuser = await anyone.guest(), await anyone.guest(), member()
    await abuser.get("/v1/me")
    for one in (abuser, guest):
        await block(victim, one)
        await block(one, victim)
    await asyncio.gather(*(one.call("DELETE", "/v1/me") for one in (abuser, guest)))
    assert [one["id"] for one in (await victim.get("/v1/me/blocks"))["blocks"]] == [abuser.id]
    abuser = member(sub=abuser.id)
    assert (await abuser.get("/v1/me/blocks"))["blocks"] == []
    assert await abuser.refusal("POST", "/v1/challenges", {"opponent": victim.id}) == REFUSED
