import asyncio


async def open_room(host, **settings):
    return await host.post("/v1/rooms", settings, expect=201)


async def test_a_friend_joins_by_the_code_as_they_type_it(anyone, second_server):
    host, friend = await anyone.guest(), (await anyone.guest()).on(second_server)
    room = await open_room(host, color="black", time_control="5+0")
    code = room["code"]
    assert room["invite_url"] == f"{anyone.url}/join/{code}"
    waiting = asyncio.create_task(host.get(f"/v1/rooms/{code}", wait=30))
    game = await friend.post(f"/v1/rooms/ {code[:3].lower()} - {code[3:]}/join")
    assert (game["white"]["id"], game["black"]["id"], game["time_control"]) == (friend.id, host.id, "5+0")
    assert (await waiting)["game_id"] == game["id"]
    assert (await friend.post(f"/v1/rooms/{code}/join"))["id"] == game["id"]


async def test_of_ten_strangers_at_once_exactly_one_gets_in(anyone, second_server):
    host = await anyone.guest()
    path = f"/v1/rooms/{(await open_room(host))['code']}/join"
    strangers = [await caller.guest() for caller in (anyone, anyone.on(second_server)) * 5]
    answers = await asyncio.gather(*(stranger.send("POST", path) for stranger in strangers))
    assert sorted(answer.get("code", "in") for _, answer in answers) == ["in"] + ["room_taken"] * 9
    assert await host.refusal("POST", path) == (409, "own_room")
    assert len((await host.get("/v1/me/games"))["games"]) == 1


async def test_only_the_host_closes_a_room(anyone):
    host, other = await anyone.guest(), await anyone.guest()
    path = f"/v1/rooms/{(await open_room(host))['code']}"
    assert await other.refusal("DELETE", path) == (403, "not_a_player")
    await host.call("DELETE", path)
    assert await other.refusal("POST", f"{path}/join") == (404, "not_found")


async def test_opening_a_room_again_with_its_key_gives_the_same_room(anyone):
    host, key = await anyone.guest(), {"Idempotency-Key": "abc"}
    first, again = [
        await host.post("/v1/rooms", {"variant": "chess960"}, headers=key, expect=201) for _ in range(2)
    ]
    assert first == again


async def test_a_rated_room_starts_from_the_usual_position(anyone):
    host = await anyone.guest()
    assert await host.refusal(
        "POST",
        "/v1/rooms",
        {
            "rated": True,
            "variant": "chess960",
            "fen": "rqnnbbkr/pppppppp/8/8/8/8/PPPPPPPP/RQNNBBKR w KQkq - 0 1",
        },
    ) == (
        400,
        "invalid_request",
    )
