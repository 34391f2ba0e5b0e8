import asyncio

from tests.support.clients import FOOLS_MATE, Client, eventually, play

RATED = {"rated": True, "time_control": "3+2"}


async def all_of(client, path, name, **query):
    """Follows `next` to the end."""
    found, cursor = [], ""
    while cursor is not None:
        page = await client.get(path, cursor=cursor, **query)
        assert len(page[name]) <= query.get("limit", 100)
        found, cursor = found + page[name], page["next"]
    return found


async def ids_of(client, path, **query):
    return [game["id"] for game in await all_of(client, path, "games", **query)]


async def rated_game(white, black, **settings):
    """White loses. Returns the game once it is settled."""
    game_id = await white.game_with(black, **RATED | settings)
    await play(white, black, game_id, FOOLS_MATE)
    return await white.game_when(game_id, lambda game: game["settled"])


async def test_only_public_games_that_are_being_played_are_listed(anyone, second_server):
    player = await anyone.guest()
    hidden = [await player.local_game(), await player.local_game(visibility="private")]
    over, *public = [await player.local_game(visibility="public") for _ in range(6)]
    await player.act(over, "abort")

    games = await all_of(anyone.on(second_server), "/v1/games", "games", status="active", limit=2)
    ours = [game for game in games if game["id"] in (*hidden, over, *public)]
    assert sorted(game["id"] for game in ours) == sorted(public)
    times = [game["created_at"] for game in games]
    assert times == sorted(times, reverse=True)
    assert "fen" in ours[0] and not {"moves", "legal"} & set(ours[0])
    assert await anyone.refusal("GET", "/v1/games", status="finished") == (400, "invalid_request")


async def test_my_games_by_whose_turn_it_is(anyone):
    me, you = await anyone.guest(), await anyone.guest()
    mine = {await me.game_with(you), answered := await you.game_with(me)}
    await you.move(answered, "e4")
    theirs, over = await you.game_with(me), await me.game_with(you)
    await me.act(over, "abort")

    assert set(await ids_of(me, "/v1/me/games", turn="mine", limit=1)) == mine
    assert await ids_of(me, "/v1/me/games", turn="theirs") == [theirs]
    assert await ids_of(me, "/v1/me/games", turn="mine", status="finished") == []
    summaries = await all_of(me, "/v1/me/games", "games", view="summary")
    assert len(summaries) == 4 and not any("moves" in game for game in summaries)
    assert all("moves" in game for game in await all_of(me, "/v1/me/games", "games"))


async def test_a_player_is_online_while_connected(anyone, admin):
    asker, player = await anyone.guest(), await anyone.guest("Ann")
    path = f"/v1/players/{player.id}"
    profile = await asker.get(path)
    assert (profile["name"], profile["guest"], profile["online"]) == ("Ann", True, False)
    assert profile["ratings"]["blitz"]["provisional"]
    assert await admin.get(path) == profile

    socket = await player.socket()
    assert (await asker.get(path))["online"]
    await socket.close()

    async def is_offline():
        return not (await asker.get(path))["online"]

    await eventually(is_offline, timeout_s=9)


async def test_several_players_at_once(anyone):
    first, second = await anyone.guest(), await anyone.guest()
    found = await first.get("/v1/players", ids=f"{second.id}, nobody,,{first.id.upper()},{first.id}")
    assert [player["id"] for player in found["players"]] == [second.id, first.id]
    assert await first.refusal("GET", "/v1/players/nobody") == (404, "not_found")
    for query in ({}, {"ids": ",".join(map(str, range(101)))}):
        assert await first.refusal("GET", "/v1/players", **query) == (400, "invalid_request")


async def test_others_see_only_the_public_games_of_a_player(anyone, admin):
    player, opponent = await anyone.guest(), await anyone.guest()
    kinds = ["public", "unlisted", "private", "public", None]
    games = [await player.game_with(opponent, visibility=visibility) for visibility in kinds]
    await player.act(games[0], "resign")

    path = f"/v1/players/{player.id}/games"
    for caller in (anyone, opponent):
        assert sorted(await ids_of(caller, path, limit=1)) == sorted([games[0], games[3]])
    for caller in (player, admin):
        assert sorted(await ids_of(caller, path, limit=2)) == sorted(games)


async def test_a_rating_history_has_each_rated_game_of_the_speed_and_names_none(anyone):
    loser, winner = await anyone.guest(), await anyone.guest()
    games = [await rated_game(loser, winner, visibility="private") for _ in range(3)]
    await rated_game(loser, winner, time_control="1+0")
    await rated_game(loser, winner, rated=False)

    path = f"/v1/players/{winner.id}/ratings"
    assert await all_of(winner, path, "ratings", speed="blitz", limit=2) == [
        {
            "at": game["finished_at"],
            "rating": game["black"]["rating"] + game["rating_changes"]["black"],
            "change": game["rating_changes"]["black"],
        }
        for game in reversed(games)
    ]
    page = str(await winner.get(path, limit=1))
    assert not any(game["id"] in page for game in games)

    day_ms = 86_400_000
    # There are two days if midnight fell between the games.
    closing = {game["finished_at"] // day_ms * day_ms: game for game in games}
    for other in (anyone, loser):
        days = await all_of(other, path, "ratings", limit=1)
        assert [(day["at"], day["rating"]) for day in reversed(days)] == [
            (at, game["black"]["rating"] + game["rating_changes"]["black"]) for at, game in closing.items()
        ]
        assert sum(day["change"] for day in days) == days[0]["rating"] - 1500
        probed = await other.get(path, cursor=f"{games[-1]['finished_at'] - 1}-0")
        assert probed["ratings"] == days[1:]


async def test_the_leaderboard_pages_through_equal_ratings(http, own_server):
    anyone = Client(http, own_server().url)
    pairs = [(await anyone.guest(), await anyone.guest()) for _ in range(40)]
    await asyncio.gather(*(rated_game(*pair) for pair in pairs))

    leaders = await all_of(anyone, "/v1/leaderboard", "players", limit=7, provisional="true")
    assert leaders == (await anyone.get("/v1/leaderboard", limit=100, provisional="true"))["players"]
    assert await anyone.get("/v1/leaderboard") == {"speed": "blitz", "players": [], "next": None}
    assert len(leaders) == 80 and all(leader["provisional"] for leader in leaders)
    assert {leader["id"] for leader in leaders[:40]} == {winner.id for _, winner in pairs}
    for cursor in ("zz", b"nan x".hex(), b"1e999 x".hex()):
        assert await anyone.refusal("GET", "/v1/leaderboard", cursor=cursor) == (400, "invalid_request")
