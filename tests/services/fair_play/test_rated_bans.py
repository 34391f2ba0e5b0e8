from tests.support.clients import eventually
from tests.support.tournaments import Event

RATED = {"time_control": "4+45", "rated": True}


async def is_on_the_leaderboard(player):
    return player.id in str(await player.get("/v1/leaderboard", speed="rapid", limit=100))


async def test_a_ban_from_rated_play_closes_rated_games_and_nothing_else(anyone, back_end, moderator):
    cheat = await back_end.user(ratings={"rapid": {"rating": 2900, "deviation": 60}})
    friend, ban = await anyone.guest(), f"/v1/admin/bans/{cheat.id}"
    own_room, friends_room = [await one.post("/v1/rooms", RATED, expect=201) for one in (cheat, friend)]
    entered, other = [await Event.create(anyone, "round_robin", 1, rated=True) for _ in range(2)]
    await entered.enter(cheat)
    await cheat.post("/v1/seek", RATED)
    assert await is_on_the_leaderboard(cheat)

    await moderator.call("PUT", ban, {"scope": "rated", "reason": "Engine use"})
    assert (await cheat.post("/v1/seek", RATED, expect=409))["ban_reason"] == "Engine use"
    assert await friend.post("/v1/seek", RATED, wait=0.3) == {"status": "waiting"}
    await friend.call("DELETE", "/v1/seek")
    for caller, path, body in [
        (cheat, "/v1/rooms", RATED),
        (cheat, f"/v1/rooms/{friends_room['code']}/join", None),
        (friend, f"/v1/rooms/{own_room['code']}/join", None),
        (cheat, "/v1/challenges", RATED | {"opponent": friend.id}),
        (cheat, f"{other.path}/join", None),
        (back_end, "/v1/admin/games", RATED | {"white": cheat.id, "black": friend.id}),
    ]:
        assert (await caller.post(path, body, expect=409))["reason"] == "banned_from_rated", path
    await entered.do("start")
    await entered.when(lambda view: view["waiting_for"] == "too_few_present")
    assert (await entered.read("games"))["games"] == []
    assert not await is_on_the_leaderboard(cheat)

    await cheat.act(await cheat.game_with(friend), "chat", text="Still here")
    await moderator.call("DELETE", ban)
    await eventually(lambda: is_on_the_leaderboard(cheat))
    await friend.post(f"/v1/rooms/{own_room['code']}/join")


async def test_a_ban_from_rated_play_may_precede_the_account(back_end):
    await back_end.call("PUT", "/v1/admin/bans/yet-to-come", {"scope": "rated"})
    newcomer = await back_end.user("yet-to-come", ratings={"rapid": {"rating": 2900, "deviation": 60}})
    assert (await newcomer.post("/v1/seek", RATED, expect=409))["reason"] == "banned_from_rated"
    assert not await is_on_the_leaderboard(newcomer)


async def test_a_bulk_pairing_that_waits_leaves_out_a_player_who_is_banned_meanwhile(anyone, back_end):
    cheat, *others = [await anyone.guest() for _ in range(4)]
    pairs = f"{cheat.token}:{others[0].token},{others[1].token}:{others[2].token}"
    now_ms = (await anyone.game(await cheat.local_game()))["now"]
    form = {"players": pairs, "days": 3, "rated": True, "pairAt": now_ms + 2_000}
    games = (await others[0].post("/api/bulk-pairing", form))["games"]
    await back_end.call("PUT", f"/v1/admin/bans/{cheat.id}", {"scope": "rated"})
    await anyone.game_when(games[1]["id"], bool)
    assert await anyone.refusal("GET", f"/v1/games/{games[0]['id']}") == (404, "not_found")


async def test_a_guests_ban_from_rated_play_does_not_lift_an_accounts_ban_from_chat(back_end):
    guest, account = await back_end.guest(), await back_end.user()
    await back_end.call("PUT", f"/v1/admin/bans/{guest.id}", {"scope": "rated"})
    await back_end.call("PUT", f"/v1/admin/bans/{account.id}", {"scope": "chat"})
    await account.post("/v1/me/merge", {"guest_token": guest.token})
    assert [ban["scope"] for ban in (await back_end.get("/v1/admin/bans", player=account.id))["bans"]] == [
        "chat"
    ]
