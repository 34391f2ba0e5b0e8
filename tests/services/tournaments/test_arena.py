from tests.support.tournaments import Event


async def with_sockets(event, count):
    """The first few players are present."""
    return [await player.socket() for player in list(event.players.values())[:count]]


async def test_four_play_two_games_at_once_and_the_absent_hold_nobody_up(anyone, admin):
    event = await Event.create(anyone, "arena", players=4)
    sockets = await with_sockets(event, 4)
    for number in range(3):
        await admin.call("PUT", f"/v1/admin/players/idle-{event.id}-{number}", {"name": "Idle"})
        await admin.call("PUT", f"{event.path}/players/idle-{event.id}-{number}")
    await event.do("start")
    first = await event.round(1)
    assert {one["id"] for pairing in first for one in (pairing["white"], pairing["black"])} == set(
        event.players
    )

    await event.change(held=True)
    await event.play_round(1)
    await event.when(lambda view: view["games_in_play"] == 0)
    await event.change(held=False)
    second = await event.round(2)
    assert len(second) == 2 and (await event.read("boards"))["pairings"] == second
    met = [{pairing["white"]["id"], pairing["black"]["id"]} for pairing in first + second]
    assert all(met.count(pair) == 1 for pair in met)
    await event.do("finish")
    for socket in sockets:
        await socket.close()


async def test_one_who_plays_elsewhere_is_passed_over_until_that_game_ends(anyone):
    event = await Event.create(anyone, "arena", players=2)
    sockets, (busy, _) = await with_sockets(event, 2), event.players.values()
    game_id = await busy.game_with(await anyone.guest(), time_control="5+0")
    await event.do("start")
    await event.enter(await anyone.guest())
    (first,) = await event.round(1)
    assert busy.id not in (first["white"]["id"], first["black"]["id"])
    await event.enter(await anyone.guest())
    await busy.act(game_id, "resign")
    (second,) = await event.round(2)
    assert busy.id in (second["white"]["id"], second["black"]["id"])
    await event.do("finish")
    for socket in sockets:
        await socket.close()


async def test_a_streak_doubles_and_a_game_that_ends_after_the_time_does_not_count(anyone):
    event = await Event.create(anyone, "arena", players=2)
    sockets, (winner, loser) = await with_sockets(event, 2), event.players.values()
    await event.do("start")
    for number in (1, 2, 3):
        (pairing,) = await event.round(number)
        await loser.act(pairing["game_id"], "resign")
    (late,) = await event.round(4)
    top = (await event.read("standings"))["standings"][0]
    assert (top["player"]["id"], top["points"], top["on_streak"]) == (winner.id, 8, True)

    await event.do("finish")
    await loser.act(late["game_id"], "resign")
    (late,) = (await event.when(lambda found: found["pairings"][0]["result"], "rounds/4"))["pairings"]
    standings = await event.read("standings")
    assert not late["counted"] and "do not count: 1" in standings["note"]
    assert standings["standings"][0]["points"] == 8

    await event.set_result((await event.round(2))[0], "1/2-1/2")  # which breaks the streak
    assert await event.points() == {winner.id: 5, loser.id: 1}
    for socket in sockets:
        await socket.close()


async def test_it_ends_when_its_time_is_up(anyone):
    event = await Event.create(anyone, "arena", players=1, duration_ms=1_000)
    started = await event.do("start")
    assert started["ends_at"] == started["started_at"] + 1_000
    assert (await event.end())["reason"] == "time_up"
    assert await event.organiser.refusal("GET", f"{event.path}/trf") == (409, "not_allowed")


async def test_a_game_that_ended_just_before_the_finish_is_in_the_final_standings(anyone):
    event = await Event.create(anyone, "arena", players=2)
    await event.do("start")
    await event.play_round(1)
    assert (await event.do("finish"))["final"]
    assert sorted((await event.points()).values()) == [0, 2]
